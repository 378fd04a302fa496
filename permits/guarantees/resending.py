"""What follows for a guarantee when the mailing of its notice before a draw is corrected."""

from datetime import datetime

from ordinances import words
from permits.guarantees import grounds
from permits.guarantees.models import Guarantee, GuaranteeLine
from records.act import Act
from records.mail.outbox import tell_staff
from records.papers.models import Letter


def follow_correction(act: Act, letter: Letter, was_sent_at: datetime) -> None:
    """A later draw waits for the notice by itself. One that is already made is for a person to judge."""
    for guarantee in Guarantee.objects.filter(default_notice=letter.paper):
        noticed_on = grounds.notice_served_on(guarantee)
        draws = guarantee.movements.filter(kind=GuaranteeLine.Kind.DRAW, paper__gt=letter.paper_id)
        for draw in draws:
            if draw.stands and not (noticed_on and noticed_on <= draw.day):
                text = (
                    f"The village drew {words.money(-draw.change)} on {words.day(draw.day)}. The record now shows "
                    f"that the written notice, which must come first ({guarantee.rule.cite}), had not gone out by then."
                )
                tell_staff(act, guarantee.rules.roles("secure"), f"Check the draw for {guarantee.review}", text)
