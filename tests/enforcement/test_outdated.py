"""An order, notice or bill that states something since corrected is asked about, and goes on the desk."""

from decimal import Decimal

from django.urls import reverse

from enforcement.abatement import collecting
from enforcement.appeals import hearing
from enforcement.measures import ending, taking
from tests.asking import asked, tick
from tests.enforcement.cases import appeal, billed, ready_for_work, stop, violation
from tests.office import FACTS, PARTIES, SITE, when


def outdated(project):
    return sorted(task.label.removeprefix("Decide whether to replace ") for task in tasks(project))


def tasks(project):
    return project.tasks.filter(label__startswith="Decide whether to replace")


def test_a_corrected_address_or_name_is_asked_about_and_waits_on_the_desk_until_someone_decides(office):
    found, clerk = violation(office, office.permit()), office.browser(office.clerk)
    project, order = found.project, stop(office, found)
    warning = taking.warn(found, by=office.zoning, text="Sweep.")
    path, typed = reverse("correct_details", args=[project.pk]), SITE | PARTIES | FACTS | {"reason": "A slip"}
    assert clerk.send(path, typed | {"address": "12 TEST ST"}).status_code == 302  # Only its spelling differs.
    assert outdated(project) == []

    typed["address"] = "2 Test Street"
    answer = clerk.send(path, typed)
    assert f"“{order.paper}” states the address “12 Test Street”, and will not change." in asked(answer)[0]
    clerk.send(path, typed | tick(answer), answer)
    assert outdated(project) == [f"“{paper}”, which states the old address" for paper in (order.paper, warning.paper)]

    zoning, page = office.browser(office.zoning), tasks(project).first().page
    assert order.paper.get_absolute_url() in zoning.read(page)
    assert clerk.get(page).status_code == 302  # It is not the clerk's to decide.
    ending.retract(order, by=office.zoning, reason="Wrong address")
    zoning.send(page, {"chosen": f"paper {warning.paper_id}", "reason": "They know which site is meant."})
    assert outdated(project) == []

    typed["applicant_name"] = "Tess Applicant"
    answer = clerk.send(path, typed)
    assert "states the name “Test Applicant”" in asked(answer)[0]
    clerk.send(path, typed | tick(answer), answer)
    assert outdated(project) == [f"“{warning.paper}”, which states the old address and name"]


def test_a_corrected_parcel_puts_the_bill_the_tax_roll_and_the_hearing_notice_on_the_desk(office, clock):
    order = ready_for_work(office, found := violation(office))
    job = billed(office, found, "500")
    clock("2027-04-02 09:00")
    clerk = office.browser(office.clerk)
    levy = {"parcel": "0615-0099", "year": 2027, "amount": Decimal(500), "resolution": "No. 4", "confirmed": True}
    charge = collecting.levy(job, by=office.clerk, **levy)
    filed = appeal(office, order.paper, by=office.clerk, on_paper=True)
    hearing.set_hearing(filed, by=office.clerk, hearing_at=when("2027-04-20 18:00"), place="Hall", confirmed=True)
    assert outdated(found.project) == []

    path, typed = reverse("correct_site", args=[found.project_id]), {"address": "9 Elm Row", "reason": "A slip"}
    answer = clerk.send(path, typed | {"parcels": "0615-0098"})
    assert "on the 2027 tax roll” states the parcel “0615-0099”" in " ".join(asked(answer))
    clerk.send(path, typed | {"parcels": "0615-0098"} | tick(answer), answer)
    listed = " ".join(outdated(found.project))
    assert all(str(paper) in listed for paper in (job.bill_paper, *filed.hearing_papers.all()))
    assert (str(order.paper) in listed, "2027 tax roll" in listed) == (False, True)  # A placard gives no parcel.
    collecting.remove_levy(charge, by=office.clerk, reason="Wrong parcel")
    assert "tax roll" not in " ".join(outdated(found.project))
