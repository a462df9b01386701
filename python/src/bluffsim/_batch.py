"""Reading a batch of observations; see cmd/internal/python/batch.go."""

import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

Observation = dict[str, NDArray[Any]]
"""`observation` holds the entries as float32, and `action_mask` the open slots as int8."""

_COUNTS = struct.Struct("<III")


class Batch:
    """A row for each table, then the last row of each game that has just ended.

    No array shares memory with those of another batch, so a learner may keep them.
    """

    def __init__(
        self, body: bytearray, players: int, entries: int, slots: int, at: int = 0
    ) -> None:
        rows, filled, ended = _COUNTS.unpack_from(body, at)
        at += _COUNTS.size

        def take(dtype: str, count: int) -> NDArray[Any]:
            nonlocal at
            array = np.frombuffer(body, dtype, count, at)
            at += array.nbytes
            return array

        flat = np.zeros(rows * entries, np.float32)
        cells = take("<u4", filled).astype(np.intp)
        flat[cells] = take("<f4", filled)
        self.entries = flat.reshape(rows, entries)
        self.ended = take("<u4", ended)  # their tables
        self.payoffs = take("<f8", ended * players).reshape(ended, players)
        self.scores = take("<i4", ended * players).reshape(ended, players)
        self.winners = take("?", ended * players).reshape(ended, players)
        self.players = take("u1", rows)
        self.masks = take("i1", rows * slots).reshape(rows, slots)

    def rows(self, which: int | slice) -> Observation:
        return {"observation": self.entries[which], "action_mask": self.masks[which].copy()}

    def outcome(self) -> dict[str, NDArray[Any]]:
        """Return how the game of a single table ended, by player."""
        return {
            "payoffs": self.payoffs[0].copy(),
            "scores": self.scores[0].copy(),
            "winners": self.winners[0].copy(),
        }
