"""Filing an appeal, and withdrawing one."""

from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet

from accounts.models import User
from enforcement import events
from enforcement.appeals.models import PENDING, Appeal
from enforcement.letters import new_case
from enforcement.measures.models import Measure
from ordinances import words
from ordinances.clauses import FileKind
from ordinances.clocks import last_day_with_grace
from ordinances.pack import Pack
from permits.issued.models import STANDING
from permits.variances.models import Variance
from records.access import ANYONE, Who
from records.act import Act
from records.acting import acting_on
from records.documents.trays import Tray
from records.mail.outbox import tell_parties, tell_staff, write
from records.paper_kinds import MESSAGE
from records.papers.issuing import issue, send_to, void
from records.papers.models import Paper
from records.projects.details import Contact
from records.projects.models import Project
from records.refusals import Refusal


def takers(pack: Pack) -> Who:
    """Those who enter an appeal from paper."""
    return Who(sorted({role for rules in pack.permits.values() for role in rules.steps.intake}))


def appealable(project: Project, user: User) -> QuerySet[Paper]:
    """Anyone can be aggrieved, but a stranger can know only of a permit or a posted order."""
    papers = (
        project.papers.exclude(appealable_under="")
        .filter(void_mark=None)
        .exclude(notice__informed_at=None, notice__isnull=False)
    )
    if user.is_staff or project.has_member(user):
        return papers.visible_to(user).defer("html").order_by("-id")
    return (
        papers.filter(Q(permit__state__in=STANDING) | Q(measure__kind=Measure.Kind.STOP_WORK))
        .defer("html")
        .order_by("-id")
    )


def appeal_tray(project: Project, by: User) -> Tray | None:
    """A stranger to the project brings their papers to the office or the hearing."""
    kinds = {"appeal": FileKind(label="Papers filed with the appeal", required=False)}
    return (
        Tray(project, f"appeal-{by.pk}", kinds, in_office=by.is_staff)
        if by.is_staff or project.has_member(by)
        else None
    )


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
    """A late one is flagged for the board, never refused."""
    with acting_on(project, by=by, who=ANYONE, at=filed_at if on_paper else None) as act:
        if on_paper:
            takers(act.village.pack()).require(by)
        paper = appealable(project, by).filter(pk=against).first()
        if paper is None:
            raise Refusal("That decision cannot be appealed now.", "against")
        if act.at < paper.issued_at.replace(second=0, microsecond=0):
            raise Refusal(f"The decision was not made until {words.moment(paper.issued_at)}.", "filed_at")
        if not on_paper and paper.appeals.filter(account=by, state__in=PENDING).exists():
            raise Refusal("You have already appealed this, and the board has yet to decide.", "against")
        lateness = ""
        if paper.appeal_by and act.day > last_day_with_grace(paper.appeal_by, act.village.calendar):
            lateness = (
                f"Filed after the last day, {words.weekday(paper.appeal_by)}. The board decides whether to hear it."
            )
        appeal = _open(
            act,
            paper.appealable_under,
            against=paper,
            appellant=contact.as_party(),
            account=None if on_paper else by,
            by_permittee=by_permittee if on_paper else project.has_member(by),
            grounds=grounds,
            lateness=lateness,
        )
        if tray := appeal_tray(project, by):
            appeal.documents.set(tray.file(act))
        return appeal


def take_variance(act: Act, variance: Variance) -> None:
    grounds = f"{variance.hardship}\n\nProposed instead: {variance.alternative}"
    _open(
        act,
        variance.review.permit_kind,
        variance=variance,
        appellant=act.project.applicant,
        by_permittee=True,
        grounds=grounds,
    )


def _open(act: Act, permit_kind: str, **row: Any) -> Appeal:
    appeal: Appeal = Appeal.objects.create(**new_case(act, "A", permit_kind), filed_at=act.at, **row)
    act.record(
        events.APPEALED,
        number=appeal.number,
        name=appeal.appellant.name,
        what=appeal.matter,
        items=[appeal.lateness] * bool(appeal.lateness),
    )
    subject = f"Appeal {appeal} filed"
    text = f"It is about: {appeal.matter}. The {appeal.procedure.body} will set a hearing. "
    text += f"An appeal lifts no order. {appeal.lateness}"
    tell_parties(act, subject, text)
    if appeal.appellant.email not in [party.email for party in act.project.parties]:
        write(
            act.village,
            [appeal.appellant.email],
            subject,
            text,
            path=appeal.get_absolute_url() if appeal.account else "",
        )
    tell_staff(
        act, {*appeal.rules.roles("intake"), *appeal.rules.roles("enforce")}, subject, f"{text}\n\n{appeal.grounds}"
    )
    return appeal


def may_withdraw(appeal: Appeal, user: User) -> bool:
    is_theirs = user == appeal.account or (appeal.variance_id and appeal.project.has_member(user))
    return bool(is_theirs) or Who(appeal.rules.steps.intake).includes(user)


def withdraw(appeal: Appeal, *, by: User, reason: str) -> None:
    who = ANYONE if may_withdraw(appeal, by) else Who(appeal.rules.steps.intake)
    with acting_on(appeal.project, appeal, by=by, who=who) as act:
        appeal.withdraw()
        appeal.save()
        if appeal.variance:
            appeal.variance.withdraw()
            appeal.variance.save()
        for paper in appeal.hearing_papers.all():
            void(paper, "The appeal was withdrawn, so there is no hearing.")
        act.record(events.APPEAL_WITHDRAWN, number=appeal.number, reason=reason)
        subject, text = f"Appeal {appeal} withdrawn", "There will be no hearing."
        tell_staff(act, appeal.rules.roles("intake"), subject, f"{text} {reason}")
        for party in appeal.parties if appeal.hearing_at else ():
            send_to(act, issue(act, MESSAGE, subject, to=party, text=text), party, text)
