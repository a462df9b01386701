"""What the three environments share: tables in the program, and their description."""

import json
import operator
import struct
import warnings
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._agents import Agent, Functions
from ._batch import Batch
from ._connection import DETAILS, OBSERVE, RESET, STEP, Connection
from ._errors import UsageError

if TYPE_CHECKING:
    from typing_extensions import Self

Rules = Mapping[str, int | float | str]
Opponents = Agent | Iterable[Agent]
OnIllegal = Literal["raise", "random"]
RenderMode = Literal["ansi", "human"]

RENDER_MODES = ["ansi", "human"]


def check_choice(name: str, value: object, *choices: object) -> None:
    if value not in choices:
        raise UsageError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")


def _whole(name: str, value: Any) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise UsageError(f"{name} must be a whole number, not {value!r:.80}") from None


def _count(name: str, value: Any) -> int:
    """Return a whole number that the program can read. It checks the range itself."""
    if abs(_whole(name, value)) >= 2**31:
        raise UsageError(f"{name} cannot be {value}")
    return int(value)


def game_config(game: object, players: int | None, rules: Rules | None) -> dict[str, Any]:
    if not isinstance(rules, Mapping | None):
        raise UsageError(f'rules must be a dict such as {{"bones": 9}}, not {rules!r:.80}')
    return {
        "game": str(game),
        "players": None if players is None else _count("players", players),
        "rules": {str(rule): str(value) for rule, value in (rules or {}).items()},
    }


def warn_of_illegal_action() -> None:
    warnings.warn(
        "bluffsim played a random legal action in place of one that action_mask forbids; "
        'on_illegal="raise" makes that an error',
        stacklevel=3,
    )


class Tables:
    """The base of an environment."""

    game: str
    players: int
    rules: dict[str, Any]
    """Every rule's value, defaults included, and the house rules that are on."""
    entries: tuple[str, ...]
    """The name of each entry of an observation."""
    slots: tuple[str, ...]
    """The name of each action."""
    revision: int
    """It goes up when an entry or a slot changes its meaning. Save it with a model."""

    def _open(
        self,
        game: str,
        players: int | None,
        rules: Rules | None,
        opponents: Opponents = "self",
        player: int | None = None,
        *,
        num_envs: int = 1,
        autoreset: str = "",
        workers: int | None = None,
    ) -> None:
        """Start the program. With `autoreset`, a game that ends is followed by the next."""
        functions = Functions()
        texts = functions.texts(opponents)
        if not texts:
            raise UsageError('opponents is empty; name an agent, or write "self"')
        tables = {
            **game_config(game, players, rules),
            "count": _count("num_envs", num_envs),
            "autoreset": autoreset,
            "opponents": [] if texts == ["self"] else texts,
            "player": None if player is None else _count("player", player),
            "workers": None if workers is None else _count("workers", workers),
        }
        self._connection = Connection(functions)
        try:
            described = self._connection.open({"tables": tables})
        except BaseException:
            self._connection.close()
            raise
        self.game, self.players = described["game"], described["players"]
        self.rules, self.revision = described["rules"], described["revision"]
        self.entries, self.slots = tuple(described["entries"]), tuple(described["slots"])
        for warning in described["warnings"] or []:
            warnings.warn(warning, stacklevel=3)

    def _new_spaces(self) -> tuple[spaces.Dict, "spaces.Discrete[np.int64]"]:
        observation = spaces.Dict(
            observation=spaces.Box(-1, 1, (len(self.entries),), np.float32),
            action_mask=spaces.Box(0, 1, (len(self.slots),), np.int8),
        )
        return observation, spaces.Discrete(len(self.slots))

    def _batch(self, kind: bytes, body: bytes) -> Batch:
        reply = self._connection.request(kind, body)
        return Batch(reply, self.players, len(self.entries), len(self.slots))

    def _deal(self, seeds: NDArray[np.uint64]) -> Batch:
        return self._batch(RESET, seeds.astype("<u8").tobytes())

    def _play(self, actions: bytes) -> Batch:
        return self._batch(STEP, actions)

    def _observe(self, player: int) -> Batch:
        return self._batch(OBSERVE, struct.pack("<II", 0, player))

    def _details(self, player: int, table: int = 0) -> dict[str, Any]:
        details: dict[str, Any] = json.loads(
            self._connection.request(DETAILS, struct.pack("<II", table, player))
        )
        return details

    def close(self) -> None:
        """End the program. It also ends when the environment is dropped, and with Python."""
        self._connection.close()

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *exception: object) -> Literal[False]:
        self.close()
        return False


def plain_seed(seed: Any) -> int | None:
    """Return a seed as Python's own int, which is the only type that Gymnasium takes."""
    if seed is None:
        return None
    if _whole("seed", seed) < 0:
        raise UsageError(f"seed must be 0 or more, not {seed}")
    return int(seed)


def draw_seeds(generator: np.random.Generator, count: int) -> NDArray[np.uint64]:
    """Return raw bits, since NumPy promises the same stream across versions only for those."""
    return generator.bit_generator.random_raw(count)


class OneTable(Tables):
    """The base of an environment with a single table."""

    render_mode: str | None
    _last: Batch | None = None

    def _player(self) -> int:
        """Return the player to move or, after the end, the one that moved last."""
        return int(self._current().players[0])

    def _current(self) -> Batch:
        if self._last is None:
            raise UsageError("no game is in play; call reset()")
        return self._last

    def details(self) -> dict[str, Any]:
        """Return `view`, `events`, `legal` and `moves` for the player to move; see Decision."""
        details = self._details(self._player())
        del details["picture"], details["record"]
        return details

    def record(self) -> dict[str, Any]:
        """Return the game so far, secrets included, as `simulate replay` reads it."""
        return dict(self._details(0)["record"])

    def _render(self) -> str | None:
        if self.render_mode is None:
            return None
        picture: str = self._details(self._player())["picture"]
        if self.render_mode == "ansi":
            return picture
        print(picture)
        return None


def random_action(mask: NDArray[np.int8], generator: np.random.Generator) -> int:
    open_slots = np.flatnonzero(mask)
    return int(open_slots[int(draw_seeds(generator, 1)[0]) % len(open_slots)])
