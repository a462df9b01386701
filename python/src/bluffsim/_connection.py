"""The frames that pass between Python and the program.

cmd/internal/python is the other side, and describes each kind.
"""

import json
import struct
import traceback
from collections.abc import Callable
from typing import Any, NoReturn

from ._agents import Functions
from ._answers import MAX_TEXT, pack_answer
from ._decision import Question
from ._errors import Error, IllegalActionError, ProgramError, RunError, UsageError
from ._program import Program

PROTOCOL = 2
MAX_REQUEST = 128 << 20
MAX_REPLY = 256 << 20

OPEN, RESET, STEP, OBSERVE, DETAILS, TREE, NETWORK = b"o", b"r", b"s", b"v", b"d", b"t", b"n"
_RAISED = b"f"
_JSON, _BATCH, _QUESTION, _OUTPUT, _FILE, _ERROR = b"J", b"B", b"Q", b"T", b"N", b"E"

_HEADER = struct.Struct("<cI")
_FAILURES: dict[str, type[Error]] = {
    "usage": UsageError,
    "illegal": IllegalActionError,
    "version": ProgramError,
}


class Connection:
    """A program, and the Python functions that play in it. For one thread at a time."""

    def __init__(
        self, functions: Functions, *, progress: bool = False, cores: object = None
    ) -> None:
        self.program = Program(progress=progress, cores=cores)
        self._functions = functions
        self._heard = False  # the program has sent a frame
        self._closed = ""  # why
        self._raised: Exception | None = None  # by a function, in the request in hand

    def open(self, job: dict[str, Any], write: Callable[[bytearray], object] | None = None) -> Any:
        """Send the opening, and return its reply. `write` gets a command's output."""
        # It can be exact, if a function turns out to return probabilities.
        probe = job.get("command", [])[:1] == ["exploit"]
        opening = {"protocol": PROTOCOL, "functions": self._functions.declare(probe=probe), **job}
        return json.loads(self.request(OPEN, json.dumps(opening).encode(), write))

    def request(
        self, kind: bytes, body: bytes, write: Callable[[bytearray], object] | None = None
    ) -> bytearray:
        """Send a request, answer the program's questions, and return its reply."""
        if self._closed:
            raise ProgramError(self._closed)
        if self.program.input.closed:
            raise ProgramError(
                "this environment belongs to the process that made it; make one in each worker"
            )
        if len(body) > MAX_REQUEST:
            raise UsageError(
                f"a request of {len(body):,} bytes is too long; the limit is {MAX_REQUEST:,}"
            )
        self._raised = None
        try:
            self._send(kind, body)
            kind, reply = self._receive()
            while kind in (_QUESTION, _OUTPUT):
                if kind == _QUESTION:
                    self._send(*self._answer(reply))
                elif write:
                    write(reply)
                kind, reply = self._receive()
        except BaseException as error:
            # The next reply would be taken for the answer to another request.
            self.close(f"{type(error).__name__} cut a call short; make a new environment")
            raise
        if kind == _ERROR:
            failure = json.loads(reply)
            exception = _FAILURES.get(failure["kind"], RunError)
            if isinstance(self._raised, IllegalActionError):
                exception = IllegalActionError
            raise exception(failure["message"]) from self._raised
        return reply

    def close(self, why: str = "the environment was closed") -> None:
        self._closed = self._closed or why
        self.program.stop()

    def _answer(self, body: bytearray) -> tuple[bytes, bytes]:
        question = Question(body, lambda: json.loads(self._details()))
        try:
            return pack_answer(self._functions.call(question), question)
        except Exception as error:
            # The program decides whether that ends the run or forfeits a game.
            if self._closed:
                raise
            self._raised = self._raised or error
            text = traceback.format_exception_only(error)[-1].strip()
            return _RAISED, text[:MAX_TEXT].encode(errors="replace")
        finally:
            question.expire()

    def _details(self) -> bytearray:
        self._send(DETAILS, b"")
        return self._receive()[1]

    def _send(self, kind: bytes, body: bytes) -> None:
        rest = memoryview(_HEADER.pack(kind, len(body)) + body)
        try:
            while rest:
                rest = rest[self.program.input.write(rest) :]
        except OSError:
            self._fail("has stopped")

    def _receive(self) -> tuple[bytes, bytearray]:
        kind, size = _HEADER.unpack(self._read(_HEADER.size))
        if kind not in (_JSON, _BATCH, _QUESTION, _OUTPUT, _FILE, _ERROR) or size > MAX_REPLY:
            self._fail("wrote something that is no reply")
        self._heard = True
        return kind, self._read(size)

    def _read(self, size: int) -> bytearray:
        data = bytearray(size)
        rest = memoryview(data)
        while rest:
            count = self.program.output.readinto(rest)
            if not count:
                self._fail("has stopped")
            rest = rest[count:]
        return data

    def _fail(self, symptom: str) -> NoReturn:
        if not self._heard:
            symptom += ", so it may be an older simulate or another program of that name"
        self._closed = f"{self.program.path} {symptom}: {self.program.stop()}"
        raise ProgramError(self._closed) from None

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "an environment holds a running program, and cannot be copied or pickled; "
            "pass a function that makes one"
        )
