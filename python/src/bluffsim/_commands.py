"""The program's commands as functions."""

import json
import os
from typing import Any, Literal, Protocol, cast, overload

from ._connection import Connection
from ._errors import RunError, UsageError
from ._keywords import to_keywords

Result = dict[str, Any]
Path = str | os.PathLike[str]
TextFormat = Literal["table", "csv", "markdown", "latex"]


def command(*words: Path, progress: bool = False, **options: Any) -> Any:
    """Run `simulate WORDS --OPTIONS`. With format="json" return the value, else the text.

    A keyword has its flag's name, with _ for - and from_ for --from. False or None leaves
    it out. One that repeats takes a list, and one of KEY=VALUE a dict, whose values may be
    lists or ranges. `rules` is --rule. `agents` and `against` take functions as well as
    names, and `bots` is a dict that names functions or commands. `progress=True` shows
    the program's standard error.
    """
    words += tuple(f"--{name}" for name in ("help", "version") if options.pop(name, False))
    keywords, functions = to_keywords(options)
    if functions and options.get("on") == "slurm":
        raise UsageError(
            "a Python function cannot be sent to a cluster; make it a program, "
            'and give it as bots={"mine": "python3 bot.py"}'
        )
    args = [os.fspath(word) for word in words]
    workers = functions.batch_size()  # each game of a batch waits on a worker of its own
    output = bytearray()

    def result() -> Any:
        text = output.decode(errors="replace")
        return json.loads(text) if text and options.get("format") == "json" else text

    connection = Connection(functions, progress=progress, cores=workers and options.get("workers"))
    try:
        connection.open({"command": args, "keywords": keywords, "workers": workers}, output.extend)
    except RunError as error:
        error.result = result() or None
        raise
    finally:
        connection.close()
    return result()


class Experiment(Protocol):
    """A command that plays a game. Its keywords are its flags; see `command`."""

    @overload
    def __call__(self, game: str | None = None, *, format: TextFormat, **options: Any) -> str: ...
    @overload
    def __call__(self, game: str | None = None, **options: Any) -> Result: ...


class OnFiles(Protocol):
    """A command on a run folder or a study. Its keywords are its flags; see `command`."""

    @overload
    def __call__(self, *paths: Path, format: TextFormat, **options: Any) -> str: ...
    @overload
    def __call__(self, *paths: Path, **options: Any) -> Result: ...


def _finding(words: list[Path], options: dict[str, Any], *, judges: bool = False) -> Any:
    """Run a command, by default for its JSON. One that judges fails to say "no"."""
    options.setdefault("format", "json")
    try:
        return command(*words, **options)
    except RunError as error:
        if judges and error.result and error.__cause__ is None:
            return error.result
        raise


def _describe(function: Any, name: str, words: list[Path], summary: str) -> Any:
    line = " ".join(map(str, ["simulate", *words]))
    function.__name__ = function.__qualname__ = name
    function.__doc__ = (
        f"{summary}\n\nThe keywords are the flags of `{line} --help`, as `bluffsim.command` "
        "maps them. It returns the JSON result, or with `format` the text."
    )
    return function


def _experiment(name: str, summary: str, *, saves: bool = True, judges: bool = False) -> Experiment:
    words: list[Path] = [] if name == "simulate" else [name]

    def experiment(game: str | None = None, **options: Any) -> Any:
        # A notebook that calls this in a loop should not fill a folder unasked.
        if saves and options.get("out") is None and options.get("on") != "slurm":
            options.setdefault("no_save", True)
        return _finding(words, {"game": game, **options}, judges=judges)

    return cast(Experiment, _describe(experiment, name, words, summary))


def _on_files(name: str, summary: str, *, judges: bool = False) -> OnFiles:
    def on_files(*paths: Path, **options: Any) -> Any:
        return _finding([name, *(os.path.abspath(path) for path in paths)], options, judges=judges)

    return cast(OnFiles, _describe(on_files, name, [name], summary))


simulate = _experiment("simulate", "Play a match, and say who wins.")
sweep = _experiment("sweep", "Play a grid of rules, seat counts, parameters or rivals.")
compare = _experiment("compare", "Test whether the first agent is better than the second.")
tournament = _experiment("tournament", "Rate a pool of agents on the Elo scale.")
balance = _experiment("balance", "Find the rules that meet your goals.")
metagame = _experiment("metagame", "Say who can invade whom.")
tune = _experiment("tune", "Find an agent's best parameters.")
critique = _experiment("critique", "Say what is wrong with a game, and how to play it well.")
exploit = _experiment("exploit", "Say how much a best reply wins against an agent.")
solve = _experiment("solve", "Compute a near-unbeatable strategy for two seats.")
train = _experiment("train", "Train the program's own learner, into `out`.", saves=False)
check = _experiment(
    "check", "Test that an agent plays legally and repeatably.", saves=False, judges=True
)

run = _on_files("run", "Run a study.")
resume = _on_files("resume", "Finish a stored run, or extend it.")
report = _on_files("report", "Return a stored run's result, and write its report again.")
merge = _on_files("merge", "Join the shards of a run.")
verify = _on_files(
    "verify", "Play a stored run again, and say whether it is the same.", judges=True
)


def export(run: Path, **options: Any) -> str:
    """Return a stored run's games or decisions as text; see `simulate export --help`."""
    return str(command("export", os.path.abspath(run), **options))
