"""The rows that a project's file lists, as far as one reader may see them."""

from collections import defaultdict

from django.db.models import Q, QuerySet

from accounts.models import Sight, User
from desk.papers import marked
from desk.reading import read_standings
from enforcement.appeals.models import Appeal
from enforcement.violations.models import Violation
from inspections.visits.checklist import PHOTO
from permits.plans.models import Plan
from records.access import FRONT_OFFICE
from records.documents.models import Document
from records.history.models import Event
from records.money.models import Bill, Entry
from records.papers.models import Letter, Paper
from records.projects.models import Parcel, Project
from ui.prebuilt import Gap, Prebuilt, hand_out, keep

violations = Prebuilt(lambda project: Violation.objects.filter(project=project).order_by("-id"))
appeals = Prebuilt(lambda project: Appeal.objects.filter(project=project).order_by("-id"))
_members = Prebuilt(lambda project: User.objects.filter(projects=project))
_parcels = Prebuilt(lambda project: Parcel.objects.filter(projects=project))
_plans = Prebuilt(lambda reviews: Plan.objects.filter(review__in=reviews))
_bills = Prebuilt(lambda project: Bill.objects.filter(project=project).order_by("-id"))
_entries = Prebuilt(lambda bills: Entry.objects.filter(bill__in=bills))
_related = Prebuilt(lambda project, model: model.objects.filter(project=project))


def read(project: Project) -> None:
    """Read ahead what many parts of the page ask the project for."""
    keep(project, "members", _members(project))
    keep(project, "parcels", _parcels(project))
    keep(project, "packets", _related(project, model=project.packets.model))  # A higher package has its model.
    reviews = read_standings([project])
    hand_out(reviews, "plans", _plans(reviews))


def bills(project: Project) -> list[Bill]:
    rows = _bills(project)
    hand_out([project], "bills", rows)
    hand_out(rows, "entries", _entries(rows))
    return rows


@Prebuilt
def history(project: Gap, *, sight: Sight) -> QuerySet[Event]:
    return Event.objects.filter(project=project).visible_to(sight).for_display()


@Prebuilt
def documents(project: Gap, *, sight: Sight) -> QuerySet[Document]:
    """Photos are left out, because they are shown with their visit."""
    visible = Document.objects.filter(project=project).visible_to(sight)
    return visible.marking_withdrawn().exclude(kind__startswith=PHOTO).order_by("-id")


def papers(project: Project, user: User) -> list[Paper]:
    """The letters, permits and receipts that this person may open. The front office sees their `mailings` too."""
    rows = _papers(project, sight=user.sight)
    if FRONT_OFFICE.includes(user):
        mailings = defaultdict(list)
        by_key = {paper.pk: paper for paper in rows}
        for letter in _mailings(rows):
            letter.paper = by_key[letter.paper_id]
            mailings[letter.paper_id].append(letter)
        for paper in rows:
            paper.mailings = mailings[paper.pk]  # type: ignore[attr-defined]
    return rows


@Prebuilt
def _papers(project: Gap, *, sight: Sight) -> QuerySet[Paper]:
    return marked(Paper.objects.filter(project=project).visible_to(sight))


@Prebuilt
def _mailings(papers: list[Gap]) -> QuerySet[Letter]:
    letters = Letter.objects.filter(Q(sent_at__isnull=False) | Q(dropped=True), paper__in=papers)
    return letters.select_related("to").order_by("id")
