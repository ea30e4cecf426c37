"""Going round a ring of choices."""

from collections.abc import Sequence


def turned[T](values: Sequence[T], now: object, direction: int) -> T:
    """The neighbour of `now`, or of the first value if it is not among them."""
    place = next((index for index, value in enumerate(values) if value == now), 0)
    return values[(place + direction) % len(values)]
