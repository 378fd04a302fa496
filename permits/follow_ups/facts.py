"""What follows when a site's facts change under a review or a permit.

The checklist and the standards are always worked out from the present facts. This compares them before and after, to
correct the fee, tell the applicant, and leave the rest to the desk. No review period is paused or started again.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal

from ordinances import words
from ordinances.screening import Outcome
from ordinances.standards import Result
from permits import paper_kinds
from permits.applications import fees
from permits.applications.models import Application
from permits.applications.receipts import acknowledge
from permits.follow_ups import tasks
from permits.follow_ups.models import FollowUp
from permits.review import clock
from permits.review.models import Review
from permits.review.states import OPEN, State
from permits.screening.needs import Need, needs
from records.act import Act
from records.papers.issuing import notify, void
from records.remembering import reload

Kind = FollowUp.Kind


@dataclass(frozen=True)
class Demands:
    """What the ordinance and the fee schedule ask of one review, given the facts at one moment.

    `contents` are the parts of the plan and the required files. `standards` has the rule of each that applies.
    """

    fee: Decimal | None
    contents: list[str]
    standards: dict[str, str]

    @classmethod
    def of(cls, act: Act, review: Review) -> "Demands":
        contents = [f"{part.title} ({part.cite})" for part in review.plan_parts]
        for kind in review.pack.files_for([review.permit_kind], review.site).values():
            if kind.required:
                contents.append(f"{kind.label} ({kind.cite})")
        standards = {}
        for line in review.lines:
            if line.check.result != Result.EXEMPT:
                standards[f"{line.check.standard.title} ({line.check.cite})"] = line.check.required_in_words
        return cls(fees.scheduled(act.village, review), contents, standards)

    def changes_since(self, before: "Demands") -> list[str]:
        lines = [f"Now required: {item}." for item in self.contents if item not in before.contents]
        for title, rule in self.standards.items():
            if title not in before.standards:
                lines.append(f"This standard now applies: {title}.")
            elif rule and rule != before.standards[title]:
                lines.append(f"This standard has changed: {title}. Required: {rule.lower()}.")
        lines += [f"No longer required: {item}." for item in before.contents if item not in self.contents]
        lines += [f"No longer applies: {title}." for title in before.standards if title not in self.standards]
        return lines


@contextmanager
def following(act: Act) -> Iterator[None]:
    """Whatever hangs on the site's facts follows any change that is made to them inside this block."""
    project = act.project
    if not project.on_file:
        yield
        return
    facts = dict(project.facts)
    outcomes = {need.permit: need.outcome for need in needs(project, act.village.pack())}
    before = {review.pk: Demands.of(act, review) for review in _live_reviews(act)}
    yield
    reload(project)
    reviews = [review for review in _live_reviews(act) if review.pk in before]
    changed_needs = [need for need in needs(project, act.village.pack()) if need.outcome != outcomes[need.permit]]

    news = _follow_needs(act, changed_needs, reviews)
    repriced = set()
    for review in reviews:
        reload(review)  # It may share a bill with the one before.
        now = Demands.of(act, review)
        if now.fee != before[review.pk].fee:
            news += _follow_fee(act, review, now.fee)
            if review.state == State.AWAITING_FEE:
                repriced.add(review.application)
        news += _follow_plan(act, review, now.changes_since(before[review.pk]))
        if review.state == State.NOT_YET_INFORMED and project.facts != facts:
            text = f"“{review.notice}” was written before the site's details changed: send it, or take it back"
            tasks.follow_up(act, review, Kind.UNSENT, text)
    for application in repriced:
        _replace_receipt(act, application)
    if news:
        text = "\n".join(
            ["The village's record of your project has changed. This is what follows from that.", "", *news]
        )
        about = ""
        if reviews:
            about = reviews[0].number
        notify(act, "What the change to your project's details means", text, about=about)


def _replace_receipt(act: Act, application: Application) -> None:
    """The receipt for an unpaid application says what to pay."""
    reload(application)
    if application.receipt:
        void(application.receipt, "The fee was corrected, and a new receipt was issued.")
    acknowledge(act, application)


def _live_reviews(act: Act) -> list[Review]:
    reviews = Review.objects.filter(application__project=act.project.pk).order_by("id")
    return [review for review in reviews if tasks.is_live(review)]


def _follow_needs(act: Act, changed: list[Need], reviews: list[Review]) -> list[str]:
    """Void any letter that gave the old answer. The lines that come back are for the applicant."""
    if not changed:
        return []
    letters = list(act.project.papers.filter(kind=paper_kinds.SCREENING.code, void_mark=None).defer("html"))
    for paper in letters:
        void(paper, "The permits that the site needs have changed since it was written.")
    if not (letters or reviews):
        return []

    news = []
    for need in changed:
        name = need.rules.name.lower()
        if need.outcome == Outcome.REQUIRED and not need.is_applied_for:
            news.append(f"The site now needs the {name} ({need.rules.cite}). Apply for it before you start work.")
        elif need.outcome == Outcome.NOT_REQUIRED:
            news.append(f"The site no longer needs the {name}.")
        elif not need.is_applied_for:
            news.append(f"The site may now need the {name}. Ask the village before you start work.")
        if need.outcome == Outcome.NOT_REQUIRED and need.review in reviews and need.review.state in OPEN:
            text = f"The site no longer needs the {name}: ask the applicant whether to withdraw {need.review}"
            tasks.follow_up(act, need.review, Kind.UNNEEDED, text)

    lacking = [need for need in changed if tasks.lacks_an_application(need)]
    if reviews and lacking:
        names = words.listed(need.rules.name.lower() for need in lacking)
        text = f"Since its details changed, the site needs or may need the {names}, which nobody has applied for"
        tasks.follow_up(act, reviews[0], Kind.UNAPPLIED, text)
    return news


def _follow_plan(act: Act, review: Review, changes: list[str]) -> list[str]:
    if not changes:
        return []
    if review.state in OPEN:
        text = f"Other rules now apply to the plan for {review}: decide whether to ask for a revised one"
    else:
        text = f"Other rules now apply to the site than when {review} was issued: decide whether the plan must change"
    tasks.follow_up(act, review, Kind.PLAN, text, changes)
    return [f"The rules for the plan for {review} have changed. The village will say if it needs more.", *changes]


def _follow_fee(act: Act, review: Review, fee: Decimal | None) -> list[str]:
    """Under review, the bill follows the schedule. Once the permit has issued, that is for the clerk to decide."""
    tasks.drop(review, Kind.FEE, Kind.COLLECT, Kind.OVERPAID)
    bill = review.application.bill
    assert bill
    charged = fees.charged(bill, review)
    if fee is None:
        text = f"The fee for {review} rests on a figure that is now missing: correct the details"
        tasks.follow_up(act, review, Kind.FEE, text)
        return []
    if fee == charged:
        return []
    amounts = f"{words.money(fee)}, not {words.money(charged)}"
    if review.state not in OPEN:
        text = f"The schedule now gives a fee for {review} of {amounts}: decide whether to charge or refund"
        tasks.follow_up(act, review, Kind.FEE, text)
        return []

    fees.correct(act, bill, review, fee)
    clock.follow_bill(act, bill)
    reload(review)
    news = f"The fee for {review} is {amounts}."
    if bill.overpaid:
        text = f"The fee for {review} was lowered to {words.money(fee)}: refund what was overpaid"
        tasks.follow_up(act, review, Kind.OVERPAID, text)
        news += f" You have overpaid {words.money(bill.overpaid)}."
    elif bill.balance > 0 and clock.complete_at(review) is None:
        news += f" The review begins when {words.money(bill.balance)} is paid."
    elif bill.balance > 0:
        text = f"The fee for {review} was raised to {words.money(fee)}: collect the rest, or waive it"
        tasks.follow_up(act, review, Kind.COLLECT, text)
        news += f" Please pay {words.money(bill.balance)}. The review goes on meanwhile."
    return [news]
