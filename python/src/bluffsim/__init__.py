"""Environments and experiments for bluffing and bidding games.

The rules, the agents and the statistics are those of the Go program `simulate`,
which this package starts. It is found through BLUFFSIM_SIMULATE, or on the PATH.

    envs = bluffsim.vector_env("corgi-butt", 256, players=4)  # to train a model
    bluffsim.compare(agents=[model, "greedy"], players=4)     # to judge it
"""

from ._aec import Env
from ._agents import Agent, Batched
from ._batch import Observation
from ._commands import (
    balance,
    check,
    command,
    compare,
    critique,
    exploit,
    export,
    merge,
    metagame,
    report,
    resume,
    run,
    simulate,
    solve,
    sweep,
    tournament,
    train,
    tune,
    verify,
)
from ._decision import Decision, Decisions
from ._errors import Error, IllegalActionError, ProgramError, RunError, UsageError
from ._gym import GymEnv
from ._network import save_network
from ._program import find_program
from ._tree import Game, State, exploitability
from ._vector import VectorEnv

batched = Batched
env = Env
gym_env = GymEnv
load_game = Game
vector_env = VectorEnv

__all__ = [
    "Agent",
    "Batched",
    "Decision",
    "Decisions",
    "Env",
    "Error",
    "Game",
    "GymEnv",
    "IllegalActionError",
    "Observation",
    "ProgramError",
    "RunError",
    "State",
    "UsageError",
    "VectorEnv",
    "balance",
    "batched",
    "check",
    "command",
    "compare",
    "critique",
    "env",
    "exploit",
    "exploitability",
    "export",
    "find_program",
    "gym_env",
    "load_game",
    "merge",
    "metagame",
    "report",
    "resume",
    "run",
    "save_network",
    "simulate",
    "solve",
    "sweep",
    "tournament",
    "train",
    "tune",
    "vector_env",
    "verify",
]
