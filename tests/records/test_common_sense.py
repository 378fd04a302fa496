"""Slips of a digit or a year on the office's forms are asked about, and are never refused."""

from django.urls import reverse

from accounts.models import User
from inspections.site_log.models import Rainfall
from inspections.visits import checklist
from permits.agreements.models import Agreement
from records.money.actions import void_payment
from records.money.models import Entry
from tests.asking import asked, tick


def question(person, route, typed, *args):
    [only] = asked(person.send(reverse(route, args=args), typed))
    return only


def test_settings(office):
    admin = office.browser(office.admin)
    fee = {"permit": "erosion", "amount": "15000", "first_day": "3/1/2027"}
    assert "a fee of $15,000.00. The last fee was $150.00" in question(admin, "settings_fees", fee)
    assert "12 months from now" in question(admin, "settings_fees", fee | {"amount": "175", "first_day": "3/1/2028"})
    assert "began later" in question(admin, "settings_fees", fee | {"amount": "175", "first_day": "3/1/2017"})
    by_size = fee | {"amount": "175", "rate": "$2", "per_units": "1,000", "per_fact": "disturbed_sqft"}
    assert admin.send(reverse("settings_fees"), by_size).status_code == 302
    assert "extra charge is far from" in question(admin, "settings_fees", by_size | {"per_units": "1"})

    assert "0.06, which is unusually small" in question(admin, "settings_appeals", {"interest_percent": "0.06"})
    assert admin.send(reverse("settings_appeals"), {"interest_percent": "6%"}).status_code == 302
    closed = {"open_weekdays": "mon", "closed": "12/24/2027\n12/24/2017"}
    assert "You added December 24, 2017" in question(admin, "settings_calendar", closed)


def test_payments(office):
    office.on_paper()
    bill, clerk = office.submitted().application.bill_id, office.browser(office.clerk)
    paid = {"amount": "15", "method": "check", "reference": "77", "day": "3/1/2027"}
    assert "$15.00, but $150.00 is owed" in question(clerk, "record_payment", paid, bill)
    assert "adding $1,500.00" in question(clerk, "add_charge", {"amount": "1500", "reason": "Too low"}, bill)
    paid["amount"] = "75"
    assert clerk.send(reverse("record_payment", args=[bill]), paid).status_code == 302
    assert "77 is already on a payment of $75.00" in question(clerk, "record_payment", paid, bill)
    # A voided payment is entered again with the same number.
    void_payment(Entry.objects.get(memo="77"), by=office.clerk, reason="Wrong day")
    assert clerk.send(reverse("record_payment", args=[bill]), paid).status_code == 302


def test_rain_visits_and_guarantees(office):
    permit, built = office.permits()
    inspector, me = office.browser(office.inspector), office.browser(office.applicant)
    rain = {"inches": "12", "ended_at": "3/1/2027", "ended_at_time": "6 am"}
    answer = inspector.send(reverse("village_rain"), rain)
    assert asked(answer) == ["For “How many inches?” you entered 12, which is unusually large. Check the figure."]
    inspector.send(reverse("village_rain"), rain | tick(answer), answer)
    assert Rainfall.objects.get().inches == 12
    later = rain | {"inches": "1.2", "ended_at_time": "8 am"}
    assert "already has 12 in. of rain" in question(inspector, "village_rain", later)
    assert "for the whole village" in question(me, "site_rain", later, permit.pk)
    assert "28 days ago" in question(inspector, "village_rain", later | {"ended_at": "2/1/2027"})

    key = checklist.items(permit)[0].key
    visit = {"kind": "site", "at": "3/1/2027", "at_time": "8 am", "stage": "under_way", f"result_{key}": "deficient"}
    visit |= {f"comment_{key}": "Mend it", f"correct_by_{key}": "3/8/2028"}
    assert "you allowed until March 8, 2028" in question(inspector, "inspect", visit, permit.pk)

    guarantee = office.secured(built.review, 5000, face=4000)
    staff = office.browser(User.objects.holding(built.rules.roles("secure")).first())
    bond = {"kind": "Surety bond", "issuer": "A Surety", "number": "9", "kept_at": "Safe", "at": "3/1/2027"}
    too_much = bond | {"amount": "10,000"}
    assert "$10,000.00, but this permit needs $1,000.00" in question(
        staff, "receive_instrument", too_much, guarantee.pk
    )
    changed = bond | {"amount": "40,000", "reason": "Renewed"}
    held = guarantee.movements.first().instrument_id
    assert "from $4,000.00 to $40,000.00" in question(staff, "amend_instrument", changed, guarantee.pk, held)
    demand = {"construction": "50,000", "yearly": "0", "years": "0", "basis": "The estimate"}
    assert "the village's file has $5,000.00" in question(staff, "demand_guarantee", demand, built.review_id)


def test_a_document_number_or_a_pond_entered_twice(black_earth):
    office = black_earth
    _, built = office.permits()
    _, second = office.forwarded(parcels="615-0001-000")
    office.approve(second)
    clerk, recorded = office.browser(office.clerk), {"number": "5550001", "day": "3/1/2027"}
    agreement = Agreement.objects.get(review=second)
    assert f"already on the agreement for {built.number}" in question(clerk, "record_agreement", recorded, agreement.pk)
    pond = built.practices.get()
    twin = {"name": pond.name.upper(), "kind": pond.kind}
    assert "already has a stormwater practice named" in question(clerk, "add_practice", twin, built.pk)
