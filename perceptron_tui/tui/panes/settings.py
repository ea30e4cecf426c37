"""The preset and every option that applies."""

from typing import Any

from perceptron_tui.data.options import DataOptions
from perceptron_tui.learning.options import Option, options_of, spell
from perceptron_tui.learning.settings import Settings
from perceptron_tui.notation import number
from perceptron_tui.plotting.grid import Grid
from perceptron_tui.plotting.palette import Ink
from perceptron_tui.presets import PRESETS, find_preset
from perceptron_tui.teaching.arithmetic import update_formula
from perceptron_tui.tui.panes.pane import HORIZONTAL, Click, ExplainedList, vertical_move
from perceptron_tui.tui.prompt import Prompt

_PRESET = Option(
    "Fills in all the settings.",
    "",
    find_preset,
    "",
    {name: preset.summary for name, preset in PRESETS.items()},
    (),
)
_DEFINITIONS = {"preset": _PRESET, **options_of(Settings), **options_of(DataOptions)}
_SET_IN_THE_PICKER = ("sheet", "labels", "drop")
_SELDOM_NEEDED = ("update_margin", "decay", "decay_steps", "steps")
_ALSO_TYPED = ("init", "order")
_VALUE_COLUMN = 9


class SettingsPane(ExplainedList):
    name = "settings"

    def _names(self) -> list[str]:
        experiment = self.session.experiment
        settings, source = experiment.settings, experiment.source
        hidden = {
            "formula": not settings.definition.conventions,
            "update_margin": not settings.definition.takes_margin,
            "decay_steps": settings.decay == "none",
            "seed": not experiment.is_random,
            "test_size": experiment.options.has_test_table,
            "test_labels": not experiment.options.has_test_table,
            "test_sheet": not experiment.options.has_test_table,
            **{name: not getattr(experiment.options, name) for name in _SET_IN_THE_PICKER},
        }
        usual = [name for name in options_of(Settings) if name not in _SELDOM_NEEDED]
        names = ["preset", *usual, *(source.option_names if source else ()), *_SELDOM_NEEDED]
        return [name for name in names if not hidden.get(name)]

    def _value(self, name: str) -> Any:
        experiment = self.session.experiment
        if name == "preset":
            return experiment.preset
        return getattr(experiment.settings if name in options_of(Settings) else experiment.options, name)

    def _in_effect(self, name: str) -> str:
        """What an option that was left unset has come to."""
        experiment = self.session.experiment
        about = experiment.dataset.about
        chosen = {
            "label": about.label,
            "features": about.features,
            "positive": about.positive,
            "negative": about.negative,
        }
        return number(experiment.run.rate, 3) if name == "rate" else spell(chosen.get(name, ""))

    def _text(self, name: str) -> str:
        return self._in_effect(name) if (value := self._value(name)) in (None, ()) else spell(value)

    def _explanation(self, name: str) -> str:
        definition = _DEFINITIONS[name]
        meaning = definition.choices.get(self._value(name), "")
        how = "← → change it" if definition.choices or definition.ladder or name == "seed" else ""
        how = f"{how}{'; ' * bool(how)}Enter types a value" if name in _ALSO_TYPED or not definition.choices else how
        return " ".join(filter(None, [meaning if meaning and name != "init" else definition.help, f"{how}."]))

    def draw(self, grid: Grid) -> None:
        names, prompt = self._names(), self.session.prompt
        prompt = prompt if prompt and prompt.pane == self.name else None
        self.scroll.move(0, len(names))
        inner = self.frame(grid, "Settings")
        if prompt and prompt.error:
            rows = self.split(inner, prompt.error, Ink.ALERT)
        else:
            rows = self.split(inner, self._explanation(names[self.scroll.index]))
        for y, index in enumerate(self.scroll.window(len(names), rows.height)):
            name, is_cursor = names[index], self.has_focus and index == self.scroll.index
            x = rows.text(0, y, name.replace("_", "-"), Ink.STRONG if is_cursor else Ink.MUTED)
            x = max(x + 1, _VALUE_COLUMN)
            if prompt and is_cursor:
                prompt.draw(rows.part(x, y, rows.width, 1))
                continue
            x = rows.text(x, y, self._text(name) or "-", Ink.SELECTED if is_cursor else Ink.TEXT)
            settings = self.session.experiment.settings
            is_automatic = name == "rate" and settings.rate is None and settings.definition.safe_rate is not None
            remark = update_formula(settings) if name == "formula" else "auto" * is_automatic
            rows.text(x + 1, y, remark.replace(" ", ""), Ink.MUTED)
        self.scroll.mark_hidden(grid, len(names))

    def press(self, key: str) -> bool:
        names = self._names()
        self.scroll.move(move := vertical_move(key, self.scroll.rows), len(names))
        name = names[self.scroll.index]
        if key in HORIZONTAL:
            self._nudge(name, HORIZONTAL[key])
        elif key == "enter" and _DEFINITIONS[name].choices and name not in _ALSO_TYPED:
            self._nudge(name, 1)
        elif key == "enter":
            self._ask(name)
        else:
            return bool(move)
        return True

    def _ask(self, name: str) -> None:
        def submit(text: str) -> None:
            self._set(name, text.strip() or None)

        self.session.prompt = Prompt(name, submit, self._text(name), self.name, keeps_lines=name == "points")

    def _nudge(self, name: str, direction: int) -> None:
        definition, value = _DEFINITIONS[name], self._value(name)
        if choices := list(definition.choices):
            place = choices.index(value) if value in choices else -1 if direction > 0 else 0
            self._set(name, choices[(place + direction) % len(choices)])
        elif name == "seed":
            self._set(name, max(value + direction, 0))
        else:
            value = self.session.experiment.run.rate if name == "rate" else value or 0
            if rungs := [rung for rung in definition.ladder if (rung - value) * direction > 0]:
                self._set(name, rungs[0 if direction > 0 else -1])
            elif direction < 0 and name in ("decay_steps", "steps"):
                self._set(name, None)

    def _set(self, name: str, value: object) -> None:
        if name == "preset":
            self.session.sources.open_preset(str(value))
        else:
            self.session.change({name: None if name == "rate" and value == "auto" else value})

    def click(self, click: Click) -> str | None:
        if not self.pick(click, len(self._names())) or click.x <= _VALUE_COLUMN:
            return None
        return "enter" if click.button == 1 else "left"
