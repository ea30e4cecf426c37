"""Accuracy, the confusion matrix, and precision and recall, as lines for a narrow pane."""

from collections.abc import Iterator, Sequence

from perceptron_tui.learning.about import About
from perceptron_tui.learning.models.confusion import Confusion
from perceptron_tui.learning.models.predictor import Predictor
from perceptron_tui.notation import aligned
from perceptron_tui.plotting.grid import Span
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.plotting.symbols import class_titles, symbols_for
from perceptron_tui.teaching.reports import describe_accuracy, share_or_dash

_WIDTH_OF_SHARES = 20
_GAP = "", Ink.TEXT

Parts = Sequence[tuple[str, Confusion]]


def evaluation(model: Predictor, width: int, tells_shares: bool) -> Iterator[Span]:
    about = model.setup.dataset.about
    parts = _parts(model)
    if len(about.classes) == 2:
        yield from _side_by_side(about, parts, tells_shares)
        return
    for place, (name, confusion) in enumerate(reversed(parts)):
        yield from [_GAP] * bool(place)
        yield f"{name} {describe_accuracy(confusion)}" if tells_shares else name, Ink.STRONG
        yield from _matrix(about, confusion, width)
        if tells_shares:
            yield from _shares(about, confusion, width)


def shares_of_two(model: Predictor, width: int) -> Iterator[Span]:
    """What `evaluation` leaves out for two classes, to keep a beginner's pane short."""
    about = model.setup.dataset.about
    for name, confusion in _parts(model) if len(about.classes) == 2 else ():
        yield from _shares(about, confusion, width, name)


def _parts(model: Predictor) -> Parts:
    return [(name, each) for name, each in (("training", model.train), ("test", model.test)) if each.rows]


def _widest(confusion: Confusion) -> int:
    return len(str(max(map(max, confusion.counts))))


def _side_by_side(about: About, parts: Parts, tells_shares: bool) -> Iterator[Span]:
    """The positive class comes first."""
    negative, positive = symbols_for(about.class_names)
    size = max([4, *(_widest(each) + 1 for _, each in parts)])

    def row(title: str, cells: list[str]) -> str:
        return title.ljust(9) + " ".join(cell.rjust(2 * size) for cell in cells)

    def pair(cells: Sequence[object]) -> str:
        return f"{cells[1]:>{size}}{cells[0]:>{size}}"

    yield row("", [name for name, _ in parts]), Ink.MUTED
    if tells_shares:
        yield row("accuracy", [share_or_dash(each.accuracy) for _, each in parts]), Ink.STRONG
    yield row("predicted", [pair((negative.mark, positive.mark))] * len(parts)), Ink.MUTED
    for own, symbol in ((1, positive), (0, negative)):
        yield row(f"truly {symbol.mark}", [pair(each.counts[own]) for _, each in parts]), symbol.ink


def _matrix(about: About, confusion: Confusion, width: int) -> Iterator[Span]:
    """In as many blocks of columns as it takes."""
    symbols, size = symbols_for(about.class_names), max(_widest(confusion) + 1, 3)
    at_once = max((width - 1) // size, 1)
    yield "truly ↓, predicted →", Ink.MUTED
    for first in range(0, len(symbols), at_once):
        block = slice(first, first + at_once)
        yield " " + "".join(each.mark.rjust(size) for each in symbols[block]), Ink.MUTED
        for symbol, counts in zip(symbols, confusion.counts, strict=True):
            yield symbol.mark + "".join(str(count).rjust(size) for count in counts[block]), symbol.ink


def _shares(about: About, confusion: Confusion, width: int, heading: str = "") -> Iterator[Span]:
    titles = class_titles(about, max(width - _WIDTH_OF_SHARES - 1, 4))
    shares = zip(titles, confusion.precisions, confusion.recalls, strict=True)
    rows = [(title, share_or_dash(precision), share_or_dash(recall)) for (title, _), precision, recall in shares]
    inks = [Ink.MUTED, *(ink for _, ink in titles)]
    yield from zip(aligned([(heading, "precision", "recall"), *rows], left=1), inks, strict=True)
