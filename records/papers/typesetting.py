"""Handing HTML to a typesetter."""

from django.conf import settings

from records import heavy
from records.side_process import SideProcess, Stopped

MOST_SECONDS = 600
TYPESETTER = SideProcess("records.papers.typesetter", most_seconds=MOST_SECONDS, idle_seconds=12 * 3600)


class CannotRender(Exception):
    """The paper is safe, and can be rendered once the cause is mended."""


def typeset(html: str, images: dict[str, bytes]) -> bytes:
    """`images` has the bytes of every picture that the HTML names, by its address there."""
    style = str(settings.ASSETS / "static" / "paper.css")
    try:
        answer: bytes | str = heavy.PAPERS.run(lambda: TYPESETTER.ask(html, style, images))
    except Stopped as error:
        message = f"The program that lays out PDFs stopped, or took more than {MOST_SECONDS} seconds."
        raise CannotRender(message) from error
    if isinstance(answer, str):
        raise CannotRender(answer)
    return answer
