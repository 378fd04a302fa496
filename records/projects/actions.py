"""What can be done on any project: correcting its details, adding notes and letters, and sharing it."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

from accounts.models import User
from ordinances import words
from ordinances.clauses import FileKind
from ordinances.roles import Role
from records import events, paper_kinds
from records.access import ANYONE, FRONT_OFFICE, MEMBERS_OR_FRONT_OFFICE, WORKING_STAFF
from records.act import Act
from records.acting import acting_on
from records.documents.models import STAFF_FILES
from records.documents.trays import Tray
from records.mail.outbox import write
from records.papers.issuing import cover_for, issue, notify, send_to
from records.papers.models import Letter
from records.projects.details import Details
from records.projects.models import Invitation, Party, Project
from records.refusals import Refusal

# Called after a project's details are corrected. Higher apps add to it.
WHEN_CORRECTED: list[Callable[[Act], None]] = []
# Entered around the correction, by what must compare the details before and after it.
AROUND_CORRECTION: list[Callable[[Act], AbstractContextManager[None]]] = []
MOST_INVITATIONS = 20
NOTE_SUBJECT = "A note from the village"


def _name_and_address(party: Party) -> tuple[str, str, str]:
    return party.name, party.firm, party.address


@contextmanager
def readdressing(act: Act) -> Iterator[None]:
    """If a party's name or address changes inside this block, give each unsent letter to them a new cover sheet."""
    letters = Letter.objects.waiting().filter(paper__project=act.project).select_related("to")
    before = {letter.pk: _name_and_address(letter.to) for letter in letters}
    yield
    for letter in letters.all():  # `all` reads them again.
        if before.get(letter.pk) != _name_and_address(letter.to):
            letter.cover = cover_for(act, letter.paper, letter.to)
            letter.printed_at = None  # What was printed has the old address.
            letter.save()


def correct_details(project: Project, details: Details, *, by: User, reason: str, confirmed: bool = False) -> None:
    """Correct the site, parties or facts, and list each change in the history. Issued documents do not change."""
    with acting_on(project, by=by, who=FRONT_OFFICE, confirmed=confirmed) as act, ExitStack() as around:
        changes = Details.of(project).changes_to(details, act.village.pack())
        if not changes:
            raise Refusal("Nothing was changed.")
        for frame in AROUND_CORRECTION:
            around.enter_context(frame(act))
        with readdressing(act):
            details.store_in(project, same_people=True)
        act.record(events.DETAILS_CORRECTED, items=changes, reason=reason)
        for follow in WHEN_CORRECTED:
            follow(act)


def note_tray(project: Project, by: User) -> Tray:
    """Where this person's uploads wait until their note is added."""
    kind = FileKind(label="Files added by staff", required=False)
    return Tray(project, f"note-{by.pk}", {STAFF_FILES: kind}, in_office=True)


def add_note(project: Project, text: str, *, by: User, for_parties: bool = False) -> None:
    """Add a note, with any files in the writer's tray. Only staff see it, unless it is `for_parties`."""
    with acting_on(project, by=by, who=WORKING_STAFF) as act:
        documents = note_tray(project, by).file(act, staff_only=not for_parties)
        names = [document.name for document in documents]
        if not (text or names):
            raise Refusal("Write a note, or add a file.", "text")
        event = events.NOTE_FOR_PARTIES if for_parties else events.NOTE
        act.record(event, reason=text, items=names)
        if for_parties and text:
            notify(act, NOTE_SUBJECT, text)


def write_letter(project: Project, to: Party, *, by: User, subject: str, text: str, by_letter: bool = False) -> None:
    """Issue a letter in the writer's own words to one party. `by_letter` prints it even if they have e-mail."""
    with acting_on(project, by=by, who=WORKING_STAFF) as act:
        paper = issue(act, paper_kinds.MESSAGE, subject, to=to, text=text, signer=by, office=by.title_among(list(Role)))
        act.record(events.LETTER_WRITTEN, paper=paper, name=to.name, title=subject)
        send_to(act, paper, to, text, by_letter=by_letter)


def invite(project: Project, email: str, *, by: User) -> Invitation:
    """Invite someone to share the project, by a link that works once. It replaces any earlier invitation to them."""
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
    """Stop an invitation's link from working. Cancelling it a second time does nothing."""
    with acting_on(invitation.project, by=by, who=MEMBERS_OR_FRONT_OFFICE) as act:
        deleted, _ = Invitation.objects.filter(pk=invitation.pk).delete()
        if deleted:
            act.record(events.INVITATION_CANCELLED, email=invitation.email)


def accept_invitation(invitation: Invitation, *, by: User) -> None:
    """Give whoever holds the link access to the project, and use the invitation up."""
    with acting_on(invitation.project, by=by, who=ANYONE) as act:
        deleted, _ = Invitation.objects.waiting().filter(pk=invitation.pk).delete()
        if not deleted:
            raise Refusal("This invitation has already been used, was cancelled, or has expired.")
        act.project.members.add(by)
        act.record(events.JOINED, email=invitation.email)


def remove_member(project: Project, member: User, *, by: User) -> None:
    """End someone's access to the project, and cancel the invitations that they sent.

    Only the office can remove a person who joined earlier, so that a guest cannot lock the applicant out.
    """
    with acting_on(project, by=by, who=MEMBERS_OR_FRONT_OFFICE) as act:
        # An online applicant is informed in their account, so there must always be one that can be told.
        if not project.members.exclude(pk=member.pk).exists():
            raise Refusal("This is the only person with access. Invite someone else first.")
        if not FRONT_OFFICE.includes(by) and member.pk in _joined_before(project, by):
            raise Refusal(
                f"{member} had access before you did. Only they or the village office can remove their access."
            )
        project.members.remove(member)
        project.invitations.filter(made_by=member).delete()
        act.record(events.MEMBER_REMOVED, name=member.name)


def _joined_before(project: Project, member: User) -> list[int]:
    memberships = Project.members.through.objects.filter(project=project).order_by("id")
    user_ids = list(memberships.values_list("user", flat=True))
    return user_ids[: user_ids.index(member.pk)]
