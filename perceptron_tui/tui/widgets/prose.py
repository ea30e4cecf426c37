"""Text in the palette's inks. It is built as Content, so no name is ever read as markup."""

from collections.abc import Iterable, Sequence

from textual.content import Content
from textual.geometry import Size
from textual.widgets import Static

from perceptron_tui.plotting.grid import Span
from perceptron_tui.plotting.palette import Ink, Look
from perceptron_tui.tui.widgets.wrapping import wrap


def inked(spans: Iterable[Span], look: Look) -> Content:
    return Content.assemble(*((look.spell(text), f"${ink.name.lower()}-ink") for text, ink in spans))


class Verbatim(str):
    """A row of a table: cut off at the edge, and never wrapped."""


def lines_of(paragraphs: Iterable[Span], width: int, look: Look) -> list[Span]:
    lines: list[Span] = []
    for text, ink in paragraphs:
        lines += [(text, ink)] if isinstance(text, Verbatim) else [(line, ink) for line in wrap(text, width, look)]
    return lines


class Prose(Static):
    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id, markup=False)
        self._paragraphs: Sequence[Span] = ()
        self._look = Look()

    def show(self, paragraphs: Sequence[Span], look: Look) -> bool:
        """Says whether anything changed."""
        if (paragraphs, look) == (self._paragraphs, self._look):
            return False
        width = self.size.width
        old_height = self.rows_at(width)
        self._paragraphs, self._look = paragraphs, look
        self.refresh(layout=not width or self.rows_at(width) != old_height)
        return True

    def _lines(self, width: int) -> list[Span]:
        return lines_of(self._paragraphs, width, self._look) if width else []

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        # No height at no width would make a scrollbar come and go for ever.
        return self.rows_at(max(width, 1))

    def rows_at(self, width: int) -> int:
        return len(self._lines(width))

    def render(self) -> Content:
        return Content("\n").join(inked([line], self._look) for line in self._lines(self.size.width))


def spaced(paragraphs: Sequence[Span]) -> list[Span]:
    """With an empty line between each two."""
    return [each for paragraph in paragraphs for each in (("", Ink.TEXT), paragraph)][1:]
