"""The village's own processor: the reference, "I have paid", and the imported report."""

from datetime import datetime
from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from records.money import references
from records.money.actions import record_payment, void_payment
from records.money.ledger import Payment
from records.money.models import Entry, Method
from records.money.processor.models import PaymentClaim, ProcessorReport, ReportedPayment
from records.village.models import Village
from tests.office import FEE, LARGE, bill_of, dates, day, fresh, mail, text_of
from tests.reports.files import rows_of, workbook

HEADINGS = "Payment Date,Confirmation #,Account Number,Name,Department,Amount,Convenience Fee,Status\n"


def upload(clerk, content):
    """The preview, with the guessed columns if any are asked for."""
    file = SimpleUploadedFile("report", content.encode() if isinstance(content, str) else content)
    page = clerk.post(reverse("processor"), {"file": file}, follow=True)
    if "plan" not in page.context:
        guesses = {key: value for key, value in page.context["form"].initial.items() if value}
        page = clerk.post(page.request["PATH_INFO"], guesses, follow=True)
    return page


def run(clerk, content, **ticked):
    page = upload(clerk, content)
    plan = page.context["plan"]
    assert plan.reading.problems == []
    clerk.post(page.request["PATH_INFO"], {"shown": plan.digest} | ticked)
    return plan


def payments(review):
    return [(str(entry.day), entry.amount, entry.payer) for entry in bill_of(review).standing_payments]


def waiting():
    return list(ReportedPayment.objects.filter(state="waiting").order_by("id"))


def test_a_reference_survives_retyping_and_no_slip_gives_another_bills():
    assert references.reference_of(42) == "700-042-22"
    for typed in "70004222", "700 042 22", "ref. 700\u2013042\u201322", "0070004222", "70,004,222", "Lot 3 700-042-22":
        assert references.bill_keys_in(typed) == [42]
    right = "70004222"
    slips = {right[:at] + digit + right[at + 1 :] for at in range(8) for digit in "0123456789"}
    slips |= {right[:at] + right[at + 1] + right[at] + right[at + 2 :] for at in range(7)}
    for slip in slips - {right}:
        assert references.bill_keys_in(slip) == []
        assert references.is_a_slip_of(slip, 42)


def test_a_messy_report_records_the_sure_rows_once_in_any_format(office, clock):
    review = office.submitted()
    clock("2027-03-04 10:00")
    clerk = office.browser(office.clerk)
    text = (
        f"Village of Testville\nMarch payments\n\n{HEADINGS}"
        f"3/2/2027 9:05 AM CST,0071,{bill_of(review).reference},Test Payer,Permits,$150.00,$4.50,Declined\n"
        f"3/3/2027 2:05:00 UTC,0072,{bill_of(review).reference},Test Payer,Permits,$150.00,$4.50,Approved\n"
        '3/2/2027,0073,55-1001,Test Bather,Water,"$1,250.00",$3.00,Approved\n'
        "3/3/2027,0074,55-1001,Test Bather,Water,($20.00),,Approved\n"
        ',,,Batch total,,"$1,380.00",$7.50,\n'
    )
    plan = run(clerk, text, not_ours="Water")
    assert [(each.row.amount, each.row.status) for each in plan.verdicts if each.row.department == "Water"] == [
        (1250, "paid"),
        (20, "refunded"),
    ]
    assert payments(review) == [("2027-03-02", FEE, "Test Payer")]
    assert dates(review)["decision"] == "2027-03-16"
    assert waiting() == []

    table = rows_of(text)[3:-1]
    table[2][:2] = ["3/2/2027 20:05", 72]
    again = upload(clerk, workbook([row[::-1] for row in table]))
    assert len(again.redirect_chain) == 1  # The columns were remembered, in another order.
    assert (again.context["plan"].verdicts, again.context["plan"].repeated, again.context["plan"].not_ours) == (
        [],
        2,
        2,
    )
    renamed = SimpleUploadedFile("report", text.replace("Amount", "Sum").encode())
    assert "headings differ" in clerk.post(reverse("processor"), {"file": renamed}, follow=True).text
    assert "cannot be read as a date" in upload(clerk, HEADINGS + "3.2,1,2,Test,Permits,5,0,Paid").text
    assert ProcessorReport.objects.exclude(imported_at=None).count() == 1


def test_a_bad_day_holds_up_only_its_own_row_unless_it_puts_the_others_in_doubt(office, clock):
    reviews = [office.submitted(), office.on_paper(payment=None), office.on_paper(payment=None)]
    clock("2027-03-04 10:00")
    clerk = office.browser(office.clerk)
    sure, typed, resent = (f"{bill_of(review).reference},Test Payer,,150,,Paid\n" for review in reviews)
    text = f"{HEADINGS}3/2/2027,1,{sure}2/30/2027,,{typed}3/2/2072,3,{resent}3/2/2027,4,,Test Bather,,9,,Declined\n"
    for doubtful, why in ("13/3/2027", "day first"), ("3/5/2027", "in the future"), ("", "is missing"):
        page = upload(clerk, text.replace("3/2/2027,4", f"{doubtful},4")).text
        assert ("cannot be imported" in page, why in page) == (True, True)

    run(clerk, text)
    assert [len(payments(review)) for review in reviews] == [1, 0, 0]
    assert "Settle 2 rows" in clerk.read(reverse("desk"))
    assert "“2/30/2027” is not a real date" in clerk.read(reverse("processor"))
    path, answer = waiting()[0].get_absolute_url(), {"choice": f"bill-{bill_of(reviews[1]).pk}"}
    assert "Enter the day" in clerk.send(path, answer).text
    clerk.send(path, answer | {"day": "3/2/2027"})
    assert run(clerk, text.replace("2072", "2027")).repeated == 3
    assert [payments(review) for review in reviews] == [[("2027-03-02", FEE, "Test Payer")]] * 3

    run(clerk, f"{HEADINGS}3/2/2027,1,{sure}soon,1,{sure.replace('Paid', 'Returned')}")
    [row], [payment] = waiting(), bill_of(reviews[0]).standing_payments
    clerk.send(row.get_absolute_url(), {"choice": f"reverse-{payment.pk}", "day": "3/3/2027"})
    assert (payment.reversal.day, waiting()) == (day("2027-03-03"), [])


def test_a_corrected_report_does_not_pay_again_what_was_settled_with_no_day_or_number(office, clock):
    review = office.submitted()
    clock("2027-03-04 10:00")
    clerk, bill = office.browser(office.clerk), bill_of(review)
    text = f"{HEADINGS}3/2/2027,4,,Test Bather,,9,,Declined\n2/30/2027,,{bill.reference},Test Payer,,75,,Paid\n"
    run(clerk, text)
    clerk.send(waiting()[0].get_absolute_url(), {"choice": f"bill-{bill.pk}", "day": "3/2/2027"})
    corrected = run(clerk, text.replace("2/30", "3/2"))
    assert (payments(review), corrected.repeated) == ([("2027-03-02", 75, "Test Payer")], 2)
    run(clerk, text.replace("2/30", "3/3"))
    assert [paid_on for paid_on, *_ in payments(review)] == ["2027-03-02", "2027-03-03"]


def test_equal_payments_with_no_number_are_both_kept_and_a_match_can_be_undone(office, clock):
    review = office.submitted()
    other = office.on_paper(payment=None)
    clerk = office.browser(office.clerk)
    year, count = review.application.number.split("-")
    line = f"3/1/2027,ec {year} {int(count)},Test Payer,150\n"
    run(clerk, f"Date,Account,Name,Amount\n{line}")
    plan = run(clerk, f"Date,Account,Name,Amount\n{line}{line}")
    assert (plan.repeated, len(payments(review))) == (1, 1)
    [second] = waiting()
    assert "already paid" in clerk.read(reverse("processor"))
    assert "Settle 1 row" in clerk.read(reverse("desk"))

    clerk.send(f"{second.get_absolute_url()}?q=elm", {"choice": f"bill-{bill_of(other).pk}", "amount": "100"})
    assert (payments(other), fresh(second).left, waiting()) == ([("2027-03-01", 100, "Test Payer")], 50, [second])
    clerk.send(reverse("undo_reported_payment", args=[second.pk]), {"reason": "The wrong bill"})
    assert (payments(other), fresh(second).left) == ([], FEE)
    void_payment(bill_of(review).standing_payments[0], by=office.clerk, reason="A mistake")
    assert len(waiting()) == 2
    assert run(clerk, f"Date,Account,Name,Amount\n{line}{line}").verdicts == []

    moments = [["Date", "Name", "Amount"], [datetime(2027, 3, 1, 8, 5), "Test Twin", 9]]  # noqa: DTZ001
    run(clerk, workbook(moments))
    plan = run(clerk, "Date,Name,Amount\n3/1/2027 8:30,Test Twin,9\n3/1/2027 8:05,Test Twin,9\n")
    assert [str(each.row.time) for each in plan.verdicts] == ["08:30:00"]


def test_doubtful_rows_give_their_reasons_and_a_passed_deadline_is_asked_about(office, clock):
    review = office.submitted()
    bill = bill_of(review)
    clock("2027-03-22 10:00")
    clerk = office.browser(office.clerk)
    slipped = bill.reference[:-1] + str((int(bill.reference[-1]) + 1) % 10)
    reasons = {
        f"1,{bill.reference},A,,150,,Paid": "which has passed",
        f"2,{bill.reference},B,,15,,Paid": "$15.00 was paid, but $150.00 is owed",
        f"3,{slipped},C,,150,,Paid": "A digit may have slipped",
        '4,,"APPLICANT, TEST",,150,,Paid': "only looks like one",
        f"5,{bill.reference},D,,150,,Pending": "not settled",
        "6,99,E,,150,,Paid": "no unpaid bill is like it",
    }
    plan = run(clerk, HEADINGS + "".join(f"3/2/2027,{row}\n" for row in reasons))
    for verdict, reason in zip(plan.doubtful, reasons.values(), strict=True):
        assert reason in " ".join(verdict.doubts)
    assert [len(verdict.candidates) for verdict in plan.doubtful] == [1, 1, 1, 1, 1, 0]
    path, answer = waiting()[0].get_absolute_url(), {"choice": f"bill-{bill.pk}"}
    assert "deemed approved" in clerk.send(path, answer).text
    assert payments(review) == []
    clerk.send(path, answer | {"confirmed": "on"})
    assert fresh(review).state == "deemed_approved"


@pytest.mark.both_databases
@pytest.mark.parametrize(("status", "kind"), [("Returned", "return"), ("Voided", "void"), ("Approved", "refund")])
def test_a_payment_keyed_by_hand_is_not_doubled_and_what_takes_it_back_is_put_to_the_clerk(office, status, kind):
    review = office.submitted()
    bill, clerk = bill_of(review), office.browser(office.clerk)
    keyed = record_payment(bill, Payment(FEE, Method.ONLINE, "#0088"), by=office.clerk)
    run(clerk, f"{HEADINGS}3/1/2027,88,,,,150,,Paid\n")
    clerk.send(waiting()[0].get_absolute_url(), {"choice": f"keyed-{keyed.pk}"})
    assert (len(payments(review)), waiting()) == (1, [])

    run(clerk, f"{HEADINGS}3/1/2027,88,,,,(150.00),,{status}\n")
    [row] = waiting()
    assert bill_of(review).balance == 0
    clerk.send(row.get_absolute_url(), {"choice": f"reverse-{keyed.pk}"})
    assert (Entry.objects.latest("id").kind, bill_of(review).balance, waiting()) == (kind, FEE, [])
    clerk.send(reverse("undo_reported_payment", args=[row.pk]), {"reason": "The wrong row"})
    assert (bill_of(review).balance, waiting()) == (0, [row])


def test_one_permits_fee_starts_that_review_alone(office):
    review = office.submitted(**LARGE)
    clerk = office.browser(office.clerk)
    plan = run(clerk, f"Date,Account,Total,Fee\n3/1/2027,{bill_of(review).reference},154.50,4.50\n")
    assert plan.verdicts[0].doubts == ["$150.00 is one permit's fee, but it is not clear whose."]
    run(clerk, f"Date,Account,Total,Fee\n3/1/2027,{review.number.lower()},154.50,4.50\n")
    assert list(review.application.reviews.order_by("id").values_list("state", flat=True)) == [
        "in_review",
        "awaiting_fee",
    ]


def test_saying_i_have_paid_tells_the_clerk_and_ends_in_each_of_its_ways(office):
    Village.objects.update(payment_link="https://pay.example.org/")
    review = office.submitted()
    bill, clerk, stranger = bill_of(review), office.browser(office.clerk), office.browser()
    assert bill.reference in text_of(review.application.receipt)
    path = reverse("say_paid", args=[bill.link_key])
    said = {"day": "3/1/2027", "amount": "150", "confirmation": "AB-12", "payer": "Test Owner"}

    def claim():
        stranger.send(path, said | {"email": "owner@example.org"})
        return PaymentClaim.objects.get(outcome="")

    first = claim()
    assert "already been told" in stranger.send(path, said).text
    assert "12 Test Street" not in stranger.read(path)
    assert payments(review) == []
    assert "March 15" in mail("clerk", "A payer says")[0].body
    assert "Look for a payment of $150.00" in clerk.read(reverse("desk"))
    stranger.send(reverse("take_back_claim", args=[bill.link_key, first.pk]))
    clerk.send(reverse("payment_not_found", args=[claim().pk]), {"reason": "Send us the receipt."})
    for payer in "owner", "applicant":
        assert "Send us the receipt." in mail(payer, "could not find")[0].body

    page = claim().get_absolute_url()
    clerk.send(page, clerk.get(page).context["form"].initial)
    assert payments(review) == [("2027-03-01", Decimal(150), "Test Owner")]
    void_payment(bill_of(review).standing_payments[0], by=office.clerk, reason="A mistake")
    assert PaymentClaim.objects.get(outcome="").day == day("2027-03-01")
    run(clerk, "Date,Confirmation,Amount\n3/1/2027,ab12,150\n")
    outcomes = PaymentClaim.objects.order_by("id").values_list("outcome", flat=True)
    assert list(outcomes) == ["taken_back", "not_found", "recorded"]
