from collections.abc import Callable, Iterator
from contextlib import contextmanager

from accounts.models import User
from ordinances import words
from ordinances.clauses import FileKind
from ordinances.roles import Role
from records import events, paper_kinds
from records.access import ANYONE, FRONT_OFFICE, MEMBERS_OR_FRONT_OFFICE, WORKING_STAFF
from records.act import Act
from records.acting import acting_on
from records.documents.trays import Tray
from records.mail.outbox import write
from records.papers.issuing import cover_for, issue, notify, send_to
from records.papers.models import Letter
from records.projects.details import Details
from records.projects.models import Invitation, Party, Project
from records.refusals import Refusal

# A higher app adds what follows from a change in a project's facts.
WHEN_CORRECTED: list[Callable[[Act], None]] = []
MOST_INVITATIONS = 20
STAFF_FILES = "office"


@contextmanager
def readdressing(act: Act) -> Iterator[None]:
    """A letter that is still to go gets a cover sheet if its party's name or address changes in here."""
    letters = Letter.objects.waiting().filter(paper__project=act.project).select_related("to")
    envelopes = {letter.pk: (letter.to.name, letter.to.firm, letter.to.address) for letter in letters}
    yield
    for letter in letters.all():
        if envelopes.get(letter.pk) != (letter.to.name, letter.to.firm, letter.to.address):
            letter.cover = cover_for(act, letter.paper, letter.to)
            letter.save()


def correct_details(project: Project, details: Details, *, by: User, reason: str) -> None:
    """Papers already issued keep what they said."""
    with acting_on(project, by=by, who=FRONT_OFFICE) as act:
        changes = Details.of(project).changes_to(details, act.village.pack())
        if not changes:
            raise Refusal("Nothing was changed.")
        with readdressing(act):
            details.store_in(project, same_people=True)
        act.record(events.DETAILS_CORRECTED, items=changes, reason=reason)
        for follow in WHEN_CORRECTED:
            follow(act)


def note_tray(project: Project, by: User) -> Tray:
    kind = FileKind(label="Files added by staff", required=False)
    return Tray(project, f"note-{by.pk}", {STAFF_FILES: kind}, in_office=True)


def add_note(project: Project, text: str, *, by: User, for_parties: bool = False) -> None:
    """With whatever files are in the writer's tray."""
    with acting_on(project, by=by, who=WORKING_STAFF) as act:
        names = [document.name for document in note_tray(project, by).file(act, staff_only=not for_parties)]
        if not (text or names):
            raise Refusal("Write a note, or add a file.", "text")
        act.record(events.NOTE_FOR_PARTIES if for_parties else events.NOTE, reason=text, items=names)
        if for_parties and text:
            notify(act, "A note from the village", text)


def write_letter(project: Project, to: Party, *, by: User, subject: str, text: str, by_letter: bool = False) -> None:
    with acting_on(project, by=by, who=WORKING_STAFF) as act:
        paper = issue(act, paper_kinds.MESSAGE, subject, to=to, text=text, signer=by, office=by.title_among(list(Role)))
        act.record(events.LETTER_WRITTEN, paper=paper, name=to.name, title=subject)
        send_to(act, paper, to, text, by_letter=by_letter)


def invite(project: Project, email: str, *, by: User) -> Invitation:
    with acting_on(project, by=by, who=MEMBERS_OR_FRONT_OFFICE) as act:
        if project.members.filter(email=email).exists():
            raise Refusal("That person already has access.", "email")
        if project.history.filter(code=events.INVITED.code).count() >= MOST_INVITATIONS and not by.is_staff:
            raise Refusal(f"A project can send {MOST_INVITATIONS} invitations. Ask the village office to send more.")
        project.invitations.filter(email=email).delete()
        invitation = Invitation.objects.create(project=project, email=email, made_by=by)
        act.record(events.INVITED, email=email)
        text = (
            f"{by} has shared a permit application to the {act.village} with you. "
            f"The invitation works once, until {words.day(invitation.made_at + Invitation.LIFE)}."
        )
        if act.village.public_url:
            subject = f"{by} has shared a permit application with you"
            write(act.village, [email], subject, text, path=invitation.get_absolute_url(), project=project, secret=True)
        return invitation


def cancel_invitation(invitation: Invitation, *, by: User) -> None:
    with acting_on(invitation.project, by=by, who=MEMBERS_OR_FRONT_OFFICE) as act:
        if Invitation.objects.filter(pk=invitation.pk).delete()[0]:
            act.record(events.INVITATION_CANCELLED, email=invitation.email)


def accept_invitation(invitation: Invitation, *, by: User) -> None:
    with acting_on(invitation.project, by=by, who=ANYONE) as act:
        if not Invitation.objects.waiting().filter(pk=invitation.pk).delete()[0]:
            raise Refusal("This invitation has been used, cancelled, or has run out.")
        act.project.members.add(by)
        act.record(events.JOINED, email=invitation.email)


def remove_member(project: Project, member: User, *, by: User) -> None:
    with acting_on(project, by=by, who=MEMBERS_OR_FRONT_OFFICE) as act:
        # An online applicant is informed in their account, so there must always be one that can be told.
        if not project.members.exclude(pk=member.pk).exists():
            raise Refusal("This is the only person with access. Invite someone else first.")
        joined = list(
            Project.members.through.objects.filter(project=project).order_by("id").values_list("user", flat=True)
        )
        if not FRONT_OFFICE.includes(by) and member.pk in joined[: joined.index(by.pk)]:
            raise Refusal(f"{member} had access before you did. Only they or the village office can end it.")
        project.members.remove(member)
        project.invitations.filter(made_by=member).delete()
        act.record(events.MEMBER_REMOVED, name=member.name)
