"""Whether a zoning or building permit may issue on a parcel, as far as this ordinance goes."""

from dataclasses import dataclass

from desk.reading import read_status
from enforcement import in_force
from enforcement.duties import holds_of
from ordinances import words
from ordinances.pack import Pack
from permits.review.states import OPEN
from permits.screening.needs import latest_reviews, zoning_waits_for
from records.projects.models import Parcel, Project
from records.village.models import Village

ASK = "Have the owner find out which permits the work needs."
ONLY_THIS_WORK = "Any other work on the parcel must be checked separately."


@dataclass(frozen=True)
class Clearance:
    """`may_issue` is None where the village has nothing on file about any present work."""

    may_issue: bool | None
    why: str


def clearance(village: Village, parcel: Parcel | None) -> Clearance:
    """The newest project is taken as the work in question. An older one counts only while it is open or stopped."""
    pack = village.pack()
    projects = []
    if parcel:
        projects = list(parcel.projects.filter(on_file=True).order_by("-id"))
    read_status(projects)
    projects.sort(key=lambda project: _is_from_old_log(project, pack))  # Those from the old log go last.

    violations = in_force.under_orders(in_force.violations_reaching_any(projects)).order_by("id")
    stops = [hold.why for hold in holds_of(violations) if hold.stops_work]
    if stops:
        return Clearance(False, " ".join(dict.fromkeys(stops)))

    for project in projects:
        if project == projects[0] or _has_an_open_review(project):
            waits = zoning_waits_for(project, pack)
            if waits:
                return Clearance(False, f"For “{project.description}”, {words.listed(waits)}.")

    if not projects or _is_from_old_log(projects[0], pack):
        return _nothing_on_file(projects)
    return _by_its_permits(projects[0])


def _is_from_old_log(project: Project, pack: Pack) -> bool:
    """The old log does not say which permits a project needed."""
    return zoning_waits_for(project, pack) is None


def _has_an_open_review(project: Project) -> bool:
    return any(review.state in OPEN for review in latest_reviews(project).values())


def _nothing_on_file(old_projects: list[Project]) -> Clearance:
    logged = []
    for project in old_projects:
        for review in latest_reviews(project).values():
            logged.append(f"{review} ({review.status.lower()})")
    why = "No application or enquiry has been made here."
    if logged:
        why += f" The old log has {words.listed(logged)}."
    return Clearance(None, f"{why} {ASK}")


def _by_its_permits(project: Project) -> Clearance:
    """The answer for a project that has every permit that it needs, though one may since have ended."""
    work = f"“{project.description}”"
    permits = [review.permit for review in latest_reviews(project).values() if review.permit]
    for permit in permits:
        if not permit.in_force:
            return Clearance(None, f"{permit}, for {work}, is {permit.status.lower()}. {ASK}")
    if permits:
        return Clearance(True, f"{work} has {words.listed(map(str, permits))}. {ONLY_THIS_WORK}")
    return Clearance(True, f"{work} needs no permit. {ONLY_THIS_WORK}")
