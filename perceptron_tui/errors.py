"""The errors that are the user's to fix."""


class InputError(ValueError):
    """Bad input, with a message that says what would be right."""


class ChoiceNeeded(InputError):
    """The table is fine, but leaves its label or classes open. The app asks; a command names the options."""
