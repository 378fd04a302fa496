"""What the office does with a plan's figures and the standards."""

from collections.abc import Mapping
from decimal import Decimal

from accounts.models import User
from ordinances import words
from permits import events, paper_kinds
from permits.applications import answers
from permits.letters import letter
from permits.plans import versions
from permits.plans.evaluation import NEED_EXPLANATION, Line, off_site_qualifies
from permits.plans.models import Finding, Requirement
from permits.review import moves
from permits.review.models import Review
from permits.variances.models import State as VarianceState
from permits.variances.models import on_site
from records.money.ledger import charge
from records.money.models import Bill
from records.papers.issuing import send
from records.refusals import Refusal

Kind = Finding.Kind


def revising(review: Review, by: User) -> moves.Move:
    return moves.REVISE if review.project.has_member(by) else moves.ENTER_FIGURES


def save_revision(
    review: Review, section: str, typed: Mapping[str, str], *, by: User, seen: int | None = None, form: str = ""
) -> None:
    with revising(review, by).making(review, by=by):
        answers.store(review.application, section, typed, by=by, seen=seen, form=form)


def file_figures(review: Review, *, by: User) -> None:
    """Figures that the office has copied from a plan become its next version. No clock changes."""
    with moves.ENTER_FIGURES.making(review, by=by) as act:
        if not (plan := versions.file_revision(act, review, [], in_office=True)):
            raise Refusal("Nothing has been changed.")
        act.record(events.FIGURES_ENTERED, number=review.number, version=plan.version)


def findings_open_to(review: Review, line: Line) -> dict[Finding.Kind, str]:
    """Each finding that the ordinance allows on this standard, with what holds it up, if anything does."""
    obstacles = {
        **dict.fromkeys(NEED_EXPLANATION, "" if line.explanation else "the applicant has given no written explanation"),
        Kind.OFF_SITE: ""
        if off_site_qualifies(review.lines)
        else "the off-site facility has not been found to qualify",
        Kind.VARIANCE: ""
        if on_site(review).filter(standard_key=line.key, state=VarianceState.GRANTED)
        else "none has been granted",
        Kind.FEE_IN_LIEU: "" if review.lieu_bill else "no fee in lieu has been agreed",
    }
    plain = [Kind.NOT_MET] if line.falls_short else [Kind.MET, Kind.NOT_MET]
    return {kind: obstacles.get(kind, "") for kind in (*plain, *map(Kind, line.check.standard.relief))}


def make_finding(review: Review, standard: str, kind: Finding.Kind, *, by: User, reasons: str) -> None:
    with moves.FIND.making(review, by=by) as act:
        line = next((line for line in review.lines if line.key == standard), None)
        allowed = findings_open_to(review, line) if line else {}
        if line is None or kind not in allowed:
            raise Refusal("The ordinance does not allow that finding here.", "kind")
        if allowed[kind]:
            raise Refusal(f"That cannot be found yet: {allowed[kind]}.", "kind")
        Finding.objects.create(review=review, standard=standard, basis=line.basis, kind=kind, reasons=reasons, by=by)
        title = line.check.standard.title
        act.record(events.FOUND, number=review.number, standard=title, finding=kind.label.lower(), reason=reasons)


def tightenable(review: Review) -> dict[str, Line]:
    """The standards that have one figure for the whole site."""
    return {line.key: line for line in review.lines if line.check.standard.proposed and not line.check.standard.each}


def require_more(
    review: Review, *, by: User, text: str, reason: str, standard: str = "", figure: Decimal | None = None
) -> None:
    with moves.REQUIRE_MORE.making(review, by=by) as act:
        if bool(standard) != (figure is not None) or (standard and standard not in tightenable(review)):
            raise Refusal("Give both a standard and its figure, or neither.", "figure")
        if figure is not None:
            check = tightenable(review)[standard].check
            fact = review.pack.facts[check.standard.proposed or ""]
            if fact.most and figure > fact.most:
                raise Refusal(f"It cannot be more than {fact.spell(fact.most)}.", "figure")
            sign = 1 if check.standard.at_least else -1
            if check.required is not None and sign * (figure - check.required) <= 0:
                raise Refusal(
                    f"That is no stricter than the present figure: {check.required_in_words.lower()}.", "figure"
                )
        Requirement.objects.create(review=review, standard=standard, figure=figure, text=text)
        said = f"{text}\n\nThe reason ({review.rules.cites.stricter_requirements}): {reason}"
        paper = letter(act, review, paper_kinds.REVIEW_DECISION, "A stricter requirement for", text=said)
        act.record(events.MORE_REQUIRED, paper=paper, number=review.number, items=[text], reason=reason)
        send(act, paper, said)


def withdraw_requirement(requirement: Requirement, *, by: User, reason: str) -> None:
    with moves.REQUIRE_MORE.making(requirement.review, by=by) as act:
        if Requirement.objects.filter(pk=requirement.pk, withdrawn=False).update(withdrawn=True):
            act.record(
                events.REQUIREMENT_WITHDRAWN, number=requirement.review.number, items=[requirement.text], reason=reason
            )


def agree_fee_in_lieu(review: Review, amount: Decimal, *, by: User, reason: str) -> None:
    """It has a bill of its own, so that it holds up the permit but has no bearing on the clock."""
    with moves.FEE_IN_LIEU.making(review, by=by) as act:
        review.lieu_bill = Bill.objects.create(project=act.project, title=f"Fee in lieu for {review.number}")
        review.save()
        cite = review.rules.cites.fee_in_lieu
        charge(act, review.lieu_bill, amount, f"Fee in lieu of practices on the site ({cite})")
        said = f"{words.money(amount)} must be paid before the permit issues ({cite}).\n\n{reason}"
        paper = letter(act, review, paper_kinds.REVIEW_DECISION, "Fee in lieu for", text=said)
        act.record(events.FEE_IN_LIEU_AGREED, paper=paper, number=review.number, reason=reason)
        send(act, paper, said)
