import os
import pathlib
import subprocess

import pytest

CHECKOUT = pathlib.Path(__file__).parents[2]


@pytest.fixture(scope="session", autouse=True)
def program(tmp_path_factory):
    """Test this checkout's program, unless BLUFFSIM_SIMULATE names one."""
    os.environ["BLUFFSIM_LEARN"] = "off"
    if "BLUFFSIM_SIMULATE" not in os.environ:
        path = tmp_path_factory.mktemp("bin") / "simulate"
        subprocess.run(["go", "build", "-o", path, "./cmd/simulate"], cwd=CHECKOUT, check=True)
        os.environ["BLUFFSIM_SIMULATE"] = str(path)
    return os.environ["BLUFFSIM_SIMULATE"]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
