"""A chart as a GIF. What stands still is drawn once, and each frame is drawn over it."""

import io
from collections.abc import Callable

import numpy as np
from matplotlib.patches import Rectangle
from PIL import Image

from perceptron_tui.figures.page import Chart
from perceptron_tui.figures.style import COLOURS
from perceptron_tui.plotting.palette import Ink

_DOTS_PER_INCH = 110
_BAR_HEIGHT = 0.012
# In milliseconds.
_WHOLE_RUN, _SHORTEST_FRAME, _LONGEST_FRAME, _FIRST_FRAME, _LAST_FRAME = 10_000, 100, 800, 1_000, 2_500


def animated(chart: Chart, report: Callable[[float], None]) -> bytes:
    camera, moments = _Camera(chart), chart.moments
    palette = _palette([camera.frame(place) for place in _samples(chart)])
    frames = []
    for place in range(len(moments)):
        report(place / len(moments))
        frames.append(camera.frame(place).quantize(palette=palette, dither=Image.Dither.NONE))
    durations = [int(np.clip(_WHOLE_RUN / len(frames), _SHORTEST_FRAME, _LONGEST_FRAME))] * len(frames)
    durations[0], durations[-1] = _FIRST_FRAME, _LAST_FRAME
    file = io.BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0, optimize=False)
    return file.getvalue()


def _samples(chart: Chart) -> list[int]:
    """Frames that between them have every colour, and every entry of the legend."""
    last = len(chart.moments) - 1
    return sorted({0, min(1, last), last // 2, max(last - 1, 0), last})


def _palette(frames: list[Image.Image]) -> Image.Image:
    """One for all frames, so that the colours do not flicker."""
    every_frame = Image.fromarray(np.vstack([np.asarray(frame) for frame in frames]))
    palette = every_frame.quantize(256, Image.Quantize.MAXCOVERAGE)
    # Pillow takes the nearest colour only roughly, which would leave the paper tinted.
    colours = np.array(palette.getpalette(), np.uint8).reshape(-1, 3)
    paper = Image.new("RGB", (1, 1), "white").quantize(palette=palette, dither=Image.Dither.NONE)
    colours[np.asarray(paper)[0, 0]] = 255
    palette.putpalette(colours.tobytes())
    return palette


class _Camera:
    def __init__(self, chart: Chart) -> None:
        self._chart, page = chart, chart.page
        page.figure.set_dpi(_DOTS_PER_INCH)
        for place in _samples(chart):
            self._compose(place)
        page.finish()
        self._bar = Rectangle((0, 0), 0, _BAR_HEIGHT, color=COLOURS[Ink.ACCENT], transform=page.figure.transFigure)
        page.figure.add_artist(Rectangle((0, 0), 1, _BAR_HEIGHT, color=COLOURS[Ink.FAINT]))
        for artist in (*chart.content(), *page.changing):
            artist.set_visible(False)
        page.canvas.draw()
        self._background = page.canvas.copy_from_bbox(page.figure.bbox)

    def _compose(self, place: int) -> None:
        chart = self._chart
        for artist in chart.content():
            artist.remove()
        chart.experiment.move_to(chart.moments[place])
        chart.draw()

    def frame(self, place: int) -> Image.Image:
        chart, page = self._chart, self._chart.page
        self._compose(place)
        self._bar.set_width(place / max(len(chart.moments) - 1, 1))
        page.canvas.restore_region(self._background)
        spines = [spine for axes in chart.axes for spine in axes.spines.values()]
        for artist in (*chart.content(), *spines, *page.changing, self._bar):
            artist.set_visible(True)
            page.figure.draw_artist(artist)
        return Image.fromarray(np.asarray(page.canvas.buffer_rgba())).convert("RGB")
