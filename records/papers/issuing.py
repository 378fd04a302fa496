"""Issuing a paper and getting it to the parties, inside an action."""

import logging
from collections.abc import Collection
from copy import copy
from functools import lru_cache
from typing import Any

import segno
from django.conf import settings
from django.db.models import Model
from django.template.loader import render_to_string
from django.utils import timezone

from records import jobs
from records.act import Act
from records.mail.outbox import tell, tell_parties
from records.paper_kinds import COVER, MESSAGE
from records.papers.images import images_in
from records.papers.kinds import APPEAL, PaperKind, kind_of
from records.papers.models import Letter, LetterQuerySet, Paper, Unrendered, VoidMark
from records.papers.typesetting import CannotRender
from records.projects.models import Party, Project
from records.refusals import Refusal
from records.village.models import Village

logger = logging.getLogger(__name__)


def page(village: Village, kind: PaperKind | str, title: str, **data: Any) -> str:
    """The HTML of a paper, whether or not it will be issued. `data` is checked against its kind."""
    kind = kind_of(kind)
    context = {"village": village, "demo": settings.DEMO, "title": title} | kind.checked(data)
    return render_to_string(kind.template_name, context, using="papers")


def issue(
    act: Act, kind: PaperKind | str, title: str, *, to: Party | None = None, about: str = "", **data: Any
) -> Paper:
    """Fix the paper's words now. By default it is to whoever is responsible. It is `about` a permit's number.

    What a person writes is dated when it is written, even if it tells of an earlier day.
    """
    kind = kind_of(kind)
    to = to or act.responsible.holder
    written = timezone.now() if act.actor else act.at
    common = {"project": act.project, "to": to, "dated": written}
    html = page(_letterhead_for(act), kind, title, **common | data)
    try:
        images_in(html)
    except CannotRender as error:
        raise Refusal(str(error)) from error
    appeal = data[APPEAL] if kind.can_be_appealed(data) else {}
    paper = Paper.objects.create(
        project=act.project,
        kind=kind.code,
        title=title,
        about=about,
        issued_at=written,
        addressee=to,
        appealable_under=appeal.get("under", ""),
        appeal_by=appeal.get("last_day"),
        html=html,
    )
    Unrendered.objects.create(paper=paper)
    jobs.nudge()
    return paper


def _letterhead_for(act: Act) -> Village:
    """A person can be asked to put back a seal whose file is missing. A deemed approval cannot wait for that."""
    seal = act.village.seal
    if act.actor or not seal or seal.storage.exists(seal.name):
        return act.village
    logger.error("The file of the village's seal is missing, so a paper was issued without it")
    without_seal = copy(act.village)
    without_seal.seal = ""
    return without_seal


def cancel_letters(project: Project, kinds: Collection[PaperKind], about: str) -> None:
    """Take letters that no longer say what is so out of the print queue."""
    codes = [kind.code for kind in kinds]
    if codes:
        Letter.objects.waiting().filter(paper__project=project, paper__kind__in=codes, paper__about=about).update(
            cancelled=True
        )


def void(paper: Paper, why: str) -> None:
    VoidMark.objects.update_or_create(paper=paper, defaults={"why": why})
    paper.letters.waiting().update(cancelled=True)


def queue_letter(act: Act, paper: Paper, to: Party, *, informs: bool = False) -> None:
    if not paper.letters.filter(to=to, cancelled=False).exists():
        cover = None if to == paper.addressee else cover_for(act, paper, to)
        Letter.objects.create(paper=paper, cover=cover, to=to, informs=informs)


def cover_for(act: Act, paper: Paper, to: Party) -> Paper:
    return issue(act, COVER, f"Cover sheet for {to.name}", to=to, enclosed=paper)


def send(act: Act, paper: Paper, summary: str) -> None:
    """E-mail it to everyone with an address, and queue a letter for each responsible party who has none."""
    cancel_letters(act.project, kind_of(paper.kind).cancels, paper.about)
    tell_parties(act, paper.title, summary, paper=paper)
    for party in act.responsible.parties:
        if not party.email:
            queue_letter(act, paper, party)


def send_to(act: Act, paper: Paper, to: Party, summary: str, *, by_letter: bool = False) -> None:
    """To one party alone: by e-mail if they have it, and otherwise through the print queue."""
    cancel_letters(act.project, kind_of(paper.kind).cancels, paper.about)
    tell(act, [to.email], paper.title, summary, paper=paper)
    if by_letter or not to.email:
        queue_letter(act, paper, to)


def notify(
    act: Act,
    subject: str,
    text: str,
    *,
    kind: PaperKind | str = MESSAGE,
    about: str = "",
    topic: Model | None = None,
    **options: Any,
) -> None:
    """News that has no paper of its own. Whoever must act on it, and has no e-mail, gets it as a short letter.

    News on a `topic` takes the place of any earlier news on it that is still in the print queue.
    """
    tell_parties(act, subject, text, **options)
    for party in act.responsible.doers:
        if not party.email:
            _queue_news(act, party, kind, subject, text, about, topic)


def notify_one(act: Act, to: Party, subject: str, text: str, *, topic: Model | None = None) -> None:
    """As `notify`, for one party alone."""
    if to.email:
        tell(act, [to.email], subject, text)
    else:
        _queue_news(act, to, MESSAGE, subject, text, "", topic)


def _queue_news(
    act: Act, to: Party, kind: PaperKind | str, subject: str, text: str, about: str, topic: Model | None
) -> None:
    if topic:
        drop_news(act.project, topic, to)
        about = mark_of(topic)
    queue_letter(act, issue(act, kind, subject, to=to, about=about, text=text), to)


def news_waiting(topic: Model) -> LetterQuerySet:
    return Letter.objects.waiting().filter(paper__about=mark_of(topic))


def drop_news(project: Project, topic: Model, to: Party | None = None) -> None:
    """Void the letters on this topic that have not gone out, because they no longer say what is so."""
    letters = news_waiting(topic).filter(paper__project=project)
    if to:
        letters = letters.filter(to=to)
    for letter in letters:
        void(letter.paper, "Things had changed before it was sent.")


def mark_of(topic: Model) -> str:
    return f"{topic._meta.model_name} {topic.pk}"


@lru_cache(maxsize=64)  # A preview, and then the permit itself, have the same one.
def qr_code(address: str) -> str:
    """It is drawn under the lock, so its mask is fixed. Scanners read all eight, and choosing is most of the work."""
    if not address:
        return ""
    return segno.make(address, error="m", mask=2).svg_data_uri(border=0, scale=4)
