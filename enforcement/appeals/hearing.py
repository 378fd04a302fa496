"""Bringing an appeal to its hearing."""

from datetime import date, datetime

from accounts.models import User
from enforcement import events, paper_kinds
from enforcement.appeals.models import PENDING, Appeal, State
from enforcement.letters import letter
from ordinances import words
from ordinances.appeals import CLASS_2_CITE, class_2_days, is_class_2, soonest_hearing
from ordinances.wisconsin import local_day
from records.moves import Move
from records.papers.issuing import send_to, void
from records.refusals import AsksFirst, Refusal
from records.village.models import Village

SEND_RECORD = Move[Appeal](
    "send_record",
    "Record that the board has the record",
    ["intake"],
    PENDING,
    lambda one: "It has it." * bool(one.record_sent_on),
)
SET_HEARING = Move[Appeal]("set_hearing", "Set the hearing", ["intake"], transition=Appeal.schedule)
PUBLISH = Move[Appeal]("record_publication", "Record the publication", ["intake"], [State.SCHEDULED])


def publication_days(village: Village, hearing_at: datetime | None) -> tuple[date, date] | None:
    return (
        class_2_days(local_day(hearing_at), village.newspaper_day)
        if hearing_at and village.newspaper_day is not None
        else None
    )


def send_record(appeal: Appeal, *, by: User, day: date) -> None:
    with SEND_RECORD.making(appeal, by=by) as act:
        if not local_day(appeal.filed_at) <= day <= act.day:
            raise Refusal(f"It must be from {words.day(appeal.filed_at)} to today.", "day")
        appeal.record_sent_on = day
        appeal.save()
        act.record(events.RECORD_SENT, number=appeal.number, day=day)


def set_hearing(appeal: Appeal, *, by: User, hearing_at: datetime, place: str, confirmed: bool = False) -> None:
    """It writes the notice to publish and a letter to each party. Setting it again replaces them."""
    with SET_HEARING.making(appeal, by=by) as act:
        if hearing_at < appeal.filed_at:
            raise Refusal("That is before the appeal was filed.", "hearing_at")
        days = publication_days(act.village, hearing_at)
        if not confirmed and (doubt := _too_soon(act.day, days)):
            raise AsksFirst(doubt)
        for paper in appeal.hearing_papers.all():
            void(paper, f"The hearing was moved to {words.moment(hearing_at)}.")
        appeal.schedule()
        appeal.hearing_at, appeal.hearing_place, appeal.published_on = hearing_at, place, []
        appeal.save()
        notice = letter(act, appeal, paper_kinds.HEARING_NOTICE, "Notice of public hearing", days=days)
        act.record(events.HEARING_SET, paper=notice, number=appeal.number, when=words.moment(hearing_at), reason=place)
        appeal.hearing_papers.set([notice])
        for party in appeal.parties:
            paper = letter(act, appeal, paper_kinds.HEARING_LETTER, "Hearing on appeal", to=party)
            appeal.hearing_papers.add(paper)
            send_to(act, paper, party, f"The hearing is on {words.moment(hearing_at)}, at {place}.", by_letter=True)
            act.record(events.HEARING_NOTICE, paper=paper, number=appeal.number, what=f"letter to {party.name}")


def _too_soon(today: date, days: tuple[date, date] | None) -> str:
    if not days:
        return "The village has not set its newspaper's day, so Siltline cannot say whether there is time to publish."
    if days[0] > today:
        return ""
    soonest = soonest_hearing(today, days[0].weekday())
    return (
        f"That is too soon for a Class 2 notice, which would have had to appear on {words.day(days[0])} and "
        f"{words.day(days[1])} ({CLASS_2_CITE}). The soonest day is {words.weekday(soonest)}."
    )


def record_publication(appeal: Appeal, *, by: User, first: date, second: date, confirmed: bool = False) -> None:
    with PUBLISH.making(appeal, by=by) as act:
        assert appeal.hearing_at
        if not local_day(appeal.filed_at) <= first < second <= act.day:
            raise Refusal("They must be in order, and from the filing to today.", "first")
        if not (confirmed or is_class_2(local_day(appeal.hearing_at), first, second)):
            raise AsksFirst(
                f"That is no Class 2 notice: it needs consecutive weeks, the last seven days before ({CLASS_2_CITE})."
            )
        appeal.published_on = [str(first), str(second)]
        appeal.save()
        act.record(events.PUBLISHED, number=appeal.number, first=first, second=second)
