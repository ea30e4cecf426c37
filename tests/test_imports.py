"""No two modules of the app import each other, even for types."""

import ast
import tomllib
from graphlib import TopologicalSorter
from pathlib import Path

import perceptron_tui

ROOT = Path(perceptron_tui.__file__).parent


def imports_of(path):
    statements = [node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.ImportFrom)]
    return {
        name for node in statements for alias in node.names for name in (node.module, f"{node.module}.{alias.name}")
    }


def test_the_apps_modules_can_be_put_in_order():
    modules = {".".join(path.relative_to(ROOT.parent).with_suffix("").parts): path for path in ROOT.glob("tui/**/*.py")}
    graph = {name: imports_of(path) & set(modules) for name, path in modules.items()}
    order = list(TopologicalSorter(graph).static_order())
    assert order.index("perceptron_tui.tui.state.session") < order.index("perceptron_tui.tui.app")


def test_a_wheel_gets_every_package():
    root = Path(__file__).parent.parent
    listed = tomllib.loads((root / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    folders = [file.parent.relative_to(root) for file in (root / "perceptron_tui").rglob("__init__.py")]
    assert len(folders) > 10 and {".".join(folder.parts) for folder in folders} <= set(listed)
