"""The errors that are the user's to fix."""

from collections.abc import Sequence

OUT_OF_MEMORY = "There is not enough memory for this data. Use fewer rows or features."


class InputError(ValueError):
    """Bad input, with a message that says what would be right."""


class ChoiceNeeded(InputError):
    """The table is fine, but leaves a choice open. The app asks; a command names the options that settle it."""

    def __init__(self, question: str, ways: Sequence[str] = ()) -> None:
        super().__init__(with_ways(question, ways))
        self.question = question


def with_ways(problem: str, ways: Sequence[str]) -> str:
    """A refusal, followed by the options of which any one gets past it."""
    return f"{problem} Try {'; or '.join(ways)}." if ways else problem


def reason(failure: OSError | ValueError) -> str:
    """Why a path could not be used. One that no system allows, as with a null byte, raises ValueError."""
    return failure.strerror if isinstance(failure, OSError) and failure.strerror else str(failure)
