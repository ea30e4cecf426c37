"""A table as it stands while its columns are being chosen."""

from itertools import islice
from typing import NamedTuple

from perceptron_tui.data.catalog import Source
from perceptron_tui.data.choosing.choices import Choices
from perceptron_tui.errors import ChoiceNeeded, InputError
from perceptron_tui.presets import Recipe
from perceptron_tui.tui.state.prompt import without_dashes


class Reading(NamedTuple):
    """What the picker shows of a table. It may be slow to make, so that is done in the background."""

    source: Source
    recipe: Recipe
    choices: Choices
    preview: list[list[str]]
    question: str

    @classmethod
    def of(cls, source: Source, recipe: Recipe) -> Reading:
        table, question = source.table(recipe.options), ""
        try:
            source.dataset(recipe.options, recipe.settings.seed)
        except InputError as problem:
            question = in_app_words(problem)
        shown = table.columns[:16]
        records = islice(filter(None, table.records()), 3)
        preview = [[column.name for column in shown]]
        for row, record in enumerate(records):
            preview.append([*record[:16], *(column.cell(row) for column in shown[len(record) :])])
        return cls(source, recipe, Choices(table, source.with_defaults(recipe.options)), preview, question)

    @property
    def sheet(self) -> str | None:
        """The one that was asked for, even if it could not be read."""
        wanted = str(self.recipe.options.sheet)
        return wanted if wanted in self.source.tables.sheets else self.choices.table.sheet


def in_app_words(problem: InputError) -> str:
    """A question is answered in the dialog, and not with the options that a command would print."""
    return problem.question if isinstance(problem, ChoiceNeeded) else without_dashes(str(problem))
