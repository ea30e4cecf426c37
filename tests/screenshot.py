"""Makes the README's animation from the real app: python -m tests.screenshot. Needs the DejaVu fonts."""

import tempfile
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tests.support.terminal import APP, Terminal

PICTURE = Path(__file__).parent.parent / "docs" / "screen.gif"
WIDTH, HEIGHT = 12, 24
FIRST_MS, UPDATE_MS, LAST_MS = 1500, 1100, 3500
# Where each bit of a braille character sits, as column and row. The monospaced font has no braille.
DOTS = {1: (0, 0), 2: (0, 1), 4: (0, 2), 64: (0, 3), 8: (1, 0), 16: (1, 1), 32: (1, 2), 128: (1, 3)}


@cache
def tile(character, front, back, is_bold):
    picture = Image.new("RGB", (WIDTH, HEIGHT), f"#{back}")
    pen = ImageDraw.Draw(picture)
    if (bits := ord(character) - 0x2800) in range(256):
        for x, y in (place for bit, place in DOTS.items() if bits & bit):
            pen.ellipse((6 * x + 1, 6 * y + 1, 6 * x + 4, 6 * y + 4), f"#{front}")
    else:
        pen.text((0, 0), character, f"#{front}", ImageFont.truetype(f"DejaVuSansMono{'-Bold' * is_bold}.ttf", 20))
    return picture


def paint(screen):
    picture = Image.new("RGB", (screen.columns * WIDTH, screen.lines * HEIGHT))
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            colours = (cell.bg, cell.fg) if cell.reverse else (cell.fg, cell.bg)
            picture.paste(tile(cell.data, *colours, cell.bold), (column * WIDTH, row * HEIGHT))
    return picture


def film(terminal):
    """The bare command's run: its start, each update, and its end."""
    terminal.expect("q quit")
    while True:
        terminal.quiet()
        yield paint(terminal.screen)
        if "converged" in terminal.text:
            return
        terminal.send("m")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as state:
        environment = {"COLORTERM": "truecolor", "XDG_STATE_HOME": state}
        with Terminal(APP, env=environment) as terminal:
            frames = list(film(terminal))
    palette = Image.fromarray(np.vstack(frames)).quantize(128)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [FIRST_MS, *[UPDATE_MS] * (len(rest) - 1), LAST_MS]
    first.save(PICTURE, save_all=True, append_images=rest, duration=durations, loop=0)
