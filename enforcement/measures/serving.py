"""Recording to whom, how and when a paper was served."""

from datetime import datetime

from django.urls import reverse

from accounts.models import User
from enforcement import events
from enforcement.measures import moves
from enforcement.measures.models import PAPERS, Manner, Measure, Service
from ordinances import words
from ordinances.clauses import FileKind
from records.act import Act
from records.documents.trays import Tray
from records.papers.envelopes import ServiceRule
from records.papers.models import Delivery, Letter
from records.projects.models import Party
from records.refusals import Refusal

TRACKING_DIGITS = 20  # On the Postal Service's receipt, Form 3800.
BY_DELIVERY = {
    Delivery.MAIL: Manner.MAIL,
    Delivery.CERTIFIED_MAIL: Manner.CERTIFIED_MAIL,
    Delivery.HAND: Manner.PERSONAL,
}


def proof_tray(measure: Measure, by: User) -> Tray:
    is_posted = measure.kind == Measure.Kind.STOP_WORK
    label = "Photo of the posting" if is_posted else "A receipt, or a photo"
    kind = FileKind(label=label, hint="" if is_posted else "A posting needs a photo.", required=is_posted)
    return Tray(measure.project, f"service-{measure.pk}-{by.pk}", {"service": kind}, in_office=True)


def serve(
    measure: Measure,
    *,
    by: User,
    manner: str,
    served_by: str,
    party: int | str | None = None,
    served_at: datetime | None = None,
    particulars: str = "",
) -> Service:
    with moves.SERVE.making(measure, by=by, at=served_at) as act:
        assert measure.paper
        to = (
            None
            if manner == Manner.POSTING
            else next((one for one in measure.addressees if str(one.pk) == str(party)), None)
        )
        if manner != Manner.POSTING and not to:
            raise Refusal("Say on whom it was served.", "party")
        if act.at < measure.taken_at.replace(second=0, microsecond=0):
            raise Refusal(f"It was not issued until {words.moment(measure.taken_at)}.", "served_at")
        files = proof_tray(measure, by).file(act)
        if manner == Manner.POSTING and not files:
            raise Refusal("Add a photo of the posting.")
        service = _record(act, measure, to, Manner(manner), served_by, particulars)
        service.documents.set(files)
        if manner in measure.manners or measure.kind == Measure.Kind.STOP_WORK:
            measure.paper.letters.waiting().filter(to=to).update(cancelled=True)
        return service


def _served_by(letter: Letter) -> Measure | None:
    """A mailed stop-work order is only a copy."""
    if not letter.paper.kind.startswith(PAPERS):
        return None
    found: Measure | None = Measure.objects.filter(paper=letter.paper_id).exclude(kind=Measure.Kind.STOP_WORK).first()
    return found


def rule_for(letter: Letter) -> ServiceRule | None:
    """What the print queue must say ahead of time, so that `follow_letter` need not refuse."""
    measure = _served_by(letter)
    if not measure or Manner.MAIL in (manners := measure.manners):
        return None
    needs_the_hour = measure.kind == Measure.Kind.NOTIFICATION
    ways = [way for way, manner in BY_DELIVERY.items() if manner in manners]
    return ServiceRule(
        f"Must be served {words.listed((one.label for one in manners), 'or')}",
        [way for way in ways if not (needs_the_hour and way == Delivery.HAND)],
        reverse(moves.SERVE.route, args=[measure.pk]) * needs_the_hour,
    )


def follow_letter(act: Act, letter: Letter) -> None:
    """A notice that goes out through the print queue is served by that."""
    measure = _served_by(letter)
    if not measure:
        return
    assert act.by
    manner = BY_DELIVERY[Delivery(letter.sent_how)]
    if manner not in measure.manners:
        allowed = words.listed((one.label for one in measure.manners), "or")
        raise Refusal(f"“{letter}” must be served {allowed}.", "how")
    if manner == Manner.PERSONAL and measure.kind == Measure.Kind.NOTIFICATION:
        raise Refusal(
            f"The hour matters for “{letter}”. Use “Record service” under violation {measure.violation}.", "how"
        )
    _record(act, measure, letter.to, manner, act.by.name, letter.reference)


def _record(act: Act, measure: Measure, to: Party | None, manner: Manner, served_by: str, particulars: str) -> Service:
    if manner == Manner.CERTIFIED_MAIL:
        if sum(map(str.isdecimal, particulars)) < TRACKING_DIGITS:
            raise Refusal(f"Certified mail needs its number, of {TRACKING_DIGITS} digits or more.", "particulars")
        if Service.objects.filter(manner=manner, particulars=particulars, struck=False).exclude(party=to).exists():
            raise Refusal(
                "That number is on another party's letter. Record each certified letter by itself.", "particulars"
            )
    said = {"manner": manner, "at": act.at, "served_by": served_by, "particulars": particulars}
    service = Service.objects.create(measure=measure, party=to, address=to.address if to else "", **said)
    act.record(
        events.SERVED, number=measure.violation.number, what=str(measure).lower(), how=str(service), reason=particulars
    )
    return service


def track(service: Service, *, by: User, outcome: str, when: datetime) -> None:
    with moves.TRACK.making(service, by=by, at=when) as act:
        assert service.party
        if when < service.at.replace(second=0, microsecond=0):
            raise Refusal(f"It was not mailed until {service.when}.", "when")
        if outcome == "delivered":
            service.delivered_at = when
        else:
            service.returned_on = act.day
        service.save()
        service.documents.add(*proof_tray(service.measure, by).file(act))
        what = f"the {str(service.measure).lower()}"
        act.record(
            events.DELIVERED, number=service.filed_under.number, what=what, name=service.party.name, outcome=outcome
        )


def strike(service: Service, *, by: User, reason: str) -> None:
    with moves.STRIKE.making(service, by=by) as act:
        service.struck = True
        service.save()
        act.record(events.SERVICE_STRUCK, what=f"the {str(service.measure).lower()}", how=str(service), reason=reason)
