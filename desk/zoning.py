"""Whether a zoning or building permit may issue on a parcel, as far as this ordinance goes."""

from dataclasses import dataclass

from ordinances import words
from permits.review.states import OPEN
from permits.screening.needs import latest_reviews, zoning_waits_for
from records.holds import stops_on
from records.projects.models import Parcel
from records.village.models import Village

ASK = "Have the owner find out which permits the work needs."


@dataclass(frozen=True)
class Clearance:
    """`may_issue` is None where the village has nothing on file about any present work."""

    may_issue: bool | None
    why: str


def clearance(village: Village, parcel: Parcel | None) -> Clearance:
    """The newest project is taken as the work in question. An older one counts only while it is open or stopped."""
    pack = village.pack()
    projects = list(parcel.projects.filter(on_file=True).order_by("-id")) if parcel else []
    projects.sort(key=lambda one: zoning_waits_for(one, pack) is None)  # Those from the old log go last.
    if stops := [hold.why for project in projects for hold in stops_on(project)]:
        return Clearance(False, " ".join(dict.fromkeys(stops)))
    current = [
        one
        for one in projects
        if one == projects[0] or any(each.state in OPEN for each in latest_reviews(one).values())
    ]
    for project in current:
        if waits := zoning_waits_for(project, pack):
            return Clearance(False, f"For “{project.description}”, {words.listed(waits)}.")
    if not projects or zoning_waits_for(projects[0], pack) is None:
        old = [review for project in projects for review in latest_reviews(project).values()]
        logged = f" The old log has {words.listed(f'{one} ({one.status.lower()})' for one in old)}." * bool(old)
        return Clearance(None, f"No application or enquiry has been made here.{logged} {ASK}")
    permits = [review.permit for review in latest_reviews(projects[0]).values() if review.permit]
    if ended := [permit for permit in permits if not permit.in_force]:
        return Clearance(None, f"{ended[0]}, for “{projects[0].description}”, is {ended[0].status.lower()}. {ASK}")
    have = f"has {words.listed(map(str, permits))}" if permits else "needs no permit"
    return Clearance(True, f"“{projects[0].description}” {have}. That answers for this work alone.")
