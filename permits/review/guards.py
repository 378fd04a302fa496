"""A review's guards, under the names that they were released with.

They are defined in `permits.review.steps` and `permits.review.prerequisites`. A new step needs no line here.
"""

from permits.review.prerequisites import can_issue, guarantee_short, has_begun, is_recorded, is_secured, to_record
from permits.review.steps.approving import nothing_lacks
from permits.review.steps.asking_for_more import first_round
from permits.review.steps.plan_work import figures_can_change, no_fee_in_lieu_yet
from permits.review.steps.recounting import came_on_paper
from permits.review.steps.reissuing import is_active

__all__ = [
    "came_on_paper",
    "can_issue",
    "figures_can_change",
    "first_round",
    "guarantee_short",
    "has_begun",
    "is_active",
    "is_recorded",
    "is_secured",
    "no_fee_in_lieu_yet",
    "nothing_lacks",
    "to_record",
]
