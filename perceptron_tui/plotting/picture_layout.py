"""Where the pictures go: the weights as large as they can be, and the sample and the mistakes under or beside them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from perceptron_tui.plotting.grid import Rect
from perceptron_tui.plotting.pictures import ZOOMS, Size

WORDS_WIDTH = 20
"""For what is said beside the sample."""
LEAST_TILE_WIDTH = 8
_SMALL_SIDE = 8


class PictureLayout(NamedTuple):
    """Each picture has a row for its label above it."""

    weights: list[Rect]
    zoom: float
    sample: Rect
    mistakes: list[Rect]
    """These also have a row under them."""


@lru_cache(maxsize=8)
def lay_out(width: int, height: int, pixels: Sequence[int], count: int) -> PictureLayout | None:
    """For `count` pictures of weights. None if there is too little room."""
    small = Size.of(pixels, next(zoom for zoom in ZOOMS if zoom * max(pixels) <= _SMALL_SIDE or zoom == ZOOMS[-1]))
    for zoom in ZOOMS:
        for block, columns in _blocks(Size.of(pixels, zoom), count):
            below = Rect(0, block.height, width, height - block.height)
            beside = Rect(0, 0, width - block.width - 1, height)
            if block.width <= width and below.height >= small.height + 2:
                corner, (sample, mistakes) = ((width - block.width) // 2, 0), _in_a_strip(below, pixels, zoom, small)
            elif block.height <= height and beside.width >= small.width + WORDS_WIDTH:
                corner = width - block.width, (height - block.height) // 2
                sample, mistakes = _in_a_column(beside, pixels, zoom, small)
            else:
                continue
            return PictureLayout(_tiles(corner, Size.of(pixels, zoom), columns, count), zoom, sample, mistakes)
    return None


def _blocks(tile: Size, count: int) -> Iterator[tuple[Size, int]]:
    """The room that the tiles take in each number of columns, the flattest first."""
    for rows in range(1, count + 1):
        columns = -(-count // rows)
        yield Size(columns * (_slot_width(tile) + 1) - 1, rows * (tile.height + 1)), columns


def _slot_width(tile: Size) -> int:
    return max(tile.width, LEAST_TILE_WIDTH)


def _tiles(corner: tuple[int, int], tile: Size, columns: int, count: int) -> list[Rect]:
    places = (divmod(index, columns) for index in range(count))
    return [
        Rect(corner[0] + column * (_slot_width(tile) + 1), corner[1] + row * (tile.height + 1) + 1, *tile)
        for row, column in places
    ]


def _largest(pixels: Sequence[int], most_zoom: float, width: int, height: int, small: Size) -> Size:
    sizes = (Size.of(pixels, zoom) for zoom in ZOOMS if zoom <= most_zoom)
    return max(small, next((size for size in sizes if size.width <= width and size.height <= height), small))


def _in_a_strip(room: Rect, pixels: Sequence[int], zoom: float, small: Size) -> tuple[Rect, list[Rect]]:
    size = _largest(pixels, zoom, room.width // 4, room.height - 2, small)
    top = room.y + (room.height > size.height + 2)
    start = size.width + WORDS_WIDTH + 1
    return Rect(0, top + 1, *size), _mistakes(Rect(start, top, room.width - start, size.height + 2), size)


def _in_a_column(room: Rect, pixels: Sequence[int], zoom: float, small: Size) -> tuple[Rect, list[Rect]]:
    size = _largest(pixels, zoom, room.width - WORDS_WIDTH, room.height - small.height - 4, small)
    top = size.height + 1 + (room.height > size.height + small.height + 3)
    return Rect(0, 1, *size), _mistakes(Rect(0, top, room.width, room.height - top), small)


def _mistakes(room: Rect, size: Size) -> list[Rect]:
    """Under one heading, and each with a caption."""
    columns, rows = (room.width + 1) // (_slot_width(size) + 1), (room.height - 1) // (size.height + 1)
    return _tiles((room.x, room.y), size, columns, columns * rows) if min(columns, rows) > 0 else []
