"""Turning keyword arguments into a command line, whatever the command."""

import os
import shlex
from collections.abc import Iterable, Mapping
from typing import Any

from ._agents import Functions
from ._errors import UsageError

_AGENT_FLAGS = ("agents", "against")


def to_flags(options: Mapping[str, Any]) -> tuple[list[str], Functions]:
    """Return the flags, and the functions that they name."""
    options = dict(options)
    bots = options.pop("bots", None) or {}
    if not isinstance(bots, Mapping):
        raise UsageError(f"bots must be a dict of functions or commands by name, not {bots!r:.80}")
    functions = Functions({name: bot for name, bot in bots.items() if callable(bot)})
    flags = [f"--bot={name}={_command(bot)}" for name, bot in bots.items() if not callable(bot)]
    for flag in _AGENT_FLAGS:
        if not isinstance(options.get(flag), bool | None):
            options[flag] = functions.reserve(options[flag])
    for keyword, value in options.items():
        flag = "rule" if keyword == "rules" else keyword.rstrip("_").replace("_", "-")
        if value is None or value is False:
            continue
        if value is True:
            flags.append(f"--{flag}")
        elif flag in _AGENT_FLAGS:
            texts = (text.replace(",", ",,") for text in functions.texts(value))
            flags.append(f"--{flag}={','.join(texts)}")
        elif flag == "same" or (flag == "at" and isinstance(value, Mapping)):
            flags.append(f"--{flag}={_text(value)}")
        elif isinstance(value, Mapping):
            flags += [f"--{flag}={key}={_text(each)}" for key, each in value.items()]
        elif _is_list(value):
            flags += [f"--{flag}={_text(each)}" for each in value]
        else:
            flags.append(f"--{flag}={_text(value)}")
    return flags, functions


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
