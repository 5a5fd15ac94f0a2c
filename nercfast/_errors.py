"""The errors that nercfast raises. Each message names the file, the cause and the fix."""


class Error(Exception):
    """Base of every error that nercfast raises on purpose."""

    __module__ = "nercfast"


class InputError(Error):
    """A transcript, labelled file or name list cannot be read."""

    __module__ = "nercfast"


class ModelError(Error):
    """A model or gazetteer is missing, damaged or too new."""

    __module__ = "nercfast"


class LimitError(Error):
    """An input is past one of the limits in docs/limits.md."""

    __module__ = "nercfast"


class UsageError(Error, ValueError):
    """The call asks for something that cannot be done, or that needs a missing extra."""

    __module__ = "nercfast"
