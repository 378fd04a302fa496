from decimal import Decimal
from typing import Any

from django import forms
from django.utils import timezone

from ordinances import words
from permits.guarantees import grounds
from permits.guarantees.models import Guarantee, Instrument, Portion
from permits.guarantees.taking import LABELS
from permits.review.models import Review
from records.money.models import ZERO
from ui import fields
from ui.forms import Form

CENT = Decimal("0.01")


class DemandForm(Form):
    construction = fields.Money(label="Amount")
    yearly = fields.Money(label="For maintenance, each year")
    years = fields.Count(
        label="For how many years?",
        help_text="As long as the party named in the maintenance agreement will answer for the upkeep.",
        min_value=0,
        max_value=100,
    )
    basis = fields.Text(label="How did you arrive at this?", help_text="It goes in the letter.")
    stop_clock = forms.BooleanField(
        label="Also send it as a request for information, so that the clock stops", required=False, initial=True
    )

    def __init__(self, *args: Any, review: Review, can_stop_clock: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        assert review.rules.life.guarantee
        building, yearly = grounds.estimates(review)
        earlier: Guarantee | None = getattr(review, "guarantee", None)
        self.fields["construction"].initial = (
            earlier.still_required(Portion.CONSTRUCTION) if earlier else building or None
        )
        if building:
            self.fields["construction"].help_text = f"The plan estimates {words.money(building)}."
        if review.rules.life.guarantee.portions:
            self.fields["construction"].label = "For construction"
            self.fields["yearly"].initial = yearly
            now = (
                f" {words.money(earlier.still_required(Portion.MAINTENANCE))} in all is required now."
                if earlier
                else ""
            )
            self.fields["yearly"].help_text = f"The plan estimates {words.money(yearly)}.{now}"
        else:
            del self.fields["yearly"], self.fields["years"]
        if not can_stop_clock:
            del self.fields["stop_clock"]

    def clean(self) -> None:
        answers = self.cleaned_data
        answers["maintenance"] = answers.pop("yearly", ZERO) * answers.pop("years", 0)
        if answers["maintenance"] >= 10**9:
            self.add_error("yearly", "That comes to a billion dollars or more. Check the figure.")


class ParticularsForm(Form):
    kind = fields.Radios(label=LABELS["kind"])
    issuer = fields.Line(label=LABELS["issuer"], help_text="The surety or bank.")
    number = fields.Line(label=LABELS["number"], max_length=60)
    amount = fields.Money(label=LABELS["amount"], help_text="On its face.", min_value=CENT)
    expires_on = fields.Day(label=LABELS["expires_on"], help_text="Leave empty if it does not lapse.", required=False)
    kept_at = fields.Line(label=LABELS["kept_at"])

    def __init__(self, *args: Any, guarantee: Guarantee, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("kind", {kind: kind for kind in guarantee.rule.kinds})


class InstrumentForm(ParticularsForm):
    at = fields.received_on()


class AmendmentForm(ParticularsForm):
    reason = fields.Reason()


def spare_instruments(guarantee: Guarantee) -> list[Instrument]:
    found = Instrument.objects.filter(kind__in=guarantee.rule.kinds).exclude(expires_on__lt=timezone.localdate())
    return [one for one in found.prefetch_related("movements").order_by("id") if one.unpledged > 0]


class PledgeForm(Form):
    instrument = fields.Radios(label="Which instrument?", help_text="Check that its own words cover this permit.")
    at = fields.received_on(label="From when does it cover this permit?")

    def __init__(self, *args: Any, guarantee: Guarantee, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        spare = spare_instruments(guarantee)
        self.offer("instrument", {one.pk: f"{one}: {words.money(one.unpledged)} free" for one in spare})

    def clean_instrument(self) -> Instrument:
        return Instrument.objects.get(pk=self.cleaned_data["instrument"])


class ShareForm(Form):
    share = fields.Radios(label="From which?")
    amount = fields.Money(label="Amount", min_value=CENT)

    def __init__(self, *args: Any, guarantee: Guarantee, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("share", {share.key: guarantee.spell(share) for share in guarantee.shares})


class ReleaseForm(ShareForm):
    costs = fields.Money(label="Of that, kept for the village's costs", required=False)
    reason = fields.Text(label="The stage that is done, or what the costs were for", required=False)
    sometimes_needed = ["reason"]

    def __init__(self, *args: Any, guarantee: Guarantee, **kwargs: Any) -> None:
        super().__init__(*args, guarantee=guarantee, **kwargs)
        if not grounds.may_keep_costs(guarantee):
            del self.fields["costs"]
            self.fields["reason"].label = "Why now, if it is not yet due?"

    def clean_costs(self) -> Decimal:
        return self.cleaned_data["costs"] or ZERO


class DrawForm(ShareForm):
    reason = fields.Text(label="What is it for?", help_text="A forfeiture can never be drawn.")
    at = fields.received_on(label="When was it drawn?")


class NoticeForm(Form):
    failures = fields.Items(label="Which requirements have not been met?")
