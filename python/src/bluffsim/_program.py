"""Finding the Go program, starting it, and making sure that it ends."""

import contextlib
import io
import os
import shutil
import subprocess
import sys
import tempfile
import weakref
from typing import IO, cast

from ._errors import ProgramError

if sys.platform == "linux":
    import fcntl

_VARIABLE = "BLUFFSIM_SIMULATE"
_PATIENCE = 5.0  # seconds; the program gives its own work 3 to stop
_MOST_WORDS = 4000  # bytes of its standard error; a Go panic gives its cause first

_running: "weakref.WeakSet[Program]" = weakref.WeakSet()


def find_program() -> str:
    """Return the path of `simulate`: from BLUFFSIM_SIMULATE, or else from the PATH."""
    named = os.environ.get(_VARIABLE)
    path = shutil.which(os.path.expanduser(named or "simulate"))
    if path:
        return os.path.abspath(path)
    if named:
        raise ProgramError(f"{_VARIABLE} is {named!r}, which is no program that can run")
    raise ProgramError(
        "cannot find bluffsim's program, simulate. Unpack it from a release, or run "
        "`go install ./cmd/simulate` in a checkout. Then put its folder on the PATH, "
        f"or set {_VARIABLE} to the file"
    )


class Program:
    """A running `simulate python`.

    It stops when its input ends. The system ends that input however Python dies,
    as long as no other process holds the pipe: see `_disown_after_fork`.
    """

    def __init__(self, *, progress: bool, cores: object = None) -> None:
        self.path = find_program()
        with contextlib.ExitStack() as files:
            # A file, because a pipe that nobody reads would fill and block.
            self._log = None if progress else files.enter_context(tempfile.TemporaryFile())
            try:
                self._process = subprocess.Popen(
                    [self.path, "python"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=self._log,
                    env=os.environ | {"GOMAXPROCS": str(cores)} if cores else None,
                    bufsize=0,  # a buffer would be copied by a fork, and written twice
                    # Ctrl-C is for Python, which may catch it and go on.
                    start_new_session=True,
                    creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
                )
            except OSError as error:
                raise ProgramError(f"cannot start {self.path}: {error}") from error
            files.pop_all()
        self.pid = self._process.pid
        self.input = cast(io.FileIO, self._process.stdin)
        self.output = cast(io.FileIO, self._process.stdout)
        if sys.platform == "linux":  # a step's observations then cross in one piece
            with contextlib.suppress(OSError):
                fcntl.fcntl(self.output, fcntl.F_SETPIPE_SZ, 256 << 10)
        # This also runs when the last reference goes, and when Python exits.
        self._stop = weakref.finalize(self, _stop, self._process, self._log)
        _running.add(self)

    def stop(self) -> str:
        """End the program, and return its status and its standard error."""
        return self._stop() or "it had been stopped"

    def disown(self) -> None:
        """Let go of the pipes, and leave the program to the process that started it."""
        self._stop.detach()
        self._process.poll()  # finds that it is not our child, and so never warns of it
        for file in (self.input, self.output, self._log):
            if file:
                file.close()


def _stop(process: "subprocess.Popen[bytes]", log: IO[bytes] | None) -> str:
    try:
        # This closes its input, and reads on, so that it can finish what it is saving.
        process.communicate(timeout=_PATIENCE)
    except subprocess.TimeoutExpired:
        pass
    finally:
        process.kill()
        status = process.wait()
        if process.stdout:
            process.stdout.close()
    ending = (
        f"it was killed by signal {-status}" if status < 0 else f"it exited with status {status}"
    )
    if log is None:
        return ending
    with log:
        log.seek(0)
        words = log.read(_MOST_WORDS).decode(errors="replace").strip()
    return f"{ending}, and wrote:\n{words}" if words else ending


def _disown_after_fork() -> None:
    """A forked worker that kept the pipes would keep its parent's programs alive."""
    for program in list(_running):
        program.disown()
    _running.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_after_fork)
