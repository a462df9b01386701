import pathlib
import re

import pytest

import bluffsim
from bluffsim import _commands

DOCS = pathlib.Path(__file__).parents[2] / "docs"


def run_page(name):
    """Run a page's Python blocks in order, and return the names that they define."""
    names = {}
    blocks = re.findall(r"```python\n(.*?)```", (DOCS / name).read_text(), re.DOTALL)
    assert blocks
    for block in blocks:
        exec(block, names)  # noqa: S102
    return names


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    command = _commands.command

    def shrunk(*words, **options):
        return command(*words, **(options | {"n": 12} if "n" in options else options))

    monkeypatch.setattr(_commands, "command", shrunk)


def test_the_reference_page_runs():
    names = run_page("python.md")
    assert names["rewards"].shape == (256,)
    # OpenSpiel's CFR is at this after 10 iterations.
    assert bluffsim.exploitability("leduc", names["average"]) == pytest.approx(0.888578983)
