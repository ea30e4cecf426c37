"""Data, settings and a position in their run: all that the app shows, usable without it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from perceptron_tui.data.catalog import SUMMARIES, Source
from perceptron_tui.data.options import DataOptions
from perceptron_tui.data.origin import Origin
from perceptron_tui.errors import InputError
from perceptron_tui.learning import orders
from perceptron_tui.learning.bias_column import reconciled
from perceptron_tui.learning.class_record import AnyStep
from perceptron_tui.learning.dataset import Dataset
from perceptron_tui.learning.models import Learner
from perceptron_tui.learning.models.neuron import Line
from perceptron_tui.learning.models.predictor import Predictor
from perceptron_tui.learning.options import as_arguments, changed, flag, spell
from perceptron_tui.learning.runs import run_for
from perceptron_tui.learning.settings import Settings
from perceptron_tui.learning.state import NEVER, OUTCOMES, State
from perceptron_tui.learning.timeline import Timeline
from perceptron_tui.notation import exact, plain
from perceptron_tui.presets import Recipe, find_preset, override, partition

_GHOST_STEPS = 100
_MOST_TYPED_VALUES = 600


def _with_fitting_order(settings: Settings, dataset: Dataset) -> Settings:
    return settings if orders.fits(settings.order, dataset.train) else replace(settings, order="given")


class Standing(NamedTuple):
    """The models at one step."""

    step: int
    learner: Learner
    result: Predictor
    """What the run would hand over there: the pocket, the mean or the vote, or else the learner."""
    shown: Predictor
    """The one whose mistakes are marked and counted: the learner, and at the end the result."""

    @property
    def weights_on_show(self) -> Learner:
        """A vote has no weights of its own."""
        return self.shown if isinstance(self.shown, Learner) else self.learner


class Experiment:
    """Only the position changes. Any other change makes a new experiment, at step 0."""

    def __init__(
        self,
        dataset: Dataset,
        settings: Settings,
        source: Source | None = None,
        options: DataOptions | None = None,
        preset: str | None = None,
        origins: Iterable[Origin] = (),
    ) -> None:
        self.run = run_for(dataset, settings)
        self.dataset, self.settings, self.preset = self.run.dataset, self.run.settings, preset
        self.source = source
        """None for rows that were edited, or that came from a saved file."""
        self.options = options or DataOptions()
        self.origins = frozenset([*origins, *(source.origins(self.options) if source else ())])
        """Every file that it was made from, which no output may replace."""
        self.timeline = Timeline(self.run)
        self.state = self.run.start
        self.learner = self.run.learner(self.state)
        self.result: Predictor = self.learner

    @classmethod
    def from_recipe(cls, recipe: Recipe, source: Source | None = None) -> Experiment:
        source = source or Source.open(recipe.data, recipe.options.points)
        dataset = source.dataset(recipe.options, recipe.settings.seed)
        return cls(dataset, recipe.settings, source, recipe.options, recipe.preset)

    def changed(self, changes: Mapping[str, Any]) -> Experiment:
        data_changes, setting_changes = partition(changes)
        settings = override(self.settings, setting_changes, self.preset)
        options, dataset, source = self.options.changed_by(data_changes), self.dataset, self.source
        if source is None and data_changes:
            name = flag(next(iter(data_changes)))
            raise InputError(f"{name} does not apply: these rows were saved or edited, not read from a table.")
        if source is not None:
            if options.points != self.options.points:
                source = Source.open(None, options.points)
            if options != self.options or (settings.seed != self.settings.seed and source.is_random(options)):
                dataset = source.dataset(options, settings.seed)
        dataset, settings = reconciled(dataset, settings)
        if "order" not in changes:
            settings = _with_fitting_order(settings, dataset)
        if "init" not in changes:
            settings = self._with_fitting_init(settings, dataset)
        return Experiment(dataset, settings, source, options, self.preset, self.origins)

    def with_rows(self, dataset: Dataset) -> Experiment:
        settings = self._with_fitting_init(_with_fitting_order(self.settings, dataset), dataset)
        return Experiment(dataset, settings, preset=self.preset, origins=self.origins)

    def _with_fitting_init(self, settings: Settings, dataset: Dataset) -> Settings:
        inputs, classes = dataset.inputs, len(dataset.about.classes)
        if (inputs, classes) != (self.dataset.inputs, len(self.dataset.about.classes)):
            return replace(settings, init=self.settings_for_other_data().init)
        return replace(settings, init=self.settings.init_for(settings, len(inputs), classes))

    def with_preset(self, name: str) -> Experiment:
        """The same rows under a preset's settings. The seed stays, since the rows may have come from it."""
        settings = replace(find_preset(name).settings, seed=self.settings.seed)
        return Experiment(self.dataset, settings, self.source, self.options, name, self.origins)

    def settings_for_other_data(self) -> Settings:
        """Typed starting weights, a typed order and the way to learn several classes belong to these rows."""
        typed = {name: None for name in ("init", "order") if not isinstance(getattr(self.settings, name), str)}
        return override(self.settings, typed | {"multiclass": None}, None)

    @property
    def is_random(self) -> bool:
        """Whether anything depends on the seed."""
        return self.settings.is_random or (self.source is not None and self.source.is_random(self.options))

    @property
    def position(self) -> int:
        return self.state.step

    @property
    def outcome(self) -> str | None:
        """How the run ended, if the position is its end."""
        return OUTCOMES.get(self.state.outcome) if self.run.rows else None

    @property
    def step(self) -> AnyStep | None:
        return self.timeline.step(self.position)

    @property
    def line(self) -> Line:
        """The learner, in a run of one neuron."""
        assert isinstance(self.learner, Line)
        return self.learner

    @property
    def shown(self) -> Predictor:
        return self.result if self.outcome else self.learner

    @property
    def standing(self) -> Standing:
        return Standing(self.position, self.learner, self.result, self.shown)

    @property
    def ghost(self) -> Learner | None:
        """The weights before their last change, if that was recent."""
        moved_at = self.state.moved_at
        if not moved_at or self.position - moved_at > _GHOST_STEPS:
            return None
        return self.run.learner(self.timeline.state(moved_at - 1))

    def move_to(self, state: State) -> None:
        self.state = state
        # Keeping an unchanged model keeps all that has been computed from it.
        learner, result = self.run.learner(state), self.run.result(state)
        self.learner = self.learner if learner.same_as(self.learner) else learner
        self.result = next(each for each in (self.learner, self.result, result) if result.same_as(each))

    def travel(self, step: int = NEVER, updates: int = NEVER) -> Iterator[State]:
        return self.timeline.travel(step, updates)

    def go(self, step: int = NEVER) -> Experiment:
        """Move to a step, or to the end, however long it takes."""
        *_, state = self.travel(step)
        self.move_to(state)
        return self

    def command(self) -> str | None:
        """The command line that repeats this run, or None if only a saved file can hold its rows."""
        return self._command_naming_data() or self._command_with_points()

    def _typed_settings(self) -> dict[str, Any]:
        values = changed(self.settings)
        if self.settings.hidden and self.settings.init == "zeros":
            values["init"] = "zeros"  # left unsaid, it would be random
        if self.run.scheme is None:
            values.pop("class_tie", None)  # a command would refuse it
        return values

    def _command_naming_data(self) -> str | None:
        if self.source is None:
            return None
        if not all(origin.can_be_read_again for origin in self.source.origins(self.options)):
            return None
        name = self.source.name
        # So that it is not taken for an option or a command.
        if name.startswith("-") or (name.isalpha() and name not in SUMMARIES):
            name = f"./{name}"
        program = ["perceptron-tui", name] if name else ["perceptron-tui"]
        values = changed(self.options) | self._typed_settings()
        if self.dataset.about.bias_column is not None:
            values["bias"] = self.settings.bias  # left unsaid, it would be chosen to suit the column
        command = as_arguments(values, program)
        return command if plain(command) == command else None

    def _command_with_points(self) -> str | None:
        train = self.dataset.train
        if len(self.dataset.test) or train.X.size > _MOST_TYPED_VALUES or not len(train):
            return None
        rows = (",".join(map(exact, [*x, own])) for x, own in zip(train.X, train.classes, strict=True))
        values = {"points": " ".join(rows)}
        if (classes := len(self.dataset.about.classes)) > 2:
            values["classes"] = spell(tuple(range(classes)))
        if (train.X == 1).all(axis=0).any() or (train.X == -1).all(axis=0).any():
            values["features"] = f"1-{train.X.shape[1]}"  # or that column would be taken for the bias's input
        values |= self._typed_settings()
        if not isinstance(self.settings.order, str):
            values["order"] = spell(tuple((self.run.visits.after(0)[0] + 1).tolist()))  # typed rows count from 1
        return as_arguments(values, ["perceptron-tui"])
