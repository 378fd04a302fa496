"""The cost of review. After each step the money in trust and the money earned are what the treasurer would expect."""

from decimal import Decimal

import pytest
from django.urls import reverse
from django.utils import timezone

from permits.applications.actions import withdraw
from permits.review_costs import deposits, files, invoices, settling, striking
from permits.review_costs.models import CostAccount, CostLine
from permits.review_costs.statement import refunds_due, rows_of
from records.access import CASHIER
from records.acting import acting_on
from records.deadlines.duties import owed
from records.documents.models import Document
from records.money import actions as money
from records.money.ledger import Payment
from records.money.models import Method, Purpose
from records.money.shares import shares_of
from records.papers.models import Paper, VoidMark
from records.refusals import Refusal
from reports.archives import project as archive
from reports.treasury.trust import held_on
from tests.invariants import broken
from tests.office import BUYER, LARGE, dates, day, fresh, mail, pdf_file, text_in, text_of
from tests.permits.review_costs import AUTHORITY, adopted, invoice


class Books:
    """One application's account, kept by the clerk."""

    def __init__(self, office, review, **rule):
        adopted(office, **rule)
        self.application, self.project = review.application, review.project
        self.by = {"by": office.clerk}
        self.why = self.by | {"reason": "A slip."}

    @property
    def account(self):
        return CostAccount.objects.get(application=self.application)

    def ask(self, amount):
        return deposits.ask(self.application, Decimal(amount), **self.by)

    def pay(self, amount, payer=""):
        payment = Payment(Decimal(amount), Method.CHECK, payer=payer)
        return money.record_payment(self.account.bill, payment, confirmed=True, **self.by)

    def charge(self, amount, number="101", **more):
        return invoices.charge(self.application, invoice(amount, number, **more), **self.by)

    def settle(self):
        return settling.settle(self.application, **self.by)

    def refund(self, amount, payer="Test Applicant"):
        settling.refund(self.application, payer, Decimal(amount), **self.by)

    def stand(self, *, trust=0, earned=0, owed=0):
        """`owed` is below zero for what is owed back. The statement's last balance must agree with the ledger."""
        account = self.account
        paid = {share.head.purpose: share.paid for share in shares_of(account.bill)}
        found = paid.get(Purpose.DEPOSIT, 0), paid.get(Purpose.REVIEW_COST, 0), account.bill.balance
        assert found == (trust, earned, owed)
        assert sum(holding.amount for holding in held_on(timezone.localdate()) if holding.account == "deposit") == trust
        assert sum(row.amount for row in rows_of(account)) == account.unspent_deposit - owed

    @property
    def desk(self):
        return [task.label for task in owed(project=self.project) if task.cite == AUTHORITY]

    def last(self, kind):
        return Paper.objects.filter(project=self.project, kind=kind).latest("id")


def test_it_is_invisible_until_adopted_and_then_says_so_beforehand(office):
    review, admin, clerk = office.in_review(), office.browser(office.admin), office.browser(office.clerk)
    account_page = reverse("review_costs", args=[review.application_id])
    assert clerk.get(account_page).status_code == 404
    assert "ost of review" not in clerk.read(review.project.get_absolute_url()) + clerk.read(reverse("rules"))
    with pytest.raises(Refusal, match="has not adopted"):
        deposits.ask(review.application, Decimal(5), by=office.clerk)

    page = reverse("settings_review_costs")
    typed = {"is_adopted": "on", "first_day": "1/1/2025", "permits": "stormwater", "size_fact": "disturbed_sqft"}
    assert set(admin.send(page, typed).context["form"].errors) == {"authority", "usual_deposit", "size"}
    typed |= {"authority": AUTHORITY, "usual_deposit": "2,000", "size": "43,560"}
    assert admin.send(page, typed).status_code == 302
    public = office.browser().read(reverse("rules"))
    assert all(words in public for words in (AUTHORITY, "$2,000.00", "43,560"))
    assert AUTHORITY in text_in(office.browser().get(reverse("blank_form")).getvalue())
    assert account_page in clerk.read(review.project.get_absolute_url())
    check = office.browser(office.applicant).read(reverse("check_answers", args=[office.large_draft().pk]))
    assert "You will be asked for a deposit of $2,000.00" in check


def test_the_usual_deposit_is_asked_for_by_itself_and_holds_up_no_clock(office):
    adopted(office, usual_deposit=Decimal(2000), permits=["erosion"], size_fact="disturbed_sqft", size=Decimal(200))
    office.on_paper()  # It disturbs exactly 200 square feet.
    assert not CostAccount.objects.exists()
    review = office.in_review()
    assert CostAccount.objects.get().bill.balance == 2000
    assert review.state == "in_review"
    assert dates(review)
    letter = text_of(Paper.objects.get(kind="deposit_request"))
    assert all(words in letter for words in (AUTHORITY, "How to pay $2,000.00", "does not wait"))

    adopted(office, first_day=day("2040-01-01"))
    office.submitted(parcels="615-0043-000")
    assert CostAccount.objects.count() == 1


def test_a_deposit_is_drawn_down_topped_up_and_refunded_to_those_who_paid(office):
    books = Books(office, office.in_review(), top_up_below=Decimal(300))
    books.ask(1000)
    books.stand(owed=1000)
    books.pay(1000)
    books.stand(trust=1000)
    books.charge(700)
    books.stand(trust=300, earned=700)
    assert books.desk == []
    books.charge(50, "102")
    assert books.desk == ["The review deposit is down to $250.00: ask for a top-up"]
    deposits.decline_top_up(books.application, **books.by)
    assert books.desk == []
    books.charge(50, "103")
    assert books.desk == ["The review deposit is down to $200.00: ask for a top-up"]
    books.ask(500)
    assert books.desk == ["Collect the review deposit of $500.00"]
    top_up = books.pay(500, "Test Builder")
    books.stand(trust=700, earned=800)

    withdraw(books.application, by=office.applicant, reason="Put off.")
    assert books.desk[0].startswith("Settle the cost of review")
    assert "is withdrawn" in books.desk[0]
    settled = books.settle()
    books.stand(earned=800, owed=-700)
    assert books.desk == ["Refund the review deposit: $500.00 to Test Builder and $200.00 to Test Applicant"]
    assert [row.balance for row in rows_of(books.account)] == [1000, 300, 250, 200, 700]
    with pytest.raises(Refusal, match=r"Only \$200.00 is owed back to Test Applicant"):
        books.refund(700)
    books.refund(200)
    assert refunds_due(books.account.bill) == {"Test Builder": 500}
    with pytest.raises(Refusal, match="refunded since"):
        striking.strike(settled, **books.why)

    # A late invoice comes first out of what has yet to be refunded, and then is billed.
    first_final = books.last("cost_statement")
    books.charge(100, "104")
    books.stand(earned=900, owed=-400)
    assert VoidMark.objects.filter(paper=first_final).exists()
    books.refund(400, "Test Builder")
    with pytest.raises(Refusal, match="has been refunded"):  # Though the other payer's money would cover it.
        money.void_payment(top_up, **books.why)
    assert books.desk == []
    books.charge(60, "105")
    books.stand(earned=900, owed=60)
    revised = text_of(books.last("cost_statement"))
    assert all(words in revised for words in ("Revised final statement", AUTHORITY, "How to pay $60.00"))
    assert books.desk == ["Collect $60.00 for the cost of review"]
    books.pay(60)
    books.stand(earned=960)
    assert books.desk == []


def test_every_entry_can_be_corrected(office):
    books = Books(office, office.in_review())
    request = books.ask(10_000)
    wrong_letter = request.paper
    deposits.correct_request(request, Decimal(1000), **books.why)
    assert VoidMark.objects.filter(paper=wrong_letter).exists()
    books.pay(1000)
    line = books.charge(1500)
    books.stand(earned=1000, owed=500)
    credit = invoices.credit(line, Decimal(700), **books.why)
    books.stand(trust=200, earned=800)
    with pytest.raises(Refusal, match="Remove that first"):
        striking.strike(line, **books.why)
    with pytest.raises(Refusal, match="Remove that first"):
        invoices.correct(line, invoice(600), **books.why)
    with pytest.raises(Refusal, match=r"Only \$800.00"):
        invoices.credit(line, Decimal(801), **books.why)
    striking.strike(credit, **books.why)
    books.stand(earned=1000, owed=500)
    invoices.correct(line, invoice(150), **books.why)
    books.stand(trust=850, earned=150)
    assert mail("applicant", "An invoice was corrected")

    settled = books.settle()
    books.stand(earned=150, owed=-850)
    with pytest.raises(Refusal, match="settled since"):
        striking.strike(request, **books.why)
    striking.strike(settled, **books.why)
    books.stand(trust=850, earned=150)
    striking.strike(line, **books.why)
    books.stand(trust=1000)
    striking.strike(request, **books.why)
    books.stand(owed=-1000)
    assert broken() == []
    assert books.desk == ["Refund the review deposit: $1,000.00 to Test Applicant"]
    with pytest.raises(Refusal, match="has been removed"):
        striking.strike(request, **books.why)


def test_the_general_bill_pages_and_a_bounced_check_leave_the_account_right(office):
    books = Books(office, office.on_paper())
    line = books.charge(100)  # With no deposit at all.
    books.stand(owed=100)
    assert books.last("cost_statement").letters.waiting().exists()
    books.ask(1000)
    check = books.pay(1100)
    books.charge(400, "102")
    waiver = invoices.credit(line, Decimal(100), is_waiver=True, **books.why)
    books.stand(trust=600, earned=400, owed=-100)

    bill, clerk = books.account.bill, office.browser(office.clerk)
    for action in money.waive, money.refund, money.add_charge:
        with pytest.raises(Refusal, match="page of its account"):
            action(bill, Decimal(150), **books.why)
        assert clerk.get(reverse(action.__name__, args=[bill.pk])).url == bill.page
    for entry in line.entry, waiver.entry:
        with pytest.raises(Refusal):
            money.void_entry(entry, **books.why)

    with acting_on(books.project, by=office.clerk, who=CASHIER) as act:  # As a refund made at Stripe is entered.
        money.pay_back(act, bill, Decimal(300), "Refunded")
    books.stand(trust=400, earned=400, owed=200)
    money.void_entry(books.account.bill.ledger[-1], **books.why)

    money.record_returned_payment(check, **books.why)
    books.stand(owed=1000)
    assert (books.account.costs_owed, books.account.deposit_owed) == (400, 600)
    assert books.desk == ["Collect $400.00 for the cost of review"]
    money.void_entry(books.account.bill.ledger[-1], **books.why)
    books.settle()
    books.refund(700, "Paper Applicant")
    books.stand(earned=400)
    with pytest.raises(Refusal, match="has been refunded"):
        money.void_payment(fresh(check), **books.why)
    money.record_returned_payment(fresh(check), **books.why)
    money.void_payment(books.pay(5), **books.why)  # What the bounced check left short is not this one's doing.
    books.stand(owed=1100)  # The cost, and the village's own money that it paid out.
    assert broken() == []


def test_a_transfer_leaves_the_money_and_the_account_with_the_seller(black_earth):
    office = black_earth
    permit, other = office.permits()
    books = Books(office, permit.review)
    books.ask(1000)
    books.pay(1000)
    office.sell(permit)
    assert books.desk == []  # The seller still holds the other permit.
    office.sell(other)
    assert books.desk == [f"Settle the cost of review: {permit} was transferred and {other} was transferred"]
    books.settle()
    assert refunds_due(books.account.bill) == {"Test Applicant": 1000}
    final = books.last("cost_statement")
    assert final.addressee.name == "Test Applicant"
    assert not mail("buyer", "cost of review")
    buyer = office.browser(office.person("buyer"))
    assert buyer.get(books.project.get_absolute_url()).status_code == 200
    assert [buyer.get(path).status_code for path in (books.account.bill.page, final.get_absolute_url())] == [404, 404]
    with pytest.raises(Refusal, match=r"Only \$0.00"):
        books.refund(1000, BUYER.name)


def test_an_invoice_for_several_projects_is_asked_about_and_its_file_can_be_taken_back(office):
    first, second = Books(office, office.in_review()), Books(office, office.submitted(**LARGE))
    engineer, applicant = office.browser(office.engineer), office.browser(office.applicant)
    typed = {"firm": "TEST engineers.", "number": "#0101", "dated": "3/1/2027", "text": "Review", "covers": "this"}
    first.ask(1000)
    for books in first, second:
        files.tray(books.application).add(pdf_file("march.pdf"), kind="office", by=office.clerk)
    line = first.charge(300)
    shown = line.documents.get()
    assert applicant.get(shown.get_absolute_url()).status_code == 200

    def asked(books, **more):
        response = engineer.send(reverse("charge_invoice", args=[books.application.pk]), typed | more)
        assert '<option value="Test Engineers">' in response.text
        return " ".join(response.context["questions"].sentences)

    assert all(words in asked(first, amount="30,000") for words in ("not the same invoice", "far from $1,000.00"))
    assert all(words in asked(second, amount="200") for words in ("will be able to open", "can open the file there"))
    page = reverse("charge_invoice", args=[second.application.pk])
    engineer.send(page, typed | {"amount": "200", "covers": "others", "confirmed": "on"})
    hidden = CostLine.objects.latest("id").documents.get()
    assert hidden != shown
    assert applicant.get(hidden.get_absolute_url()).status_code == 404
    assert "march.pdf" not in applicant.read(second.account.bill.page)

    def in_the_zip():
        return [name for name, _ in archive.members(office.village, first.project, with_staff_only=False)]

    assert any("march" in name for name in in_the_zip())
    typed |= {"amount": "300", "covers": "others", "reason": "It shows another site.", "confirmed": "on"}
    assert engineer.send(reverse("correct_invoice", args=[line.pk]), typed).status_code == 302
    copies = Document.objects.filter(project=first.project, name="march.pdf")
    assert [applicant.get(copy.get_absolute_url()).status_code for copy in copies] == [404, 404]
    assert line.documents.get().staff_only
    assert not any("march" in name for name in in_the_zip())
