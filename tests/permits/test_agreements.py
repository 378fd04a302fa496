import re
from dataclasses import replace

import pypdfium2
import pytest
from django.urls import reverse
from PIL import ImageChops, ImageOps

from permits.agreements import actions, amending
from permits.agreements.models import Agreement
from permits.review import through_the_clerk
from records.papers.models import VoidMark
from records.papers.rendering import pdf_of
from records.projects.forms import contact_as_typed
from records.refusals import AsksFirst, Refusal
from records.village.models import Village
from tests.office import PAPER_APPLICANT, day, due, fresh, pdf_file, text_in, text_of

DPI = 100


def test_hales_corners_agreement_has_all_eight_provisions_and_the_plans_practices(office):
    Village.objects.update(wording={"stormwater-agreed_access": "Our attorney's own words."})
    _, review = office.large()
    draft = office.browser(office.applicant).get(reverse("agreement_draft", args=[review.agreement.pk]))
    assert "DRAFT: do not sign" in text_in(b"".join(draft.streaming_content))
    office.approve(review)
    text = text_of(review.agreement.paper)
    assert re.findall(r"§ 445-7\.11B\((\d)\)", text) == list("12345678")
    for words in (
        "Our attorney's own words.",
        "Pond 1 Wet pond 2.4 acres",
        "Lot 1 of",
        "drafted by",
        "Acknowledged before",
    ):
        assert words in text
    assert "DRAFT" not in text


@pytest.mark.parametrize("village", ["office", "black_earth"])
def test_the_first_page_leaves_the_register_of_deeds_its_room(request, settings, village):
    settings.DEMO, office = True, request.getfixturevalue(village)
    Village.objects.update(address="A Long Hall Name\n5635 South New Berlin Road\nTestville, WI 53130-1234")
    parcels = ", ".join(f"615-{n:04}-000-000" for n in range(9))
    _, review = (office.forwarded if village == "black_earth" else office.large)(parcels=parcels)
    office.approve(review)
    pdf = pypdfium2.PdfDocument(pdf_of(review.agreement.paper))
    pages = [page.render(scale=DPI / 72).to_pil().convert("RGB") for page in pdf]

    def ink(page, left, top, right, bottom):
        return ImageOps.invert(page.crop([round(inches * DPI) for inches in (left, top, right, bottom)])).getbbox()

    def words(left, top, right, bottom):
        return pdf[0].get_textpage().get_text_bounded(left * 72, (11 - bottom) * 72, right * 72, (11 - top) * 72)

    assert pdf[0].get_size() == (612, 792)
    assert (ink(pages[0], 5.5, 0, 8.5, 3), ink(pages[0], 0, 0, 2, 0.5)) == (None, None)
    assert review.agreement.form.title in " ".join(words(0, 0.5, 5.5, 3).split())
    assert re.fullmatch(r"Name and return address.*53130-1234\s*", words(5.25, 3, 8.25, 4.25), re.S)
    assert re.match(r"Parcel identification numbers\s+615-0000", words(5.25, 4.25, 8.25, 5))
    for page in pages:
        left, top, right, bottom = ink(page, 0, 0, 8.5, 11)
        assert (top >= DPI, min(left, 8.5 * DPI - right, 11 * DPI - bottom) >= DPI / 4) == (True, True)
        assert ImageChops.difference(*page.split()[:2]).getbbox() is None  # No color.


def test_it_goes_from_draft_to_recorded_and_a_wrong_number_can_be_mended(office, clock):
    _, review = office.large()
    agreement = review.agreement
    with pytest.raises(Refusal, match="Draft"):
        actions.sign(agreement, by=office.clerk, day=day("2027-03-01"))
    office.approve(review)
    assert due(review, "Sign the") == [None]
    clock("2027-03-20 09:00")
    actions.sign(agreement, by=office.clerk, day=day("2027-03-10"))
    assert (due(review, "Sign the"), due(review, "recorded")) == ([], [None])
    with pytest.raises(Refusal, match="when the application came"):
        actions.record(agreement, by=office.clerk, number="1", day=day("2026-03-12"))
    with pytest.raises(AsksFirst, match="before it was signed"):
        actions.record(agreement, by=office.clerk, number="1", day=day("2027-03-09"))
    actions.record(agreement, by=office.clerk, number="1", day=day("2027-03-12"))
    actions.correct(agreement, by=office.clerk, number="100", day=day("2027-03-12"), reason="A slip")
    assert (agreement.state, agreement.recorded_as, due(review, "recorded")) == ("recorded", "100", [])
    with pytest.raises(Refusal, match="Recorded"):
        actions.complete(agreement, by=office.zoning, contact=PAPER_APPLICANT, described_as="Lot 2")


def test_the_applicants_own_agreement_takes_the_place_of_the_form(office):
    _, review = office.large()
    agreement = review.agreement
    actions.own_tray(agreement, office.applicant).add(
        pdf_file("ours.pdf"), kind=agreement.own_kind, by=office.applicant
    )
    actions.complete(agreement, by=office.applicant, contact=PAPER_APPLICANT, described_as="Lot 2")
    office.approve(review)
    agreement = fresh(agreement)
    assert (agreement.state, agreement.paper, [one.name for one in agreement.own_files]) == (
        "approved",
        None,
        ["ours.pdf"],
    )
    assert review.permit.practices.get().keeper.name == "Paper Applicant"


def test_revising_voids_the_old_paper_and_needs_signing_afresh(office):
    _, permit = office.permits()
    agreement = Agreement.objects.get()
    actions.sign(agreement, by=office.clerk, day=day("2027-03-01"))
    old = agreement.paper
    actions.complete(
        agreement, by=office.zoning, contact=replace(PAPER_APPLICANT, name="Pond Trust"), described_as="Lot 9"
    )
    assert (agreement.state, agreement.signed_on, VoidMark.objects.filter(paper=old).exists()) == (
        "approved",
        None,
        True,
    )
    assert "Pond Trust (the Responsible Party), with the consent of Test Applicant" in text_of(agreement.paper)
    assert permit.practices.get().keeper.name == "Pond Trust"


def test_black_earths_affidavit_is_sworn_and_is_not_asked_of_public_practices(black_earth):
    _, private = black_earth.forwarded()
    black_earth.approve(private)
    text = text_of(private.agreement.paper)
    assert [words in text for words in ("sworn to", "§ 140-9H(3)", "Dane County", "timetables")] == [True] * 4
    _, public = black_earth.forwarded(**{"practices-0-ownership": "public"})
    black_earth.approve(public)
    through_the_clerk.issue_permit(public, by=black_earth.clerk)
    assert (public.agreement.state, public.permit.practices.get().is_private) == ("draft", False)


def test_the_drafter_is_a_person_who_can_be_corrected_without_changing_what_was_issued(office):
    _, review = office.large()
    office.approve(review)
    agreement, reviewer = Agreement.objects.get(review=review), office.browser(office.zoning)
    first, path = agreement.paper, reverse("revise_agreement", args=[agreement.pk])
    assert "This instrument was drafted by Test Zoning." in text_of(first)

    Agreement.objects.update(drafted_by="")  # As an earlier release left it.
    assert "does not name the person who drafted it" in reviewer.read(agreement.get_absolute_url())
    typed = contact_as_typed(agreement.responsible) | {"described_as": "Lot 1"}
    assert "looks like an organization" in reviewer.send(path, typed | {"drafted_by": "Village of Testville"}).text
    assert reviewer.send(path, typed | {"drafted_by": "Test Attorney, Village of Testville"}).status_code == 302
    assert "drafted by Test Attorney, Village of Testville." in text_of(fresh(agreement).paper)
    assert "drafted by Test Zoning." in text_of(fresh(first))

    office.record(review)
    amendment = amending.write(fresh(agreement), by=office.zoning, text="A new pond.", described_as="Lot 1")
    assert "drafted by Test Zoning." in text_of(amendment.paper)
