"""The one error that a user can cause and mend."""


class InputError(ValueError):
    """A mistake in a file or an option. Its message is one line: the place, cause and remedy."""
