"""What a Python function gets when it is asked for moves."""

import functools
import json
import struct
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from ._batch import Batch
from ._errors import UsageError

_HEAD = struct.Struct("<II")
_DETAILS = ("view", "events", "legal", "moves", "legal_actions", "information_state")

# Every question of one agent carries the same setup.
_read_setup = functools.lru_cache(maxsize=256)(json.loads)


class Question:
    """Some decisions of one agent; see cmd/internal/python/question.go."""

    batched = False

    def __init__(self, body: bytearray, fetch: Callable[[], list[dict[str, Any]]]) -> None:
        size, self.count = _HEAD.unpack_from(body)
        end = _HEAD.size + size
        self.setup = setup = _read_setup(bytes(body[_HEAD.size : end]))
        self.seeds = np.frombuffer(body, "<u4", self.count, end)
        shape = setup["players"], setup["entries"], setup["slots"]
        self.batch = Batch(body, *shape, end + self.seeds.nbytes)
        self.fetch: Callable[[], list[dict[str, Any]]] | None = fetch

    def expire(self) -> None:
        self.fetch = None


class _Fields(Mapping[str, Any]):
    def __init__(self, question: Question, rows: int | slice, player: Any, seed: Any) -> None:
        setup, self._question, self._rows = question.setup, question, rows
        self._known: dict[str, Any] = {
            **(question.batch.rows(rows) if setup["slots"] else {}),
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
            if self._question.fetch is None:
                raise UsageError(f"the game has moved on; read {key!r} before the function returns")
            details = self._question.fetch()
            self._known |= {name: [row[name] for row in details][self._rows] for name in _DETAILS}
        return self._known[key]

    def __contains__(self, key: object) -> bool:
        return key in self._keys

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of player {self['player']}, with {', '.join(self._keys)}>"


class Decision(_Fields):
    """One seat's choice, as a read-only mapping.

    `observation` and `action_mask` are those of the environments, and `player` counts
    from 0 as there. `game`, `players`, `rules`, `seat` (from 1) and `seed` are those of
    a bot's message. So are `view` and `legal`; `events` has the whole game so far, and
    `moves` the move of each slot, or None. These last four are slower: they are fetched
    when one is first read, which must be before the function returns.

    It also has the methods of State that tell only what the seat knows, so one policy
    serves both.
    """

    def __init__(self, question: Question) -> None:
        super().__init__(question, 0, int(question.batch.players[0]), int(question.seeds[0]))

    def current_player(self) -> int:
        return int(self["player"])

    def legal_actions(self, player: int | None = None) -> list[int]:
        return list(self._own("legal_actions", player))

    def legal_actions_mask(self, player: int | None = None) -> list[int]:
        return list(self._own("action_mask", player).tolist())

    def information_state_string(self, player: int | None = None) -> str:
        return str(self._own("information_state", player))

    def observation_tensor(self, player: int | None = None) -> list[float]:
        return list(self._own("observation", player).tolist())

    def _own(self, key: str, player: int | None) -> Any:
        if player not in (None, self["player"]):
            raise UsageError(f"player {self['player']} cannot know what player {player} does")
        return self[key]


class Decisions(_Fields):
    """Many choices, for a batched function.

    It has the keys of Decision. All but `game`, `players` and `rules` have a row for
    each choice, as an array or a list.
    """

    def __init__(self, question: Question) -> None:
        players, seeds = question.batch.players, question.seeds.astype(np.int64)
        super().__init__(question, slice(None), players, seeds)
