"""The top line."""

from perceptron_tui.learning.settings import Settings
from perceptron_tui.notation import shortened
from perceptron_tui.plotting.grid import Grid
from perceptron_tui.plotting.palette import Ink, Paper
from perceptron_tui.teaching.lessons import Hidden
from perceptron_tui.tui.widgets.canvas import Canvas

_OUTCOME_INKS = {"converged": Ink.BEST, "limit": Ink.CHANGED, "diverged": Ink.ALERT}


class StatusLine(Canvas):
    def draw(self, grid: Grid) -> None:
        grid.clear(Paper.BAR)
        parts = self._parts(grid.width)
        gap = 3 if grid.width >= 100 else 2
        for rank in range(9, 0, -1):
            if sum(grid.measure(text) + gap for _, text, _ in parts) - gap + 1 > grid.width:
                parts = [part for part in parts if part[0] != rank]
        x = int(grid.width > 30)
        for _, text, ink in parts:
            x = grid.text(x, 0, text, ink) + gap

    def _parts(self, width: int) -> list[tuple[int, str, Ink]]:
        """Each with a rank; the highest go first when there is too little room."""
        session, experiment, playback = self.session, self.session.experiment, self.session.playback
        settings, run, about = experiment.settings, experiment.run, experiment.dataset.about
        state = experiment.outcome or ("playing" if playback.is_moving else "paused")
        name = shortened(about.name, max(width // 6, 13))
        changes = [f"{settings.lift} lift"] * (settings.lift != "none") + ["scaled"] * (settings.scale != "none")
        changes += [f"{settings.kernel} kernel"] * (settings.kernel != "none")
        changes += [f"{settings.hidden} hidden"] * bool(settings.hidden)
        parts = [
            (3, name, Ink.STRONG),
            (8 if settings.rule == Settings.rule else 5, settings.rule, Ink.TEXT),
            (6, run.scheme.name if run.scheme else "", Ink.TEXT),
            (2, ", ".join(changes), Ink.CHANGED),
            (0, state, _OUTCOME_INKS.get(state, Ink.ACCENT)),
            (0, f"step {experiment.position}", Ink.STRONG),
        ]
        if not self.session.hides(Hidden.COUNTS):
            parts.insert(-1, (4, f"epoch {run.epoch(experiment.position)}/{settings.epochs}", Ink.TEXT))
            parts.append((6, f"{run.rule.update_noun}s {experiment.state.updates}", Ink.TEXT))
            parts.append((1, f"wrong {session.counted.shown.wrong_count}/{run.rows}{session.when_counted}", Ink.TEXT))
        parts.append((7, "hurrying" if playback.is_hurrying else f"speed {playback.speed_text}", Ink.MUTED))
        if about.skipped_rows:
            parts.append((9, f"{about.skipped_rows} skipped", Ink.MUTED))
        return [part for part in parts if part[1]]
