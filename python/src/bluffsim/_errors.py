"""The package's exceptions."""

from typing import Any


class Error(Exception):
    """The base of every exception that bluffsim raises."""


class UsageError(Error, ValueError):
    """A name, a value or a call is wrong. Nothing was played."""


class IllegalActionError(Error, ValueError):
    """An action is not among those that the mask allows."""


class ProgramError(Error, RuntimeError):
    """The program is missing, is of another version, has died or was closed."""


class RunError(Error, RuntimeError):
    """The work failed on its way, as when an agent raises or the disk is full."""

    result: Any = None
    """What the command had found by then, if it printed anything."""
