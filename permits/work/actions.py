from collections.abc import Iterator
from datetime import date, datetime, timedelta

from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from ordinances import words
from ordinances.clauses import FileKind
from ordinances.life import Milestone, NoticeRule
from ordinances.wisconsin import local_day
from permits import events
from permits.issued.models import UNCLOSED, Permit
from permits.work.models import WorkNotice
from records.act import Act
from records.deadlines.setting import counted
from records.documents.trays import Tray
from records.mail.outbox import tell_parties, tell_staff
from records.moves import Move
from records.papers.issuing import notify
from records.refusals import AsksFirst, Refusal

FAR_AHEAD = timedelta(days=365)
ATTACHMENTS = FileKind(label="Photos or other files", required=False)


def _can_strike(notice: WorkNotice) -> str:
    return (
        "It has already been struck." if notice.struck else "The permit is closed." if notice.permit.closed_on else ""
    )


GIVE = Move[Permit]("give_notice", "Give notice", ["intake"], UNCLOSED, members=True)
STRIKE = Move[WorkNotice]("strike_notice", "Strike this notice", ["intake", "review"], guard=_can_strike)


def obstacle_to(permit: Permit, rule: NoticeRule) -> str:
    """A start that is still to come can be moved, and as-builts can be revised."""
    if rule.marks == Milestone.AS_BUILT and not permit.finished_at:
        return "First tell the village that the work is finished."
    given = permit.notice_of(rule.marks) if rule.marks in (Milestone.STARTED, Milestone.FINISHED) else None
    if given and given.happened_at <= timezone.now():
        return f"The village had this notice on {words.day(given.received_at)}. If it was wrong, staff can strike it."
    return ""


def tray(permit: Permit, rule: NoticeRule, by: User) -> Tray:
    in_office, kind = not permit.project.has_member(by), rule.files or ATTACHMENTS
    # What came on paper need not be scanned.
    kinds = {rule.key: kind.as_optional() if in_office else kind}
    return Tray(permit.project, f"notice-{permit.pk}-{rule.key}", kinds, in_office)


def give_notice(
    permit: Permit,
    key: str,
    *,
    by: User,
    happened_at: datetime | None = None,
    text: str = "",
    certifier: str = "",
    at: datetime | None = None,
    confirmed: bool = False,
) -> WorkNotice:
    """A late notice is taken like any other, and marked as late. `at` is when the village received it."""
    with GIVE.making(permit, by=by, at=at) as act:
        rule = permit.life.notice(key)
        if rule is None:
            raise Refusal("The ordinance has no such notice.")
        files, happened_at = tray(permit, rule, by), happened_at or act.at
        if obstacle := obstacle_to(permit, rule):
            raise Refusal(obstacle)
        if missing := files.missing():
            raise Refusal(f"Add the {missing[0].label.lower()}.")
        if rule.certifier and not certifier:
            raise Refusal("Say who certifies it.", "certifier")
        _check_dates(act, permit, rule, local_day(happened_at), confirmed)
        notice = WorkNotice.objects.create(
            permit=permit,
            key=key,
            marks=rule.marks or "",
            happened_at=happened_at,
            received_at=act.at,
            text=text,
            certifier=certifier,
            lateness=_lateness(act, permit, rule, happened_at),
        )
        notice.documents.set(documents := files.file(act))
        said = [text, certifier and f"Certified by {certifier}.", notice.lateness]
        act.record(
            events.NOTICE_GIVEN,
            number=permit.number,
            label=rule.label,
            when=notice.when,
            how="on paper" if files.in_office else "online",
            items=[one.name for one in documents],
            reason="\n".join(filter(None, said)),
        )
        subject, body = f"Notice received for {permit}", f"{rule.label}: {notice.when}.\n\n{' '.join(said).strip()}"
        tell_parties(act, subject, body)
        tell_staff(act, {*permit.rules.roles("issue"), *permit.rules.roles("review")}, subject, body)
        return notice


def _check_dates(act: Act, permit: Permit, rule: NoticeRule, day: date, confirmed: bool) -> None:
    if act.day < permit.issued_on:
        raise Refusal(f"The permit dates only from {words.day(permit.issued_on)}.", "at")
    if rule.marks != Milestone.STARTED and day > act.day:
        raise Refusal("This must have happened by the day of the notice.", "happened_at")
    start, seen = permit.notice_of(Milestone.STARTED), permit.seen_unfinished_at
    if rule.marks == Milestone.FINISHED and start and day < local_day(start.happened_at) <= act.day:
        raise Refusal(f"Work did not start until {words.day(start.happened_at)}.", "happened_at")
    if rule.marks == Milestone.FINISHED and seen and day < local_day(seen):
        raise Refusal(f"An inspector found the work unfinished on {words.day(seen)}.", "happened_at")
    if confirmed:
        return
    if day < permit.issued_on:
        raise AsksFirst(f"{words.day(day)} is before the permit, which dates from {words.day(permit.issued_on)}.")
    if day > act.day + FAR_AHEAD:
        raise AsksFirst(f"{words.day(day)} is more than a year away. Check the year.")
    if rule.marks == Milestone.STARTED and permit.last_day and day > permit.last_day:
        raise AsksFirst(f"The permit allows no work after {words.day(permit.last_day)}.")


def _lateness(act: Act, permit: Permit, rule: NoticeRule, happened_at: datetime) -> str:
    if rule.ahead:
        first = next((one.received_at for one in permit.notices_given if one.key == rule.key), act.at)
        wait = counted(act.village, permit.pack, rule.ahead, first)
        if local_day(happened_at) < local_day(wait.due):
            return f"That is less than {wait.period}' notice. Work may not begin before {words.weekday(wait.due)}."
    since = happened_at
    if rule.marks == Milestone.AS_BUILT:
        since = act.at if permit.notice_of(rule.marks) else permit.finished_at or act.at
    if rule.within and act.at > (period := counted(act.village, permit.pack, rule.within, since)).grace_until:
        return f"It came late: it was due within {period.period} ({rule.cite})."
    return ""


def strike(notice: WorkNotice, *, by: User, reason: str) -> None:
    with STRIKE.making(notice, by=by) as act:
        notice.struck = True
        notice.save()
        act.record(events.NOTICE_STRUCK, number=notice.permit.number, label=notice.rule.label, reason=reason)
        text = f"The village does not accept the notice “{notice}” of {words.day(notice.received_at)}: {reason}"
        notify(act, f"Notice set aside for {notice.permit}", text)


def offered(permit: Permit) -> Iterator[tuple[NoticeRule, str]]:
    """The notices that can be given now, each with its page."""
    for rule in permit.life.notices:
        if not obstacle_to(permit, rule):
            yield rule, reverse(GIVE.route, args=[permit.pk, rule.key])
