"""Issuing a paper and getting it to the parties, inside an action."""

from typing import Any

import segno
from django.conf import settings
from django.template.loader import render_to_string

from records import jobs
from records.act import Act
from records.mail.outbox import tell_parties
from records.papers.models import Letter, Paper
from records.projects.models import Party
from records.village.models import Village


def page(village: Village, kind: str, title: str, **context: Any) -> str:
    return render_to_string(
        f"papers/{kind}.html", {"village": village, "demo": settings.DEMO, "title": title} | context
    )


def issue(act: Act, kind: str, title: str, *, to: Party | None = None, **context: Any) -> Paper:
    """Fix the paper's words now, from `templates/papers/<kind>.html`. It is addressed to the applicant by default."""
    to = to or act.project.applicant
    html = page(act.village, kind, title, **{"project": act.project, "to": to, "dated": act.day} | context)
    jobs.nudge()
    return Paper.objects.create(project=act.project, kind=kind, title=title, issued_at=act.at, addressee=to, html=html)


def queue_letter(act: Act, paper: Paper, to: Party, *, informs: bool = False) -> None:
    if paper.letters.filter(to=to, cancelled=False).exists():
        return
    cover = None if to == paper.addressee else issue(act, "cover", f"Cover sheet for {to.name}", to=to, enclosed=paper)
    Letter.objects.create(paper=paper, cover=cover, to=to, informs=informs)


def send(act: Act, paper: Paper, summary: str) -> None:
    """E-mail it to everyone with an address, and queue a letter for an applicant or owner who has none."""
    tell_parties(act, paper.title, summary, paper=paper)
    for party in act.project.applicant, act.project.owner:
        if party and not party.email:
            queue_letter(act, paper, party)


def qr_code(address: str) -> str:
    return segno.make(address, error="m").svg_data_uri(border=0, scale=4) if address else ""
