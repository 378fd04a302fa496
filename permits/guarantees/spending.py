"""Releasing a guarantee, and drawing on it."""

from datetime import datetime
from decimal import Decimal

from accounts.models import User
from ordinances import words
from permits import events, paper_kinds
from permits.guarantees import grounds, ledger, moves
from permits.guarantees.models import Guarantee, GuaranteeLine, Portion, Share, total
from permits.letters import letter
from records.act import Act
from records.money.ledger import restore
from records.money.models import ZERO, Entry
from records.papers.issuing import notify, queue_letter, send, void
from records.papers.models import Paper
from records.refusals import AsksFirst, Refusal

Kind = GuaranteeLine.Kind


def release(
    guarantee: Guarantee,
    *,
    by: User,
    share: str,
    amount: Decimal,
    costs: Decimal = ZERO,
    reason: str = "",
    confirmed: bool = False,
) -> None:
    """`amount` leaves the share. The village keeps its `costs` out of that, and releases the rest."""
    with moves.RELEASE.making(guarantee, by=by) as act:
        part = ledger.share_of(act, guarantee, share, amount)
        if not ZERO <= costs <= amount:
            raise Refusal("The village's costs come out of the amount, so they cannot be more than it.", "costs")
        if costs and not grounds.may_keep_costs(guarantee):
            raise Refusal("Here the village's costs need a notice and a draw.", "costs")
        due = grounds.release_is_due(guarantee, part.portion)
        is_excess = not (due or costs) and amount <= guarantee.excess(part.portion)
        if not (due or is_excess):
            _may_release_early(guarantee, part, amount, costs)
        if not reason and (costs or not (due or is_excess)):
            raise Refusal("Say what the costs were for." if costs else "Say which stage of the work is done.", "reason")
        if not confirmed and (claims := grounds.claims_on(guarantee)):
            raise AsksFirst(f"{claims} What you release can no longer pay for it.")
        paper = letter(
            act,
            guarantee.review,
            paper_kinds.GUARANTEE_RELEASE,
            "Release of guarantee",
            guarantee=guarantee,
            share=part,
            released=amount - costs,
            costs=costs,
            left=guarantee.held - amount,
            ground=due or "Less is now required." * is_excess,
            reason=reason,
        )
        for kind, size in (Kind.COSTS, costs), (Kind.RETURN if is_excess else Kind.RELEASE, amount - costs):
            ledger.enter(act, guarantee, part.instrument, part.portion, kind, -size, memo=reason, paper=paper)
        kept = [f"{words.money(costs)} kept for the village's costs"] * bool(costs)
        number = guarantee.review.number
        act.record(events.RELEASED, paper=paper, number=number, amount=amount - costs, items=kept, reason=reason)
        send(act, paper, f"The village has released {words.money(amount - costs)} of your guarantee.")


def _may_release_early(guarantee: Guarantee, share: Share, amount: Decimal, costs: Decimal) -> None:
    cite = guarantee.rule.portions
    if not guarantee.review.permit:
        raise Refusal("No permit has issued. To hand some back, first lower what is required.")
    if cite and share.portion == Portion.MAINTENANCE:
        raise Refusal(f"This portion is held until maintenance passes to another ({cite}).", "share")
    if cite and amount >= total(guarantee.of(share.portion)):
        raise Refusal(f"Only a part can be released by stage. The rest waits for the as-builts ({cite}).", "amount")
    if costs:
        raise Refusal("Before the release is due, the village's costs need a notice and a draw.", "costs")


def give_notice(guarantee: Guarantee, *, by: User, failures: list[str]) -> None:
    """It always goes on paper as well, so that its sending is on record."""
    with moves.NOTIFY.making(guarantee, by=by) as act:
        if not failures:
            raise Refusal("Say what has not been done.", "failures")
        review = guarantee.review
        paper = letter(
            act, review, paper_kinds.GUARANTEE_NOTICE, "Notice before a draw", guarantee=guarantee, items=failures
        )
        guarantee.default_notice = paper
        guarantee.save()
        act.record(events.DRAW_NOTICED, paper=paper, number=review.number, items=failures)
        send(act, paper, f"The village may draw on your guarantee, because:\n\n{words.numbered(failures)}")
        assert paper.addressee
        queue_letter(act, paper, paper.addressee)


def draw(
    guarantee: Guarantee,
    *,
    by: User,
    share: str,
    amount: Decimal,
    reason: str,
    at: datetime | None = None,
    confirmed: bool = False,
) -> None:
    with moves.DRAW.making(guarantee, by=by, at=at) as act:
        if not confirmed and (claims := grounds.claims_on(guarantee)):
            raise AsksFirst(f"{claims} If this is for that work, draw from its own page, or it is collected twice.")
        assert guarantee.default_notice
        noticed = guarantee.default_notice.issued_at
        if not confirmed and guarantee.movements.filter(kind=Kind.DRAW, paper__issued_at__gte=noticed).exists():
            raise AsksFirst(
                f"The notice of {words.day(noticed)} has been drawn on. Another failure needs its own notice."
            )
        take(act, guarantee, ledger.share_of(act, guarantee, share, amount), amount, reason, confirmed)


def take(act: Act, guarantee: Guarantee, share: Share, amount: Decimal, reason: str, confirmed: bool) -> Paper:
    noticed, expires_on = grounds.notice_served_on(guarantee), share.instrument.expires_on
    assert noticed
    if act.day < noticed:
        raise Refusal(f"The notice did not go out until {words.day(noticed)}.", "at")
    if expires_on and expires_on < act.day and not confirmed:
        raise AsksFirst(f"The instrument lapsed after {words.day(expires_on)}. Go on only if its issuer has paid.")
    said = {"share": share, "amount": amount, "reason": reason, "noticed": noticed, "day": act.day}
    left = guarantee.held - amount
    paper = letter(
        act, guarantee.review, paper_kinds.GUARANTEE_DRAW, "Draw on guarantee", guarantee=guarantee, left=left, **said
    )
    ledger.enter(act, guarantee, share.instrument, share.portion, Kind.DRAW, -amount, memo=reason, paper=paper)
    act.record(events.DRAWN, paper=paper, number=guarantee.review.number, amount=amount, reason=reason)
    send(act, paper, f"The village has drawn {words.money(amount)} on your guarantee: {reason}")
    return paper


def undo(movement: GuaranteeLine, *, by: User, reason: str) -> None:
    """It was entered in error. Lines that share a letter are undone together."""
    with moves.UNDO.making(movement, by=by) as act:
        guarantee, instrument = movement.guarantee, movement.instrument
        for line in guarantee.movements.filter(paper=movement.paper) if movement.paper else [movement]:
            ledger.enter(
                act, guarantee, instrument, Portion(line.portion), line.kind, -line.change, memo=reason, undoes=line
            )
        if instrument.held > instrument.amount:
            raise Refusal(f"The instrument is now for only {words.money(instrument.amount)}. Correct that first.")
        what = f"{str(movement).lower()}, {words.money(abs(movement.change))}"
        act.record(events.MOVEMENT_UNDONE, number=guarantee.review.number, what=what, reason=reason)
        if movement.paper:
            for credit in Entry.objects.filter(kind=Entry.Kind.GUARANTEE, receipt=movement.paper):
                restore(act, credit, reason)
            void(movement.paper, f"It was issued in error: {reason}")
            notify(
                act,
                f"Correction to the guarantee for {guarantee.review}",
                f"“{movement.paper}” was issued in error: {reason}",
            )
