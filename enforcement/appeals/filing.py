"""Filing an appeal, and withdrawing one."""

from datetime import date, datetime

from django.db.models import Q, QuerySet

from accounts.models import Sight, User
from enforcement import events
from enforcement.appeals import ending
from enforcement.appeals.models import PENDING, Appeal
from enforcement.letters import new_case
from enforcement.measures.models import Measure
from enforcement.violations.models import principals
from ordinances import words
from ordinances.clauses import FileKind
from ordinances.clocks import last_day_with_grace
from ordinances.pack import Pack
from ordinances.roles import Role
from permits.issued.models import STANDING, Edition, Permit
from permits.variances.models import Variance
from records.access import ANYONE, Who
from records.act import Act
from records.acting import acting_on
from records.documents.trays import Tray
from records.mail.outbox import tell, tell_staff, write
from records.papers.models import Paper, PaperQuerySet
from records.projects.details import Contact
from records.projects.models import Project
from records.projects.parts import is_in_their_part, parts_of
from records.refusals import Refusal
from records.village.models import Village
from ui.prebuilt import Gap, Prebuilt


def takers(pack: Pack) -> Who:
    """The staff who may enter an appeal that was handed in on paper."""
    roles: set[Role] = set()
    for rules in pack.permits.values():
        roles.update(rules.steps.intake)
    return Who(sorted(roles))


def appealable(project: Project, user: User) -> QuerySet[Paper]:
    """The decisions that this person can appeal, newest first.

    Anyone who is aggrieved may appeal, but someone outside the project can know only of a permit or a stop-work order,
    and of what is in their own part of it.
    """
    papers = _decisions(project.papers.all())
    if user.is_staff or project.has_member(user):
        papers = papers.visible_to(user)
    else:
        known = Q(permit__state__in=STANDING) | Q(measure__kind=Measure.Kind.STOP_WORK)
        if parts_of(user, project):
            candidates = papers.visible_to(user).defer("html")
            known |= Q(pk__in=[paper.pk for paper in candidates if is_in_their_part(paper, user, project)])
        papers = papers.filter(known)
    return papers.defer("html").order_by("-id")


def _decisions(papers: PaperQuerySet) -> PaperQuerySet:
    standing = papers.exclude(appealable_under="").filter(void_mark=None)
    # A decision on an application cannot be appealed until the applicant has been told of it.
    return standing.exclude(notice__informed_at=None, notice__isnull=False)


def can_appeal(project: Project, user: User) -> bool:
    """Whether anything is `appealable`. A project's file asks, to know whether to show the link."""
    if user.is_staff or project.has_member(user):
        return bool(_any_decision(project, sight=user.sight))
    return appealable(project, user).exists()


@Prebuilt
def _any_decision(project: Gap, *, sight: Sight) -> QuerySet[Paper, int]:
    return _decisions(Paper.objects.filter(project=project)).visible_to(sight).values_list("pk", flat=True)[:1]


def appeal_tray(project: Project, by: User) -> Tray | None:
    """Where documents are uploaded with an appeal. Someone outside the project brings theirs to the office instead."""
    if not (by.is_staff or project.has_member(by)):
        return None
    kinds = {"appeal": FileKind(label="Documents filed with the appeal", required=False)}
    return Tray(project, f"appeal-{by.pk}", kinds, in_office=by.is_staff)


def file_appeal(
    project: Project,
    *,
    by: User,
    against: int | str,
    contact: Contact,
    grounds: str,
    on_paper: bool = False,
    by_permittee: bool = False,
    filed_at: datetime | None = None,
) -> Appeal:
    """File an appeal to the board against one decision (the pack's `appeals`). It lifts no order.

    A late appeal is flagged for the board, never refused. `filed_at` and `by_permittee` count only when staff enter
    an appeal that came `on_paper`.
    """
    if not on_paper:
        filed_at = None
    with acting_on(project, by=by, who=ANYONE, at=filed_at) as act:
        if on_paper:
            takers(act.village.pack()).require(by)
        paper = appealable(project, by).filter(pk=against).first()
        if paper is None:
            raise Refusal("That decision cannot be appealed now.", "against")
        if ending.of_withdrawn_application(paper):
            raise Refusal("That decision was about an application that has since been withdrawn.", "against")
        require_made_by(paper, act.at)
        if not on_paper and paper.appeals.filter(account=by, state__in=PENDING).exists():
            raise Refusal("You have already appealed this, and the board has yet to decide.", "against")
        account = None
        if not on_paper:
            account = by
            by_permittee = project.has_member(by) or _answers_under(paper, by)
        appeal: Appeal = Appeal.objects.create(
            **new_case(act, "A", paper.appealable_under),
            filed_at=act.at,
            against=paper,
            appellant=contact.as_party(),
            account=account,
            by_permittee=by_permittee,
            grounds=grounds,
            lateness=lateness_of(act.village, paper, act.day),
        )
        _announce(act, appeal)
        tray = appeal_tray(project, by)
        if tray:
            appeal.documents.set(tray.file(act))
        return appeal


def _answers_under(paper: Paper, user: User) -> bool:
    """Whether this person has taken over land under the permit whose rules the decision was made by."""
    permits = [part.subject for part in parts_of(user, paper.project) if isinstance(part.subject, Permit)]
    return any(permit.review.permit_kind == paper.appealable_under for permit in permits)


def require_made_by(paper: Paper, filed_at: datetime) -> None:
    """A permit's later edition stands for the decision that its first one gave."""
    while (edition := Edition.objects.filter(paper=paper).first()) and edition.replaces:
        paper = edition.replaces
    if filed_at < paper.issued_at.replace(second=0, microsecond=0):
        raise Refusal(f"The decision was not made until {words.moment(paper.issued_at)}.", "filed_at")


def lateness_of(village: Village, paper: Paper, filed_on: date) -> str:
    """What the board is told of an appeal filed on this day. It is empty if that was in time."""
    if paper.appeal_by and filed_on > last_day_with_grace(paper.appeal_by, village.calendar):
        return f"Filed after the last day, {words.weekday(paper.appeal_by)}. The board decides whether to hear it."
    return ""


def take_variance(act: Act, variance: Variance) -> None:
    """Bring a request for a variance before the board, which hears it as it would an appeal."""
    appeal = Appeal.objects.create(
        **new_case(act, "A", variance.review.permit_kind),
        filed_at=act.at,
        variance=variance,
        appellant=act.project.applicant,
        by_permittee=True,
        grounds=f"{variance.hardship}\n\nProposed instead: {variance.alternative}",
    )
    _announce(act, appeal)


def _announce(act: Act, appeal: Appeal) -> None:
    """Enter a new appeal in the history, and e-mail the project's parties, the appellant and staff."""
    notes = []
    if appeal.lateness:
        notes.append(appeal.lateness)
    act.record(events.APPEALED, number=appeal.number, name=appeal.appellant.name, what=appeal.matter, items=notes)

    subject = f"Appeal {appeal} filed"
    text = (
        f"The appeal is about: {appeal.matter}. The {appeal.procedure.body} will set a hearing. "
        f"Filing an appeal does not lift any order. {appeal.lateness}"
    )
    told = {*act.responsible.addresses, *(party.email for party in principals(act.project, appeal.permit_kind))}
    tell(act, told, subject, text)
    if appeal.appellant.email not in told:
        path = ""
        if appeal.account:  # Without an account, the appellant could not open the page.
            path = appeal.get_absolute_url()
        write(act.village, [appeal.appellant.email], subject, text, path=path)
    roles = {*appeal.rules.roles("intake"), *appeal.rules.roles("enforce")}
    tell_staff(act, roles, subject, f"{text}\n\n{appeal.grounds}")


def may_withdraw(appeal: Appeal, user: User) -> bool:
    """The appellant and the intake staff may. Any member of a project may withdraw its request for a variance."""
    if user == appeal.account:
        return True
    if appeal.variance_id and appeal.project.has_member(user):
        return True
    return Who(appeal.rules.steps.intake).includes(user)


def who_may_withdraw(appeal: Appeal, user: User) -> Who:
    """`may_withdraw` as a `Who`, which names the staff who could do it if this user cannot."""
    if may_withdraw(appeal, user):
        return ANYONE
    return Who(appeal.rules.steps.intake)


def withdraw(appeal: Appeal, *, by: User, reason: str) -> None:
    """Withdraw an appeal before it is decided. If a hearing was set, each party is told that it is cancelled."""
    with acting_on(appeal.project, appeal, by=by, who=who_may_withdraw(appeal, by)) as act:
        ending.end_as_withdrawn(act, appeal, reason)
