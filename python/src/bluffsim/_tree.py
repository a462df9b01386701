"""A game's tree, with OpenSpiel's method names; see cmd/internal/python/tree.go."""

import functools
import json
import os
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from ._agents import Functions
from ._answers import named_odds
from ._connection import TREE, Connection
from ._errors import IllegalActionError, UsageError
from ._tables import Rules, game_config

if TYPE_CHECKING:
    from typing_extensions import Self

CHANCE, TERMINAL = -1, -4  # OpenSpiel's numbers for these turns
_NOBODY = -2  # the program's

# Replies are kept, since an algorithm passes over a small tree many times. Deep
# positions are those of large games, and seldom come again.
_MOST_KEPT, _DEEPEST_KEPT = 1 << 19, 40

Moves = tuple[int, ...]
"""A position, as the moves that lead to it in the program's encoding."""


class _Node(NamedTuple):
    player: int
    moves: dict[int, int]  # by action
    chances: list[float]
    returns: list[float]

    @classmethod
    def read(cls, reply: dict[str, Any]) -> "_Node":
        player = TERMINAL if reply["player"] == _NOBODY else reply["player"]
        moves = dict(zip(reply.get("actions", ()), reply.get("moves", ()), strict=True))
        return cls(player, moves, reply.get("chances", []), reply.get("returns", []))


def _request(
    connection: Connection, ask: str, moves: Moves = (), player: int = 0, **more: Any
) -> Any:
    body = json.dumps({"ask": ask, "moves": moves, "player": player, **more})
    reply = json.loads(connection.request(TREE, body.encode()))
    return _Node.read(reply) if ask == "node" else reply


class Game:
    """A game by its name or its file, whose tree can be walked from `new_initial_state`.

    `rules`, `entries` and `slots` are as in the environments.
    """

    def __init__(
        self,
        game: str | os.PathLike[str] = "corgi-butt",
        players: int | None = None,
        rules: Rules | None = None,
    ) -> None:
        config = game_config(game, players, rules)
        self._connection = Connection(Functions())
        try:
            described = self._connection.open({"tree": config})
        except BaseException:
            self._connection.close()
            raise
        self.name: str = described["game"]
        self.rules: dict[str, Any] = described["rules"]
        self.entries: tuple[str, ...] = tuple(described["entries"] or ())
        self.slots: tuple[str, ...] = tuple(described["slots"] or ())
        self._players: int = described["players"]
        self._request = functools.partial(_request, self._connection)
        self._kept = functools.lru_cache(_MOST_KEPT)(self._request)

    def new_initial_state(self) -> "State":
        return State(self, ())

    def num_players(self) -> int:
        return self._players

    def num_distinct_actions(self) -> int:
        """Return the number of slots. A legal move that has none is numbered past them."""
        return len(self.slots)

    def observation_tensor_size(self) -> int:
        return len(self.entries)

    def close(self) -> None:
        """End the program. It also ends when the game and its states are dropped."""
        self._connection.close()

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _ask(self, ask: str, moves: Moves, player: int = 0) -> Any:
        return (self._kept if len(moves) <= _DEEPEST_KEPT else self._request)(ask, moves, player)


class State:
    """A position with all its secrets. Players count from 0, and actions are whole numbers."""

    __slots__ = ("_game", "_information", "_moves", "_node")

    def __init__(self, game: Game, moves: Moves, node: _Node | None = None) -> None:
        self._game, self._moves = game, moves
        self._node: _Node = node or game._ask("node", moves)
        self._information = ""  # the mover's, if it came with the node

    def get_game(self) -> Game:
        return self._game

    def num_players(self) -> int:
        return self._game.num_players()

    def current_player(self) -> int:
        """Return the player to move, -1 for chance, or -4 at the end."""
        return self._node.player

    def is_chance_node(self) -> bool:
        return self._node.player == CHANCE

    def is_player_node(self) -> bool:
        return self._node.player >= 0

    def is_simultaneous_node(self) -> bool:
        return False

    def is_terminal(self) -> bool:
        return self._node.player == TERMINAL

    def legal_actions(self, player: int | None = None) -> list[int]:
        """Return the actions in rising order. A forced move is a decision with one."""
        return list(self._node.moves) if player in (None, self._node.player) else []

    def legal_actions_mask(self, player: int | None = None) -> list[int]:
        """Return 1 for each open slot, and 0 for the others."""
        legal = set(self.legal_actions(player))
        return [int(slot in legal) for slot in range(len(self._game.slots))]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """Return each action of chance with its probability."""
        if not self.is_chance_node():
            raise UsageError("it is not chance's turn; see is_chance_node()")
        return list(zip(self._node.moves, self._node.chances, strict=True))

    def child(self, action: int) -> "State":
        return State(self._game, self._after(action))

    def apply_action(self, action: int) -> None:
        moves = self._after(action)
        self._node, self._moves, self._information = self._game._ask("node", moves), moves, ""

    def clone(self) -> "State":
        return State(self._game, self._moves, self._node)

    def __deepcopy__(self, memo: object) -> "State":
        return self.clone()

    def returns(self) -> list[float]:
        """Return each player's payoff, which is 0 until the end."""
        return list(self._node.returns or [0.0] * self.num_players())

    rewards = returns

    def player_return(self, player: int) -> float:
        return self.returns()[player]

    def information_state_string(self, player: int | None = None) -> str:
        """Return all that a player has seen, in order; by default the player to move."""
        if self._information and player in (None, self._node.player):
            return self._information
        return str(self._game._ask("information", self._moves, self._viewer(player)))

    def observation_tensor(self, player: int | None = None) -> list[float]:
        """Return the observation that the environments would give."""
        tensor = [0.0] * len(self._game.entries)
        for entry in self._game._ask("observation", self._moves, self._viewer(player)) or ():
            tensor[entry["Index"]] = entry["Value"]
        return tensor

    def action_to_string(self, *player_and_action: int) -> str:
        """Return a legal action in the game's notation. A player before it is ignored."""
        return str(self._game._ask("last move", self._after(player_and_action[-1])))

    def history(self) -> list[int]:
        """Return the actions so far, those of chance included."""
        nodes = (self._game._ask("node", self._moves[:i]) for i in range(len(self._moves)))
        return [
            next(action for action, move in node.moves.items() if move == made)
            for node, made in zip(nodes, self._moves, strict=True)
        ]

    def history_str(self) -> str:
        return ", ".join(map(str, self.history()))

    def __str__(self) -> str:
        ends = range(1, len(self._moves) + 1)
        return ", ".join(self._game._ask("last move", self._moves[:end]) for end in ends)

    def __repr__(self) -> str:
        return f"<State of {self._game.name} after [{self}]>"

    def _after(self, action: int) -> Moves:
        try:
            return (*self._moves, self._node.moves[action])
        except (KeyError, TypeError):
            legal = f"choose from {self.legal_actions()!s:.80}"
            raise IllegalActionError(
                f"action {action!r:.80} is illegal here; "
                + ("the game is over" if self.is_terminal() else legal)
            ) from None

    def _viewer(self, player: int | None) -> int:
        if player is None and not self.is_player_node():
            raise UsageError("no player is to move, so say which one you mean")
        if player is not None and player not in range(self.num_players()):
            raise UsageError(f"player must be from 0 to {self.num_players() - 1}, not {player!r}")
        return self._node.player if player is None else int(player)


def exploitability(
    game: Game | str | os.PathLike[str],
    policy: Callable[[State], Mapping[int, float]],
    *,
    rules: Rules | None = None,
) -> float:
    """Return exactly what a best reply wins against a policy, as the mean over both seats.

    `policy(state)` returns {action: probability}. It is asked once for each information
    set that has a choice, so it must go only by what the player to move knows.
    """
    if not isinstance(game, Game):
        with Game(game, 2, rules) as loaded:
            return exploitability(loaded, policy)
    if rules is not None:
        raise UsageError("a loaded game has its rules already")
    odds: list[Any] = []
    while decisions := game._request("decisions", odds=odds):
        odds = []
        for decision in decisions:
            state = State(game, tuple(decision["moves"]), _Node.read(decision["node"]))
            state._information = decision["information"]
            odds.append(named_odds(policy(state)))
    return float(game._request("exploitability"))
