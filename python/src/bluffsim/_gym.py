"""One seat against other agents, by Gymnasium's API."""

import re
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from ._answers import pack_action
from ._batch import Batch, Observation
from ._errors import UsageError
from ._tables import (
    RENDER_MODES,
    OneTable,
    OnIllegal,
    Opponents,
    RenderMode,
    Rules,
    check_choice,
    draw_seeds,
    plain_seed,
    random_action,
    warn_of_illegal_action,
)


class GymEnv(OneTable, gymnasium.Env[Observation, SupportsIndex]):
    """One seat against other agents, by Gymnasium's API.

    `opponents` is an agent or a list of them, which fill the other seats in turn.
    `player` fixes the seat, from 0; by default it is drawn for each game. The only
    reward is the payoff, at the end.

    Gymnasium's tools step actions that the mask forbids. So by default a random legal
    action is played in place of one, with a warning and `info["illegal_action"]`.
    `on_illegal="raise"` raises IllegalActionError instead, and changes nothing.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: str = "corgi-butt",
        players: int | None = None,
        rules: Rules | None = None,
        *,
        opponents: Opponents = "random",
        player: int | None = None,
        on_illegal: OnIllegal = "random",
        render_mode: RenderMode | None = None,
    ) -> None:
        check_choice("render_mode", render_mode, None, *RENDER_MODES)
        check_choice("on_illegal", on_illegal, "raise", "random")
        if opponents in ("self", ["self"]):
            raise UsageError("gym_env plays one seat; for all of them, use env or vector_env")
        self._open(game, players, rules, opponents, player)
        self.render_mode, self._on_illegal = render_mode, on_illegal
        self.observation_space, self.action_space = self._new_spaces()
        self.spec = EnvSpec(
            "bluffsim/" + re.sub(r"[^\w.-]", "_", self.game) + f"-v{self.revision}",
            entry_point="bluffsim:GymEnv",
            kwargs={
                "game": game,
                "players": players,
                "rules": rules,
                "opponents": opponents,
                "player": player,
                "on_illegal": on_illegal,
                "render_mode": render_mode,
            },
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a game. A seed also fixes the games of later resets that give none."""
        super().reset(seed=plain_seed(seed))
        return self._show(self._deal(draw_seeds(self.np_random, 1)))

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play an action, and go on to this seat's next choice or to the end."""
        packed, mask = pack_action(action), self._current().masks[0]
        slot = action.__index__()
        # After the end no slot is open, and the program says that the game is over.
        replace = (
            self._on_illegal == "random" and 0 <= slot < len(mask) and not mask[slot] and mask.any()
        )
        if replace:
            warn_of_illegal_action()
            packed = pack_action(random_action(mask, self.np_random))
        batch = self._play(packed)
        observation, info = self._show(batch)
        info["illegal_action"] = bool(replace)
        if not batch.ended[0]:
            return observation, 0.0, False, False, info
        info |= batch.outcome()
        return observation, float(batch.rewards[0]), True, False, info

    def _show(self, batch: Batch) -> tuple[Observation, dict[str, Any]]:
        self._last = batch
        if self.render_mode == "human":
            self.render()
        return batch.rows(0), {"player": self._player()}

    def action_masks(self) -> NDArray[np.bool_]:
        """Return the mask, under the name by which maskable learners ask for it."""
        return np.array(self._current().masks[0], dtype=np.bool_)

    def render(self) -> Any:
        """Draw the table as this seat sees it: "ansi" returns it, "human" prints it."""
        return self._render()
