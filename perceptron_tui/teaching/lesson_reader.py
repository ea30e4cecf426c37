"""Reads a walkthrough's TOML file, and names the page and field of any mistake. The file runs no code."""

import os
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from perceptron_tui.data.catalog import SUMMARIES
from perceptron_tui.data.document import display_name, read_document
from perceptron_tui.data.options import FILE_OPTIONS
from perceptron_tui.data.origin import Origin
from perceptron_tui.errors import InputError
from perceptron_tui.learning.options import options_of
from perceptron_tui.learning.settings import Settings
from perceptron_tui.learning.state import NEVER, OUTCOMES
from perceptron_tui.notation import listing, plain, quoted
from perceptron_tui.presets import resolve
from perceptron_tui.teaching.facts import Facts, require_fact
from perceptron_tui.teaching.lessons import (
    BUILT_IN,
    MODES,
    PANES,
    PLACEHOLDER,
    VIEWS,
    Hidden,
    Lesson,
    Page,
    fill,
    views_for,
)

_FOLDER = Path(__file__).with_name("walkthroughs")
# A page must come up at once, and its facts may need the whole run.
_MOST_STEPS = 500_000
_FIELDS: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(
        ("title", "text", "data", "preset", "view", "pane", "mode", "ask", "answer", "hint", "then"), (str,)
    ),
    "options": (dict,),
    "until": (dict,),
    "hide": (list,),
    "step": (int, str),
    "keep_points": (bool,),
    "widest": (bool,),
    "remedy": (bool,),
}


def open_lesson(name: str) -> Lesson:
    """A built-in walkthrough, or a teacher's file, which is tried out page by page before anyone sees it."""
    if name in BUILT_IN:
        path = _FOLDER / f"{name}.toml"
        return _read(name, path, path.read_text("utf-8"))
    if not os.path.exists(os.path.expanduser(name)):
        raise InputError(f"There is no walkthrough or file {quoted(name, 200)}. Choose {listing(BUILT_IN, 'or')}.")
    path = Path(os.path.expanduser(name))
    document = read_document(path)
    lesson = _read(str(path.resolve()), path, document.text())
    tables = rehearse(lesson, display_name(path))
    return replace(lesson, origins=frozenset([document.origin, *tables]))


def rehearse(lesson: Lesson, name: str) -> set[Origin]:
    """Set up every page and fill in its text. Returns the files that were read."""
    origins: set[Origin] = set()
    for index, page in enumerate(lesson.pages, 1):
        where = f"{name}, page {index}"
        with _blame(where, "data" if page.data and not page.options else "options"):
            experiment = replace(page, step=0).set_up()
            if experiment.run.last_step > _MOST_STEPS:
                raise InputError(f"a page's run may have at most {_MOST_STEPS:,} steps; lower epochs")
        with _blame(where, "step"):
            if experiment.go(page.step).position < page.step < NEVER:
                raise InputError(f"the run ends at step {experiment.position}")
        with _blame(where, "view"):
            if page.view not in (views := views_for(experiment.run)):
                raise InputError(f"this run has only the views {listing(views)}")
        origins |= experiment.origins
        facts = Facts(experiment)
        for field in ("title", "text", "ask", "hint"):
            with _blame(where, field):
                fill(getattr(page, field), facts)
        with _blame(where, "then"):
            if not page.until:
                fill(page.then, facts)
        with _blame(where, "answer"):
            if page.answer:
                facts.text(page.answer)
    return origins


@contextmanager
def _blame(where: str, field: str) -> Iterator[None]:
    try:
        yield
    except InputError as problem:
        raise InputError(f"{where}, field {plain(field)}: {str(problem).rstrip('.')}.") from None


def _read(key: str, path: Path, text: str) -> Lesson:
    name = display_name(path)
    try:
        record = tomllib.loads(text)
    except ValueError as why:
        raise InputError(f"{name} is not valid TOML: {plain(str(why))}.") from None
    except RecursionError:
        raise InputError(f"{name} is nested too deeply to be a walkthrough.") from None
    _require_fields(name, record, {"title": (str,), "summary": (str,), "page": (list,)}, ("title", "page"))
    pages: list[Page] = []
    for index, fields in enumerate(record["page"], 1):
        if not isinstance(fields, dict):
            raise InputError(f"{name}, field page: start each page with [[page]].")
        pages.append(_page(f"{name}, page {index}", fields, pages[-1] if pages else None, path.parent))
    return Lesson(key, plain(record["title"]), plain(record.get("summary", "")), pages)


def _require_fields(
    where: str, record: Mapping[str, Any], kinds: Mapping[str, tuple[type, ...]], needed: Sequence[str]
) -> None:
    words = {
        str: "text in quotes",
        dict: "a table such as { rate = 1 }",
        int: "a whole number",
        bool: "true or false",
        list: "a list of [[page]] tables" if "page" in kinds else 'a list such as ["counts"]',
    }
    for field in (*record, *needed):
        with _blame(where, field):
            if field not in kinds:
                raise InputError(f"there is no such field; use {listing(list(kinds), 'or', 99)}")
            if field in needed and not record.get(field):
                raise InputError("it is missing")
            if type(record[field]) not in kinds[field]:
                raise InputError(f"it must be {words[kinds[field][0]]}")


def _page(where: str, fields: dict[str, Any], previous: Page | None, folder: Path) -> Page:
    """A page that names no data or preset keeps those of the page before, and adds to its options."""
    _require_fields(where, fields, _FIELDS, ["text", *(("ask", "answer") if fields.keys() & {"ask", "answer"} else ())])
    options = {name.replace("-", "_"): value for name, value in fields.get("options", {}).items()}
    data, preset = fields.get("data"), fields.get("preset")
    if data is not None and data not in SUMMARIES:
        data = str(folder / data)
    for name in options.keys() & FILE_OPTIONS:
        options[name] = str(folder / str(options[name]))
    if data is None and preset is None and "points" not in options:
        with _blame(where, "data"):
            if previous is None:
                raise InputError("the first page needs data, a preset, or points among its options")
        data, preset, options = previous.data, previous.preset, {**previous.options, **options}
    for field, given in (("preset", {}), ("options", options)):
        with _blame(where, field):
            resolve(data, preset, given)
    for field, allowed in (("view", VIEWS), ("mode", MODES), ("pane", PANES)):
        with _blame(where, field):
            if fields.get(field, allowed[0]) not in allowed:
                raise InputError(f"it must be {listing(allowed, 'or')}")
    with _blame(where, "hide"):
        if not all(part in list(Hidden) for part in fields.get("hide", ())):
            raise InputError(f"it can only list {listing(list(Hidden))}")
    step, until = fields.get("step", 0), fields.get("until", {})
    with _blame(where, "step"):
        if step != "end" and (isinstance(step, str) or step < 0):
            raise InputError('it must be a whole number from 0, or "end"')
    with _blame(where, "until"):
        for name, wanted in until.items():
            require_fact(name)
            if not isinstance(wanted, int if name == "step" else int | float | str):
                raise InputError(f"{name} must be compared with a single number or word")
            words = (
                list(OUTCOMES.values())
                if name.endswith("outcome")
                else getattr(options_of(Settings).get(name), "choices", None)
            )
            if words and name != "init" and wanted not in words:
                raise InputError(f"{name} can only be {listing(list(words), 'or')}")
        if until and "ask" in fields:
            raise InputError("a page waits for an action or for an answer, not both")
    for field in ("title", "text", "ask", "hint", "then", "answer"):
        with _blame(where, field):
            text = fields.get(field, "")
            for name in [text] if field == "answer" else PLACEHOLDER.findall(text):
                if name:
                    require_fact(name.strip())
    texts = {field: fields.get(field, "") for field in ("title", "text", "ask", "answer", "hint", "then")}
    return Page(
        data=data,
        preset=preset,
        options=options,
        step=NEVER if step == "end" else step,
        view=fields.get("view", "data"),
        pane=None if fields.get("pane") == "none" else fields.get("pane", "log"),
        hide=frozenset(map(Hidden, fields.get("hide", ()))),
        mode=fields.get("mode"),
        keep_points=fields.get("keep_points", False),
        widest=fields.get("widest", False),
        remedy=fields.get("remedy", False),
        until=until,
        **texts,
    )
