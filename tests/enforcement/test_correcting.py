"""Each entry about a violation, an appeal or a variance can be put right in the browser, with a reason."""

from decimal import Decimal

from django.urls import reverse

from enforcement.abatement import actions as work
from enforcement.appeals import hearing
from enforcement.complaints import actions as complaints
from enforcement.court import actions as court
from enforcement.measures import taking
from enforcement.violations import actions as violations
from permits.changes.asking import order_amendment
from permits.variances import actions as variances
from records.holds import stops_on
from records.papers.models import Letter, VoidMark
from tests.enforcement.cases import appeal, billed, decide, deliver, photo, ready_for_work, serve, stop, violation
from tests.enforcement.test_appeals import ask, resolved
from tests.enforcement.test_following import MISSES
from tests.enforcement.test_forfeitures import cite
from tests.office import day, fresh, owing, pdf_file, text_of


def correct(browser, shown_on, route, row, **typed):
    """Follow the link on a page, and send its form as it was filled in, with these changes."""
    path = reverse(route, args=[row.pk])
    assert path in browser.read(shown_on.get_absolute_url())
    opened = browser.get(path)
    filled = {}
    for field in opened.context["form"]:
        value = field.value()
        if hasattr(field.field.widget, "widgets_names"):
            boxes = [field.name + suffix for suffix in field.field.widget.widgets_names]
            filled |= dict(zip(boxes, field.field.widget.decompress(value), strict=True))
        elif value:
            filled[field.name] = value
    answer = browser.send(path, filled | {"reason": "A slip"} | typed, opened)
    assert answer.status_code == 302, (answer.context["form"].errors, answer.context.get("questions"))


def last_said(project):
    return project.history.filter(data__reason="A slip").latest("id").data.get("items")


def test_a_citation_and_a_courts_order_are_corrected_or_removed(office):
    found, clerk = violation(office, first_day="2027-02-20"), office.browser(office.clerk)
    citation = cite(office, found, "2027-02-20", "2027-02-22")
    correct(clerk, found, "correct_citation", citation, number="C-7", last_day="2/21/2027")
    assert last_said(found.project) == [
        "Number: from “C-1” to “C-7”",
        "Days cited: from “February 20, 2027 to February 22, 2027” to “February 20, 2027 to February 21, 2027”",
    ]
    correct(clerk, found, "strike_citation", citation)
    assert cite(office, found, "2027-02-20", "2027-02-22").state == "pending"

    court.court_tray(found, office.clerk).add(pdf_file(), kind="court", by=office.clerk)
    today = day("2027-03-01")
    order = court.record_order(found, by=office.clerk, kind="injunction", court="Circuit", issued_on=today, terms="x")
    correct(clerk, found, "correct_court_order", order, stops_work="on")
    assert len(stops_on(found.project)) == 1
    court.court_tray(found, office.clerk).add(pdf_file("end.pdf", 2), kind="court", by=office.clerk)
    court.record_end(order, by=office.clerk, day=today, reason="Ended")
    correct(clerk, found, "undo_court_order_end", order)
    assert len(stops_on(found.project)) == 1
    violations.dismiss(found, by=office.zoning, reason="The wrong lot")
    assert "Tell the attorney that the injunction rests on a violation that is dismissed" in owing(found)
    correct(clerk, found, "strike_court_order", order)
    assert stops_on(found.project) == []


def test_a_party_a_warning_a_delivery_evidence_a_referral_and_a_complaint_are_corrected(office):
    found, zoning = violation(office, kind="stormwater"), office.browser(office.zoning)
    letter = taking.warn(found, by=office.zoning, text="Sweep").paper.letters.get()
    moved = {"contact_address": "90 Elm Row\nTestville, WI 53000", "confirmed": "on"}  # The warning has the old one.
    correct(zoning, found, "correct_responsible", found, **moved)
    assert "90 Elm Row" in text_of(fresh(letter).cover)

    warning = taking.warn_verbally(found, by=office.zoning, text="Told him")
    correct(zoning, found, "strike_warning", warning)
    notice = taking.give_notice(found, by=office.zoning, remedies=["Dig"], due_on=day("2027-03-09"))
    deliver(office, service := serve(office, notice, "certified_mail"))
    correct(zoning, found, "untrack", service)
    assert (fresh(warning).state, fresh(notice).is_served, fresh(service).is_in_the_mail) == ("struck", False, True)

    violations.evidence_tray(found.project, f"{found.pk}-{office.zoning.pk}").add(
        photo(), kind="evidence", by=office.zoning
    )
    violations.add_evidence(found, by=office.zoning, text="A rut")
    note = found.project.history.latest("id")
    correct(zoning, found, "strike_evidence", found, documents=found.evidence.get().pk, notes=note.pk)
    assert last_said(found.project) == ["photo.jpg", "The note “A rut”"]

    violations.refer(found, by=office.zoning, text="Prosecute")
    correct(zoning, found, "withdraw_referral", found)
    assert (fresh(found).referred_on, VoidMark.objects.filter(paper__kind="referral").count()) == (None, 1)

    complaint = complaints.complain(address=None, place="Elsewhere", text="Noise", photo=photo())
    violations.add_complaint(found, complaint, by=office.zoning)
    correct(zoning, complaint, "reopen_complaint", complaint)
    assert (fresh(complaint).is_waiting, found.evidence.count()) == (True, 0)
    complaints.close(complaint, by=office.zoning, reason="Nothing there")
    correct(zoning, complaint, "reopen_complaint", complaint)
    assert "A slip It was closed: Nothing there" in zoning.read(complaint.get_absolute_url())


def test_a_wrong_bill_is_withdrawn_and_a_wrong_cancellation_undone(office):
    ready_for_work(office, found := violation(office))
    job, zoning = billed(office, found, 10000), office.browser(office.zoning)
    wrong = job.bill
    correct(zoning, job, "withdraw_work_bill", job)
    assert (fresh(wrong).owed_today, list(owing(found))) == (0, ["Finish the village's work, and bill it"])
    assert "Do not pay it" in text_of(Letter.objects.waiting().get(paper__title="Bill withdrawn").paper)
    work.strike_cost(fresh(job).account[0], by=office.zoning, reason="A zero too many")
    work.add_cost(job, by=office.zoning, day=day("2027-03-01"), what="Crew", amount=Decimal(1000))
    work.cancel(job, by=office.zoning, reason="Wrong button")
    correct(zoning, job, "restore_work", job)
    correct(zoning, job, "bill_work", job, due_on="4/1/2027", completed_on="3/1/2027", confirmed="on")
    assert fresh(job).bill.owed_today == 1000


def test_an_appeals_dates_are_corrected_and_its_lateness_follows(black_earth, clock):
    order = stop(black_earth, violation(black_earth))
    clock("2027-04-01 09:00")
    filed, clerk = (
        appeal(black_earth, order.paper, by=black_earth.clerk, on_paper=True),
        black_earth.browser(black_earth.clerk),
    )
    hearing.send_record(filed, by=black_earth.clerk, day=day("2027-04-01"))
    assert filed.lateness
    correct(
        clerk, filed, "correct_appeal", filed, filed_at="3/10/2027", record_sent_on="", contact_name="Pat Applicant"
    )
    assert (fresh(filed).lateness, fresh(filed).appellant.name) == ("", "Pat Applicant")
    assert "Make the packet of the record, and send it to the board" in owing(filed)


def test_a_wrongly_recorded_decision_is_replaced_and_what_it_did_goes_on_the_desk(office):
    order = stop(office, found := violation(office))
    decide(office, filed := appeal(office, order.paper, by=office.clerk, on_paper=True), "affirmed")
    first, clerk = filed.decision, office.browser(office.clerk)
    correct(clerk, filed, "correct_decision", filed, vote_4="absent")
    assert ("Member E Absent" in text_of(fresh(filed).decision), fresh(order).stands) == (True, True)
    assert VoidMark.objects.filter(paper=first).exists()
    correct(clerk, filed, "correct_decision", filed, motion="reversed")
    assert (fresh(order).state, fresh(found).questioned_on) == ("reversed", day("2027-03-01"))
    correct(clerk, filed, "correct_decision", filed, motion="affirmed", confirmed="on")
    assert (fresh(filed).awaits_office, fresh(found).questioned_on) == (True, None)
    assert "put right whatever was done" in text_of(fresh(filed).decision)
    assert (fresh(order).stands, fresh(order).ended_at, len(stops_on(found.project))) == (True, None, 1)
    assert not VoidMark.objects.filter(paper=order.paper).exists()
    assert "stands again" in text_of(fresh(filed).decision)

    # An order that staff have issued meanwhile has taken its place.
    correct(clerk, filed, "correct_decision", filed, motion="reversed")
    stop(office, fresh(found), posted=False)
    correct(clerk, filed, "correct_decision", filed, motion="affirmed", confirmed="on")
    assert (fresh(order).state, len(stops_on(found.project))) == ("reversed", 1)


def test_a_permit_its_revocation_and_an_order_to_amend_stand_again_if_the_board_never_reversed_them(office):
    permit, clerk = office.permit(), office.browser(office.clerk)

    def reversed_and_put_right(paper, row):
        decide(office, filed := appeal(office, paper, by=office.clerk, on_paper=True), "reversed")
        by_mistake = fresh(row).state
        correct(clerk, filed, "correct_decision", filed, motion="affirmed", confirmed="on")
        assert not VoidMark.objects.filter(paper=paper).exists()
        return by_mistake, fresh(row).state

    assert reversed_and_put_right(permit.paper, permit) == ("reversed", "active")
    order = order_amendment(fresh(permit), by=office.zoning, text="Add a fence.", due_on=day("2027-04-01"))
    assert reversed_and_put_right(order.paper, order) == ("withdrawn", "open")
    found = violation(office, fresh(permit))
    serve(office, taking.forewarn(found, by=office.zoning, text="Comply."))
    revocation = taking.revoke(fresh(found), by=office.zoning, text="Not done.")
    assert reversed_and_put_right(revocation.paper, permit) == ("active", "revoked")


def test_a_variance_granted_by_mistake_no_longer_resolves_its_standard_at_the_board(office):
    _, review = office.large(**MISSES)
    filed, clerk = ask(office, review).appeal, office.browser(office.clerk)
    correct(clerk, filed, "correct_appeal", filed, grounds="Shallow bedrock")
    decide(office, filed, "granted", terms="74%")
    correct(clerk, filed, "correct_decision", filed, motion="denied")
    assert (fresh(filed).variance.state, resolved(review)) == ("denied", False)


def test_a_reviewer_takes_back_a_variance_granted_by_mistake(black_earth):
    _, review = black_earth.forwarded(**MISSES)
    variance = ask(black_earth, review)
    findings = {finding.key: (True, "Shown.") for finding in variance.findings}
    consulted = {"consulted": "A. Tester", "consulted_on": day("2027-03-01"), "advice": "No objection"}
    variances.decide(variance, by=black_earth.engineer, findings=findings, terms="47%", **consulted)
    letter = variance.paper
    correct(black_earth.browser(black_earth.engineer), review.project, "take_back_variance", variance)
    assert (fresh(variance).state, resolved(review), hasattr(fresh(letter), "void_mark")) == ("requested", False, True)
    variances.decide(variance, by=black_earth.engineer, findings=findings, terms="74%", **consulted)
    assert resolved(review)
