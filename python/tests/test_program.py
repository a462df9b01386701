"""Finding the program, its death, and that it never outlives Python."""

import gc
import os
import pathlib
import signal
import subprocess
import sys
import time

import pytest

import bluffsim

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these look into /proc")


def running(pid):
    try:
        return pathlib.Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def children(pid):
    return [int(c) for c in pathlib.Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def fake_program(monkeypatch, script):
    path = pathlib.Path("fake").absolute()
    path.write_text("#!/bin/sh\n" + script)
    path.chmod(0o755)
    monkeypatch.setenv("BLUFFSIM_SIMULATE", str(path))


def test_the_variable_comes_before_the_path(program, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("BLUFFSIM_SIMULATE")
    with pytest.raises(bluffsim.ProgramError, match=r"PATH.*BLUFFSIM_SIMULATE"):
        bluffsim.env()
    (tmp_path / "simulate").symlink_to(program)
    assert bluffsim.find_program() == str(tmp_path / "simulate")
    monkeypatch.setenv("BLUFFSIM_SIMULATE", "missing")
    with pytest.raises(bluffsim.ProgramError, match="'missing'"):
        bluffsim.env()


def test_another_protocol_is_refused(monkeypatch):
    monkeypatch.setattr("bluffsim._connection.PROTOCOL", 99)
    with pytest.raises(bluffsim.ProgramError, match="speaks protocol 99"):
        bluffsim.env()


@pytest.mark.parametrize(
    ("script", "says"),
    [
        ("echo 'unknown command' >&2; exit 2", "(?s)an older simulate.*status 2.*unknown command"),
        ("echo 'Welcome to another simulator'; cat", "no reply"),
        (r"printf 'J\377\377\377\377'; cat", "no reply"),
        (r"printf 'J\010\0\0\0{}'", "has stopped"),
    ],
)
def test_another_program_is_named(monkeypatch, script, says):
    fake_program(monkeypatch, script)
    with pytest.raises(bluffsim.ProgramError, match=says):
        bluffsim.env()


def test_a_dead_program_is_an_error_every_time():
    env = bluffsim.gym_env("kuhn")
    env.reset(seed=1)
    os.kill(env._connection.program.pid, signal.SIGKILL)
    for _ in range(2):
        with pytest.raises(bluffsim.ProgramError, match="killed by signal 9"):
            env.reset()


def test_closing_or_dropping_an_environment_ends_its_program():
    with bluffsim.vector_env("kuhn", 2) as closed:
        dropped = bluffsim.env("kuhn")
        pids = [closed._connection.program.pid, dropped._connection.program.pid]
        assert all(map(running, pids))
    del dropped
    gc.collect()
    assert not any(map(running, pids))


def test_ctrl_c_in_a_function_keeps_the_stored_games():
    calls = []

    def interrupted(decision):
        calls.append(None)
        if len(calls) == 5000:
            raise KeyboardInterrupt
        return decision["action_mask"].argmax()

    gc.collect()
    before = children(os.getpid())
    with pytest.raises(KeyboardInterrupt):
        bluffsim.simulate("kuhn", agents=[interrupted], n=10**6, out="run", workers=1)
    assert children(os.getpid()) == before
    result = bluffsim.report("run")
    assert result["partial"]
    assert result["games"] > 0


@pytest.mark.parametrize(
    "work",
    [
        "env = bluffsim.env(); print(flush=True); input()",
        # The program is deep in a search, and reads nothing.
        (
            "say = lambda d: print(flush=True) or d['legal'][0]\n"
            "bluffsim.simulate(agents=[say, 'ismcts:sims=1000000'], workers=1)"
        ),
        # A forked worker lives on, and must not hold the program's input open.
        "env = bluffsim.env()\nif os.fork() == 0: print(flush=True)\ninput()",
    ],
)
def test_no_program_outlives_kill_9(work, program):
    command = [sys.executable, "-c", "import bluffsim, os\n" + work]
    where = {**os.environ, "PYTHONPATH": str(pathlib.Path(bluffsim.__file__).parents[1])}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=where) as python:
        python.stdout.readline()
        (pid,) = (c for c in children(python.pid) if os.path.samefile(f"/proc/{c}/exe", program))
        python.kill()
        wait_until(lambda: not running(pid))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_worker_cannot_disturb_its_parents_environment():
    env = bluffsim.env("kuhn")
    if (worker := os.fork()) == 0:
        try:
            env.reset()
        except bluffsim.ProgramError as error:
            env.close()
            os._exit(0 if "each worker" in str(error) else 1)
        finally:
            os._exit(1)
    assert os.waitpid(worker, 0)[1] == 0
    env.reset(seed=1)
    assert env.last()[0]["action_mask"].any()
