"""The ways in which chosen features can be unfit to learn from, each with the option that gets past it."""

from collections.abc import Mapping

import numpy as np

from perceptron_tui.data.choosing.classes import LEFT_OUT, UNLABELLED
from perceptron_tui.data.choosing.features import NOT_ASKED_FOR, Features, drop_offer, listed_features
from perceptron_tui.data.choosing.lookup import offer, spelled_list
from perceptron_tui.data.choosing.rows import any_gap, costs, stray_cell
from perceptron_tui.data.choosing.text import can_be_categories
from perceptron_tui.data.options import DataOptions
from perceptron_tui.data.table import Column, Table
from perceptron_tui.errors import ChoiceNeeded, InputError, with_ways
from perceptron_tui.learning.arrays import Bools, Classes
from perceptron_tui.learning.features import MOST_CATEGORIES
from perceptron_tui.learning.limits import MAX_FEATURES
from perceptron_tui.notation import counted, quoted


def require_some(table: Table, features: Features, options: DataOptions) -> None:
    if features.columns:
        return
    if options.drop:
        raise InputError(" ".join([f"--drop leaves no feature of {table.name}. Drop fewer columns.", *features.notes]))
    problem = " ".join([f"{table.name} has no column of numbers or categories beside the label.", *features.notes])
    varied = [column for column in features.left_out if column.class_count > 1]
    usable = [column for column in varied if can_be_categories(column) or column.is_all_numbers]
    ways = [offer("to use them anyway", features=spelled_list(table, usable))] if usable else []
    raise InputError(with_ways(problem, ways))


def require_within_limit(table: Table, features: Features) -> None:
    columns = [column for column in features.columns if column is not features.bias]
    widths = [column.class_count if can_be_categories(column) else 1 for column in columns]
    totals = np.cumsum([1 if width == 2 else width for width in widths])
    if totals[-1] > MAX_FEATURES:
        fitting = spelled_list(table, columns[: np.count_nonzero(totals <= MAX_FEATURES)])
        problem = f"{table.name} gives {totals[-1]:,} inputs; the limit is {MAX_FEATURES:,}."
        raise InputError(with_ways(problem, [offer("as many as fit", features=fitting)]))


def require_readable(table: Table, features: Features, options: DataOptions, is_wanted: Bools) -> None:
    faults = {}
    for column in features.columns:
        if can_be_categories(column):
            continue
        if column.kind == "text" and column.class_count > MOST_CATEGORIES:
            faults[column] = (
                f"{quoted(column.name)} in {table.name} is text with over {MOST_CATEGORIES} different values, "
                "which is the limit for categories."
            )
        elif fault := stray_cell(table, column, is_wanted):
            faults[column] = fault
    if faults:
        why = "to do without the column" if len(faults) == 1 else "to do without all such columns"
        ways = [drop_offer(table, options, faults, why)] if len(faults) < len(features.columns) else []
        if not ways and listed_features(table, options) and NOT_ASKED_FOR in features.left_out.values():
            ways = [offer("the usual choice", features="all")]
        raise InputError(with_ways(next(iter(faults.values())), ways))


def require_enough_rows(
    table: Table, features: Features, options: DataOptions, gaps: Mapping[Column, Bools], places: Classes
) -> None:
    """Keeping just one class is an error. Losing over half the rows is a question, unless features were named."""
    is_unlabelled = places == UNLABELLED
    if not gaps and not is_unlabelled.any():
        return
    is_wanted = places != LEFT_OUT
    wanted = int(np.count_nonzero(is_wanted))
    classes = len(np.unique(places[places >= 0]))

    def kept(lacking: list[Column]) -> int:
        """How many rows would be left with these columns in; none if one of two classes would be lost."""
        left = places[is_wanted & ~any_gap([is_unlabelled, *(gaps[each] for each in lacking)], len(table))]
        return len(left) if len(np.unique(left)) >= min(classes, 2) else 0

    lacking = sorted(gaps, key=lambda column: np.count_nonzero(gaps[column]))
    complete = kept(lacking)
    if 2 * complete >= wanted or (complete and listed_features(table, options)):
        return

    ways = []
    staying: list[Column] = []
    for column in lacking:
        if 2 * kept([*staying, column]) < kept([]):
            break
        staying.append(column)
    if (going := lacking[len(staying) :]) and len(going) < len(features.columns):
        ways.append(drop_offer(table, options, going, f"to keep {counted(kept(staying), 'row')}"))
    causes = [f"in {costs(gaps)}"] if gaps else []
    if unlabelled := int(np.count_nonzero(is_unlabelled)):
        causes.append(f"in the label ({unlabelled:,})")
    missing = f"values are missing {' and '.join(causes)}"
    if not complete:
        raise ChoiceNeeded(f"A whole class of {table.name} would be lost: {missing}.", ways)
    ways.append(offer(f"to train on the {complete:,}", features=spelled_list(table, features.columns)))
    raise ChoiceNeeded(f"Only {complete:,} of the {wanted:,} rows of {table.name} are complete: {missing}.", ways)
