"""Reading a batch of observations; see cmd/internal/python/batch.go."""

import functools
import struct
import weakref
from typing import Any

import numpy as np
from numpy.typing import NDArray

Observation = dict[str, NDArray[Any]]
"""`observation` holds the entries as float32, and `action_mask` the open slots as int8."""

_COUNTS = struct.Struct("<III")


_LARGE = 1 << 15  # entries, past which fresh memory costs more than filling it
_spare: list[bytearray] = []


def _zeros(size: int) -> NDArray[np.float32]:
    """Return zeros, in memory that comes back here once the array and its views are gone."""
    if size < _LARGE:
        return np.zeros(size, np.float32)
    try:
        memory = _spare.pop()
    except IndexError:
        memory = bytearray()
    if len(memory) != 4 * size:
        memory = bytearray(4 * size)
    np.frombuffer(memory, np.uint8).fill(0)
    array = np.frombuffer(memory, np.float32)
    weakref.finalize(array, _keep, memory)
    return array


def _keep(memory: bytearray) -> None:
    if len(_spare) < 2:
        _spare.append(memory)


@functools.lru_cache(maxsize=1024)
def _layout(rows: int, tables: int, players: int, slots: int) -> "np.dtype[np.void]":
    return np.dtype(
        [
            ("players", "<i8", (rows,)),
            ("rewards", "<f8", (tables,)),
            ("payoffs", "<f8", (tables, players)),
            ("scores", "<i4", (tables, players)),
            ("winners", "?", (tables, players)),
            ("ended", "?", (tables,)),
            ("masks", "i1", (rows, slots)),
        ]
    )


class Batch:
    """A row for each table, then the last row of each game that another has followed.

    No array shares memory with those of another batch, so a learner may keep them.
    """

    def __init__(
        self, body: bytearray, players: int, entries: int, slots: int, at: int = 0
    ) -> None:
        rows, filled, tables = _COUNTS.unpack_from(body, at)
        at += _COUNTS.size
        cells = np.frombuffer(body, "<u4", filled, at)
        flat = _zeros(rows * entries)
        flat[cells.astype(np.intp)] = np.frombuffer(body, "<f4", filled, at + 4 * filled)
        self.entries = flat.reshape(rows, entries)
        rest: NDArray[Any] = np.ndarray(
            (), _layout(rows, tables, players, slots), body[at + 8 * filled :]
        )
        self.players, self.masks = rest["players"], rest["masks"]
        self.ended, self.rewards = rest["ended"], rest["rewards"]
        self.outcomes = {key: rest[key] for key in ("payoffs", "scores", "winners")}

    def rows(self, which: int | slice) -> Observation:
        return {"observation": self.entries[which], "action_mask": self.masks[which].copy()}

    def outcome(self) -> dict[str, NDArray[Any]]:
        """Return how the game of a single table ended, by player."""
        return {key: rows[0].copy() for key, rows in self.outcomes.items()}
