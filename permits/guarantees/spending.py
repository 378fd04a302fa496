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
    """Release money from one share. The village keeps its `costs` out of the `amount`, and releases the rest.

    Money is released when it is due, when more is held than is required, or early for a finished stage of the work.
    The pack's `life.guarantee.portions` is the rule that says when each portion is due and allows the costs.
    """
    with moves.RELEASE.making(guarantee, by=by) as act:
        source = ledger.share_of(act, guarantee, share, amount)
        if not ZERO <= costs <= amount:
            raise Refusal("The village's costs come out of the amount, so they cannot be more than it.", "costs")
        if costs and not grounds.may_keep_costs(guarantee):
            raise Refusal(
                "The village cannot keep its costs from this release. They need a notice and a draw.", "costs"
            )

        kind = Kind.RELEASE
        ground = grounds.release_is_due(guarantee, source.portion)
        if not ground and not costs and amount <= guarantee.excess(source.portion):
            kind = Kind.RETURN
            ground = "The village now requires a smaller guarantee."
        if not ground:
            _check_early_release(guarantee, source, amount, costs)
            if not reason:
                raise Refusal("Say which stage of the work is done.", "reason")
        if costs and not reason:
            raise Refusal("Say what the costs were for.", "reason")
        if not confirmed and (claims := grounds.claims_on(guarantee)):
            raise AsksFirst(f"{claims} Money that you release can no longer pay for that work.")

        released = amount - costs
        paper = letter(
            act,
            guarantee.review,
            paper_kinds.GUARANTEE_RELEASE,
            "Release of guarantee",
            guarantee=guarantee,
            share=source,
            released=released,
            costs=costs,
            left=guarantee.held - amount,
            ground=ground,
            reason=reason,
        )
        ledger.enter(act, guarantee, source.instrument, source.portion, Kind.COSTS, -costs, memo=reason, paper=paper)
        ledger.enter(act, guarantee, source.instrument, source.portion, kind, -released, memo=reason, paper=paper)
        items = []
        if costs:
            items.append(f"{words.money(costs)} kept for the village's costs")
        number = guarantee.review.number
        act.record(events.RELEASED, paper=paper, number=number, amount=released, items=items, reason=reason)
        send(act, paper, f"The village has released {words.money(released)} of your guarantee.")


def _check_early_release(guarantee: Guarantee, share: Share, amount: Decimal, costs: Decimal) -> None:
    if not guarantee.review.permit:
        raise Refusal("No permit has been issued. To hand money back, first lower the amount that is required.")
    cite = guarantee.rule.portions
    if cite and share.portion == Portion.MAINTENANCE:
        raise Refusal(f"This portion is held until someone else becomes responsible for maintenance ({cite}).", "share")
    if cite and amount >= total(guarantee.of(share.portion)):
        raise Refusal(
            f"Only a part can be released for a finished stage. "
            f"The rest is held until the as-built plans are filed ({cite}).",
            "amount",
        )
    if costs:
        raise Refusal("Before the release is due, the village's costs need a notice and a draw.", "costs")


def give_notice(guarantee: Guarantee, *, by: User, failures: list[str]) -> None:
    """Give the written notice that must come before a draw (the pack's `life.guarantee`).

    The notice always goes by post as well as by e-mail, so that the day on which it was sent is on record.
    """
    with moves.NOTIFY.making(guarantee, by=by) as act:
        if not failures:
            raise Refusal("List the requirements that have not been met.", "failures")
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
    """Record that the village drew on the guarantee to finish the work, after giving written notice."""
    with moves.DRAW.making(guarantee, by=by, at=at) as act:
        if not confirmed:
            _ask_before_drawing(guarantee)
        source = ledger.share_of(act, guarantee, share, amount)
        take(act, guarantee, source, amount, reason, confirmed)


def _ask_before_drawing(guarantee: Guarantee) -> None:
    claims = grounds.claims_on(guarantee)
    if claims:
        raise AsksFirst(
            f"{claims} If this draw is for that work, make it from that work's own page, "
            "or the cost will be collected twice."
        )
    assert guarantee.default_notice
    noticed_at = guarantee.default_notice.issued_at
    if guarantee.movements.filter(kind=Kind.DRAW, paper__issued_at__gte=noticed_at).exists():
        raise AsksFirst(
            f"The village has already drawn money under the notice of {words.day(noticed_at)}. "
            "A different failure needs its own notice."
        )


def take(act: Act, guarantee: Guarantee, share: Share, amount: Decimal, reason: str, confirmed: bool) -> Paper:
    """Enter a draw in the ledger, inside an action, and return the letter that tells the permittee."""
    noticed_on = grounds.notice_served_on(guarantee)
    assert noticed_on
    if act.day < noticed_on:
        raise Refusal(f"The notice did not go out until {words.day(noticed_on)}. A draw cannot come before it.", "at")
    expires_on = share.instrument.expires_on
    if expires_on and expires_on < act.day and not confirmed:
        raise AsksFirst(f"This guarantee expired after {words.day(expires_on)}. Go on only if its issuer has paid.")
    paper = letter(
        act,
        guarantee.review,
        paper_kinds.GUARANTEE_DRAW,
        "Draw on guarantee",
        guarantee=guarantee,
        share=share,
        amount=amount,
        reason=reason,
        noticed=noticed_on,
        day=act.day,
        left=guarantee.held - amount,
    )
    ledger.enter(act, guarantee, share.instrument, share.portion, Kind.DRAW, -amount, memo=reason, paper=paper)
    act.record(events.DRAWN, paper=paper, number=guarantee.review.number, amount=amount, reason=reason)
    send(act, paper, f"The village has drawn {words.money(amount)} on your guarantee: {reason}")
    return paper


def undo(movement: GuaranteeLine, *, by: User, reason: str) -> None:
    """Reverse a ledger line that was entered by mistake, and void its letter.

    Lines that share a letter, such as a release and the costs kept from it, are undone together.
    """
    with moves.UNDO.making(movement, by=by) as act:
        guarantee = movement.guarantee
        instrument = movement.instrument
        lines = [movement]
        if movement.paper:
            lines = list(guarantee.movements.filter(paper=movement.paper))
        for line in lines:
            portion = Portion(line.portion)
            ledger.enter(act, guarantee, instrument, portion, line.kind, -line.change, memo=reason, undoes=line)
        if instrument.held > instrument.amount:
            raise Refusal(
                f"{instrument} is now for only {words.money(instrument.amount)}, which is less than would be held. "
                "Correct its amount first."
            )
        what = f"{str(movement).lower()}, {words.money(abs(movement.change))}"
        act.record(events.MOVEMENT_UNDONE, number=guarantee.review.number, what=what, reason=reason)
        subject = f"Correction to the guarantee for {guarantee.review}"
        if movement.paper:
            # A draw may have paid a bill for the village's work, which is then unpaid again.
            for credit in Entry.objects.filter(kind=Entry.Kind.GUARANTEE, receipt=movement.paper):
                restore(act, credit, reason)
            void(movement.paper, f"It was issued in error: {reason}")
            notify(act, subject, f"“{movement.paper}” was issued in error: {reason}")
        else:
            notify(act, subject, f"The village's entry ({what}) was mistaken: {reason}")
