"""The lines under the panes: progress, a value being typed, why the run ended, or a hint."""

from textual.app import ComposeResult

from perceptron_tui.analysis.remedies import against_sorted_rows
from perceptron_tui.notation import percent
from perceptron_tui.plotting.grid import Span
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.teaching.lessons import Hidden
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.widgets.pane import Pane
from perceptron_tui.tui.widgets.prompt_bar import PromptBar, news
from perceptron_tui.tui.widgets.prose import Prose

_OPENING_HINT = "Press space to watch the {} learn, or n for one step. New to perceptrons? Press w for a walkthrough."


class MessageLines(Pane):
    """Grows upwards over the panes when a long message needs it."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, "message")
        self._text, self.prompt_bar = Prose(), PromptBar(session)

    def compose(self) -> ComposeResult:
        yield self._text
        yield self.prompt_bar

    def follow(self) -> None:
        self.prompt_bar.follow()

    def update_text(self) -> bool:
        text, ink = news(self.session) or self._standing_text()
        return self._text.show([(text, ink)] if text else [], self.session.look)

    def _standing_text(self) -> Span:
        session = self.session
        playback, experiment = session.playback, session.experiment
        if job := playback.chore or playback.jump:
            filled = min(int(20 * job.share), 20)
            how = "Esc cancels" if playback.chore else "space stops"
            return f"{job.title} {'█' * filled}{'░' * (20 - filled)} {percent(min(job.share, 1))}; {how}", Ink.ACCENT
        if session.mode:
            return session.mode.hint(), Ink.TEXT
        if session.prompt:
            return "", Ink.TEXT
        has_results = session.panes.side == "results"
        if session.pinned and not has_results and (differences := session.pinned.differences(experiment)):
            rows = differences[:3] + session.pinned.side_by_side(experiment, session.counted.result)
            return "pinned → now: " + ", ".join(f"{name} {old} → {new}" for name, old, new in rows), Ink.PINNED
        if experiment.outcome:
            return self._ending(), Ink.STRONG
        if not experiment.run.rows:
            return "Press a to add points, or 1 to choose other data.", Ink.TEXT
        is_fresh = experiment.position == 0 and not playback.is_playing and not session.walkthrough
        return self._opening_hint() if is_fresh else "", Ink.TEXT

    def _opening_hint(self) -> str:
        run = self.session.experiment.run
        if advice := against_sorted_rows(run):
            return f"{advice.sentence} Press space to watch that, or first f to {advice.offer}."
        return _OPENING_HINT.format("line" if run.is_one_line and self.session.view.name != "images" else "weights")

    def _ending(self) -> str:
        session = self.session
        if session.hides(Hidden.COUNTS):
            return ""
        if (ending := session.ending) is None:
            return "The run has ended. Working out why…"
        if session.walkthrough and not (ending.remedy and session.walkthrough.page.remedy):
            return ending.sentence
        offer = f"f to {ending.offer}" if ending.remedy else "g to rewind, or 6 for the results"
        others = ", or B for other models" if ending.others and not session.walkthrough else ""
        if others and not ending.remedy:
            offer = "g to rewind"
        return f"{ending.sentence} Press {offer}{others}."
