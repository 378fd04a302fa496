"""A process that does one kind of heavy work for the server, one request after another.

It runs at a low priority, does not hold the server's interpreter, and can crash on a hostile file without taking the
server with it. It takes a while to start, so each thread of a pool keeps its own until it has been idle for some time.
Requests and answers are pickles, on its standard input and output. Nothing here imports Django.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from records.garbage import collect_less_often

PACKAGES = Path(__file__).parent.parent


class Stopped(Exception):
    """The process ended, or was ended for taking too long, before it answered."""

    def __init__(self, status: int | None) -> None:
        super().__init__(f"It stopped with status {status}.")
        self.status = status


class SideProcess(threading.local):
    """`module` is run as a program, and calls `serve`."""

    def __init__(self, module: str, *, most_seconds: int, idle_seconds: int) -> None:
        self.command = [sys.executable, "-P", "-m", module]
        self.most_seconds = most_seconds
        self.idle_seconds = idle_seconds
        self._process: subprocess.Popen[bytes] | None = None
        self._dismissal: threading.Timer | None = None

    def ask(self, *request: Any) -> Any:
        process = self._running()
        assert process.stdin
        assert process.stdout
        watchdog = _after(self.most_seconds, process)
        try:
            pickle.dump(request, process.stdin)
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            _end(process)
            raise Stopped(process.returncode) from error
        finally:
            watchdog.cancel()
        self._dismissal = _after(self.idle_seconds, process)
        return answer

    def _running(self) -> "subprocess.Popen[bytes]":
        if self._dismissal:
            self._dismissal.cancel()
            self._dismissal.join()  # It may have begun already.
        if self._process is None or self._process.poll() is not None:
            path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(PACKAGES)]))
            environment = os.environ | {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"}
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(self.command, stdin=pipe, stdout=pipe, env=environment)
        return self._process


def _after(seconds: int, process: "subprocess.Popen[bytes]") -> threading.Timer:
    timer = threading.Timer(seconds, _kill, [process])
    timer.daemon = True
    timer.start()
    return timer


def _kill(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    process.wait()


def _end(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    with suppress(OSError):
        process.communicate()


def serve(answer: Callable[..., Any], *, niceness: int) -> None:
    """In the side process: answer each request, until standard input closes."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if hasattr(os, "nice"):
        os.nice(niceness)
    collect_less_often()
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # Whatever a library prints must not mix with the answers.
    while True:
        try:
            request = pickle.load(requests)
        except EOFError:
            return
        pickle.dump(answer(*request), answers)
        answers.flush()
