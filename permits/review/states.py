"""The states of a review, and the groups of them that the code asks about."""

from django.db import models


class State(models.TextChoices):
    AWAITING_FEE = "awaiting_fee", "Incomplete: fee due"
    AWAITING_VERIFICATION = "awaiting_verification", "Being checked for completeness"
    IN_REVIEW = "in_review", "In review"
    DEFICIENT = "deficient", "Deficiencies reported"
    PLAN_APPROVED = "plan_approved", "Plan approved, not yet issued"
    NOT_YET_INFORMED = "not_yet_informed", "Decided, applicant not yet told"
    INCOMPLETE = "incomplete", "Incomplete"
    AWAITING_INFORMATION = "awaiting_information", "Waiting for information"
    APPROVED = "approved", "Approved"
    DEEMED_APPROVED = "deemed_approved", "Deemed approved"
    DISAPPROVED = "disapproved", "Disapproved"
    WITHDRAWN = "withdrawn", "Withdrawn"


# The review period is running.
ON_THE_CLOCK = [State.AWAITING_VERIFICATION, State.IN_REVIEW]
# The reviewer has reported to the office that writes to the applicant.
REPORTED = [State.DEFICIENT, State.PLAN_APPROVED]
WITH_VILLAGE = [*ON_THE_CLOCK, *REPORTED, State.NOT_YET_INFORMED]
WITH_APPLICANT = [State.INCOMPLETE, State.AWAITING_INFORMATION]
UNDECIDED = [State.AWAITING_FEE, *ON_THE_CLOCK]
# The reviewer can decide while waiting for an answer, which may never come or turn out not to be needed.
DECIDABLE = [*UNDECIDED, *WITH_APPLICANT]
OPEN = [State.AWAITING_FEE, *WITH_VILLAGE, *WITH_APPLICANT]
GRANTED = [State.APPROVED, State.DEEMED_APPROVED]
CAME_TO_NOTHING = [State.DISAPPROVED, State.WITHDRAWN]
