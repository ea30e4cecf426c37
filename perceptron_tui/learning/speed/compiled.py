"""The loop as Numba compiles it. No arithmetic is written here, only hints about how to run it."""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic, overload, register_jitable

from perceptron_tui.learning import state, vectors
from perceptron_tui.learning.loop import Advance, make_loop
from perceptron_tui.learning.parts import Parts
from perceptron_tui.learning.speed import elementary
from perceptron_tui.learning.speed.copies import BYTES_IN_CACHE_LINE
from perceptron_tui.learning.state import Buffers, State, Task, Vector

# The loop allocates nothing, and counting references to each row would halve its speed.
_LEAN = {"_nrt": False, "error_model": "numpy"}
# Inlining these would only crowd the registers that each step needs.
_SELDOM_CALLED = ("pick", "has_settled", "decayed")
_LONG_ROW = 72
_BYTES_AHEAD = 4096


def _define_prefetch(_typing: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        start = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address, word = builder.gep(start, [arguments[1]]), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address.type, word, word, word])
        hint = get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(hint, [address, word(0), word(3), word(1)])  # to be read, soon, as data

    return numba.void(array, index), emit


_prefetch = intrinsic(_define_prefetch)
# Only the dot product may be reordered: full fastmath changes weights and drops the divergence check.
_dot = numba.njit(fastmath={"reassoc"}, forceinline=True, **_LEAN)(vectors.dot)


def _dot_in_cache(weights: Vector, sample: Vector) -> Any:
    """For a row that several neurons read. A closure that held `_dot` itself would never be found on disk again."""
    return _dot(weights, sample)


def _read_ahead(sample: Vector) -> None:
    """Long rows wait on memory, not on arithmetic. A prefetch past the end of the array is harmless."""
    if len(sample) >= _LONG_ROW:
        for index in range(0, len(sample), BYTES_IN_CACHE_LINE // sample.itemsize):
            _prefetch(sample, index + max(_BYTES_AHEAD // sample.itemsize, len(sample)))


def _dot_reading_ahead(weights: Vector, sample: Vector) -> Any:
    _read_ahead(sample)
    return _dot_in_cache(weights, sample)


_IN_CACHE = vectors.Tools.made_of(_dot_in_cache, vectors.add_scaled)
_sum_each = _IN_CACHE.sum_each


def _sum_each_reading_ahead(neurons: Any, sample: Vector, scale: float, adds_bias: bool, sums: Vector) -> None:
    _read_ahead(sample)
    _sum_each(neurons, sample, scale, adds_bias, sums)


@cache
def compiled_loop(parts: Parts) -> Advance:
    """Compiles it, or reads it from Numba's cache."""
    loop = make_loop(parts, _IN_CACHE._replace(dot=_dot_reading_ahead, sum_each=_sum_each_reading_ahead))
    assert isinstance(loop, FunctionType)
    functions = list(dict.fromkeys(_called_by(loop)))
    for function in functions[1:]:
        _make_compilable(function)
    # Numba's cache watches only the loop's own file and its closure, so its name gets a checksum of all the sources.
    files = sorted({state.__file__, elementary.__file__, *(function.__code__.co_filename for function in functions)})
    loop.__qualname__ = f"advance_{zlib.crc32(b''.join(Path(file).read_bytes() for file in files))}"
    options = {"nogil": True, "no_cfunc_wrapper": True, **_LEAN}
    with suppress(Exception):  # the cache may have no folder, or lie on a full disk
        return _from_cache(numba.njit(cache=True, **options)(loop), parts)
    return _ready(numba.njit(**options)(loop), parts)


def _called_by(function: FunctionType) -> Iterator[FunctionType]:
    """The function, and every plain one that it can reach. So a rule needs no mark to be compiled."""
    yield function
    names = function.__code__.co_names
    named = [function.__globals__.get(name) for name in names]
    modules = [each for each in named if isinstance(each, ModuleType) and each.__name__.startswith("perceptron_tui")]
    named += [getattr(module, name, None) for module in modules for name in names]
    enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
    for each in (*named, *enclosed):
        if isinstance(each, FunctionType) and each is not function:  # np.tanh is named like our own
            yield from _called_by(each)


@cache
def _make_compilable(function: FunctionType) -> None:
    options = {"fastmath": False, "forceinline": function.__name__ not in _SELDOM_CALLED, **_LEAN}
    if form := elementary.COMPILED_FORMS.get(function):
        overload(function, jit_options=options, strict=False)(lambda x: form)
    else:
        register_jitable(**options)(function)


def _from_cache(function: Any, parts: Parts) -> Advance:
    try:
        return _ready(function, parts)
    except OSError:
        raise
    except Exception:  # a damaged file can fail in any way as it is unpickled
        function.recompile()  # which also empties the cache's index
        return _ready(function, parts)


def _ready(function: Any, parts: Parts) -> Advance:
    """Compiled or loaded for arguments of these types, whose arrays must all be contiguous.

    It is the machine code itself. Going through Numba's dispatcher would cost as much as a step's record, and for a 0
    that is an int it would compile the whole loop again.
    """
    samples = np.zeros((1, 1), parts.sample_type)
    samples.flags.writeable = False
    task = Task(samples, samples, np.ones(1), **_examples(Task))
    start = State(np.zeros((len(state.VECTORS), 1)), **_examples(State))
    rows = np.zeros(1, np.int64)
    buffers = Buffers(rows, rows, np.zeros(2), np.zeros((0, 1)), start.working, np.zeros((0, 0)), samples, task.targets)
    ready: Advance = function.compile(tuple(map(numba.typeof, (task, start, start.vectors, buffers, 0, 0, 0))))
    return ready


def _examples(record: Any) -> dict[str, Any]:
    """A 0 of the right type for each field that is not an array."""
    return {name: kind() for name, kind in record.__annotations__.items() if kind in (int, float, bool)}
