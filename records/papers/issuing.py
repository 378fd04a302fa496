"""Issuing a paper and getting it to the parties, inside an action."""

from typing import Any

import segno
from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone

from records import jobs
from records.act import Act
from records.mail.outbox import tell_parties, write
from records.papers.models import Letter, Paper, Unrendered, VoidMark
from records.projects.models import Party
from records.village.models import Village

SAYS_HOW_TO_APPEAL = '<h2 id="appeal">'


def page(village: Village, kind: str, title: str, **context: Any) -> str:
    return render_to_string(
        f"papers/{kind}.html", {"village": village, "demo": settings.DEMO, "title": title} | context
    )


def issue(act: Act, kind: str, title: str, *, to: Party | None = None, **context: Any) -> Paper:
    """Fix the paper's words now, from `templates/papers/<kind>.html`. It is addressed to the applicant by default.

    What a person writes is dated when it is written, even if it tells of an earlier day.
    """
    to, written = to or act.project.addressee, timezone.now() if act.by else act.at
    html = page(act.village, kind, title, **{"project": act.project, "to": to, "dated": written} | context)
    jobs.nudge()
    # A paper can be appealed exactly when it says how, so the two cannot disagree.
    appeal = context["appeal"] if SAYS_HOW_TO_APPEAL in html else {}
    paper = Paper.objects.create(
        project=act.project,
        kind=kind,
        title=title,
        issued_at=written,
        addressee=to,
        appealable_under=appeal.get("under", ""),
        appeal_by=appeal.get("last_day"),
        html=html,
    )
    Unrendered.objects.create(paper=paper)
    return paper


def void(paper: Paper, why: str) -> None:
    VoidMark.objects.update_or_create(paper=paper, defaults={"why": why})
    paper.letters.waiting().update(cancelled=True)


def queue_letter(act: Act, paper: Paper, to: Party, *, informs: bool = False) -> None:
    if not paper.letters.filter(to=to, cancelled=False).exists():
        cover = None if to == paper.addressee else cover_for(act, paper, to)
        Letter.objects.create(paper=paper, cover=cover, to=to, informs=informs)


def cover_for(act: Act, paper: Paper, to: Party) -> Paper:
    return issue(act, "cover", f"Cover sheet for {to.name}", to=to, enclosed=paper)


def send(act: Act, paper: Paper, summary: str) -> None:
    """E-mail it to everyone with an address, and queue a letter for an applicant or owner who has none."""
    tell_parties(act, paper.title, summary, paper=paper)
    for party in act.project.applicant, act.project.owner:
        if party and not party.email:
            queue_letter(act, paper, party)


def send_to(act: Act, paper: Paper, to: Party, summary: str, *, by_letter: bool = False) -> None:
    """To one party alone: by e-mail if they have it, and otherwise through the print queue."""
    write(act.village, [to.email], f"{paper.title}: {act.project}", summary, project=act.project, paper=paper)
    if by_letter or not to.email:
        queue_letter(act, paper, to)


def notify(act: Act, subject: str, text: str, *, kind: str = "message", **options: Any) -> None:
    """News that has no paper of its own. An applicant with no e-mail address gets it as a short letter."""
    tell_parties(act, subject, text, **options)
    applicant = act.project.addressee
    if applicant and not applicant.email:
        queue_letter(act, issue(act, kind, subject, text=text), applicant)


def qr_code(address: str) -> str:
    return segno.make(address, error="m").svg_data_uri(border=0, scale=4) if address else ""
