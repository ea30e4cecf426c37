"""The errors that are the user's to fix."""

OUT_OF_MEMORY = "There is not enough memory for this data. Use fewer rows or features."


class InputError(ValueError):
    """Bad input, with a message that says what would be right."""


class ChoiceNeeded(InputError):
    """The table is fine, but leaves its label or classes open. The app asks; a command names the options."""


def reason(failure: OSError | ValueError) -> str:
    """Why a path could not be used. One that no system allows, as with a null byte, raises ValueError."""
    return failure.strerror if isinstance(failure, OSError) and failure.strerror else str(failure)
