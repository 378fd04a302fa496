"""What follows for the service of a notice when the print queue's record of its letter is corrected."""

from dataclasses import replace
from datetime import datetime

from enforcement import events
from enforcement.measures.models import Manner, Service
from enforcement.measures.serving import follow_letter
from ordinances import words
from ordinances.wisconsin import local_day
from records.act import Act
from records.mail.outbox import tell_staff
from records.papers.models import Letter
from records.refusals import Refusal


def follow_correction(act: Act, letter: Letter, was_sent_at: datetime) -> None:
    """Remove the service that the mailing recorded. If the letter did go, record the service as it truly was."""
    services = Service.objects.filter(measure__paper=letter.paper, party=letter.to, struck=False)
    old = services.filter(at=was_sent_at).order_by("id").last()
    if not old:
        return
    _check_against_post_office(old, letter)
    old.struck = True
    old.save()
    measure = old.measure
    what = f"the {str(measure).lower()}"
    act.record(events.SERVICE_STRUCK, what=what, how=str(old))

    text = f"The letter to {letter.to.name} was recorded as sent by mistake, so {what} has not been served on them."
    if letter.sent_at:
        follow_letter(replace(act, at=letter.sent_at), letter)
        new = services.latest("id")
        new.documents.set(old.documents.all())
        if new.manner == Manner.CERTIFIED_MAIL:
            services.filter(pk=new.pk).update(delivered_at=old.delivered_at, returned_on=old.returned_on)
        text = f"The letter to {letter.to.name} went {new.get_manner_display()} on {words.day(letter.sent_at)}."
    elif not measure.stands:
        Letter.objects.filter(pk=letter.pk).update(cancelled=True)
    subject = f"The service of {what} in {measure.violation} was corrected"
    tell_staff(act, measure.rules.roles("enforce"), subject, f"{text} Check any step that relied on its service.")


def _check_against_post_office(service: Service, letter: Letter) -> None:
    """Its report of a delivery or return shows that the letter went, and by when."""
    reported_on = local_day(service.delivered_at) if service.delivered_at else service.returned_on
    if reported_on and not (letter.sent_at and local_day(letter.sent_at) <= reported_on):
        raise Refusal(
            f"The letter is recorded as delivered or returned on {words.day(reported_on)}. "
            f"If that is wrong too, first remove the service as a mistake, under violation {service.measure.violation}."
        )
