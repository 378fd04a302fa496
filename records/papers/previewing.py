"""Seeing what an action would issue and send. The action itself is run, and is then rolled back."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Max, Model

from records.locking import locked
from records.mail.models import Message
from records.paper_kinds import COVER
from records.papers.images import images_in
from records.papers.models import Letter, Paper
from records.papers.typesetting import typeset


@dataclass(frozen=True)
class Draft:
    title: str
    html: str
    images: dict[str, bytes]

    def pdf(self) -> bytes:
        """Every page says that it was not issued."""
        return typeset(self.html.replace('<body class="', '<body class="preview ', 1), self.images)


@dataclass(frozen=True)
class Preview:
    drafts: list[Draft]
    letters_to: list[str]
    mail_to: list[str]


def preview_of(action: Callable[[], object]) -> Preview:
    with locked():
        last_paper, last_letter, last_message = _last(Paper), _last(Letter), _last(Message)
        action()
        papers = Paper.objects.filter(pk__gt=last_paper).exclude(kind=COVER.code).order_by("id")
        letters = Letter.objects.waiting().filter(pk__gt=last_letter).order_by("id")
        messages = Message.objects.filter(pk__gt=last_message).order_by("to")
        preview = Preview(
            # The pictures are gathered now, because the rows of new photos are about to go.
            drafts=[Draft(paper.title, paper.html, images_in(paper.html)) for paper in papers],
            letters_to=list(dict.fromkeys(letters.values_list("to__name", flat=True))),
            mail_to=list(dict.fromkeys(messages.values_list("to", flat=True))),
        )
        transaction.set_rollback(True)
    return preview


def _last(model: type[Model]) -> int:
    return model._base_manager.aggregate(last=Max("pk"))["last"] or 0
