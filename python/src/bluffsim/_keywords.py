"""Turning keyword arguments into text. The program knows which a command takes."""

import os
import shlex
from collections.abc import Iterable, Mapping
from typing import Any

from ._agents import Functions
from ._errors import UsageError

_TAKE_FUNCTIONS = ("agents", "against")


def to_keywords(options: Mapping[str, Any]) -> tuple[list[dict[str, Any]], Functions]:
    """Return the arguments as the program reads them, and the functions that they name."""
    given = {name: v for name, v in options.items() if v is not None and v is not False}
    bots = given.pop("bots", {})
    if not isinstance(bots, Mapping):
        raise UsageError(f"bots must be a dict of functions or commands by name, not {bots!r:.80}")
    functions = Functions({name: bot for name, bot in bots.items() if callable(bot)})
    if programs := {name: _command(bot) for name, bot in bots.items() if not callable(bot)}:
        given["bots"] = programs
    seated = {name: functions.reserve(given[name]) for name in _TAKE_FUNCTIONS if name in given}
    given |= {name: functions.texts(agents) for name, agents in seated.items()}
    return [{"name": name, **_value(value)} for name, value in given.items()], functions


def _value(value: Any) -> dict[str, Any]:
    if value is True:
        return {"type": "bool", "texts": ["true"]}
    if isinstance(value, Mapping):
        return {"type": "dict", "texts": [f"{key}={_text(each)}" for key, each in value.items()]}
    if _is_list(value):
        items = sorted(value) if isinstance(value, set | frozenset) else value
        return {"type": "list", "texts": [_text(each) for each in items]}
    return {"type": "str", "texts": [_text(value)]}


def _command(bot: Any) -> str:
    """Return a bot's command as one line. It may be a path, or a list of words."""
    if isinstance(bot, str):
        return bot
    return shlex.join(map(_text, bot if _is_list(bot) else [bot]))


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _text(value: Any) -> str:
    if callable(value):
        raise UsageError("a function can be given only in agents, against or bots")
    if isinstance(value, bytes | os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, range) and value.step == 1 and value:
        return f"{value.start}..{value.stop - 1}"
    if isinstance(value, Mapping):
        return ",".join(f"{key}={_text(each)}" for key, each in value.items())
    if isinstance(value, set | frozenset):  # whose order changes from run to run
        value = sorted(value)
    if _is_list(value):
        return ",".join(map(_text, value))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))  # so that n=1e6 is a count
    return str(value)
