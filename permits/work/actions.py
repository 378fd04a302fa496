"""Receiving a permittee's notices, which the pack lists in `life.notices`, and removing one that was a mistake."""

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
from records.mail.outbox import acknowledge, tell_staff
from records.moves import Move
from records.papers.issuing import notify
from records.projects.parts import party_acting, tray_name
from records.refusals import AsksFirst, Refusal

FAR_AHEAD = timedelta(days=365)
UNCHECKED = "The village will check the site. Until it has, everything that the permit requires is still required."
ATTACHMENTS = FileKind(label="Photos or other files", required=False)


def _can_strike(notice: WorkNotice) -> str:
    if notice.struck:
        return "This notice has already been removed as a mistake."
    if notice.permit.closed_on:
        return "The permit is closed."
    return ""


GIVE = Move[Permit]("give_notice", "Send a notice to the village", ["intake"], UNCLOSED, whoever_is_responsible=True)
STRIKE = Move[WorkNotice]("strike_notice", "Reject or remove this notice", ["intake", "review"], guard=_can_strike)


def obstacle_to(permit: Permit, rule: NoticeRule) -> str:
    """Why this notice cannot be given now. Empty if it can.

    The start and the finish are each reported once, except that a start which is still in the future can be moved.
    As-built plans can be filed again to revise them.
    """
    if rule.marks == Milestone.AS_BUILT and not permit.finished_at:
        return "First tell the village that the work is finished."
    if rule.marks in (Milestone.STARTED, Milestone.FINISHED):
        earlier = permit.notice_of(rule.marks)
        if earlier and earlier.happened_at <= timezone.now():
            return (
                f"The village already received this notice on {words.day(earlier.received_at)}. "
                "If it was wrong, ask village staff to remove it as a mistake."
            )
    return ""


def tray(permit: Permit, rule: NoticeRule, by: User) -> Tray:
    """Where the files that go with a notice are uploaded."""
    in_office = permit.project.is_office(by)
    kind = rule.files or ATTACHMENTS
    if in_office:
        # What came on paper need not be scanned.
        kind = kind.as_optional()
    name = tray_name(f"notice-{permit.pk}-{rule.key}", by, permit.project, permit)
    return Tray(permit.project, name, {rule.key: kind}, in_office)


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
    """Record one of the notices that the ordinance requires of a permittee, and confirm its receipt to both sides.

    `at` is when the village received it. A late notice is accepted like any other, and marked as late.
    """
    with GIVE.making(permit, by=by, at=at) as act:
        rule = permit.life.notice(key)
        if rule is None:
            raise Refusal("The ordinance has no such notice.")
        files = tray(permit, rule, by)
        happened_at = happened_at or act.at
        if obstacle := obstacle_to(permit, rule):
            raise Refusal(obstacle)
        if missing := files.missing():
            raise Refusal(f"Add the {missing[0].label.lower()}.")
        if rule.certifier and not certifier:
            raise Refusal("Enter the name of the person who certifies this.", "certifier")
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
        documents = files.file(act)
        notice.documents.set(documents)
        remarks = _remarks(notice)
        act.record(
            events.NOTICE_GIVEN,
            number=permit.number,
            label=rule.label,
            when=notice.when,
            how="on paper" if files.in_office else "online",
            items=[document.name for document in documents],
            reason="\n".join(remarks),
        )
        subject = f"Notice received for {permit}"
        body = f"{rule.label}: {notice.when}.\n\n{' '.join(remarks)}"
        staff = {*permit.rules.roles("issue"), *permit.rules.roles("review")}
        if rule.marks == Milestone.FINISHED and not permit.seen_finished_at:
            body += f"\n\n{UNCHECKED}"
            staff.update(permit.rules.roles("inspect"))
        acknowledge(act, party_acting(by, act.project, permit), subject, body)
        tell_staff(act, staff, subject, body)
        return notice


def _remarks(notice: WorkNotice) -> list[str]:
    remarks = []
    if notice.text:
        remarks.append(notice.text)
    if notice.certifier:
        remarks.append(f"Certified by {notice.certifier}.")
    if notice.lateness:
        remarks.append(notice.lateness)
    return remarks


def _check_dates(act: Act, permit: Permit, rule: NoticeRule, day: date, confirmed: bool) -> None:
    if act.day < permit.issued_on:
        raise Refusal(f"The permit was not issued until {words.day(permit.issued_on)}. Check the date.", "at")
    if rule.marks != Milestone.STARTED and day > act.day:
        raise Refusal("This date cannot be later than the day of the notice.", "happened_at")
    if rule.marks == Milestone.FINISHED:
        _check_finish(act, permit, day)
    if confirmed:
        return
    if day < permit.issued_on:
        raise AsksFirst(f"{words.day(day)} is before the permit was issued, on {words.day(permit.issued_on)}.")
    if day > act.day + FAR_AHEAD:
        raise AsksFirst(f"{words.day(day)} is more than a year away. Check the year.")
    if rule.marks == Milestone.STARTED and permit.last_day and day > permit.last_day:
        raise AsksFirst(f"The permit allows no work after {words.day(permit.last_day)}.")


def _check_finish(act: Act, permit: Permit, day: date) -> None:
    start = permit.notice_of(Milestone.STARTED)
    if start and day < local_day(start.happened_at) <= act.day:
        raise Refusal(f"Work did not start until {words.day(start.happened_at)}. Check the date.", "happened_at")
    seen_at = permit.seen_unfinished_at
    if seen_at and day < local_day(seen_at):
        raise Refusal(f"An inspector found the work unfinished on {words.day(seen_at)}. Check the date.", "happened_at")


def _lateness(act: Act, permit: Permit, rule: NoticeRule, happened_at: datetime) -> str:
    """A sentence that says how the notice misses the ordinance's period. Empty if it is in time."""
    if rule.ahead:
        wait = counted(act.village, permit.pack, rule.ahead, _first_given_at(act, permit, rule))
        if local_day(happened_at) < local_day(wait.due):
            return f"That is less than {wait.period}' notice. Work may not begin before {words.weekday(wait.due)}."
    if rule.within:
        period = counted(act.village, permit.pack, rule.within, _period_starts_at(act, permit, rule, happened_at))
        if act.at > period.grace_until:
            return f"This notice came late: it was due within {period.period} ({rule.cite})."
    return ""


def _first_given_at(act: Act, permit: Permit, rule: NoticeRule) -> datetime:
    """Moving the start date does not restart the wait, which runs from the first notice."""
    for notice in permit.notices_given:
        if notice.key == rule.key:
            received_at: datetime = notice.received_at
            return received_at
    return act.at


def _period_starts_at(act: Act, permit: Permit, rule: NoticeRule, happened_at: datetime) -> datetime:
    if rule.marks != Milestone.AS_BUILT:
        return happened_at
    if permit.notice_of(Milestone.AS_BUILT):
        # A revision of the as-built plans is never late.
        return act.at
    return permit.finished_at or act.at


def strike(notice: WorkNotice, *, by: User, reason: str) -> None:
    """Remove a notice that was mistaken or untrue, and tell the permittee. It stays on file, but no longer counts."""
    with STRIKE.making(notice, by=by) as act:
        notice.struck = True
        notice.save()
        act.record(events.NOTICE_STRUCK, number=notice.permit.number, label=notice.rule.label, reason=reason)
        text = f"The village does not accept the notice “{notice}” of {words.day(notice.received_at)}: {reason}"
        if notice.marks == Milestone.FINISHED and not notice.permit.seen_finished_at:
            text += "\n\nThe permit's tasks go on. Send a new notice when the work is finished."
        subject = f"The village did not accept a notice for {notice.permit}"
        notify(act, subject, text)
        tell_staff(act, {*notice.rules.roles("issue"), *notice.rules.roles("review")}, subject, text)


def offered(permit: Permit) -> Iterator[tuple[NoticeRule, str]]:
    """The notices that can be given now, each with its page."""
    for rule in permit.life.notices:
        if not obstacle_to(permit, rule):
            yield rule, reverse(GIVE.route, args=[permit.pk, rule.key])
