"""Turning Python functions into agents that the program knows by name."""

import functools
import inspect
import math
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, SupportsIndex

from ._decision import Decision
from ._errors import UsageError

AgentFunction = Callable[..., SupportsIndex | str]
"""It takes a Decision, and returns the number of an open slot or a move as text."""

Agent = str | AgentFunction
"""A function, or an agent as the command line writes it: "mcts:sims=200"."""

_COMMON = ("as", "noise", "revision")  # the parameters that every agent has
# These names are taken for good. A newer agent's gives way to a function, as to a bot.
_TAKEN = ("bluffer", "cautious", "greedy", "human", "ismcts", "mcts", "policy", "random", "tracker")


class Functions:
    """The functions of one call, by name."""

    def __init__(self, named: Mapping[str, AgentFunction] | None = None) -> None:
        self._named = dict(named or {})
        self._defaults: dict[str, dict[str, Any]] = {}
        self._self_named: set[str] = set()
        self._written: set[str] = set()  # the names of the agents that were given as text

    def __bool__(self) -> bool:
        return bool(self._named)

    def texts(self, agents: Agent | Iterable[Agent]) -> list[str]:
        """Return agents as the command line writes them. A lone text may list several."""
        if isinstance(agents, str):
            # As in --agents, a comma inside a label or a path is written twice.
            agents = [text.replace(",,", ",") for text in re.findall(r"(?:,,|[^,])+", agents)]
        elif callable(agents) or not isinstance(agents, Iterable):
            agents = [agents]
        return [self._text(agent) for agent in agents]

    def _text(self, agent: Agent) -> str:
        if isinstance(agent, str):
            self._written.add(agent.partition(":")[0].strip().lower())
            return agent
        if not callable(agent):
            raise UsageError(f"an agent is a name or a function, not {agent!r:.80}")
        for name, function in self._named.items():
            if function == agent:
                return name
        name = stem = _name_of(agent)
        count = 1
        while name.lower() in map(str.lower, self._named):
            count += 1
            name = f"{stem}_{count}"
        self._named[name] = agent
        self._self_named.add(name.lower())
        return name

    def declare(self) -> list[dict[str, Any]]:
        """Return the functions as the opening of a channel lists them."""
        # A function hides the built-in agent of its name, and would quietly play itself.
        for name in sorted(self._self_named & self._written):
            raise UsageError(
                f"{name!r} is both a function's name and an agent given as text. "
                'Name the function yourself: bots={"mine": function}, and "mine" as the agent'
            )
        self._defaults = {name: _parameters(name, f) for name, f in self._named.items()}
        return [{"name": name, "params": params} for name, params in self._defaults.items()]

    def call(self, decision: Decision) -> SupportsIndex | str:
        name, params = decision._setup["function"], decision._setup["params"]
        defaults = self._defaults[name]
        # JSON drops the point of 1.0.
        typed = {key: type(defaults[key])(value) for key, value in params.items()}
        return self._named[name](decision, **typed)


def _name_of(function: AgentFunction) -> str:
    while isinstance(function, functools.partial):
        function = function.func
    name = getattr(function, "__name__", type(function).__name__)
    name = "python" if name == "<lambda>" else re.sub(r"\W", "", name)[:60]
    return f"my_{name}" if name.lower() in _TAKEN else name


def _parameters(name: str, function: AgentFunction) -> dict[str, Any]:
    """Return the defaults of the arguments that can be set as an agent's parameters."""
    try:
        signature = inspect.signature(function)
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
