"""Comments, recommendations and measurements, through the plain forms that need no JavaScript."""

import io
from pathlib import Path

import pytest
from django.urls import reverse
from pypdf import PdfReader

from permits.plan_room.carrying import newest_sheet
from permits.plan_room.comparing import compare
from permits.plan_room.listing import listed
from permits.plan_room.models import Comment
from permits.review import actions, through_the_clerk
from permits.review.steps.withdrawing_request import withdraw_request
from records.deadlines.duties import owed
from records.papers.rendering import pdf_of
from records.projects.actions import add_note, note_tray
from records.village.models import Village
from siltline.demo.plan_set import plan_set
from tests.drawings import RED, WHITE, color_at, picture_of, turned_sheets, with_plan
from tests.office import fresh, mail, pdf_file, text_of

CLOUD = "cloud,0.2000,0.2000,0.4000,0.4000"


def send(office, who, route, row, data=None, sheet=""):
    return office.browser(who).send(f"{reverse(route, args=[row.pk])}{sheet}", data)


def comment(office, review, text, by=None, sheet="", **more):
    data = {"place": CLOUD, "topic": "general", "text": text} | more
    assert send(office, by or office.zoning, "add_comment", review, data, sheet).status_code == 302
    return Comment.objects.latest("id")


def ask(office, review, *comments, items=""):
    data = {"on_sheets": [comment.pk for comment in comments], "items": items}
    return send(office, office.zoning, "request_information", review, data)


def revise(office, review, *files):
    review = fresh(review)
    for file in files:
        actions.answer_tray(review, office.applicant).add(file, kind="erosion_plan", by=office.applicant)
    actions.answer(review, ["Done."] * len(review.request.items), by=office.applicant)


def test_comments_are_private_until_sent_and_then_lead_the_letter_with_their_clippings(office):
    review, me = with_plan(office, turned_sheets()), office.browser(office.applicant)
    sent = comment(office, review, "Add <b>fence</b>.", by=office.engineer, sheet="?page=2", topic="item:areas")
    whole = comment(office, review, "No north arrow.", place="")
    kept = comment(office, review, "Ask the attorney.")
    marked_up = reverse("marked_up", args=[review.pk, sent.document_id])
    private = [reverse("comment_clipping", args=[sent.pk]), reverse("comment_on_newest", args=[sent.pk]), marked_up]
    assert [me.get(path).status_code for path in private] == [404] * 3
    assert "fence" not in me.read(sent.get_absolute_url()) + me.read(review.project.get_absolute_url())

    ask(office, review, whole, sent, items="Send the soil borings.")
    notice = fresh(review).notice
    assert notice.items == [
        "Page 2 of “turned.pdf”: Add <b>fence</b>. (§ 445-6.11B(3)(d))",
        f"Page 1 of “turned.pdf”: No north arrow. ({review.rules.cite})",
        "Send the soil borings.",
    ]
    assert len({image.name for page in PdfReader(io.BytesIO(pdf_of(notice.paper))).pages for image in page.images}) == 1
    room = me.read(sent.get_absolute_url())
    assert ("Add &lt;b&gt;fence&lt;/b&gt;." in room, "attorney" in room, fresh(kept).is_draft) == (True, False, True)
    assert office.browser(office.zoning).get(reverse("edit_comment", args=[sent.pk])).status_code == 302

    pdf = b"".join(me.get(marked_up).streaming_content)
    first, second, *_ = (
        [note.get_object() for note in page.annotations or []] for page in PdfReader(io.BytesIO(pdf)).pages
    )
    assert ([note["/Subtype"] for note in first], second[0]["/BE"]["/S"]) == (["/Circle"], "/C")
    assert second[0]["/Contents"].startswith("1. Add <b>fence</b>.")
    turned = picture_of(pdf, 1, scale=2)
    edge = {color_at(turned, across / 1000, 0.3) for across in range(190, 203)}
    assert (RED in edge, color_at(turned, 0.3, 0.3)) == (True, WHITE)


def test_a_comment_is_closed_or_reopened_on_the_next_versions_sheet_of_the_same_number(office):
    review, zoning = with_plan(office, plan_set(1)), office.browser(office.zoning)
    settled, unsettled = (comment(office, review, text, sheet="?page=4") for text in ("Label it.", "Too steep."))
    dropped = comment(office, review, "No access here.", sheet="?page=5")
    ask(office, review, settled, unsettled, dropped)
    revise(office, review, plan_set(2))
    newest = fresh(review).plan_files[0]
    assert f"file={newest.pk}&page=4" in zoning.get(reverse("comment_on_newest", args=[settled.pk])).url
    assert "The newest version has no Sheet C-5" in zoning.read(reverse("comment_on_newest", args=[dropped.pk]))
    assert "3 comments that you sent and have not closed" in send(office, office.zoning, "approve", review).text

    send(office, office.zoning, "close_comment", settled)
    send(office, office.zoning, "reopen_comment", unsettled, {"place": CLOUD, "topic": "general", "text": "Still."})
    sequel = unsettled.sequels.get()
    assert (sequel.document, sequel.sheet_number, sequel.is_draft) == (newest, "C-4", True)
    theirs = office.browser(office.applicant).read(sequel.get_absolute_url())
    assert ("Closed" in theirs, "Reopened" in theirs, "Still." in theirs) == (True, False, False)
    send(office, office.zoning, "remove_comment", sequel)
    send(office, office.zoning, "unclose_comment", settled)
    assert "3 comments that you sent and have not closed" in send(office, office.zoning, "approve", review).text


def test_a_letter_that_is_taken_back_or_withdrawn_takes_its_comments_with_it(office):
    review = office.on_paper()
    with_plan(office, pdf_file(), review)
    made = comment(office, review, "Add fence.")
    ask(office, review, made)
    assert fresh(made).status == "on_its_way"
    actions.take_back(fresh(review), by=office.zoning, reason="Wrong letter")
    assert fresh(made).is_draft
    Path(made.document.file.path).unlink()
    send(office, office.zoning, "edit_comment", made, {"place": "pin,0.7,0.7,0.7,0.7", "topic": "general", "text": "X"})
    ask(office, review, made)
    assert "<img" not in fresh(review).notice.paper.html, "A letter never waits for a clipping that cannot be drawn"
    actions.record_informed(fresh(review), by=office.zoning, how="phone")
    withdraw_request(fresh(review), by=office.zoning, reason="Found it")
    assert fresh(made).status == "withdrawn"


def test_in_black_earth_reported_comments_wait_for_the_clerk(black_earth):
    office, (review, _) = black_earth, black_earth.forwarded()
    made = comment(office, review, "Add fence.", by=office.engineer)

    def report():
        send(office, office.works, "report_deficiencies", review, {"on_sheets": made.pk})

    report()
    assert (fresh(made).status, Comment.objects.visible_to(office.applicant).count()) == ("on_its_way", 0)
    through_the_clerk.send_back(fresh(review), by=office.clerk, reason="Check it")
    assert fresh(made).is_draft
    report()
    through_the_clerk.send_deficiencies(fresh(review), by=office.clerk)
    paper = fresh(review).notice.paper
    assert ("Add fence." in text_of(paper), "clipping:" in paper.html, fresh(made).status) == (True, True, "sent")


def test_the_engineer_is_asked_comments_and_recommends_but_decides_nothing(office):
    review, engineer = office.in_review(), office.browser(office.engineer)

    def tasks():
        return [duty.label for duty in owed(project=review.project) if "recommendation" in duty.label]

    send(office, office.zoning, "ask_for_advice", review, {"text": "The slope"})
    assert (len(tasks()), "The slope" in mail("engineer")[-1].body) == (1, True)
    page = engineer.read(review.get_absolute_url())
    assert ("Make a recommendation" in page, 'value="approve"' in page) == (True, False)
    others = comment(office, review, "Mine.")
    assert engineer.get(reverse("remove_comment", args=[others.pk])).status_code == 403
    assert "Give the conditions" in send(office, office.engineer, "recommend", review, {"kind": "with_conditions"}).text
    send(office, office.engineer, "recommend", review, {"kind": "with_conditions", "text": "Mat the slope."})
    assert (tasks(), "Mat the slope." in mail("zoning")[-1].body, fresh(review).state) == ([], True, "in_review")
    assert "Recommended: approve with conditions" in office.browser(office.zoning).read(review.get_absolute_url())
    assert "Mat the slope" not in office.browser(office.applicant).read(review.project.get_absolute_url())
    send(office, office.engineer, "withdraw_advice", review.advice.latest("id"))
    assert len(tasks()) == 1


@pytest.mark.parametrize(
    ("village", "side", "words"),
    [
        ("office", 0.5, ["Outlined as disturbed: 53,856 sq ft", "43,560 sq ft (1 acre) on area disturbed"]),
        ("black_earth", 0.125, ["Outlined as disturbed: 3,366 sq ft", "4,000 sq ft", "in place of “Needed”"]),
    ],
)
def test_an_outline_follows_the_scale_and_says_which_threshold_it_crosses(request, village, side, words):
    office = request.getfixturevalue(village)
    review = office.in_review(disturbed_sqft="9,000")
    room = reverse("plan_room", args=[review.pk])

    def measure(points, kind="disturbance"):
        return send(office, office.engineer, "measure", review, {"kind": kind, "points": points})

    square = f"0,0 {side},0 {side},{side} 0,{side}"
    assert "Set this sheet&#x27;s scale first" in measure(square).text
    send(office, office.engineer, "set_scale", review, {"to_the_inch": "10"})
    assert "crosses itself" in measure("0,0 1,1 1,0 0,1").text
    assert "did not arrive whole" in measure("0,0 nan,1 1,0").text
    measure(square)
    measure("0,0.5 0.5,0.5", "length")
    assert "85.0 ft" in office.browser(office.engineer).read(room)
    # The sheet is 17 by 11 inches, so this makes it 576 by 373 feet.
    send(office, office.engineer, "set_scale", review, {"points": "0,0.5 0.5,0.5", "feet": "288.5"})
    page = office.browser(office.engineer).read(room)
    assert [text for text in [*words, "288.5 ft", "Applied for: 9,000 sq ft"] if text not in page] == []
    assert "Outlined" not in office.browser(office.applicant).read(room)


def test_sheets_with_no_numbers_are_paired_by_their_look_and_a_locked_file_is_named(office):
    review = with_plan(office, turned_sheets())
    actions.request_information(review, by=office.zoning, items=["More"])
    revise(office, review, turned_sheets(turns=(270, 90)))
    old, new = review.plans.order_by("version")[1:]
    found = [(pair.old and pair.old.page, pair.new and pair.new.page, pair.verdict) for pair in compare(old, new).pairs]
    assert found == [(4, 1, "Unchanged"), (2, 2, "Unchanged"), (1, None, "Dropped"), (3, None, "Dropped")]

    actions.request_information(fresh(review), by=office.zoning, items=["More"])
    revise(office, review, pdf_file("locked.pdf", password="x"))
    zoning = office.browser(office.zoning)
    assert "“locked.pdf”, because it is locked" in zoning.read(reverse("compare_plans", args=[review.pk]))
    assert "because it is locked with a password" in zoning.read(reverse("plan_room", args=[review.pk]))


def test_a_comment_on_an_unnumbered_sheet_is_not_carried_to_another_file(office):
    review = with_plan(office, pdf_file("survey.pdf"))
    made = comment(office, review, "Add fence.")
    ask(office, review, made)
    revise(office, review, pdf_file("survey.pdf", pages=2), pdf_file("photos.pdf", pages=3))
    assert newest_sheet(fresh(made)).document.name == "survey.pdf"
    again = comment(office, fresh(review), "And here.")
    assert [row.number for row in listed(fresh(review), office.zoning)] == ["New 1", "1"]
    actions.request_information(fresh(review), by=office.zoning, items=[], comments=[again])
    assert [row.number for row in listed(fresh(review), office.applicant)] == ["2.1", "1.1"]
    revise(office, review, pdf_file("one.pdf"), pdf_file("other.pdf", pages=2))
    assert newest_sheet(fresh(made)) is None


def test_a_comment_on_a_staff_only_file_gives_away_neither_its_name_nor_its_picture(office):
    review = office.in_review()
    note_tray(review.project, office.zoning).add(pdf_file("tip-off.pdf"), kind="office", by=office.zoning)
    add_note(review.project, "", by=office.zoning)
    made = comment(office, review, "Show the spring.", sheet=f"?file={review.project.documents.latest('id').pk}")
    ask(office, review, made)
    letter = fresh(review).notice.paper.html
    assert ("Show the spring." in letter, "tip-off" in letter, "clipping:" in letter) == (True, False, False)
    assert office.browser(office.applicant).get(reverse("comment_clipping", args=[made.pk])).status_code == 404


def test_an_applicant_is_told_of_a_locked_file_before_sending_it(office):
    review = office.in_review()
    actions.request_information(review, by=office.zoning, items=["More"])
    tray = actions.answer_tray(fresh(review), office.applicant)
    tray.add(pdf_file("locked.pdf", password="x"), kind="erosion_plan", by=office.applicant)
    assert "This PDF needs a password" in office.browser(office.applicant).read(reverse("answer", args=[review.pk]))


def test_with_no_javascript_a_standard_comment_is_put_on_a_ninth_of_the_sheet(office):
    Village.objects.update(standard_comments=["Show the silt fence."])
    top_right = "box,0.6667,0.0000,1.0000,0.3333"
    made = comment(office, office.in_review(), "", place="", zone=top_right, standard="Show the silt fence.")
    assert (made.text, made.place) == ("Show the silt fence.", top_right)
