"""History and papers cannot be changed, so each is checked before it is stored."""

import io
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template import engines
from django.urls import reverse
from pypdf import PdfReader

from inspections.visits import checklist
from inspections.visits.models import Visit
from permits import paper_kinds as permit_papers
from permits.review import actions
from records import events, paper_kinds
from records.access import WORKING_STAFF
from records.acting import acting_on
from records.deadlines.sweep import sweep
from records.documents.models import Document
from records.history.kinds import BadEvent
from records.history.models import Event
from records.papers import rendering
from records.papers.issuing import issue
from records.papers.kinds import KINDS, BadPaper
from records.papers.models import Letter, Paper, Rendering
from records.refusals import Refusal
from records.village.models import Village
from tests.enforcement.cases import photo
from tests.office import fresh, mail, printed
from tests.services import ROOT

MOVED = {"label": "Decision", "old": date(2027, 3, 1), "new": date(2027, 3, 2), "because": "of a holiday"}


@pytest.mark.parametrize(
    ("kind", "data", "fault"),
    [
        (events.DEADLINE_MOVED, {"label": "Decision"}, "lacks because, new and old"),
        (events.DEADLINE_MOVED, MOVED | {"because": None}, "lacks because"),
        (events.DEADLINE_MOVED, MOVED | {"new": "Tuesday"}, "cannot be put into words"),
        (events.DEADLINE_MOVED, MOVED | {"reasn": "Typed wrongly"}, "has no use for reasn"),
        (events.WAIVED, {"amount": "a lot"}, "cannot be put into words"),
        (events.WAIVED, {"amount": Decimal(1), "items": "One text"}, "must be a list"),
        (events.NOTE, {"items": [object()]}, "cannot be put into words"),
        (events.NOTE, {"reason": ["A list"]}, "must be a text"),
    ],
)
def test_an_event_that_could_not_be_shown_is_not_written(office, kind, data, fault):
    project, before = office.in_review().project, Event.objects.count()
    with pytest.raises(BadEvent, match=fault), acting_on(project, by=office.clerk, who=WORKING_STAFF) as act:
        act.record(kind, **data)
    assert Event.objects.count() == before


@pytest.mark.parametrize(
    ("code", "data"), [("deadline.moved", {}), ("from.another_release", {}), ("money.waived", ["not a dict"])]
)
def test_a_stored_event_that_cannot_be_worded_is_a_plain_line(office, expected_errors, caplog, code, data):
    expected_errors.append("cannot be put into words")
    review = office.in_review()
    clerk, path = office.browser(office.clerk), reverse("correct_details", args=[review.project_id])
    opened = clerk.get(path)
    Event.objects.create(project=review.project, code=code, data=data, at=review.items_received_at, audience="parties")
    assert f"An entry of the kind “{code}”" in clerk.read(review.project.get_absolute_url())
    assert code in caplog.text
    assert clerk.send(path, opened.context["form"].initial | {"reason": "x"}, opened).status_code == 200


@pytest.mark.parametrize(
    ("kind", "data", "fault"),
    [
        (paper_kinds.MESSAGE, {"txet": "Hello"}, "lacks text, and has no use for txet"),
        (paper_kinds.MESSAGE, {"text": None}, "lacks text"),
        (paper_kinds.COVER, {"enclosed": "Not a paper"}, "asks for “enclosed.addressee”"),
        (permit_papers.REVIEW_DECISION, {"review": 1, "signer": "A", "office": "B", "text": "C"}, "lacks appeal"),
        ("mesage", {"text": "Hello"}, "No kind of paper"),
    ],
)
def test_a_paper_with_something_missing_is_not_issued(office, kind, data, fault):
    project, before = office.in_review().project, Paper.objects.count()
    with pytest.raises(BadPaper, match=fault), acting_on(project, by=office.clerk, who=WORKING_STAFF) as act:
        issue(act, kind, "A letter", **data)
    assert Paper.objects.count() == before


def test_each_template_of_a_paper_has_its_kind_and_each_kind_its_template():
    folder = ROOT / "templates" / "papers"
    on_paper = {
        path.relative_to(folder).with_suffix("").as_posix()
        for path in folder.rglob("*.html")
        if "parts" not in path.parts and not any(f'extends "{page}' in path.read_text() for page in ("base", "form_"))
    }
    assert on_paper == set(KINDS)


def test_a_paper_says_how_to_appeal_exactly_when_its_kind_can_be_appealed():
    def whole_source(name):
        source = engines["papers"].engine.get_template(name).source
        named = [part.split('"')[0] for part in source.split('"papers/')[1:]]
        return source + "".join(whole_source(f"papers/{other}") for other in named)

    for kind in KINDS.values():
        source = whole_source(kind.template_name)
        can_say = 'id="appeal"' in source
        always_says = can_say and "{% if appeal %}" not in source
        if kind.appealable:
            assert can_say, kind.code
        elif kind.appealable_if:
            assert (can_say, always_says) == (True, False), kind.code
        else:
            assert not always_says, kind.code


def test_a_decision_cancels_only_its_own_reviews_letter_of_delay(office, clock):
    first, second = office.on_paper(), office.on_paper()
    clock("2027-03-09 09:00")
    mail("zoning")
    delays = Letter.objects.waiting().filter(paper__kind="no_decision_yet")
    assert delays.count() == 2
    actions.disapprove(first, by=office.zoning, items=["No"])
    assert delays.count() == 2  # The decision can still be taken back.
    actions.record_informed(first, by=office.clerk, how="phone")
    assert [letter.paper.about for letter in delays] == [second.number]


def file_report(office, permit, *photos):
    slot = f"files-{checklist.items(permit)[0].photo_kind}"
    said = {"kind": "site", "stage": "under_way", "remarks": "My words", "at": "3/1/2027", "at_time": "9:00 am"}
    return office.browser(office.inspector).send(reverse("inspect", args=[permit.pk]), said | {slot: list(photos)})


def test_a_report_with_a_photo_that_cannot_be_drawn_is_refused_by_its_name(office):
    permit = office.permit()
    answer = file_report(office, permit, photo("whole.jpg"), SimpleUploadedFile("cut.jpg", photo().read()[:200]))
    assert ("cannot show “cut.jpg”" in answer.text, "My words" in answer.text) == (True, True)
    assert (Visit.objects.count(), Paper.objects.filter(kind="inspection_report").count()) == (0, 0)


def test_a_pdf_is_not_stored_without_one_of_its_photos(office, settings, tmp_path):
    file_report(office, office.permit(), photo())
    paper, stored = Visit.objects.get().paper, Path(Document.objects.get(name="photo.jpg").file.path)
    settings.PREVIEW_DIR = tmp_path
    away = stored.rename(stored.with_name("away"))
    with pytest.raises(rendering.CannotRender, match=r"“photo\.jpg” cannot be drawn"):
        rendering.pdf_of(paper)
    assert not Rendering.objects.filter(paper=paper).exists()
    away.rename(stored)
    assert [image.image.size for image in PdfReader(io.BytesIO(rendering.pdf_of(paper))).pages[-1].images] == [
        (300, 200)
    ]


def test_no_paper_is_issued_without_the_seal_and_none_is_rendered_with_a_broken_image(office):
    review = office.in_review()
    Village.objects.update(seal="gone")
    with pytest.raises(Refusal, match="seal is missing"):
        actions.approve(review, by=office.zoning, judged=True)
    with pytest.raises(rendering.CannotRender, match="Failed to load image"):
        rendering.to_pdf('<title>x</title><img src="data:image/png;base64,AAAA" alt="x">')


def test_a_missing_seal_does_not_hold_up_a_deemed_approval(office, clock, expected_errors):
    expected_errors.append("seal is missing")
    review = office.in_review()
    Village.objects.update(seal="gone")
    clock("2027-03-16 09:00")
    sweep()
    assert "was therefore deemed approved" in printed(fresh(review).permit.paper)
