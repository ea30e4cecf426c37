"""The settings as the app offers them: which apply, how each reads, and changing one."""

from typing import Any

from perceptron_tui.data.options import DataOptions
from perceptron_tui.experiment import Experiment
from perceptron_tui.learning.needs import NEEDS
from perceptron_tui.learning.options import Option, options_of, spell
from perceptron_tui.learning.runs.dual import DualRun
from perceptron_tui.learning.settings import Settings
from perceptron_tui.notation import number
from perceptron_tui.presets import OPTION_GROUPS, PRESETS, find_preset
from perceptron_tui.tui.state import opening
from perceptron_tui.tui.state.prompt import Prompt
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.state.turning import turned

FIRST_SETTINGS = ("rule", "rate", "epochs")
_PRESET = Option("Fills in all the settings.", "", find_preset, "", {k: v.summary for k, v in PRESETS.items()}, ())
DEFINITIONS = {"preset": _PRESET, **options_of(Settings), **options_of(DataOptions)}
_SET_IN_THE_PICKER = ("sheet", "labels", "drop")
_MODELS = ("kernel", "hidden")
"""Always on offer: choosing one takes the other away."""
_ALSO_TYPED = ("init", "order")


def further_settings(experiment: Experiment) -> dict[str, list[str]]:
    """By group: all that apply, other than the first."""
    settings, source, options = experiment.settings, experiment.source, experiment.options
    applies = {
        **{name: source is not None and name in source.option_names for name in options_of(DataOptions)},
        "formula": bool(settings.definition.conventions) and not experiment.run.competes,
        "tie": not experiment.run.competes,
        "class_tie": experiment.run.scheme is not None,
        **{name: need.is_met(settings) for name, need in NEEDS.items() if name not in _MODELS},
        "seed": experiment.is_random,
    }
    applies["test_size"] &= not options.has_test_table
    for name in ("test_labels", "test_sheet"):
        applies[name] &= options.has_test_table
    for name in _SET_IN_THE_PICKER:
        applies[name] &= bool(getattr(options, name))
    groups = {
        title: [name for name in names if applies.get(name, True) and name not in FIRST_SETTINGS]
        for title, names in OPTION_GROUPS.items()
    }
    return {title: names for title, names in groups.items() if names}


def _value(experiment: Experiment, name: str) -> Any:
    if name == "preset":
        return experiment.preset
    return getattr(experiment.settings if name in options_of(Settings) else experiment.options, name)


def _text(experiment: Experiment, name: str) -> str:
    """For an option that was left unset, what it has come to."""
    if (value := _value(experiment, name)) not in (None, ()):
        return spell(value)
    if name == "rate":
        return number(experiment.run.rate, 3)
    if name == "gamma":
        return number(_gamma(experiment), 3)
    about = experiment.dataset.about
    if name == "classes":
        return spell(about.class_names) if len(about.classes) > 2 else ""
    is_chosen = name in ("label", "features") or (name in ("positive", "negative") and len(about.classes) == 2)
    return spell(getattr(about, name)) if is_chosen else ""


def _gamma(experiment: Experiment) -> float:
    return experiment.run.space.gamma if isinstance(experiment.run, DualRun) else 0


def reading_of(experiment: Experiment, name: str) -> str:
    settings, text = experiment.settings, _text(experiment, name) or "-"
    if name == "formula":
        return f"{text} {settings.wording.formula.replace(' ', '')}"
    if name == "multiclass" and text == "auto" and experiment.run.scheme:
        return f"{experiment.run.scheme.name} auto"
    has_own_rate = settings.definition.safe_rate is not None or settings.backpropagates
    is_automatic = _value(experiment, name) is None and (name == "gamma" or (name == "rate" and has_own_rate))
    return f"{text} auto" if is_automatic else text


def explanation(experiment: Experiment, name: str) -> str:
    definition = DEFINITIONS[name]
    meaning = definition.choices.get(_value(experiment, name), "") if name != "init" else ""
    ways = []
    if definition.choices or definition.ladder or name == "seed":
        ways.append("← → change it")
    if _is_typed(name):
        ways.append("Enter types a value")
    return f"{meaning or definition.help} {'; '.join(ways)}."


def _is_typed(name: str) -> bool:
    return name in _ALSO_TYPED or not DEFINITIONS[name].choices


def go_to(session: Session, name: str) -> None:
    session.panes.go_to("settings")
    session.panes.point_at(name)
    if not DEFINITIONS[name].choices:
        choose(session, name)


def choose(session: Session, name: str) -> None:
    """Ask for a value, or go to the next of its words."""
    if not _is_typed(name):
        nudge(session, name, 1)
        return
    prompt = Prompt(
        f"{name.replace('_', '-')} =",
        lambda text: _set(session, name, text.strip() or None),
        _text(session.experiment, name),
        is_path=DEFINITIONS[name].metavar == "FILE",
        keeps_lines=name == "points",
    )
    session.ask(prompt)


def nudge(session: Session, name: str, direction: int) -> None:
    definition, value = DEFINITIONS[name], _value(session.experiment, name)
    if choices := list(definition.choices):
        if value in choices:
            _set(session, name, turned(choices, value, direction))
        else:
            _set(session, name, choices[0 if direction > 0 else -1])
    elif name == "seed":
        _set(session, name, max(value + direction, 0))
    elif definition.ladder:
        value = {"rate": session.experiment.run.rate, "gamma": _gamma(session.experiment)}.get(name, value or 0)
        if rungs := [rung for rung in definition.ladder if (rung - value) * direction > 0]:
            _set(session, name, rungs[0 if direction > 0 else -1])
        elif direction < 0 and name in ("decay_steps", "steps", "hidden"):
            _set(session, name, None)


def _set(session: Session, name: str, value: object) -> None:
    if name == "preset":
        opening.open_preset(session, str(value))
    else:
        session.change({name: None if name in ("rate", "gamma") and value == "auto" else value})
