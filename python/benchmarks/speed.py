"""Measure the decisions a second of each way to play from Python.

The time is the processor's, Python's and the program's added up, start-up included.
So it counts one core however many are used, and a busy machine changes it little.
"""

import argparse
import os
import time
from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Any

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


def network(game: str, players: int, games: int, *, batched: bool) -> int:
    """Seat a network of two hidden layers, which returns probabilities, among greedy."""
    with bluffsim.load_game(game, players) as loaded:
        sizes = [len(loaded.entries), 128, 128, len(loaded.slots)]
    rng, decisions = np.random.default_rng(1), 0
    *hidden, last = [rng.normal(0, 0.1, shape).astype(np.float32) for shape in pairwise(sizes)]

    def policy(decision: Mapping[str, Any]) -> Any:
        nonlocal decisions
        x = decision["observation"]
        decisions += len(x) if batched else 1
        for weights in hidden:
            x = np.maximum(x @ weights, 0)
        odds = np.exp(x @ last) * decision["action_mask"]
        return odds / odds.sum(axis=-1, keepdims=True)

    agents = [bluffsim.batched(policy) if batched else policy, "greedy"]
    bluffsim.simulate(game, agents=agents, players=players, n=games, workers=1)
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
    report("a network", lambda: network(game, players, n // 2500, batched=False))
    report("a network, batched", lambda: network(game, players, n // 250, batched=True))


if __name__ == "__main__":
    main()
