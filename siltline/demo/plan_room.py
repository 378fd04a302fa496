"""The plan room's part of the demo: one set in two versions with comments to check, and one that is stamped."""

from permits.plan_room import advising, commenting, measuring, sending, stamping
from permits.plan_room.models import Advice, Measurement
from permits.plan_room.topics import GENERAL
from permits.review import actions as reviews
from permits.review import through_the_clerk as clerks
from permits.review.models import Review
from records.documents.drawing.places import BOX, CLOUD, PIN, Place
from records.documents.sheets import sheet_of
from siltline.demo import plan_set as drawn
from siltline.demo.cases import Cases

EROSION_SHEET = 3
_LEFT, _TOP, _RIGHT, _BOTTOM = drawn.UNPROTECTED_INLET
INLET = ((_LEFT + _RIGHT) / 2, (_TOP + _BOTTOM) / 2)
COMMENTS = {
    Place(CLOUD, *drawn.SILT_FENCE_GAP): "Close the gap in the silt fence. This is the low side of the site.",
    Place(BOX, *drawn.STOCKPILE_BY_THE_CREEK): "Move the stockpile away from the creek.",
    Place(PIN, *INLET, *INLET): "This inlet has no protection.",
}
REPLIES = ["The fence is now continuous.", "It is now beside the drive.", "A filter has been added."]


def second_version(cases: Cases) -> None:
    """It is applied for as under an acre, and measures more."""
    with cases.ago(6):
        review, *_ = cases.online("Small commercial building", "700 Example Street", 42_000, plan=drawn.plan_set(1))
        _forward(cases, review)
    reviewer, engineer = cases.who(review.permit_kind, "review"), cases.who(review.permit_kind, "advise")
    with cases.ago(4):
        sheet = sheet_of(review.plan_files[0], EROSION_SHEET)
        for place, text in COMMENTS.items():
            commenting.add_comment(review, commenting.Remark(sheet, place, GENERAL, text), by=engineer)
        scale = drawn.FEET_TO_THE_INCH
        measuring.set_scale(review, [sheet], by=engineer, feet_a_point=scale / 72, how=f"1 inch = {scale} ft")
        outline = drawn.LIMIT_OF_DISTURBANCE
        measuring.measure(review, sheet, by=engineer, kind=Measurement.Kind.DISTURBANCE, points=outline)
        advising.recommend(review, by=engineer, kind=Advice.Kind.CHANGES, text="See my three comments on C-3.")
        if review.rules.steps.issue:
            clerks.report_deficiencies(review, by=reviewer, items=[], comments=sending.drafts(review))
            clerks.send_deficiencies(review, by=cases.clerk)
        else:
            reviews.request_information(review, by=reviewer, items=[], comments=sending.drafts(review))
    with cases.ago(2):
        tray = reviews.answer_tray(review, cases.applicant)
        tray.add(drawn.plan_set(2), kind=sheet.document.kind, by=cases.applicant)
        reviews.answer(review, REPLIES, by=cases.applicant)
        _forward(cases, review)


def _forward(cases: Cases, review: Review) -> None:
    if review.rules.steps.verify:
        clerks.verify(review, 21, by=cases.clerk)


def stamp(cases: Cases, review: Review) -> None:
    """The job makes the copy once the demo is running."""
    stamping.place_stamp(review, (0.88, 0.6), by=cases.who(review.permit_kind, "review"))
