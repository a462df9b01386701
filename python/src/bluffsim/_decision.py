"""What a Python function gets when it is asked for a move."""

import functools
import json
import struct
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ._batch import Batch
from ._errors import UsageError

_HEAD = struct.Struct("<II")
_DETAILS = ("view", "events", "legal", "moves")

# Every question of one agent carries the same setup.
_read_setup = functools.lru_cache(maxsize=256)(json.loads)


class Decision(Mapping[str, Any]):
    """One seat's choice, as a read-only mapping.

    `observation` and `action_mask` are those of the environments, and `player` counts
    from 0 as there. `game`, `players`, `rules`, `seat` (from 1) and `seed` are those of
    a bot's message. So are `view` and `legal`; `events` has the whole game so far, and
    `moves` the move of each slot, or None. These last four are slower: they are fetched
    when one is first read, which must be before the function returns.
    """

    def __init__(self, question: bytearray, fetch: Callable[[], dict[str, Any]]) -> None:
        size, seed = _HEAD.unpack_from(question)
        end = _HEAD.size + size
        self._setup = setup = _read_setup(bytes(question[_HEAD.size : end]))
        batch = Batch(question, setup["players"], setup["entries"], setup["slots"], end)
        player = int(batch.players[0])
        self._fetch: Callable[[], dict[str, Any]] | None = fetch
        self._known: dict[str, Any] = {
            **(batch.rows(0) if setup["slots"] else {}),
            "game": setup["game"],
            "players": setup["players"],
            "rules": dict(setup["rules"]),
            "player": player,
            "seat": player + 1,
            "seed": seed,
        }
        self._keys = (*self._known, *_DETAILS)

    def __getitem__(self, key: str) -> Any:
        if key in _DETAILS and key not in self._known:
            if self._fetch is None:
                raise UsageError(f"the game has moved on; read {key!r} before the function returns")
            self._known.update(self._fetch())
        return self._known[key]

    def __contains__(self, key: object) -> bool:
        return key in self._keys

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)

    def __repr__(self) -> str:
        return f"<Decision of player {self['player']}, with {', '.join(self._keys)}>"

    def _expire(self) -> None:
        self._fetch = None
