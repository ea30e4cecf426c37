"""Shell completion, by Click's scripts."""

from collections.abc import Callable, Iterable, Mapping

import click
from click.shell_completion import CompletionItem, get_completion_class

from perceptron_tui.errors import InputError
from perceptron_tui.files.completion import paths_starting

VARIABLE = "_PERCEPTRON_TUI_COMPLETE"
Completer = Callable[[click.Context, click.Parameter, str], list[CompletionItem]]


def words(names: Iterable[str]) -> Completer:
    return lambda _context, _parameter, start: [CompletionItem(name) for name in names if name.startswith(start)]


def words_or_files(names: Iterable[str] = ()) -> Completer:
    """The scripts cannot mix words with the shell's own files, so files are listed here while any word fits."""

    def complete(context: click.Context, parameter: click.Parameter, start: str) -> list[CompletionItem]:
        if found := words(names)(context, parameter, start):
            return [*found, *map(CompletionItem, paths_starting(start))]
        return [CompletionItem(start, type="file")]

    return complete


def answer_shell(instruction: str, program: str, app: click.Command, commands: Mapping[str, click.Command]) -> str:
    """The script that a shell sources, or the completions that it then asks for."""
    shell, _, wanted = instruction.partition("_")
    if (kind := get_completion_class(shell)) is None or wanted not in ("source", "complete"):
        raise InputError(f"{VARIABLE} takes bash_source, zsh_source or fish_source.")
    completer = kind(app, {}, program, VARIABLE)
    if wanted == "source":
        return completer.source()
    before, start = completer.get_completion_args()
    items = []
    if not before:
        items = [
            CompletionItem(name, help=each.get_short_help_str())
            for name, each in commands.items()
            if name.startswith(start)
        ]
    elif before[0] in commands:
        completer.cli, before = commands[before[0]], before[1:]
    rest = completer.get_completions(before, start)
    if items and rest and rest[0].type == "file":
        rest = list(map(CompletionItem, paths_starting(start)))
    return "\n".join(map(completer.format_completion, [*items, *rest]))
