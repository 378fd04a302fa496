"""Getting a new measure to its parties, inside an action."""

from django.urls import reverse

from enforcement.measures.models import Measure
from ordinances import words
from records.act import Act
from records.mail.outbox import write
from records.papers.actions import cover_all
from records.papers.issuing import queue_letter


def tell(act: Act, measure: Measure) -> None:
    """An order is served by its posting, so a letter is only a copy for someone who has no e-mail."""
    paper, is_posted = measure.paper, measure.kind == Measure.Kind.STOP_WORK
    assert paper
    for party in measure.addressees:
        if not (is_posted and party.email):
            queue_letter(act, paper, party)
    if is_posted:
        cover_all(act, paper)
    members = {member.email.lower() for member in act.project.members.all()}
    subject, text = f"{paper}: {act.project}", _order(act, measure) if is_posted else _notice(measure)
    for address in sorted({party.email.lower() for party in measure.addressees}):
        # Only the project's own people can open the violation's page.
        path = measure.get_absolute_url() if address in members else reverse("register") * is_posted
        write(act.village, [address], subject, text, path=path, project=act.project, paper=paper)


def _order(act: Act, order: Measure) -> str:
    rule = order.violation.powers.stop_work
    assert rule
    return (
        f"Stop work at {act.project}. The {act.village.name} has issued a stop-work order ({rule.cite}).\n\n"
        f"Why: {order.text}\n\nWhat must stop: {order.scope}\n\n{rule.ends}\n\n"
        "The attached copy says how to appeal. The order itself is for posting on the site."
    )


def _notice(measure: Measure) -> str:
    due = f"Do this by {words.weekday(measure.due_on)}.\n\n" if measure.due_on else ""
    return (
        f"{measure.paper}\n\n{measure.text}\n\n{due}"
        "This is a copy for your convenience. The village serves it on paper."
    )
