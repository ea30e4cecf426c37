"""The kernel as Numba compiles it. No arithmetic is written here, only hints about how to run it.

Importing this module loads Numba, and compiles the kernel or reads it from the cache.
"""

import inspect
import zlib
from contextlib import suppress
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic, overload, register_jitable

from perceptron_tui.learning import kernel
from perceptron_tui.learning.compiler import Advance
from perceptron_tui.learning.kernel import DELTA, PERCEPTRON, State, Task, Vector

# The kernel allocates nothing, and counting references to each row would halve its speed.
_LEAN = {"_nrt": False, "error_model": "numpy"}
_LONG_ROW = 72
_VALUES_IN_CACHE_LINE = 8
_VALUES_AHEAD = 512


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
_dot = numba.njit(fastmath={"reassoc"}, forceinline=True, **_LEAN)(kernel.dot)


def _dot_reading_ahead(weights: Vector, sample: Vector) -> Any:
    """Long rows wait on memory, not on arithmetic. A prefetch past the end of the array is harmless."""
    if len(sample) >= _LONG_ROW:
        for index in range(0, len(sample), _VALUES_IN_CACHE_LINE):
            _prefetch(sample, index + _VALUES_AHEAD)
    return _dot(weights, sample)


overload(kernel.dot, jit_options={"forceinline": True, **_LEAN}, strict=False)(
    lambda weights, sample: _dot_reading_ahead
)
for _inlined in (kernel.add_scaled, kernel.is_mistake, kernel.misses, kernel.advance):
    register_jitable(fastmath=False, forceinline=True, **_LEAN)(_inlined)
for _called in (kernel.close_epoch, kernel.count_wrong, kernel.pick_mistake, kernel.overwrite):
    register_jitable(fastmath=False, **_LEAN)(_called)


def _compile(kernel_version: int) -> Advance:
    """Numba's cache watches only this file and the closure, so the closure holds a checksum of the kernel."""

    def advance(t: Task, state: State, visits: Any, stop: int, updates: int, budget: int, log: Any) -> Any:
        # With the rule spelled out as a constant, the compiler drops the other rules' branches from the loop.
        if t.rule == PERCEPTRON and not t.picks_mistakes and kernel_version:
            known = Task(t[0], t[1], t[2], PERCEPTRON, t.tie, False, t[6], t[7], t[8], t[9], t[10], t[11])
            return kernel.advance(known, state, visits, stop, updates, budget, log)
        if t.rule == DELTA and not t.picks_mistakes:
            known = Task(t[0], t[1], t[2], DELTA, t.tie, False, 1.0, t[7], t[8], t[9], t[10], t[11])
            return kernel.advance(known, state, visits, stop, updates, budget, log)
        return kernel.advance(t, state, visits, stop, updates, budget, log)

    with suppress(Exception):  # the cache may have no folder, or lie on a full disk
        return _from_cache(numba.njit(cache=True, nogil=True, **_LEAN)(advance))
    return _first_call(numba.njit(nogil=True, **_LEAN)(advance))


def _from_cache(function: Any) -> Advance:
    try:
        return _first_call(function)
    except OSError:
        raise
    except Exception:  # a damaged file can fail in any way as it is unpickled
        function.recompile()  # which also empties the cache's index
        return _first_call(function)


def _first_call(function: Advance) -> Advance:
    """Numba compiles a function, or loads it, when it is first called."""
    samples = np.zeros((1, 1))
    samples.flags.writeable = False
    task = Task(samples, samples, np.ones(1), 0, 0.0, False, 1.0, 1.0, 1.0, 0.0, 1.0, 1)
    function(task, State(np.zeros(1), np.zeros(1), 0.0, 0.0), np.zeros(1, np.int64), 0, 0, 0, np.zeros(2))
    return function


advance = _compile(zlib.crc32(inspect.getsource(kernel).encode()) + 1)
