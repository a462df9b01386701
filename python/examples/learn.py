"""Learn to beat `greedy` at four-seat Corgi Butt with NumPy alone, and test the claim.

The policy is a softmax over the open slots, linear in the observation. It is trained
by advantage actor-critic, with a linear value, lambda returns, an entropy bonus and Adam.
"""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

import bluffsim

Array = NDArray[Any]

LAMBDA = 0.8  # how far a return trusts what happened next, rather than the value
ENTROPY = 0.02  # the bonus that keeps it trying other moves


def odds(weights: Array, entries: Array, masks: Array) -> Array:
    """Return each slot's probability. The last column of weights is the value."""
    logits = np.where(masks, entries @ weights[:, :-1], -np.inf)
    raised = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))


def draw(chances: Array, rng: np.random.Generator) -> Array:
    """Draw a slot from each row, as the winner of a race between exponential clocks."""
    return np.asarray((chances / rng.exponential(size=chances.shape)).argmax(axis=-1))


def train(updates: int = 300, steps: int = 16, seed: int = 1) -> Array:
    rng = np.random.default_rng(seed)
    with bluffsim.vector_env(
        "corgi-butt", 256, players=4, opponents="greedy", autoreset_mode="SameStep"
    ) as envs:
        weights = np.zeros((len(envs.entries), len(envs.slots) + 1), np.float32)
        mean, square = np.zeros_like(weights), np.zeros_like(weights)
        seen, info = envs.reset(seed=seed)
        for update in range(1, updates + 1):
            history = []
            for _ in range(steps):
                entries = seen["observation"]
                chances = odds(weights, entries, seen["action_mask"])
                actions = draw(chances, rng)
                player = info["player"]
                seen, rewards, ended, _, info = envs.step(actions)
                # A beginner almost never wins, so it is also paid for its final score.
                rewards += info["scores"][np.arange(envs.num_envs), player] / envs.rules["bones"]
                history.append((entries, chances, actions, rewards, ended))

            gradient = np.zeros_like(weights)
            returns = seen["observation"] @ weights[:, -1]
            for entries, chances, actions, rewards, ended in reversed(history):
                returns = np.where(ended, rewards, returns).astype(np.float32)
                advantages = returns - entries @ weights[:, -1]
                returns -= (1 - LAMBDA) * advantages
                chosen = np.eye(len(envs.slots), dtype=np.float32)[actions]
                surprise = -chances * np.log(chances + 1e-12)
                by_logit = (chosen - chances) * advantages[:, None]
                by_logit += ENTROPY * (surprise - chances * surprise.sum(axis=1, keepdims=True))
                gradient += entries.T @ np.column_stack([by_logit, advantages])

            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            step = mean / (1 - 0.9**update) / (np.sqrt(square / (1 - 0.99**update)) + 1e-3)
            weights[:, :-1] += 0.02 * step[:, :-1]
            weights[:, -1] += 0.002 * step[:, -1]
    return weights


def learner(decisions: bluffsim.Decisions, weights: Array) -> Array:
    return odds(weights, decisions["observation"], decisions["action_mask"])


if __name__ == "__main__":
    trained = bluffsim.batched(functools.partial(learner, weights=train()))
    print(bluffsim.compare(agents=[trained, "greedy"], players=4, format="table"))
