"""Someone outside the office whom an e-mail did not reach is a task for the clerk, until staff have dealt with it."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from ordinances.roles import Role
from records import events, jobs
from records.access import WORKING_STAFF
from records.acting import acting_on
from records.deadlines.duties import Duty, keep_duties
from records.deadlines.reminders import DUTY
from records.locking import locked
from records.mail.models import Message
from records.mail.outbox import SHELF_LIFE
from records.papers.issuing import queue_letter
from records.papers.models import VoidMark
from records.projects.models import Party, Project
from records.refusals import Refusal
from records.village.models import Village
from ui.prebuilt import Gap, Prebuilt


def duties(village: Village, project: Project) -> Iterator[Duty]:
    if not _any_to_follow_up(project):
        return
    untold = Message.objects.failing().filter(project=project, needs_follow_up=True, paper__void_mark=None)
    for message in untold.select_related("party"):
        whom = message.party.name if message.party else message.to
        label = f"Reach {whom} another way: the e-mail “{message.subject}” could not be sent"
        page = f"{reverse('outbox')}?message={message.pk}"
        yield Duty(DUTY, message, label, "", page, owners=[Role.CLERK])


@Prebuilt
def _any_to_follow_up(project: Gap) -> QuerySet[Message, int]:
    return Message.objects.filter(project=project, needs_follow_up=True).values_list("pk", flat=True)[:1]


def ask_staff_to_follow_up(message: Message) -> None:
    """Staff need none: what they are sent is on their desk too."""
    if not message.project or User.objects.staff().filter(email=message.to).exists():
        return
    with locked() as village:
        party = _party_at(message.to, message.project, message)
        Message.objects.filter(pk=message.pk).update(needs_follow_up=True, party=party)
        keep_duties(village, message.project)


def _party_at(address: str, project: Project, message: Message) -> Party | None:
    if message.secret:
        return None  # Its link is for that address alone.
    addressee = message.paper.addressee if message.paper else None
    for party in [addressee, *project.parties]:
        if party and party.email.lower() == address:
            return party
    return None


def send_again(message: Message) -> None:
    """To the party's new address, if that has been corrected since."""
    now = timezone.now()
    with locked():
        _require_worth_sending(message)
        if message.corrected_address:
            copied = {name: getattr(message, name) for name in ("project", "subject", "body", "paper")}
            Message.objects.create(to=message.corrected_address, stale_at=now + SHELF_LIFE, **copied)
            dismiss(message)
        else:
            _settle(message, error="", next_try_at=now, stale_at=now + SHELF_LIFE)
        jobs.nudge()


def dismiss(message: Message) -> None:
    _settle(message, dismissed=True, next_try_at=None)


def send_by_letter(message: Message, *, by: User) -> None:
    """Put its paper in the print queue, as for someone who has no e-mail."""
    project, paper, party = message.project, message.paper, message.party
    if not (project and paper and party):
        raise Refusal("This message has no document that could go by letter.")
    with locked(), acting_on(project, by=by, who=WORKING_STAFF) as act:
        _require_worth_sending(message)
        if paper.letters.filter(to=party, cancelled=False).exists():
            raise Refusal(f"“{paper}” is already in the print queue for {party.name}, or has gone to them by letter.")
        queue_letter(act, paper, party)
        dismiss(message)
        act.record(events.SENT_BY_LETTER_INSTEAD, title=paper.title, name=party.name)


def _require_worth_sending(message: Message) -> None:
    if not Message.objects.failing().filter(pk=message.pk).exists():
        raise Refusal(f"The message to {message.to} has already been dealt with.")
    if VoidMark.objects.filter(paper=message.paper_id).exists():
        raise Refusal(f"“{message.paper}” is void, so it cannot be sent.")


def _settle(message: Message, **columns: object) -> None:
    with locked() as village:
        Message.objects.failing().filter(pk=message.pk).update(needs_follow_up=False, **columns)
        if message.project:
            keep_duties(village, message.project)
