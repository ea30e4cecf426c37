"""Which pane has the keys, and which stands beside the plot."""

from perceptron_tui.tui.state.turning import turned

FOCUS_ORDER = ("dataset", "settings", "plot", "log", "errors", "results")


class Panes:
    def __init__(self) -> None:
        self.focus = "plot"
        self.side: str | None = None
        """The pane that was last asked for. It gets the room beside the plot."""
        self.is_zoomed = False
        self.setting = "rule"
        """The one under the cursor."""

    def go_to(self, pane: str) -> None:
        self.focus = pane
        if pane != "plot":
            self.side = pane

    def go_on(self, direction: int) -> None:
        self.go_to(turned(FOCUS_ORDER, self.focus, direction))

    def point_at(self, setting: str) -> None:
        self.setting = setting

    def toggle_zoom(self) -> None:
        self.is_zoomed = not self.is_zoomed

    def bring_up_plot(self) -> None:
        self.is_zoomed = self.is_zoomed and self.focus == "plot"
        self.focus = "plot"

    def reset(self, side: str | None = None) -> None:
        self.focus, self.side, self.is_zoomed = "plot", side, False
