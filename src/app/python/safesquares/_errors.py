"""The exceptions, which follow the program's exit codes."""


class Error(Exception):
    """The base of the library's errors. The message is one line."""


class InputError(Error, ValueError):
    """The question is malformed or has no meaning."""


class TooLargeError(Error):
    """The job would need too much memory or time."""


class IoError(Error, OSError):
    """A file could not be read or written, or a needed program is missing."""


class InternalError(Error, RuntimeError):
    """A fault in the library itself."""
