"""What is typed in enforcement's forms is held against the record, and asked about."""

from decimal import Decimal

from django.urls import reverse

from enforcement.abatement import actions as work
from enforcement.complaints.actions import complain
from enforcement.complaints.models import Complaint
from enforcement.court.models import Citation
from enforcement.violations import actions as violations
from enforcement.violations.models import Violation
from inspections.visits.models import Visit
from records.projects.details import Details
from tests.enforcement.cases import appeal, photo, ready_for_work, stop, violation
from tests.enforcement.test_forfeitures import cite
from tests.office import FACTS, PARTIES, SITE, day, owing

OPENING = {"description": "Bare soil", "other_sections": "§ 1", "first_day": "3/1/2027"}


def asked(browser, path, typed):
    return " ".join(browser.send(path, typed).context["questions"].sentences)


def test_one_citation_number_on_two_violations_asks_first(office):
    first, second, clerk = violation(office), violation(office), office.browser(office.clerk)
    cite(office, first, "2027-03-01", "2027-03-01")
    typed = dict.fromkeys(["issued_on", "first_day", "last_day"], "3/1/2027")
    typed |= {"party": second.responsible[0].pk, "number": "c 1"}
    page = reverse("cite", args=[second.pk])
    assert asked(clerk, page, typed) == "Citation C-1 is already on record, in violation V-2027-0001 at 9 Elm Row."
    clerk.send(page, typed | {"confirmed": "on"})
    assert Citation.objects.count() == 2


def test_a_second_violation_party_complaint_or_appeal_asks_first(office):
    order = ready_for_work(office, found := violation(office))
    zoning, new = office.browser(office.zoning), reverse("open_violation")
    already = "Violation V-2027-0001 is already open at 9 Elm Row"
    assert already in asked(zoning, new, OPENING | {"address": "9 ELM ROW, Testville"})
    assert already in asked(zoning, new, OPENING | {"address": "The corner lot", "parcels": "0615 0099"})
    assert already in asked(zoning, reverse("open_violation_on", args=[found.project_id]), OPENING)
    assert "October 1, 2026" in asked(zoning, new, OPENING | {"address": "1 New Road", "first_day": "10/1/2026"})
    same = {"contact_name": "Paper J. Applicant", "contact_address": "PO Box 1"}
    assert "already on this site's file" in asked(zoning, reverse("add_responsible", args=[found.pk]), same)

    said = {"place": "Behind 9 Elm Row", "text": "Mud"}
    assert office.browser().post(reverse("complain"), said).status_code == 302  # The public is told nothing.
    questions = asked(zoning, reverse("complain"), said | {"text": "More mud"})
    assert (already in questions, "is waiting" in questions, Complaint.objects.count()) == (True, True, 1)

    filed = appeal(office, order.paper, by=office.clerk, on_paper=True)
    again = same | {"against": order.paper_id, "grounds": "x", "filed_at": "3/1/2027", "filed_at_time": "9:00 am"}
    assert "has already appealed this" in asked(zoning, reverse("file_appeal", args=[found.project_id]), again)
    hearing = {"hearing_at": "4/1/2027", "hearing_at_time": "6:00 am", "place": "Hall"}
    assert asked(zoning, reverse("set_hearing", args=[filed.pk]), hearing) == ("The hearing would be at 6:00 am.")


def test_dates_and_amounts_that_are_far_off_or_out_of_order_ask_first(office):
    ready_for_work(office, found := violation(office, first_day="2027-02-01"))
    zoning = office.browser(office.zoning)
    assert "Check the year" in asked(zoning, reverse("warn", args=[found.pk]), {"text": "x", "due_on": "3/9/2028"})
    early = {"corrected_on": "2/9/2027", "reason": "x"}
    assert "came after that correction" in asked(zoning, reverse("violation_corrected", args=[found.pk]), early)
    job = work.authorize(found, "work", by=office.zoning, work="Sweep")
    work.add_cost(job, by=office.zoning, day=day("2027-03-01"), what="Crew", amount=Decimal(540))
    assert "already authorized" in asked(zoning, reverse("authorize_work", args=[found.pk, "work"]), {"work": "x"})
    page, cost = reverse("add_cost", args=[job.pk]), {"what": "Crew", "day": "3/1/2027"}
    assert "already entered" in asked(zoning, page, cost | {"amount": "540"})
    assert "far more than the largest" in asked(zoning, page, cost | {"amount": "54000"})
    bill = {"party": found.responsible[0].pk, "completed_on": "2/9/2027", "due_on": "4/1/2027"}
    assert "before it was authorized" in asked(zoning, reverse("bill_work", args=[job.pk]), bill)


def test_nothing_of_a_complaint_leaves_the_office_unless_staff_choose_it(office):
    said = {"place": "Behind my house", "text": "A truck dumps fill there every night.", "name": "Jo Witness"}
    complaint = complain(address=None, photo=photo(), **said)
    page, inspector = f"{reverse('open_violation')}?complaint={complaint.pk}", office.browser(office.inspector)
    assert not inspector.get(page).context["form"]["address"].value()
    assert "repeats the words of complaint" in asked(inspector, page, OPENING | {"address": "behind my house"})
    assert "may name the person" in asked(inspector, page, OPENING | {"address": "Next to Mrs. Witness"})
    inspector.send(page, OPENING | {"address": "7 Mill Road"})

    found = Violation.objects.get()
    order = {"ground": next(iter(found.powers.stop_work.grounds)), "scope": "All work"}
    stop_work = reverse("stop_work", args=[found.pk])
    assert "a truck dumps fill there" in asked(inspector, stop_work, order | {"text": said["text"]})
    inspector.send(stop_work, order | {"text": "Fill is placed with no permit."})
    public = office.browser().read(reverse("register")) + found.measures.get().paper.html
    assert ("7 Mill Road" in public, "my house" in public, "Witness" in public) == (True, False, False)
    lifting = reverse("retract", args=[found.measures.get().pk])
    assert "may name the person" in asked(office.browser(office.zoning), lifting, {"reason": "Ms. Witness is content."})

    evidence = reverse("add_evidence", args=[found.pk])
    violations.evidence_tray(found.project, f"{found.pk}-{office.inspector.pk}").add(
        photo(), kind="evidence", by=office.inspector
    )
    assert "is the photo sent with complaint" in asked(inspector, evidence, {})
    inspector.send(evidence, {"confirmed": "on"})
    assert found.evidence.filter(staff_only=False).count() == 1
    referral = office.browser(office.zoning).send(
        reverse("refer_violation", args=[found.pk]), {"text": "Ask Jo Witness"}
    )
    assert referral.status_code == 302


def test_an_address_in_a_complainants_words_waits_on_the_desk_until_it_is_corrected(office):
    complaint = complain(address=None, place="Behind my house", text="Mud")
    said = {"permit_kind": "erosion", "description": "Mud", "sections": ["§ 1"], "first_day": day("2027-03-01")}
    site = Details("Grading", complaint.place, (), ())
    found = violations.open_violation(site, by=office.zoning, complaint=complaint, **said)
    task = found.project.tasks.get(label__startswith="Give the site its own address")
    office.browser(office.zoning).send(task.page, {"address": "7 Mill Road", "reason": "The street number"})
    assert list(owing(found)) == ["Decide the next step on this violation"]


def test_every_step_on_the_site_is_held_against_its_complaints_unless_only_staff_read_it(office):
    permit, zoning = office.permit(), office.browser(office.zoning)
    project, said = permit.project, "Wanda Whistle says mud runs into my yard"
    complaint = complain(address=None, place="By 12 Test St", text="Mud runs into my yard.", name="Wanda Whistle")

    def asks(browser, route, row, **typed):
        return "may name the person who made complaint" in asked(browser, reverse(route, args=[row.pk]), typed)

    # The complaint names the address, so it counts before there is any violation.
    inspector = office.browser(office.inspector)
    visit = {"kind": "site", "at": "3/1/2027", "at_time": "8:00 am", "stage": Visit.Stage.values[0]}
    assert asks(inspector, "inspect", permit, **visit, remarks=said)
    private = inspector.send(reverse("inspect", args=[permit.pk]), visit | {"private_note": said})
    assert private.status_code == 302 or "questions" not in private.context

    Complaint.objects.update(place="Next door")
    violations.add_complaint(found := violation(office, permit), complaint, by=office.zoning)
    assert asks(zoning, "correct_details", project, **SITE | PARTIES | FACTS | {"description": said}, reason="x")
    assert asks(zoning, "write_letter", project, to=project.applicant.pk, subject="Mud", text=said)
    assert asks(zoning, "add_note", project, text=said, for_parties="on")
    assert zoning.send(reverse("add_note", args=[project.pk]), {"text": said}).status_code == 302
    filed, clerk = appeal(office, stop(office, found, posted=False).paper), office.browser(office.clerk)
    assert asks(clerk, "withdraw_appeal", filed, reason=said)
    # A question would tell the accused that they had guessed right.
    guess = office.browser(office.applicant).send(reverse("withdraw_appeal", args=[filed.pk]), {"reason": said})
    assert guess.status_code == 302

    bare = violation(office)
    Complaint.objects.update(violation=bare)
    assert asks(zoning, "correct_site", bare.project, address="behind Whistle's house", reason="x")
