"""The bottom line: the most useful keys, which can also be clicked."""

from perceptron_tui.plotting.grid import Grid
from perceptron_tui.plotting.palette import Ink, Paper
from perceptron_tui.tui.commands import commands_now
from perceptron_tui.tui.panes.pane import Click, Pane

_LEAST_NEEDED_FIRST = ("o", "a", "v", "tab", "m", "g", "w", "G", "b", "n", "space")


class Footer(Pane):
    _targets: tuple[tuple[int, str], ...] = ()

    def draw(self, grid: Grid) -> None:
        grid.clear(Paper.BAR)
        labels = self._labels()
        for key in (*_LEAST_NEEDED_FIRST, *reversed(labels)):
            if sum(len(f"{key} {label}  ") for key, label in labels.items()) - 1 > grid.width and key not in "?q":
                labels.pop(key, None)
        x, targets = 1, []
        for key, label in labels.items():
            x = grid.spans(x, 0, [(key.replace("escape", "esc"), Ink.ACCENT), (f" {label}", Ink.TEXT)]) + 2
            targets.append((x, key))
        self._targets = tuple(targets)

    def _labels(self) -> dict[str, str]:
        session = self.session
        if session.prompt or session.dialog:
            return {"enter": "confirm", "escape": "cancel"}
        labels: dict[str, str] = {}
        for command in commands_now(session):
            if command.label:
                labels.setdefault(command.keys[0], command.label)
        return labels | ({"space": "pause"} if session.playback.is_playing else {})

    def click(self, click: Click) -> str | None:
        return next((key for end, key in self._targets if click.x < end - 1), None) if click.kind == "press" else None
