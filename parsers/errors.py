"""The one error that a user can cause and mend, and the warning that stands for it."""


class _Message(Exception):
    def __init__(self, message: str, with_flags: str | None = None) -> None:
        super().__init__(message)
        # Messages are written with the command line's flags, which the Python interface rewords.
        self.with_flags = with_flags or message


class InputError(_Message, ValueError):
    """A mistake in a file or an option. Its message is one line: the place, cause and remedy."""


class InputWarning(_Message, UserWarning):
    """A file that could not be read, among others that could."""


class NoTracks(InputError):
    """The file is sound, but is about something else, or its columns have to be named."""


class Unrelated(InputError):
    """A file without tracks, of the kind that an export holds beside those with them."""
