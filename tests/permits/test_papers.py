import io
import re

import pypdfium2
import pytest
from django.urls import reverse
from django.utils.html import escape
from pypdf import PdfReader

from permits.review import actions
from permits.review.states import State
from records.deadlines.sweep import sweep
from records.papers import rendering, typesetting, views
from records.papers.issuing import qr_code
from records.papers.models import Letter, Rendering
from records.papers.rendering import pdf_of
from records.projects.details import Contact
from records.projects.models import Capacity
from records.side_process import SideProcess
from records.village.models import Village
from tests.office import fresh, printed, text_in, text_of


def permit_for(office, **options):
    review = office.in_review()
    actions.approve(review, by=office.zoning, judged=True, **options)
    return review.permit.paper


def test_the_permit_has_its_term_every_condition_the_wetland_notice_and_a_code(office):
    paper = permit_for(office, conditions=["Double the fence."])
    text = printed(paper)
    assert re.findall(r"§ 445-6\.10E\((\d)\)", text) == list("12345678")
    assert re.findall(r"§§ 445-6\.8D\((\d)\)", text) == list("1345")
    for words in [
        "Erosion control permit EC-2027-0001",
        "August 28, 2027",
        "within 48 hours",
        "within 14 days",
        "within 24 hours",
        "§ 445-6.11C(1), (2)",
        "15. Double the fence.",
        "Wis. Stat. § 61.352",
        "Board of Appeals",
        "Test Zoning, Zoning Administrator",
    ]:
        assert words in text
    assert escape(qr_code("https://permits.example.org/public/permits/EC-2027-0001/")) in paper.html


def test_with_no_public_url_there_is_no_code(office):
    Village.objects.update(public_url="")
    assert "QR code" not in permit_for(office).html


def test_the_village_can_put_in_the_official_words(office):
    office.browser(office.admin).send(
        reverse("settings_wording"), {"erosion-wetland_notice": "THE STATUTE'S OWN WORDS"}
    )
    text = text_of(permit_for(office))
    assert "THE STATUTE'S OWN WORDS" in text
    assert "can be hard to recognize" not in text


def test_six_thousand_characters_of_conditions_all_print(office):
    conditions = ["Keep the fence upright and the street clean. " * 14] * 10 + ["x" * 300, "This is the last line."]
    text = text_of(permit_for(office, conditions=conditions))
    assert (text.count("upright"), text.count("x") >= 300) == (140, True)
    assert "This is the last line." in text


def test_what_people_type_stays_text(office):
    markup = '<img src="file:///etc/passwd"> {{ village.mail_password }} & <b>'
    review = office.in_review(description=markup, applicant_name="Zoë <Ng>")
    actions.disapprove(review, by=office.zoning, items=[markup])
    assert text_of(review.notice.paper).count(markup) == 2
    assert "Zoë <Ng>" in text_of(review.notice.paper)
    assert "<b>" not in office.browser(office.zoning).read(review.project.get_absolute_url()).split("History")[1]


def test_a_paper_is_tagged_and_a_reprint_is_the_same_bytes_whatever_has_changed(office):
    paper = permit_for(office)
    Village.objects.update(name="Village of Elsewhere")
    first, second = (office.browser(office.applicant).get(paper.get_absolute_url()).getvalue() for _ in range(2))
    assert first == second
    assert "Elsewhere" not in text_in(first)
    catalog = PdfReader(io.BytesIO(first)).root_object
    assert (catalog["/MarkInfo"]["/Marked"], catalog["/Lang"], "/StructTreeRoot" in catalog) == (True, "en-US", True)


def test_a_failed_render_loses_no_decision(office, monkeypatch, expected_errors, tmp_path):
    expected_errors += ["Making the PDF of", "Could not render", "Service Unavailable: /papers/"]
    (tmp_path / "weasyprint.py").write_text("raise OSError('cannot load library pango')")
    with monkeypatch.context() as broken:
        broken.setenv("PYTHONPATH", str(tmp_path))
        broken.setattr(
            typesetting, "TYPESETTER", SideProcess("records.papers.typesetter", most_seconds=60, idle_seconds=1)
        )
        paper = permit_for(office)
        rendering.render_waiting()
        assert "cannot load library pango" in office.browser(office.admin).read(reverse("status"))
        assert office.browser(office.applicant).get(paper.get_absolute_url()).status_code == 503
    assert paper.permit.review.state == State.APPROVED
    rendering.render_waiting()
    assert Rendering.objects.filter(paper=paper).exists()


def test_the_record_of_deemed_approval_shows_every_day(office, clock):
    clock("2026-11-20 14:00")
    review = office.in_review()
    clock("2027-01-05 09:00")
    sweep()
    text = text_of(fresh(review).permit.paper)
    for words in [
        "Friday, November 20, 2026 Day of receipt, not counted",
        "Monday, November 23, 2026 Day 1",
        "Thursday, November 26, 2026 Not counted: Thanksgiving",
        "Friday, November 27, 2026 Not counted: Day after Thanksgiving",
        "Tuesday, December 8, 2026 Day 10",
        "“after ten business days”",
        "§ 445-6.10E(8)",
    ]:
        assert words in text
    assert "January 5" not in text


def test_the_receipt_gives_the_fee_how_to_pay_and_the_states_notice_for_an_acre(office):
    Village.objects.update(payment_link="https://pay.example.org/permits")
    text = text_of(office.submitted(site_sqft="90000", disturbed_sqft="43560").application.receipt)
    for words in (
        "$150.00 is due",
        "https://pay.example.org/permits",
        "At the counter",
        "1 Hall Road",
        "notice of intent",
    ):
        assert words in text


@pytest.mark.parametrize(
    "name", ["Al Ng", "Maximiliana Wojciechowska-Vanderhoeven and Bartholomew Featherstonehaugh, Trustees"]
)
def test_only_the_address_shows_in_a_number_ten_window(office, name):
    address = "Suite 1200, The Old Courthouse Building\n12345 West Forest Home Avenue\nTestville, WI 53000"
    contact = Contact((Capacity.APPLICANT, Capacity.OWNER), name, "Example Builders", address)
    review = office.on_paper(details={"contacts": (contact,)})
    actions.approve(review, by=office.zoning, judged=True)
    page = pypdfium2.PdfDocument(pdf_of(review.notice.paper))[0].get_textpage()
    shown = page.get_text_bounded(left=0.875 * 72, right=5.375 * 72, top=(11 - 2) * 72, bottom=(11 - 3.125) * 72)
    assert shown.split() == f"{name} Example Builders {address}".split()


def test_the_queue_prints_as_one_pdf_with_a_cover_for_the_owners_copy(office):
    owner = {"applicant_is": "contractor", "owner_name": "Offline Owner", "owner_address": "3 Oak Way\nTestville, WI"}
    office.in_review(**owner)
    office.on_paper()
    letters = "&".join(f"letter={letter.pk}" for letter in Letter.objects.waiting())
    clerk = office.browser(office.clerk)
    pages = PdfReader(io.BytesIO(clerk.get(f"/print-queue/print/?{letters}").getvalue())).pages
    addressees = [re.search("Offline Owner|Test Applicant|Paper Applicant", page.extract_text())[0] for page in pages]
    assert addressees == ["Offline Owner", "Test Applicant", "Paper Applicant"]
    clerk.send(f"/print-queue/sent/?{letters}", {"how": "mail", "day": "3/1/2027"})
    assert list(Letter.objects.values_list("sent_how", flat=True)) == ["mail", "mail"]


def test_anyone_can_print_the_blank_form(office):
    text = text_in(office.browser().get(reverse("blank_form")).getvalue())
    for words in "fee of $150.00", "Parcel number", "Area disturbed", "§ 445-6.10B", "§ 445-6.11B(4)(l)":
        assert words in text
    assert "A small job needs only pages 1 to 2" in text


@pytest.mark.parametrize(("ends", "is_late"), [("8/1/2027", False), ("12/1/2027", True)])
def test_the_permit_says_when_the_work_will_outlast_it(office, ends, is_late):
    html = office.permit(work_ends=ends).paper.html
    assert ("It will need an extension" in html, "Kind of work" in html) == (is_late, False)


@pytest.mark.both_databases
def test_the_print_queue_shows_the_most_urgent_letter_however_long_it_is(office, clock, monkeypatch):
    monkeypatch.setattr(views, "AT_ONCE", 2)
    clock("2027-03-05 09:00")
    reviews = [office.on_paper(received) for received in ("2027-03-04", "2027-03-03", "2027-03-02")]
    for review in reviews:
        actions.disapprove(review, by=office.zoning, items=["No"])
    rows = office.browser(office.clerk).get(reverse("print_queue")).context["rows"]
    assert [(letter.paper.about, str(deadline.due_on)) for letter, deadline, _ in rows] == [
        (reviews[2].number, "2027-03-16"),
        (reviews[1].number, "2027-03-17"),
    ]
