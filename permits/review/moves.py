"""The moves of a review."""

from ordinances.permit_rules import PermitRules
from permits.review import guards
from permits.review.models import Review
from permits.review.states import GRANTED, ON_THE_CLOCK, REPORTED, WITH_APPLICANT, State
from records import moves

Move = moves.Move[Review]


def _direct(rules: PermitRules) -> bool:
    return not rules.steps.issue


def _reports(rules: PermitRules) -> bool:
    return bool(rules.steps.issue)


def _deems(rules: PermitRules) -> bool:
    return bool(rules.first_round.deemed_approval or rules.after_information.deemed_approval)


UNDECIDED = [State.AWAITING_FEE, *ON_THE_CLOCK]
# An answer may never come, or turn out not to be needed.
DECIDABLE = [*UNDECIDED, *WITH_APPLICANT]
DEEMED = [State.DEEMED_APPROVED]

# The reviewer's work
MARK = Move("review", "Review the plan", ["review"], DECIDABLE)
FIND = Move("make_finding", "Make a finding", ["review"], DECIDABLE)
ENTER_FIGURES = Move(
    "revision",
    "Enter the plan's figures",
    ["review", "intake"],
    [*DECIDABLE, State.PLAN_APPROVED],
    guards.figures_can_change,
)
REQUIRE_MORE = Move(
    "require_more",
    "Set a stricter requirement",
    ["review"],
    DECIDABLE,
    offered=lambda rules: rules.cites.stricter_requirements,
)
FEE_IN_LIEU = Move(
    "fee_in_lieu",
    "Agree a fee in lieu",
    ["review"],
    DECIDABLE,
    guards.no_fee_in_lieu_yet,
    lambda rules: rules.cites.fee_in_lieu,
)

# Decisions
APPROVE = Move("approve", "Approve", ["review"], DECIDABLE, guards.nothing_lacks)
REQUEST_INFORMATION = Move(
    "request_information", "Request information", ["review"], UNDECIDED, guards.has_begun, _direct
)
REPORT_DEFICIENCIES = Move(
    "report_deficiencies", "Report deficiencies", ["review"], UNDECIDED, guards.has_begun, _reports
)
FIND_INCOMPLETE = Move("find_incomplete", "Mark incomplete", ["verify"], UNDECIDED, guards.first_round)
DISAPPROVE = Move(
    "disapprove", "Disapprove", ["review"], DECIDABLE, guards.has_begun, lambda rules: rules.cites.disapproval
)

# Where another office checks and issues
VERIFY = Move(
    "verify", "Verify and forward", ["verify"], transition=Review.verify, offered=lambda rules: rules.steps.verify
)
SEND_DEFICIENCIES = Move(
    "send_deficiencies", "Send the deficiency notice", ["issue"], [State.DEFICIENT], offered=_reports
)
ISSUE = Move("issue", "Issue the permit", ["issue"], [State.PLAN_APPROVED], guards.can_issue, _reports)
SEND_BACK = Move("send_back", "Send it back to review", ["review", "issue"], REPORTED, offered=_reports)

# Between the village and the applicant
RECORD_INFORMED = Move("record_informed", "Record that the applicant was told", ["inform"], [State.NOT_YET_INFORMED])
TAKE_BACK = Move("take_back", "Take the letter back", ["issue"], transition=Review.take_back)
ANSWER = Move("answer", "Answer the village", ["intake"], WITH_APPLICANT, members=True)
REVISE = Move("revision", "Revise the plan", [], WITH_APPLICANT, members=True)

# Corrections
CORRECT_RECEIPT = Move(
    "correct_receipt", "Correct the date of receipt", ["intake"], [*UNDECIDED, State.INCOMPLETE], guards.came_on_paper
)
CORRECT_LATE_ENTRY = Move(
    "correct_late_entry", "Correct: it was answered or withdrawn in time", ["review"], DEEMED, offered=_deems
)
CORRECT_COUNT = Move("correct_count", "Correct: the count began on the wrong day", ["review"], DEEMED, offered=_deems)
REISSUE = Move("reissue", "Reissue with corrected details", ["issue"], GRANTED, guards.is_active)

DECISIONS = [APPROVE, REQUEST_INFORMATION, REPORT_DEFICIENCIES, FIND_INCOMPLETE, DISAPPROVE]
NEXT_STEPS = [VERIFY, SEND_DEFICIENCIES, ISSUE, RECORD_INFORMED, TAKE_BACK, ANSWER]
TOOLS = [ENTER_FIGURES, REQUIRE_MORE, FEE_IN_LIEU]
CORRECTIONS = [SEND_BACK, CORRECT_RECEIPT, CORRECT_LATE_ENTRY, CORRECT_COUNT, REISSUE]
