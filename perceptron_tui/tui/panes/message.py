"""The lines under the panes: progress, a value being typed, why the run ended, or a hint."""

from perceptron_tui.notation import percent
from perceptron_tui.plotting.grid import Grid, Rect
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.tui.panes.pane import Pane

_MOST_ROWS = 8
_OPENING_HINT = "Press space to watch the line learn, or n for one step. New to perceptrons? Press w for a walkthrough."


class MessageLines(Pane):
    """Grows upwards over the panes when a long message needs it."""

    _drawn: Grid | None = None

    def compose(self, screen: Grid, places: dict[str, Rect], pane_hint: str) -> None:
        prompt = self.session.prompt
        has_prompt = int(prompt is not None and prompt.pane not in places)
        text, ink = self._text(pane_hint, "results" in places)
        lines = screen.wrap(text, screen.width - 2) if text else ()
        most = min(_MOST_ROWS, screen.height // 3) if screen.height >= 16 or self.session.is_complaint else 0
        rows = max(places["message"].height, min(len(lines) + has_prompt, most), has_prompt)
        self._drawn = grid = Grid.blank(screen.width, rows, screen.look)
        for y, line in enumerate(lines[: rows - has_prompt]):
            grid.text(1, y, line, ink)
        if prompt is not None and has_prompt:
            x = grid.text(1, rows - 1, f"{prompt.label} ", Ink.ACCENT, grid.width * 2 // 3)
            prompt.draw(grid.part(x, rows - 1, grid.width - x, 1))

    def draw_overflow(self, screen: Grid, places: dict[str, Rect]) -> None:
        if self._drawn is not None and (place := places.get("message")):
            area = screen.part(0, place.y + place.height - self._drawn.height, screen.width, self._drawn.height)
            area.codes[:], area.inks[:], area.papers[:] = (
                self._drawn.codes,
                self._drawn.inks,
                self._drawn.papers,
            )

    def _text(self, pane_hint: str, shows_results: bool) -> tuple[str, Ink]:
        session = self.session
        playback, experiment, prompt = session.playback, session.experiment, session.prompt
        if prompt and prompt.error and prompt.pane is None:
            return prompt.error, Ink.ALERT
        if session.message:
            return session.message, Ink.ALERT if session.is_complaint else Ink.CHANGED
        if job := playback.chore or playback.jump:
            filled = min(int(20 * job.share), 20)
            how = "Esc cancels" if playback.chore else "any key stops"
            return (
                f"{job.title} {'█' * filled}{'░' * (20 - filled)} {percent(min(job.share, 1))}; {how}",
                Ink.ACCENT,
            )
        if session.waiting_for:
            return f"{session.waiting_for}… Esc cancels", Ink.ACCENT
        if hint := pane_hint or (session.mode.hint() if session.mode else ""):
            return hint, Ink.TEXT
        if session.pinned and not shows_results and (differences := session.pinned.differences(experiment)):
            rows = differences[:3] + session.pinned.side_by_side(experiment)
            return "pinned → now: " + ", ".join(f"{name} {old} → {new}" for name, old, new in rows), Ink.PINNED
        if experiment.outcome:
            return self._ending(), Ink.STRONG
        if not experiment.run.rows:
            return "Press a to add points, or 1 to choose other data.", Ink.TEXT
        is_fresh = experiment.position == 0 and not playback.is_playing and not session.walkthrough
        return _OPENING_HINT * is_fresh, Ink.TEXT

    def _ending(self) -> str:
        if (ending := self.session.study.ending) is None:
            return "The run has ended. Working out why…"
        if self.session.walkthrough and not (ending.remedy and self.session.walkthrough.page.remedy):
            return ending.sentence
        offer = f"f to {ending.offer}" if ending.remedy else "g to rewind, or 1 for other data"
        return f"{ending.sentence} Press {offer}."
