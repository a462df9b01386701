"""Many tables a call, by Gymnasium's vector API."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._batch import Batch, Observation
from ._errors import IllegalActionError, UsageError
from ._tables import (
    OnIllegal,
    Opponents,
    Rules,
    Tables,
    check_choice,
    draw_seeds,
    plain_seed,
    random_action,
    warn_of_illegal_action,
)


class VectorEnv(Tables, gymnasium.vector.VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Many tables a call, by Gymnasium's vector API.

    Each row is a decision of the player in `info["player"]`. With `opponents="self"`
    that is whoever is to move; otherwise the arguments are those of GymEnv. The reward of
    a step that ends a game is the payoff of the player that acted, and
    `info["payoffs"]` has every player's.

    With the `autoreset_mode` NEXT_STEP that step returns the game's last observation,
    whose mask is empty. The next ignores its action, and starts a game. With SAME_STEP
    it returns the next game's first decision, and `info["final_obs"]` has the last.

    An illegal action raises IllegalActionError, and no table moves. `workers` is how
    many cores the opponents think on, all by default, and never changes a game.
    """

    def __init__(
        self,
        game: str = "corgi-butt",
        num_envs: int = 256,
        players: int | None = None,
        rules: Rules | None = None,
        *,
        opponents: Opponents = "self",
        player: int | None = None,
        on_illegal: OnIllegal = "raise",
        workers: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        check_choice("on_illegal", on_illegal, "raise", "random")
        mode = autoreset_mode.value if isinstance(autoreset_mode, AutoresetMode) else autoreset_mode
        check_choice("autoreset_mode", mode, "NextStep", "SameStep")
        self._open(
            game,
            players,
            rules,
            opponents,
            player,
            num_envs=num_envs,
            autoreset=mode,
            workers=workers,
        )
        self.num_envs, self._on_illegal = int(num_envs), on_illegal
        self.autoreset_mode = AutoresetMode(mode)
        self.metadata = {"autoreset_mode": self.autoreset_mode, "render_modes": []}
        self.single_observation_space, self.single_action_space = self._new_spaces()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._last: Batch | None = None
        self._everywhere = np.ones(self.num_envs, np.bool_)

    def reset(
        self,
        *,
        seed: int | Sequence[int] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a game at every table, from one seed or from a seed for each.

        Two seeds share no games, however near they are.
        """
        if options and "reset_mask" in options:
            raise UsageError("reset starts every table; one whose game ends starts again by itself")
        if isinstance(seed, Sequence | np.ndarray):
            if len(seed) != self.num_envs:
                raise UsageError(f"there are {len(seed)} seeds for {self.num_envs} tables")
            super().reset(seed=plain_seed(seed[0]))
            generators = [seeding.np_random(plain_seed(each))[0] for each in seed]
            seeds = np.concatenate([draw_seeds(generator, 1) for generator in generators])
        else:
            super().reset(seed=plain_seed(seed))
            seeds = draw_seeds(self.np_random, self.num_envs)
        return self._show(self._deal(seeds))

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Play an action at every table, and go on to each one's next decision."""
        slots = np.asarray(actions)
        if slots.shape != (self.num_envs,) or slots.dtype.kind not in "iu":
            raise IllegalActionError(
                f"actions must be {self.num_envs} whole numbers, one for each table, "
                f"not {slots.dtype} of shape {slots.shape}"
            )
        slots = slots.astype("<i8")  # a copy, which may be changed
        replaced = self._replace_illegal(slots) if self._on_illegal == "random" else None
        if replaced is not None and replaced.any():
            warn_of_illegal_action()
        batch = self._play(slots.tobytes())
        observations, info = self._show(batch)
        if replaced is not None:
            info |= _masked(self._everywhere, illegal_action=replaced)
        outcomes = _masked(batch.ended, **batch.outcomes)
        info |= outcomes
        if self.autoreset_mode is AutoresetMode.SAME_STEP and batch.ended.any():
            final, movers = np.full(self.num_envs, None), np.zeros(self.num_envs, np.int64)
            for row, table in enumerate(np.flatnonzero(batch.ended).tolist(), self.num_envs):
                final[table], movers[table] = batch.rows(row), batch.players[row]
            final_info = outcomes | _masked(batch.ended, player=movers)
            info |= _masked(batch.ended, final_obs=final, final_info=final_info)
        # A learner that keeps these should not keep the rest of the reply alive.
        rewards, terminated = batch.rewards.copy(), batch.ended.copy()
        return observations, rewards, terminated, np.zeros(self.num_envs, np.bool_), info

    def _replace_illegal(self, slots: NDArray[np.int64]) -> NDArray[np.bool_]:
        """Put random legal actions in place of masked ones, and return where."""
        replaced = np.zeros(self.num_envs, np.bool_)
        if self._last is not None:
            playing = self._last.masks[: self.num_envs].any(axis=1)
            tables = np.flatnonzero(playing & (slots >= 0) & (slots < len(self.slots)))
            replaced[tables] = self._last.masks[tables, slots[tables]] == 0
            for table in np.flatnonzero(replaced):
                slots[table] = random_action(self._last.masks[table], self.np_random)
        return replaced

    def _show(self, batch: Batch) -> tuple[Observation, dict[str, Any]]:
        self._last = batch
        info = _masked(self._everywhere, player=batch.players[: self.num_envs])
        return batch.rows(slice(self.num_envs)), info

    def close(self, **kwargs: Any) -> None:
        """End the program. It also ends when the environment is dropped, and with Python."""
        super().close()
        self.closed = True


def _masked(valid: NDArray[np.bool_], **values: Any) -> dict[str, Any]:
    """Return info as Gymnasium has it: `_key` says at which tables `key` holds."""
    return values | {"_" + key: valid.copy() for key in values}
