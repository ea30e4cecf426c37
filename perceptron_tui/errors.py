"""The errors that are the user's to fix."""


class InputError(ValueError):
    """Bad input, with a message that says what would be right."""
