import io
from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from inspections.visits import actions
from inspections.visits.models import Observation, Visit
from permits.issued import closing
from permits.practices.actions import hand_over
from records.deadlines.duties import owed
from records.mail.models import Message
from records.papers.models import Letter, VoidMark
from records.papers.rendering import pdf_of
from records.refusals import Refusal
from records.village.actions import change_settings
from tests.office import PAPER_APPLICANT, day, due, fresh, mail, text_of, when

FORM = {"kind": "site", "at": "3/1/2027", "at_time": "8:30 am", "stage": "under_way", "result_i-perimeter": "sound"}


def routine(project):
    return [(one.about, str(one.due_on)) for one in owed(project=project, label="Site inspection")]


def test_black_earth_inspects_the_site_every_30_days_and_one_visit_serves_both_permits(black_earth, clock):
    erosion, stormwater = black_earth.permits()
    assert routine(erosion.project) == [(erosion.number, "2027-03-31")]
    clock("2027-04-01 09:00")
    assert len(mail("inspector", "Overdue")) == 1
    assert "Overdue: yesterday" in black_earth.browser(black_earth.inspector).read(reverse("visits"))
    black_earth.inspect(erosion)
    assert routine(erosion.project) == [(stormwater.number, "2027-05-01")]


def test_the_least_number_of_inspections_holds_up_closing(black_earth):
    permit, _ = black_earth.permits()
    black_earth.tell(permit, "stabilization")
    assert due(permit, "Final inspection") == ["2027-03-11"]
    black_earth.inspect(permit, "final")
    with pytest.raises(Refusal, match="1 more inspection"):
        closing.close(permit, by=black_earth.clerk)
    black_earth.inspect(permit, stage="finished")
    closing.close(permit, by=black_earth.clerk)
    assert permit.state == "closed"


def test_hales_corners_has_no_interval_until_the_village_sets_one(office):
    permit = office.permit()
    office.tell(permit, "start", "2027-03-03 08:00")
    assert routine(permit.project) == []
    office.browser(office.admin).send(reverse("settings_intervals"), {"inspection_days": "14"})
    assert routine(permit.project) == [(permit.number, "2027-03-17")]


def test_a_deficiency_is_owed_then_rechecked_and_stays_open_until_seen(office, clock):
    permit = office.permit()
    visit = office.inspect(permit, fault_due="2027-03-05")
    assert "by Friday, March 5, 2027. Mend it." in text_of(visit.paper)
    assert (due(permit, "Correct this"), due(permit, "Re-check")) == (["2027-03-05"], ["2027-03-08"])
    clock("2027-03-04 09:00")
    actions.say_corrected(Observation.objects.uncorrected().get(), by=office.applicant, day=day("2027-03-03"))
    assert (due(permit, "Correct this"), due(permit, "Re-check")) == ([], ["2027-03-08"])
    assert "Mend it." in office.browser(office.inspector).read(reverse("inspect", args=[permit.pk]))

    office.inspect(permit, "recheck", fault_due="2027-03-12")
    assert due(permit, "Correct this") == ["2027-03-12"]
    mistaken = office.inspect(permit, "recheck")
    assert due(permit, "Correct this") + due(permit, "Re-check") == []
    actions.strike(mistaken, by=office.inspector, reason="The wrong site")
    assert (due(permit, "Correct this"), VoidMark.objects.get().paper) == (["2027-03-12"], mistaken.paper)


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ({"result_i-inlets": "deficient", "correct_by_i-inlets": "3/5/2027"}, "Say what must be done"),
        ({"result_i-inlets": "deficient", "comment_i-inlets": "Clear it"}, "Give a date"),
        ({"at_time": "11 pm"}, "cannot be in the future"),
        ({"result_i-perimeter": ""}, "at least one finding"),
    ],
)
def test_a_faulty_form_says_why_and_keeps_its_photos(office, typed, problem):
    page = reverse("inspect", args=[office.permit().pk])
    answer = office.browser(office.inspector).send(page, FORM | typed | {"files-photo-other": turned_jpeg()})
    assert (problem in answer.text, "Already uploaded: turned.jpg" in answer.text, Visit.objects.count()) == (
        True,
        True,
        0,
    )


def test_a_form_sent_again_makes_one_report_and_a_later_edit_is_not_swallowed(office):
    inspector, page = office.browser(office.inspector), reverse("inspect", args=[office.permit().pk])
    opened = inspector.get(page)
    answers = [inspector.send(page, FORM | {"weather": weather}, opened=opened) for weather in ("Dry", "Dry", "Wet")]
    assert (Visit.objects.get().weather, len(mail("applicant", "inspection report"))) == ("Dry", 1)
    assert (answers[1].status_code, "already filed" in answers[2].text) == (302, True)
    inspector.send(page, FORM | {"weather": "Wet"}, opened=answers[2])
    assert Visit.objects.count() == 2


def test_a_form_still_opens_after_its_permit_has_closed(office):
    permit = office.permit()
    closing.close_unbuilt(permit, by=office.zoning, reason="Sold")
    assert "Discard this form" in office.browser(office.inspector).read(reverse("inspect", args=[permit.pk]))


def test_a_visit_that_finds_the_work_unfinished_undoes_the_notice_and_the_final(office):
    _, permit = office.permits()
    for key in "completion", "as_builts":
        office.tell(permit, key)
    office.inspect(permit, "final")
    office.inspect(permit, stage="under_way")
    assert fresh(permit).finished_at is None
    for key in "completion", "as_builts":
        office.tell(permit, key)
    with pytest.raises(Refusal, match="final inspection"):
        closing.close(permit, by=office.zoning)


def test_a_final_cannot_pass_without_the_pond_nor_a_recheck_come_before_the_finding(office, clock):
    _, permit = office.permits()
    absent = {f"p{permit.practices.get().pk}": actions.Finding("not_applicable")}
    with pytest.raises(Refusal, match="should be there"):
        actions.inspect(permit, absent, by=office.inspector, kind="final", stage="finished")
    clock("2027-03-20 09:00")
    office.inspect(permit, fault_due="2027-03-25")
    with pytest.raises(Refusal, match="not found until March 20"):
        office.inspect(permit, "recheck", at=when("2027-03-05 09:00"))


def test_striking_a_maintenance_visit_brings_back_the_date_set_for_it(office):
    _, permit = office.permits()
    office.tell(permit, "completion")
    permit.practices.update(inspect_on=day("2027-06-01"))
    visit = office.inspect(permit.practices.get(), "maintenance")
    assert due(permit, "Maintenance inspection") == []
    actions.strike(visit, by=office.inspector, reason="The wrong pond")
    assert due(permit, "Maintenance inspection") == ["2027-06-01"]


def test_a_form_that_waited_keeps_its_finding_on_a_deficiency_since_cleared(office):
    permit = office.permit()
    office.inspect(permit, fault_due="2027-03-05")
    key, page = f"d{Observation.objects.uncorrected().get().pk}", reverse("inspect", args=[permit.pk])
    inspector = office.browser(office.inspector)
    opened = inspector.get(page)
    office.inspect(permit, "recheck")
    inspector.send(page, FORM | {f"result_{key}": "corrected", f"comment_{key}": "New stakes"}, opened=opened)
    assert "New stakes" in text_of(Visit.objects.latest("id").paper)


def upright():
    """Tall, red above and blue below."""
    image = Image.new("RGB", (200, 400), "blue")
    image.paste("red", (0, 0, 200, 200))
    return image


def turned_jpeg():
    output, exif = io.BytesIO(), Image.Exif()
    exif[0x0112] = 6
    upright().rotate(90, expand=True).save(output, "JPEG", exif=exif)
    return SimpleUploadedFile("turned.jpg", output.getvalue())


def is_upright(image):
    top, bottom = (image.convert("RGB").getpixel((image.width // 2, y)) for y in (5, image.height - 5))
    return image.height > image.width and top[0] > 200 > top[2] and bottom[2] > 200 > bottom[0]


def test_phone_photos_are_upright_on_the_page_and_in_the_report(office):
    # The HEIC is `upright()`, stored on its side with the turn noted, as a phone stores it.
    heic = SimpleUploadedFile("turned.heic", Path(__file__).with_name("turned.heic").read_bytes())
    page = reverse("inspect", args=[office.permit().pk])
    office.browser(office.inspector).send(page, FORM | {"files-photo-i-perimeter": [turned_jpeg(), heic]})
    me = office.browser(office.applicant)
    shown = [me.get(reverse("document_page", args=[one.pk, 1])) for one in Observation.objects.get().photos.all()]
    assert [is_upright(Image.open(io.BytesIO(b"".join(one.streaming_content)))) for one in shown] == [True, True]
    pdf = pypdfium2.PdfDocument(pdf_of(Visit.objects.get().paper))
    printed = [one for sheet in pdf for one in sheet.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])]
    assert [is_upright(one.get_bitmap(render=True).to_pil()) for one in printed] == [True, True]


def test_a_private_note_reaches_staff_and_nobody_else(office):
    _, permit = office.permits()
    office.inspect(permit, "final", private_note="Gate code 4821")
    pond = permit.practices.get()
    office.inspect(pond, "maintenance", private_note="Gate code 4821")
    public = [reverse("public_practice", args=[pond.pk]), reverse("public_practices"), permit.public_url]
    own = [one.get_absolute_url() for one in (permit, permit.project, pond)]
    seen = [office.browser(office.applicant).read(path) for path in own + public]
    seen += [paper.html for paper in permit.project.papers.all()] + [message.body for message in Message.objects.all()]
    assert not any("Gate code" in text for text in seen)
    assert all("Gate code 4821" in office.browser(office.zoning).read(path) for path in own)
    assert "Gate code" not in office.browser(office.zoning).read(public[0])


def test_a_pond_is_inspected_for_years_after_and_its_keeper_is_told(office, clock):
    _, permit = office.permits()
    pond = permit.practices.get()
    with pytest.raises(Refusal, match="not in service"):
        office.inspect(pond, "maintenance")
    for key in "completion", "as_builts":
        office.tell(permit, key)
    office.inspect(permit, "final")
    closing.close(permit, by=office.zoning)
    assert due(permit, "Maintenance inspection") == []
    change_settings("intervals", {"maintenance_months": 24}, by=office.admin, described=[])
    assert due(permit, "Maintenance inspection") == ["2029-03-01"]

    clock("2029-04-02 09:00")
    keeper = replace(PAPER_APPLICANT, name="Pond Trust", phone="555-0199")
    hand_over(permit, by=office.zoning, contact=keeper, day=day("2028-01-01"), authority="Deed 9", practices=[pond.pk])
    visit = office.inspect(fresh(pond), "maintenance", fault_due="2029-05-01")
    assert Letter.objects.waiting().get(paper=visit.paper).to.name == "Pond Trust"
    assert (due(permit, "Maintenance inspection"), due(permit, "Correct this")) == (["2031-04-02"], ["2029-05-01"])
    public = office.browser().read(reverse("public_practice", args=[pond.pk]))
    assert [words in public for words in ("Mend it.", "May 1, 2029", "Pond Trust", "555-0199")] == [True] * 3 + [False]
    clock("2029-05-02 09:00")
    assert mail("applicant", "Overdue") == []
    assert Letter.objects.waiting().get(paper__title="Overdue").to.name == "Pond Trust"
    with pytest.raises(Refusal, match="Pond Trust is now responsible"):
        actions.say_corrected(Observation.objects.uncorrected().get(), by=office.applicant, day=day("2029-05-01"))
    assert "Pond Trust" in office.browser(office.zoning).read("/desk/?office")


def test_that_work_has_not_started_is_a_finding_by_itself(office):
    permit, said = office.permit(), {"by": office.inspector, "kind": "site"}
    with pytest.raises(Refusal, match="at least one finding"):
        actions.inspect(permit, {}, stage="under_way", **said)
    assert "Not started" in actions.inspect(permit, {}, stage="not_started", **said).paper.html
