"""Measure the decisions a second of each way to play from Python.

The time is the processor's, Python's and the program's added up, start-up included.
So it counts one core however many are used, and a busy machine changes it little.
"""

import argparse
import os
import time
from collections.abc import Callable

import numpy as np

import bluffsim


def vector(game: str, players: int, decisions: int, opponents: str = "self") -> int:
    """Step 256 tables with random legal actions, whose cost is counted too."""
    rng = np.random.default_rng(1)
    with bluffsim.vector_env(game, 256, players, opponents=opponents) as envs:
        observations, _ = envs.reset(seed=1)
        steps = decisions // envs.num_envs
        for _ in range(steps):
            masks = observations["action_mask"]
            # Adding the mask lifts every open slot above every closed one.
            actions = (rng.random(masks.shape, np.float32) + masks).argmax(axis=1)
            observations, *_ = envs.step(actions)
    return steps * envs.num_envs


def turns(game: str, players: int, decisions: int) -> int:
    rng = np.random.default_rng(1)
    with bluffsim.env(game, players) as env:
        env.reset(seed=1)
        for _ in range(decisions):
            if env.terminations[env.agent_selection]:
                env.reset()
            slots = env.observe(env.agent_selection)["action_mask"].nonzero()[0]
            env.step(slots[rng.integers(len(slots))])
    return decisions


def function(game: str, players: int, games: int) -> int:
    decisions = 0

    def mine(decision: bluffsim.Decision) -> int:
        nonlocal decisions
        decisions += 1
        slots = decision["action_mask"].nonzero()[0]
        return int(slots[decision["seed"] % len(slots)])

    bluffsim.simulate(game, agents=[mine], players=players, n=games, workers=1)
    return decisions


def report(name: str, play: Callable[[], int]) -> None:
    before, start = sum(os.times()[:4]), time.perf_counter()
    decisions = play()
    processor, clock = sum(os.times()[:4]) - before, time.perf_counter() - start
    print(f"{name:26}{decisions / processor:>12,.0f}{decisions / clock:>12,.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="corgi-butt")
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--decisions", type=int, default=1_000_000, help="for the first row")
    args = parser.parse_args()
    game, players, n = args.game, args.players, args.decisions
    print(f"{'decisions a second':26}{'processor':>12}{'clock':>12}")
    report("vector_env, self", lambda: vector(game, players, n))
    report("vector_env, among greedy", lambda: vector(game, players, n // 4, "greedy"))
    report("env", lambda: turns(game, players, n // 50))
    report("a function in simulate", lambda: function(game, players, n // 2500))


if __name__ == "__main__":
    main()
