"""The forms for requiring, receiving, releasing and drawing on a guarantee."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from django import forms
from django.utils import timezone

from ordinances import words
from permits.guarantees import cash, grounds
from permits.guarantees.models import Guarantee, Instrument, Portion, Tender
from permits.guarantees.taking import LABELS
from permits.review.models import Review
from records.money.models import ZERO
from ui import fields
from ui.common_sense import YEARS, has_slipped
from ui.forms import Form

CENT = Decimal("0.01")


class DemandForm(Form):
    construction = fields.Money(label="Amount")
    yearly = fields.Money(label="For maintenance, each year")
    years = fields.Count(
        label="For how many years?",
        unit="years",
        help_text="As long as the party named in the maintenance agreement will be responsible for maintenance.",
        min_value=0,
        max_value=100,
    )
    basis = fields.Text(label="How did you work out the amount?", help_text="Your answer is printed in the letter.")
    stop_clock = forms.BooleanField(
        label="Also send this as a request for information, which pauses the review deadline",
        required=False,
        initial=True,
    )

    def __init__(self, *args: Any, review: Review, can_stop_clock: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        assert review.rules.life.guarantee
        building_cost, yearly_cost = grounds.estimates(review)
        earlier: Guarantee | None = getattr(review, "guarantee", None)

        construction = self.fields["construction"]
        if earlier:
            construction.initial = earlier.still_required(Portion.CONSTRUCTION)
        elif building_cost:
            construction.initial = building_cost
        if building_cost:
            construction.help_text = f"The plan estimates {words.money(building_cost)}."

        if review.rules.life.guarantee.portions:
            construction.label = "For construction"
            hint = f"The plan estimates {words.money(yearly_cost)}."
            if earlier:
                required_now = words.money(earlier.still_required(Portion.MAINTENANCE))
                hint += f" The village now requires {required_now} for all the years together."
            self.fields["yearly"].initial = yearly_cost
            self.fields["yearly"].help_text = hint
        else:
            del self.fields["yearly"], self.fields["years"]
        if not can_stop_clock:
            del self.fields["stop_clock"]

    def clean(self) -> None:
        answers = self.cleaned_data
        answers["maintenance"] = answers.pop("yearly", ZERO) * answers.pop("years", 0)
        if answers["maintenance"] >= 10**9:
            self.add_error("yearly", "That comes to a billion dollars or more. Check the figure.")

    def doubts(self) -> Iterator[str]:
        """An amount far from the one that the form began with, which is the plan's estimate or what is now required."""
        yield from super().doubts()
        for name in "construction", "yearly":
            if name in self.fields:
                amount, before = self.fields[name].clean(self[name].data), self.fields[name].initial
                if has_slipped(amount, before):
                    yield f"You entered {words.money(amount)}, where the village's file has {words.money(before)}."


class ParticularsForm(Form):
    kind = fields.Radios(label=LABELS["kind"])
    issuer = fields.Line(label=LABELS["issuer"], help_text="The surety company or bank.")
    number = fields.Line(label=LABELS["number"], max_length=60)
    amount = fields.Money(label=LABELS["amount"], help_text="The full amount written on the document.", min_value=CENT)
    expires_on = fields.Day(
        label=LABELS["expires_on"], help_text="Leave empty if it does not expire.", ahead=YEARS, required=False
    )
    kept_at = fields.Line(label=LABELS["kept_at"])
    tender = fields.Radios(
        label="Does the village have the money itself?",
        help_text="If it does, the money is held in trust, and is in the treasurer's journal.",
        choices=[("", "No. It has a paper, such as a bond or an uncashed check"), *Tender.choices],
        required=False,
    )
    sometimes_needed = ["tender"]

    def __init__(self, *args: Any, guarantee: Guarantee, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.guarantee = guarantee
        self.offer("kind", {kind: kind for kind in guarantee.rule.kinds})
        if not any(map(cash.can_be_money, guarantee.rule.kinds)):
            del self.fields["tender"]


class InstrumentForm(ParticularsForm):
    at = fields.received_on()

    def doubts(self) -> Iterator[str]:
        yield from super().doubts()
        amount, needed = self.cleaned_data["amount"], grounds.still_to_give(self.guarantee)
        if has_slipped(amount, needed):
            yield f"You entered {words.money(amount)}, but this permit needs {words.money(needed)}."


class AmendmentForm(ParticularsForm):
    reason = fields.Reason()

    def doubts(self) -> Iterator[str]:
        yield from super().doubts()
        amount, before = self.cleaned_data["amount"], self.initial["amount"]
        if has_slipped(amount, before):
            yield f"You are changing the amount from {words.money(before)} to {words.money(amount)}."


def spare_instruments(guarantee: Guarantee) -> list[Instrument]:
    """The unexpired instruments on file, of a kind that this permit accepts, that have money left to pledge."""
    accepted = Instrument.objects.filter(kind__in=guarantee.rule.kinds)
    unexpired = accepted.exclude(expires_on__lt=timezone.localdate()).prefetch_related("movements").order_by("id")
    return [instrument for instrument in unexpired if instrument.unpledged > 0]


class PledgeForm(Form):
    instrument = fields.Radios(
        label="Which bond, letter of credit or deposit?", help_text="Check that its wording covers this permit."
    )
    at = fields.received_on(label="From when does it cover this permit?")

    def __init__(self, *args: Any, guarantee: Guarantee, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = {}
        for instrument in spare_instruments(guarantee):
            choices[instrument.pk] = f"{instrument}: {words.money(instrument.unpledged)} available"
        self.offer("instrument", choices)

    def clean_instrument(self) -> Instrument:
        return Instrument.objects.get(pk=self.cleaned_data["instrument"])


class ShareForm(Form):
    share = fields.Radios(label="From which bond, letter of credit or deposit?")
    amount = fields.Money(label="Amount", min_value=CENT)

    def __init__(self, *args: Any, guarantee: Guarantee, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("share", {share.key: guarantee.spell(share) for share in guarantee.shares})


class ReleaseForm(ShareForm):
    costs = fields.Money(label="How much of that does the village keep for its costs?", required=False)
    reason = fields.Text(label="Which stage of the work is done, or what were the costs for?", required=False)
    sometimes_needed = ["reason"]

    def __init__(self, *args: Any, guarantee: Guarantee, **kwargs: Any) -> None:
        super().__init__(*args, guarantee=guarantee, **kwargs)
        if not grounds.may_keep_costs(guarantee):
            del self.fields["costs"]
            self.fields["reason"].label = "If the release is not yet due, why are you releasing it now?"

    def clean_costs(self) -> Decimal:
        return self.cleaned_data["costs"] or ZERO


class DrawForm(ShareForm):
    reason = fields.Text(
        label="What will the money pay for?", help_text="A guarantee cannot be used to pay a forfeiture (a fine)."
    )
    at = fields.received_on(label="When did the village draw the money?")


class NoticeForm(Form):
    failures = fields.Items(label="Which requirements have not been met?")
