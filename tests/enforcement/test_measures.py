import pypdfium2
import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from enforcement.abatement import actions as work
from enforcement.court import actions as court
from enforcement.measures import ending, serving, taking
from enforcement.measures.cure import cure_of
from enforcement.violations import actions as violations
from enforcement.violations.models import Violation
from ordinances import words
from permits.issued import closing
from records.papers.actions import record_sent
from records.papers.models import Delivery, Letter
from records.papers.rendering import pdf_of
from records.refusals import Refusal
from tests.enforcement.cases import appeal, deliver, serve, stop, violation
from tests.office import PAPER_APPLICANT, day, fresh, owing, pdf_file, text_in, text_of


def test_a_violation_opens_from_an_inspection_with_its_findings(office):
    permit = office.permit()
    visit, inspector = office.inspect(permit, fault_due="2027-03-05"), office.browser(office.inspector)
    page = f"{reverse('open_violation_on', args=[permit.project_id])}?visit={visit.pk}"
    assert page in inspector.read(permit.get_absolute_url())
    assert "Silt fence and other perimeter controls: Mend it." in inspector.read(page)
    assert "Name at least one section" in inspector.send(page, {"description": "x", "first_day": "3/1/2027"}).text


def test_a_site_with_no_permit_parcel_or_known_owner_can_still_be_stopped(office):
    typed = {
        "address": "Behind the school",
        "description": "Digging",
        "other_sections": "§ 445-6.10A",
        "first_day": "3/1/2027",
    }
    office.browser(office.inspector).send(reverse("open_violation"), typed)
    found = Violation.objects.get()
    assert "Behind the school" in text_of(stop(office, found, posted=False).paper)
    zoning = office.browser(office.zoning)
    assert "First name a responsible party" in zoning.read(found.get_absolute_url())
    assert all(
        "Behind the school" in zoning.read(path) for path in ("/desk/", "/projects/", found.project.get_absolute_url())
    )


def test_the_notice_of_violation_has_its_four_contents_and_goes_only_by_certified_mail(office):
    found = violation(office, kind="stormwater")
    assert "Send the notice of violation by certified mail" in owing(found)
    notice = taking.give_notice(found, by=office.zoning, remedies=["Dig the pond."], due_on=day("2027-03-20"))
    text = text_of(notice.paper)
    assert [one in text for one in ("Mud in the street.", "Dig the pond.", "March 20, 2027", "suspend or revoke")] == [
        True
    ] * 4
    letter = notice.paper.letters.get()
    with pytest.raises(Refusal, match="must be served by certified mail"):
        record_sent(letter, by=office.clerk, how=Delivery.MAIL)
    with pytest.raises(Refusal, match="needs its number"):
        record_sent(letter, by=office.clerk, how=Delivery.CERTIFIED_MAIL)
    with pytest.raises(Refusal, match="20 digits"):
        record_sent(letter, by=office.clerk, how=Delivery.CERTIFIED_MAIL, reference="abc")
    serve(office, notice, "fax")
    assert "Serve the notice of violation on Paper Applicant" in owing(found)
    record_sent(letter, by=office.clerk, how=Delivery.CERTIFIED_MAIL, reference="7001" * 5)
    deliver(office, notice.services.get(particulars="7001" * 5), outcome="returned")
    assert str(notice.services.get(manner="certified_mail")) == "sent to Paper Applicant by certified mail"
    assert "Serve the notice of violation on Paper Applicant again: it was returned undelivered" in owing(found)
    proof = office.browser(office.clerk).get(reverse("proof_of_service", args=[notice.pk]))
    text = text_in(b"".join(proof.streaming_content))
    assert [one in text for one in ("7001", "Returned undelivered", "9 Elm Row", "A copy only")] == [True] * 4


@pytest.mark.parametrize("village", ["office", "black_earth"])
def test_the_placard_is_one_page_with_letters_that_read_from_the_street(request, village):
    office = request.getfixturevalue(village)
    found = violation(office)
    ground = list(found.powers.stop_work.grounds)[-1]
    order = taking.stop_work(
        found, by=office.inspector, ground=ground, text="Mud, mud. " * 30, scope="Stop it. " * 22, attempt="x"
    )
    [sheet] = pypdfium2.PdfDocument(pdf_of(order.paper))
    page = sheet.get_textpage()
    _, bottom, _, top = page.get_charbox(page.get_text_range().index("STOP"))
    assert top - bottom > 100  # Points: about an inch and a half.
    assert [
        one in text_of(order.paper) for one in ("March 1, 2027", "Mud, mud.", "Stop it.", "Signature", "may appeal")
    ] == [True] * 5


def test_an_order_holds_the_project_shows_everywhere_and_a_posting_needs_its_photo(office):
    permit = office.permit()
    office.tell(permit, "stabilization")
    order = stop(office, found := violation(office, permit), posted=False)
    with pytest.raises(Refusal, match="photo of the posting"):
        serving.serve(order, by=office.inspector, manner="posting", served_by="Me")
    with pytest.raises(Refusal, match="Stop-work order V-2027-0001"):
        closing.close(permit, by=office.zoning)
    pages = [
        (None, permit.public_url),
        (office.applicant, permit.project.get_absolute_url()),
        (office.applicant, permit.get_absolute_url()),
    ]
    assert all("Work on this site must stop" in office.browser(who).read(path) for who, path in pages)
    assert "Stop-work orders in force" in office.browser(office.clerk).read("/desk/?office")

    violations.record_corrected(found, by=office.inspector, corrected_on=day("2027-03-01"), reason="Seen")
    assert fresh(order).stands
    with pytest.raises(PermissionDenied):
        ending.retract(order, by=office.inspector, reason="Done")
    ending.retract(order, by=office.zoning, reason="Done")
    closing.close(permit, by=office.zoning)
    assert "must stop" not in office.browser().read(permit.public_url)


def test_suspension_and_revocation_follow_written_notice_and_can_be_undone(office, clock):
    erosion, permit = office.permits()
    with pytest.raises(PermissionDenied):
        taking.suspend(violation(office, erosion), by=office.zoning, text="Article VI has no suspension")
    found = violation(office, permit)
    with pytest.raises(Refusal, match="must follow written notice"):
        taking.suspend(found, by=office.zoning, text="x")
    notice = taking.forewarn(found, by=office.zoning, text="Mend it", due_on=day("2027-03-03"))
    with pytest.raises(Refusal, match="has not reached"):
        taking.revoke(found, by=office.zoning, text="x")
    serve(office, notice)
    with pytest.raises(Refusal, match="until Wednesday, March 3"):
        taking.suspend(found, by=office.zoning, text="x")
    clock("2027-03-04 09:00")
    suspension, revocation = (step(found, by=office.zoning, text="x") for step in (taking.suspend, taking.revoke))
    assert "It is revoked" in office.browser().read(permit.public_url)
    for measure, state in (revocation, "suspended"), (suspension, "active"):
        ending.retract(measure, by=office.zoning, reason="Mended")
        assert fresh(permit).state == state


def test_only_the_courts_own_paper_ends_its_order(office):
    permit = office.permit()
    found = violation(office, permit)

    def paper():
        court.court_tray(found, office.zoning).add(pdf_file(), kind="court", by=office.zoning)

    said = {"by": office.zoning, "court": "Circuit court", "issued_on": day("2027-03-01")}
    paper()
    order = court.record_order(found, kind="cease_and_desist", terms="Cease.", **said)
    paper()
    court.record_order(found, kind="warrant", terms="Enter by the gate.", **said)
    violations.record_corrected(found, by=office.zoning, corrected_on=day("2027-03-01"), reason="Seen")
    assert "cease and desist order" in office.browser().read(permit.public_url)
    me = office.browser(office.applicant)
    assert not any("by the gate" in me.read(one.get_absolute_url()) for one in (found, found.project))
    with pytest.raises(Refusal, match="Staff cannot lift"):
        court.record_end(order, by=office.zoning, day=day("2027-03-01"), reason="We are content")
    paper()
    court.record_end(order, by=office.zoning, day=day("2027-03-01"), reason="Dissolved")
    assert "must stop" not in office.browser().read(permit.public_url)


def test_black_earth_asks_first_posts_then_notifies_and_the_order_ends_with_the_violation(black_earth):
    found = violation(black_earth)
    with pytest.raises(Refusal, match="voluntary compliance"):
        taking.stop_work(found, by=black_earth.inspector, ground="refused", text="Mud")
    order = stop(black_earth, found, posted=False)
    with pytest.raises(Refusal, match="not been recorded as posted"):
        taking.notify(found, by=black_earth.clerk, text="Sweep")
    serve(black_earth, order, "posting")
    with pytest.raises(PermissionDenied):
        taking.notify(found, by=black_earth.works, text="Sweep")
    assert "Issue the clerk's notification" in owing(found)
    violations.record_corrected(found, by=black_earth.inspector, corrected_on=day("2027-03-01"), reason="Seen")
    assert (fresh(order).state, Letter.objects.waiting().filter(paper__kind="retraction").count()) == ("lifted", 1)


@pytest.mark.parametrize(
    ("services", "over"),
    [
        ([], None),
        ([("personal", "2027-03-01 14:00")], "March 2, 2027, 2:00 pm"),
        ([("fax", "2027-03-01 14:00")], "March 4, 2027, 2:00 pm"),
        ([("mail", "2027-03-01 14:00")], None),
        ([("certified_mail", "2027-03-01 14:00")], None),
        ([("certified_mail", "2027-03-01 14:00", "2027-03-04 11:00")], "March 5, 2027, 11:00 am"),
        ([("fax", "2027-03-01 14:00"), ("personal", "2027-03-01 15:00")], "March 2, 2027, 3:00 pm"),
        ([("fax", "2027-03-01 14:00"), ("personal", "2027-03-04 12:00")], "March 5, 2027, 12:00 pm"),
        ([("personal", "2027-03-06 12:00")], "March 8, 2027, 12:00 pm"),  # Sunday is left out.
    ],
)
def test_the_time_to_correct_goes_by_the_manner_of_service(black_earth, clock, services, over):
    stop(black_earth, found := violation(black_earth))
    notification = taking.notify(found, by=black_earth.clerk, text="Sweep")
    clock("2027-03-07 09:00")
    for manner, at, *delivered in services:
        service = serve(black_earth, notification, manner, at)
        for moment in delivered:
            deliver(black_earth, service, moment)
    over_at = cure_of(black_earth.village, found).over_at
    assert (over_at and words.moment(over_at)) == over


@pytest.mark.parametrize(
    ("who", "filed", "limited"),
    [
        ("applicant", "2027-03-02 08:00", True),
        ("applicant", "2027-03-02 10:00", False),
        ("neighbor", "2027-03-02 08:00", False),
    ],
)
def test_only_a_permittees_appeal_within_the_cure_period_limits_the_work(black_earth, clock, who, filed, limited):
    permit, _ = black_earth.permits()
    order = stop(black_earth, found := violation(black_earth, permit))
    serve(black_earth, taking.notify(found, by=black_earth.clerk, text="Sweep"))
    with pytest.raises(Refusal, match="runs until March 2"):
        work.authorize(found, "work", by=black_earth.works, work="Sweep")
    clock(filed)
    appeal(black_earth, order.paper, by=getattr(black_earth, who))
    clock("2027-03-03 09:00")
    if limited:
        with pytest.raises(Refusal, match="imminent hazard"):
            work.authorize(found, "work", by=black_earth.works, work="Sweep")
    job = work.authorize(found, "work", by=black_earth.works, work="Sweep", findings=["Mud on the highway"] * limited)
    assert (len(job.findings), fresh(order).stands) == (limited, True)


def test_the_holder_is_told_before_a_revocation_though_only_a_contractor_is_named(office):
    permit = office.permit()
    said = {"description": "Mud", "sections": ["§ 1"], "first_day": day("2027-03-01"), "contact": PAPER_APPLICANT}
    found = violations.open_violation(permit.project, by=office.zoning, permit_kind="erosion", **said)
    notice = taking.forewarn(found, by=office.zoning, text="Stop")
    for manner in "personal", "posting":
        serve(office, notice, manner)
    assert notice.paper.addressee == permit.project.applicant
    with pytest.raises(Refusal, match="has not reached its holder"):
        taking.revoke(found, by=office.zoning, text="x")


def test_an_order_on_land_with_no_file_follows_its_parcel_into_the_permit(office):
    stop(office, violation(office))
    pages = [office.browser().read(office.permit(parcels=parcel).public_url) for parcel in ("06150099", "777-1")]
    assert ["must stop" in page for page in pages] == [True, False]
