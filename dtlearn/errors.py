"""The one error that users are meant to see."""


class DataError(ValueError):
    """A refusal of input. Its message names the cause and the fix."""
