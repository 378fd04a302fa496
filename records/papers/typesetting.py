"""Handing HTML to a typesetter. Each thread of the pool keeps one running, since it takes a second to start."""

import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from records import heavy

COMMAND = [sys.executable, "-P", str(Path(__file__).with_name("typesetter.py"))]
MOST_SECONDS = 600

_this_thread = threading.local()


class CannotRender(Exception):
    """The paper is safe, and can be rendered once the cause is mended."""


def typeset(html: str, images: dict[str, bytes]) -> bytes:
    """`images` has the bytes of every picture that the HTML names, by its address there."""
    request = (html, str(settings.ASSETS / "static" / "paper.css"), images)
    answer = heavy.PAPERS.run(lambda: _ask(request))
    if isinstance(answer, str):
        raise CannotRender(answer)
    return answer


def _ask(request: tuple[str, str, dict[str, bytes]]) -> bytes | str:
    process = _typesetter()
    assert process.stdin
    assert process.stdout
    watchdog = threading.Timer(MOST_SECONDS, process.kill)
    watchdog.start()
    try:
        pickle.dump(request, process.stdin)
        process.stdin.flush()
        answer: bytes | str = pickle.load(process.stdout)
    except (OSError, EOFError, pickle.UnpicklingError):
        _end(process)
        return f"The program that lays out PDFs stopped, or took more than {MOST_SECONDS} seconds."
    finally:
        watchdog.cancel()
    return answer


def _typesetter() -> "subprocess.Popen[bytes]":
    process: subprocess.Popen[bytes] | None = getattr(_this_thread, "process", None)
    if process is None or process.poll() is not None:
        process = subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        _this_thread.process = process
    return process


def _end(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    with suppress(OSError):
        process.communicate()
