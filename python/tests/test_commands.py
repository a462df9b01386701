import functools
import json
import os
import pathlib
import subprocess

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from helpers import closed, uniform

import bluffsim


def test_a_result_is_what_the_command_line_prints(program):
    line = (
        "--game skull --agents greedy,cautious:as=a,,b --players 4 --rule faces=4 --n 40 --seed 0"
    )
    printed = subprocess.check_output([program, *line.split(), "--no-save", "--format", "json"])
    result = bluffsim.simulate(
        "skull", agents=["greedy", "cautious:as=a,b"], players=4, rules={"faces": 4}, n=40, seed=0
    )
    assert result == json.loads(printed)
    assert os.listdir() == []


@pytest.mark.parametrize(
    ("options", "stored"),
    [
        ({"n": 2e0, "seed": np.int64(0), "vary": "hand=2"}, {"n": 2, "seed": 0}),
        ({"record": True, "dry_run": False, "shard": None, "at": "hand=2"}, {"record": True}),
        ({"on_fault": "forfeit", "against": "random:as=c,,d"}, {"against": ["random:as=c,d"]}),
        (
            {"vary": {"hand": range(2, 4), "players": range(2, 5, 2)}},
            {"vary": ["hand=2..3", "players=2,4"]},
        ),
        ({"vary": {"random.noise": np.array([0.5, 1])}}, {"vary": ["random.noise=0.5,1"]}),
        ({"at": [{"hand": 1, "players": 2}, "hand=3"]}, {"at": ["hand=1,players=2", "hand=3"]}),
        ({"at": {"hand": 1, "players": 2}}, {"at": ["hand=1,players=2"]}),
        (
            {"at": "hand=2", "bots": {"a": ["sh", pathlib.Path("my bot")]}},
            {"bots": ["a=sh 'my bot'"]},
        ),
    ],
)
def test_keywords_set_the_options(options, stored):
    bluffsim.sweep("claims", **{"agents": "random", "n": 2, "out": pathlib.Path("run"), **options})
    spec = json.loads(pathlib.Path("run/manifest.json").read_text())["spec"]
    assert stored.items() <= (spec | spec["options"]).items()


def test_an_error_names_keywords_and_functions():
    with pytest.raises(bluffsim.UsageError, match=r"^record stores the moves and no_moves does"):
        bluffsim.simulate(agents="greedy", record=True, no_moves=True)
    with pytest.raises(bluffsim.UsageError, match=r"To rate a pool: bluffsim\.tournament"):
        bluffsim.simulate("kuhn", agents=["random"] * 3)


def test_bad_input_is_a_usage_error(monkeypatch):
    with pytest.raises(bluffsim.UsageError, match='did you mean "players"'):
        bluffsim.simulate(agents="greedy", player=4)
    with pytest.raises(bluffsim.UsageError, match="a name or a function"):
        bluffsim.simulate(agents=[3])
    with pytest.raises(bluffsim.UsageError, match="one argument"):
        bluffsim.simulate(agents=[lambda observation, mask: 0])
    with pytest.raises(bluffsim.UsageError, match="cluster"):
        bluffsim.simulate(agents=[uniform], on="slurm")
    with pytest.raises(bluffsim.UsageError, match='did you mean "my_uniform"'):
        bluffsim.simulate(agents=[uniform, "uniform"])
    monkeypatch.setattr("bluffsim._connection.MAX_REQUEST", 2**20)
    with pytest.raises(bluffsim.UsageError, match="the limit is 1,048,576"):
        bluffsim.simulate(agents="x" * 2**20)


def test_a_function_sees_what_it_saw_in_training():
    asked = []

    def spy(decision):
        asked.append((dict(decision), uniform(decision)))
        return asked[-1][1]

    # Skull's only chance is in discards, so up to the first one the moves fix the game.
    bluffsim.simulate("skull", agents=[spy], players=3, n=1, workers=1)
    env = bluffsim.env("skull", 3)
    env.reset(seed=1)
    for decision, action in asked[:4]:
        observation = env.last()[0]
        assert data_equivalence({key: decision[key] for key in observation}, observation, True)
        assert env.details().items() <= decision.items()
        assert env.agent_selection == f"player_{decision['player']}"
        env.step(action)


def test_a_function_plays_the_games_of_the_same_bot():
    pathlib.Path("bot.py").write_text(
        "import json, sys\n"
        "for m in map(json.loads, sys.stdin):\n"
        "    if 'legal' in m: print(m['legal'][m['seed'] % len(m['legal'])], flush=True)\n"
    )
    match = functools.partial(bluffsim.simulate, "claims", agents=["mine", "greedy"], n=20)
    as_function = match(bots={"mine": lambda d: d["legal"][d["seed"] % len(d["legal"])]})
    assert as_function["digest"] == match(bots={"mine": "python3 bot.py"})["digest"]


def test_a_function_repeats_whatever_the_workers():
    match = functools.partial(bluffsim.simulate, "leduc", agents=[uniform, "random"], n=600)
    assert match(workers=1) == match(workers=4) != match(seed=2)


def test_functions_are_named_apart():
    def greedy(decision):
        return uniform(decision)

    agents = [greedy, "greedy", lambda d: uniform(d), lambda d: uniform(d), uniform, uniform]
    names = [agent["name"] for agent in bluffsim.simulate(agents=agents, n=1)["agents"]]
    assert names == ["my_greedy", "greedy", "python", "python_2", "uniform", "uniform#2"]


def test_keyword_arguments_are_parameters_that_a_sweep_can_vary():
    seen = set()

    def mine(decision, depth=2, heat: float = 1, style="calm", model=None):
        seen.add((depth, heat, type(heat), style))
        return uniform(decision)

    vary = {"mine.heat": [0.5, 2]}
    result = bluffsim.sweep("kuhn", bots={"mine": mine}, agents="mine:style=wild", vary=vary, n=4)
    assert len(result["cells"]) == 2
    assert seen == {(2, 0.5, float, "wild"), (2, 2.0, float, "wild")}
    with pytest.raises(bluffsim.UsageError, match='did you mean "depth"'):
        bluffsim.simulate("kuhn", bots={"mine": mine}, agents="mine:dept=3")


def test_a_functions_exception_is_the_cause():
    with pytest.raises(bluffsim.RunError, match=r"agent python .* game 0.* KeyError") as caught:
        bluffsim.simulate("kuhn", agents=[lambda d: d["nothing"]], workers=1)
    assert isinstance(caught.value.__cause__, KeyError)


@pytest.mark.parametrize(
    "function", [lambda d: closed(d["action_mask"]), lambda d: "bet 99", lambda d: None]
)
def test_a_functions_illegal_action_stops_the_run_or_forfeits(function):
    match = functools.partial(bluffsim.simulate, agents=[function, "greedy"], n=4)
    with pytest.raises(bluffsim.IllegalActionError, match="agent python"):
        match()

    def sometimes(decision):
        return uniform(decision) if decision["player"] else function(decision)

    assert match(agents=[sometimes, "greedy"], on_fault="forfeit")["agents"][0]["forfeits"] == 2


def test_details_are_gone_once_the_function_returns():
    kept = []
    bluffsim.simulate("kuhn", agents=[lambda d: kept.append(d) or uniform(d)], n=1)
    assert kept[0]["action_mask"].any()
    with pytest.raises(bluffsim.UsageError, match="before the function returns"):
        kept[0]["view"]


def test_check_returns_its_verdict():
    rng = np.random.default_rng(1)
    assert bluffsim.check("kuhn", agents=[uniform])["passed"]
    assert not bluffsim.check("kuhn", agents=[lambda d: str(rng.choice(d["legal"]))])["passed"]


def test_a_run_with_a_function_is_stored_and_extended():
    match = functools.partial(bluffsim.simulate, "kuhn", agents=[uniform, "random"])
    assert match(n=10, out="run") == bluffsim.report("run")
    assert bluffsim.resume("run", n=20, bots={"uniform": uniform}) == match(n=20)
    with pytest.raises(bluffsim.UsageError, match='bots={"uniform": function}'):
        bluffsim.verify("run")
    assert bluffsim.verify("run", bots={"uniform": uniform})["same"]
    assert not bluffsim.verify("run", bots={"uniform": lambda d: d["legal"][0]})["same"]
    assert len(bluffsim.export("run", format="csv").splitlines()) == 21


@pytest.mark.parametrize(
    ("experiment", "options", "key"),
    [
        (bluffsim.compare, {"agents": [uniform, "random"], "n": 20}, "verdict"),
        (bluffsim.tournament, {"agents": [uniform, "random", "mcts:sims=2"], "n": 8}, "cycles"),
        (bluffsim.exploit, {"agents": ["random"]}, "exploitability"),
        (bluffsim.solve, {"iterations": 10}, "exploitability"),
        (bluffsim.critique, {"players": 2, "effort": 0.01, "no_mend": True}, "design"),
    ],
)
def test_each_experiment_returns_its_result(experiment, options, key):
    assert key in experiment("kuhn", **options)
    assert os.listdir() == []
