"""Turning Python functions into agents that the program knows by name."""

import functools
import inspect
import math
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ._decision import Decision, Decisions, Question
from ._errors import UsageError

AgentFunction = Callable[..., Any]
"""It takes a Decision, and returns an action, a move as text, or probabilities."""

Agent = str | AgentFunction
"""A function, or an agent as the command line writes it: "mcts:sims=200"."""

_COMMON = ("as", "noise", "revision")  # the parameters that every agent has


class Batched:
    """An agent that takes many decisions at once.

    The function gets Decisions, and returns an action or a row of probabilities for each.
    `size` is how many games are played side by side, and so the most that it gets.
    """

    def __init__(self, function: AgentFunction, size: int = 256) -> None:
        if type(size) is not int or not 1 <= size <= 1024:
            raise UsageError(f"size must be a whole number from 1 to 1,024, not {size!r:.80}")
        self.function, self.size = function, size

    def __call__(self, decisions: Decisions, **params: Any) -> Any:
        return self.function(decisions, **params)


class Functions:
    """The functions of one call, by name."""

    def __init__(self, named: Mapping[str, AgentFunction] | None = None) -> None:
        self._named = dict(named or {})
        self._defaults: dict[str, dict[str, Any]] = {}
        self._written = {"human"}  # the names of the agents that were given as text

    def __bool__(self) -> bool:
        return bool(self._named)

    def batch_size(self) -> int:
        """Return the most decisions that any takes at once, or 0 if all take them singly."""
        return max(map(_batch_size, self._named.values()), default=0)

    def reserve(self, agents: Agent | Iterable[Agent]) -> list[Agent]:
        """List some agents, and keep functions from taking the names of those given as text."""
        if isinstance(agents, str):
            # As in --agents, a comma inside a label or a path is written twice.
            agents = [text.replace(",,", ",") for text in re.findall(r"(?:,,|[^,])+", agents)]
        listed: list[Agent] = (
            [agents] if callable(agents) or not isinstance(agents, Iterable) else list(agents)
        )
        self._written |= {a.partition(":")[0].strip().lower() for a in listed if isinstance(a, str)}
        return listed

    def texts(self, agents: Agent | Iterable[Agent]) -> list[str]:
        """Return agents as the command line writes them. A lone text may list several."""
        return [self._text(agent) for agent in self.reserve(agents)]

    def _text(self, agent: Agent) -> str:
        if isinstance(agent, str):
            return agent
        if not callable(agent):
            raise UsageError(f"an agent is a name or a function, not {agent!r:.80}")
        for name, function in self._named.items():
            if function == agent:
                return name
        name = _name_of(agent)
        if name.lower() in self._written:  # which the function would hide, and so play itself
            name = f"my_{name}"
        stem, count = name, 1
        while name.lower() in map(str.lower, self._named):
            count += 1
            name = f"{stem}_{count}"
        self._named[name] = agent
        return name

    def declare(self, *, probe: bool) -> list[dict[str, Any]]:
        """Return the functions as the opening of a connection lists them."""
        self._defaults = {name: _parameters(name, f) for name, f in self._named.items()}
        return [
            {"name": name, "params": self._defaults[name], "batch": _batch_size(f), "probe": probe}
            for name, f in self._named.items()
        ]

    def call(self, question: Question) -> Any:
        name, params = question.setup["function"], question.setup["params"]
        function, defaults = self._named[name], self._defaults[name]
        # JSON drops the point of 1.0.
        typed = {key: type(defaults[key])(value) for key, value in params.items()}
        question.batched = isinstance(function, Batched)
        return function((Decisions if question.batched else Decision)(question), **typed)


def _batch_size(function: AgentFunction) -> int:
    return function.size if isinstance(function, Batched) else 0


def _name_of(function: AgentFunction) -> str:
    while isinstance(function, functools.partial | Batched):
        function = function.function if isinstance(function, Batched) else function.func
    name = getattr(function, "__name__", type(function).__name__)
    return "python" if name == "<lambda>" else re.sub(r"\W", "", name)[:60]


def _parameters(name: str, function: AgentFunction) -> dict[str, Any]:
    """Return the defaults of the arguments that can be set as an agent's parameters."""
    try:
        signature = inspect.signature(
            function.function if isinstance(function, Batched) else function
        )
    except ValueError:  # compiled code may have none
        return {}
    try:
        signature.bind(None)
    except TypeError:
        raise UsageError(
            f"{name}{signature} cannot be an agent, which is called with one argument: "
            'the decision, with keys such as "observation" and "action_mask"'
        ) from None
    defaults: dict[str, Any] = {}
    for p in list(signature.parameters.values())[1:]:
        if p.kind is p.POSITIONAL_ONLY or p.name in _COMMON or p.name != p.name.lower():
            continue
        if type(p.default) is int and abs(p.default) <= 2**53:
            defaults[p.name] = float(p.default) if p.annotation in (float, "float") else p.default
        elif isinstance(p.default, float) and math.isfinite(p.default):
            defaults[p.name] = float(p.default)
        elif type(p.default) is str:
            defaults[p.name] = p.default
    return defaults
