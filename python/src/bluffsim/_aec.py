"""Every seat of one table, by PettingZoo's turn-based API."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, SupportsIndex

from gymnasium import spaces
from gymnasium.utils import seeding

from ._answers import pack_action
from ._batch import Batch, Observation
from ._errors import IllegalActionError, UsageError
from ._tables import RENDER_MODES, OneTable, RenderMode, Rules, check_choice, draw_seeds, plain_seed

# PettingZoo's wrappers insist on its base class. Nothing here needs it.
if TYPE_CHECKING:

    class AECEnv: ...

else:
    try:
        from pettingzoo import AECEnv
    except ImportError:

        class AECEnv: ...


class Env(OneTable, AECEnv):
    """Every seat of one table, by PettingZoo's turn-based API.

    The agents are "player_0" onwards. Chance and forced moves are played for them.
    All of them stay until the game ends, even those knocked out, since only then are
    the payoffs known. An illegal action raises IllegalActionError and changes nothing.
    """

    def __init__(
        self,
        game: str = "corgi-butt",
        players: int | None = None,
        rules: Rules | None = None,
        *,
        render_mode: RenderMode | None = None,
    ) -> None:
        check_choice("render_mode", render_mode, None, *RENDER_MODES)
        self._open(game, players, rules)
        self.render_mode = render_mode
        self.metadata: dict[str, Any] = {
            "name": f"{self.game.replace('-', '_')}_v{self.revision}",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{i}" for i in range(self.players)]
        # Each agent has spaces of its own, so that seeding one leaves the others alone.
        pairs = {agent: self._new_spaces() for agent in self.possible_agents}
        self.observation_spaces = {agent: pair[0] for agent, pair in pairs.items()}
        self.action_spaces = {agent: pair[1] for agent, pair in pairs.items()}
        self._random, _ = seeding.np_random()
        self._seat([])
        self.agent_selection = self.possible_agents[0]

    def _seat(self, agents: list[str]) -> None:
        self.agents = agents
        self.rewards = dict.fromkeys(agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(agents, 0.0)
        self.terminations = dict.fromkeys(agents, False)
        self.truncations = dict.fromkeys(agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a game. A seed also fixes the games of later resets that give none."""
        if seed is not None:
            self._random, _ = seeding.np_random(plain_seed(seed))
        batch = self._deal(draw_seeds(self._random, 1))
        self._seat(self.possible_agents.copy())
        self._show(batch)

    def step(self, action: SupportsIndex | None) -> None:
        """Play the selected agent's action. A finished agent is stepped once, with None."""
        if not self.agents:
            raise UsageError("no game is in play; call reset()")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._leave(agent, action)
            return
        batch = self._play(pack_action(action))
        self._cumulative_rewards[agent] = 0.0
        if batch.ended[0]:
            outcome = batch.outcome()
            for player, name in enumerate(self.possible_agents):
                self.rewards[name] = float(outcome["payoffs"][player])
                self._cumulative_rewards[name] += self.rewards[name]
                self.terminations[name] = True
                self.infos[name] = {
                    "score": int(outcome["scores"][player]),
                    "won": bool(outcome["winners"][player]),
                }
        self._show(batch)

    def _show(self, batch: Batch) -> None:
        self._last = batch
        self.agent_selection = self.possible_agents[self._player()]
        if self.render_mode == "human":
            self.render()

    def _leave(self, agent: str, action: object) -> None:
        if action is not None:
            raise IllegalActionError(f"{agent} has finished, so its only action is None")
        self.agents.remove(agent)
        del self._cumulative_rewards[agent], self.infos[agent]
        del self.terminations[agent], self.truncations[agent]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        if self.agents:
            self.agent_selection = self.agents[0]

    def observe(self, agent: str) -> Observation:
        """Return what an agent knows. Its mask is all 0 unless it is to move."""
        if agent not in self.possible_agents:
            raise UsageError(f"there is no agent {agent!r}; see possible_agents")
        player = self.possible_agents.index(agent)
        batch = self._current() if player == self._player() else self._observe(player)
        return {key: array.copy() for key, array in batch.rows(0).items()}

    def last(
        self, observe: bool = True
    ) -> tuple[Observation | None, float, bool, bool, dict[str, Any]]:
        """Return the selected agent's observation, its reward since it last moved,
        whether it is terminated or truncated, and its info."""
        if not self.agents:
            raise UsageError("no game is in play; call reset()")
        agent = self.agent_selection
        return (
            self.observe(agent) if observe else None,
            self._cumulative_rewards[agent],
            self.terminations[agent],
            self.truncations[agent],
            self.infos[agent],
        )

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[str]:
        """Yield the selected agent until none is left. Call step once for each."""
        self._current()
        for _ in range(max_iter):
            if not self.agents:
                return
            yield self.agent_selection

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        return self.action_spaces[agent]

    def render(self) -> str | None:
        """Draw the table as the player to move sees it: "ansi" returns it, "human" prints it."""
        return self._render()

    @property
    def num_agents(self) -> int:
        return len(self.agents)

    @property
    def max_num_agents(self) -> int:
        return len(self.possible_agents)

    @property
    def unwrapped(self) -> "Env":
        return self

    def __str__(self) -> str:
        return str(self.metadata["name"])
