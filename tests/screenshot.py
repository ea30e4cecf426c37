"""Makes the README's picture from the real app: python -m tests.screenshot. Needs the DejaVu fonts."""

import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.support.terminal import APP, Terminal

PICTURE = Path(__file__).parent.parent / "docs" / "screen.png"
WIDTH, HEIGHT = 12, 24
# Where each bit of a braille character sits, as column and row. The monospaced font has no braille.
DOTS = {1: (0, 0), 2: (0, 1), 4: (0, 2), 64: (0, 3), 8: (1, 0), 16: (1, 1), 32: (1, 2), 128: (1, 3)}


def paint(screen):
    fonts = {bold: ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 20) for bold in (False, True)}
    picture = Image.new("RGB", (screen.columns * WIDTH, screen.lines * HEIGHT))
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            front, back = (f"#{colour}" for colour in (cell.fg, cell.bg)[:: -1 if cell.reverse else 1])
            tile = Image.new("RGB", (WIDTH, HEIGHT), back)
            pen = ImageDraw.Draw(tile)
            if (bits := ord(cell.data) - 0x2800) in range(256):
                for x, y in (place for bit, place in DOTS.items() if bits & bit):
                    pen.ellipse((6 * x + 1, 6 * y + 1, 6 * x + 4, 6 * y + 4), front)
            else:
                pen.text((0, 0), cell.data, front, fonts[cell.bold])
            picture.paste(tile, (column * WIDTH, row * HEIGHT))
    return picture


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as state:
        environment = {"COLORTERM": "truecolor", "XDG_STATE_HOME": state}
        with Terminal([*APP, "iris", "--test-size", "0.2", "--init", "0.5,0.6,-1"], env=environment) as terminal:
            terminal.expect("q quit")
            terminal.send(":51\r")
            terminal.expect("step 51")
            terminal.quiet()
            paint(terminal.screen).quantize(128).save(PICTURE, optimize=True)
