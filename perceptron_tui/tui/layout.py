"""Where each pane goes at each size of window."""

from typing import NamedTuple

from perceptron_tui.plotting.grid import Rect

FOCUS_ORDER = ("dataset", "settings", "plot", "log", "errors", "results")
LEAST_SIZE = 20, 6
_FULL_SIZE = 80, 24
_WIDTH_FOR_LEFT_COLUMN = 112
_WIDTH_FOR_ARITHMETIC = 54
_WIDTH_FOR_LONG_LINES = 110


class Wishes(NamedTuple):
    focus: str
    side: str
    is_zoomed: bool
    lesson_rows: int
    """0 outside a walkthrough."""
    needs_step: bool
    long_lines: int = 0
    """How many lines of the arithmetic are long enough to wrap in a narrow pane."""


def side_width(width: int, has_lesson: bool) -> int:
    if width < _FULL_SIZE[0]:
        return width
    return min(max(38, width * 2 // 5), 60) if has_lesson else min(max(34, width * 8 // 25), 62)


def arrange(width: int, height: int, wishes: Wishes) -> dict[str, Rect]:
    """Empty when the window is too small for even the plot."""
    if width < LEAST_SIZE[0] or height < LEAST_SIZE[1]:
        return {}
    is_full = width >= _FULL_SIZE[0] and height >= _FULL_SIZE[1]
    footer, message = (1, 2) if height >= 16 else (0, int(height >= 9))
    body = Rect(0, 1, width, height - 1 - footer - message)
    places = {
        "status": Rect(0, 0, width, 1),
        "message": Rect(0, height - footer - message, width, message),
        "footer": Rect(0, height - footer, width, footer),
    }
    if wishes.is_zoomed or not is_full:
        extras = [("lesson", wishes.lesson_rows * (not is_full)), ("step", 5 * wishes.needs_step)]
        return places | _stack(body, wishes.focus, [(name, min(rows, body.height // 2)) for name, rows in extras])
    return places | _columns(body, wishes)


def _columns(body: Rect, wishes: Wishes) -> dict[str, Rect]:
    has_lesson = wishes.lesson_rows > 0
    left = min(max(26, body.width // 6), 34) * (body.width >= _WIDTH_FOR_LEFT_COLUMN and not has_lesson)
    right = side_width(body.width, has_lesson)
    middle = body.width - left - right
    is_step_narrow = middle >= _WIDTH_FOR_ARITHMETIC and body.height >= 26
    step = 7 if is_step_narrow else 5 if body.height < 26 else 6
    if (middle if is_step_narrow else body.width - left) < _WIDTH_FOR_LONG_LINES:
        step += wishes.long_lines if is_step_narrow else min(wishes.long_lines, 1)
    below = body.y + body.height - step
    places = {
        "plot": Rect(left, body.y, middle, body.height - step),
        "step": Rect(left, below, middle if is_step_narrow else body.width - left, step),
    }
    if left:
        lists = body.height * 5 // 8 if wishes.focus == "dataset" else body.height // 4
        places |= _stack(Rect(0, body.y, left, body.height), "dataset", [("settings", body.height - lists)])
    column = Rect(left + middle, body.y, right, body.height - step * (not is_step_narrow))
    if has_lesson:
        rows = min(wishes.lesson_rows, column.height - 4)
        places["lesson"] = column._replace(height=rows)
        column = column._replace(y=column.y + rows, height=column.height - rows)
    if has_lesson and column.height >= 17:
        return places | _stack(
            column, "log", [("errors" if wishes.side == "log" else wishes.side, column.height // 2 + 1)]
        )
    quarter = column.height // 4
    extras = [
        ("errors", quarter * (column.height >= 22)),
        ("results", max(11, quarter) * (column.height >= 30)),
    ]
    is_placed = wishes.side in places or any(name == wishes.side and rows for name, rows in extras)
    return places | _stack(column, "log" if is_placed else wishes.side, extras)


def _stack(area: Rect, first: str, below: list[tuple[str, int]]) -> dict[str, Rect]:
    """The first pane takes the rows that the others leave, and keeps at least three."""
    places, bottom = {}, area.y + area.height
    for name, rows in reversed(below):
        if rows >= 3 and bottom - rows - area.y >= 3:
            bottom -= rows
            places[name] = area._replace(y=bottom, height=rows)
    return {first: area._replace(height=bottom - area.y), **places}
