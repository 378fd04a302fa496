"""Brings an appeal to its hearing: sends the board the record, sets the date, and records the public notice."""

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


def _record_not_yet_sent(appeal: Appeal) -> str:
    if appeal.record_sent_on:
        return "The record has already been sent to the board."
    return ""


SEND_RECORD = Move[Appeal](
    "send_record", "Record that the file was sent to the board", ["intake"], PENDING, _record_not_yet_sent
)
SET_HEARING = Move[Appeal]("set_hearing", "Set the hearing", ["intake"], transition=Appeal.schedule)
PUBLISH = Move[Appeal]("record_publication", "Record the publication", ["intake"], [State.SCHEDULED])


def publication_days(village: Village, hearing_at: datetime | None) -> tuple[date, date] | None:
    """The last two days on which the newspaper can publish a Class 2 notice of the hearing, if they can be known."""
    if hearing_at is None or village.newspaper_day is None:
        return None
    return class_2_days(local_day(hearing_at), village.newspaper_day)


def send_record(appeal: Appeal, *, by: User, day: date) -> None:
    """Record the day on which staff sent the board the record of the decision that is appealed."""
    with SEND_RECORD.making(appeal, by=by) as act:
        if not local_day(appeal.filed_at) <= day <= act.day:
            raise Refusal(f"Enter a date from {words.day(appeal.filed_at)} to today.", "day")
        appeal.record_sent_on = day
        appeal.save()
        act.record(events.RECORD_SENT, number=appeal.number, day=day)


def set_hearing(appeal: Appeal, *, by: User, hearing_at: datetime, place: str, confirmed: bool = False) -> None:
    """Set or move the hearing, and write the notice for the newspaper and a letter to each party.

    Moving the hearing voids the earlier notice and letters, and the notice must be published again.
    """
    with SET_HEARING.making(appeal, by=by) as act:
        if hearing_at < appeal.filed_at:
            raise Refusal("That is before the appeal was filed. Enter a later time.", "hearing_at")
        days = publication_days(act.village, hearing_at)
        doubt = _too_soon(act.day, days)
        if doubt and not confirmed:
            raise AsksFirst(doubt)
        for paper in appeal.hearing_papers.all():
            void(paper, f"The hearing was moved to {words.moment(hearing_at)}.")
        appeal.schedule()
        appeal.hearing_at = hearing_at
        appeal.hearing_place = place
        appeal.published_on = []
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
    """Record the two days on which the notice appeared. Days that do not make a Class 2 notice are questioned."""
    with PUBLISH.making(appeal, by=by) as act:
        assert appeal.hearing_at
        if not local_day(appeal.filed_at) <= first < second <= act.day:
            raise Refusal("Enter the two dates in order, from the day the appeal was filed to today.", "first")
        if not (confirmed or is_class_2(local_day(appeal.hearing_at), first, second)):
            raise AsksFirst(
                "Those dates do not make a Class 2 notice. It must appear in two consecutive weeks, "
                f"the second time at least seven days before the hearing ({CLASS_2_CITE})."
            )
        appeal.published_on = [str(first), str(second)]
        appeal.save()
        act.record(events.PUBLISHED, number=appeal.number, first=first, second=second)
