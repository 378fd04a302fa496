"""Taking the sites of an old log off file, when it was imported by mistake.

History and plans cannot be deleted, and they name a project and a review. So those rows stay, as a draft of nobody's
would: not on file, never received, and with no number that anyone could meet again. The rest is deleted.
"""

from collections.abc import Collection

from django.db.models import CharField, QuerySet, Value
from django.db.models.functions import Cast, Concat

from permits.applications.models import Application
from permits.issued.models import Permit
from permits.old_log.models import LoggedRow
from permits.review.models import Review
from permits.review.states import State
from permits.screening.models import OpenQuestion
from records.deadlines.models import Deadline, Task
from records.papers.models import Letter, Paper
from records.projects.models import Involvement, Parcel, Party, Project


def take_off_file(projects: Collection[int]) -> None:
    """Remove these projects, on which nobody has worked. The caller holds the lock."""
    applications = Application.objects.filter(project__in=projects)
    reviews = Review.objects.filter(application__in=applications)
    Permit.objects.filter(review__in=reviews).delete()
    LoggedRow.objects.filter(application__in=applications).delete()
    reviews.update(state=State.WITHDRAWN)
    # In lower case, so that it is no number that a log can have.
    applications.update(received_at=None, number=Concat(Value("undone "), Cast("pk", CharField())))
    for model in Deadline, Task, OpenQuestion:
        model._base_manager.filter(project__in=projects).delete()
    Letter.objects.waiting().filter(paper__project__in=projects).update(cancelled=True)
    _remove_parties(projects)

    links = Project.parcels.through.objects.filter(project__in=projects)
    parcels = list(links.values_list("parcel", flat=True))
    links.delete()
    delete_unused(Parcel.objects.filter(pk__in=parcels))
    Project.objects.filter(pk__in=projects).update(on_file=False, address="", words="")


def _remove_parties(projects: Collection[int]) -> None:
    involvements = Involvement.objects.filter(project__in=projects)
    parties = Party.objects.filter(pk__in=list(involvements.values_list("party", flat=True)))
    involvements.delete()
    # A tracked permit may have had a reminder written to its holder. That record is kept, and only unlisted.
    written_to = Paper.objects.filter(project__in=projects, addressee__isnull=False).values("addressee")
    parties.filter(pk__in=written_to).update(name_key="", words="")
    parties.exclude(pk__in=written_to).delete()


def delete_unused(parcels: QuerySet[Parcel]) -> None:
    """Delete those that no project is on, and that are in no list from the county."""
    unlisted = parcels.filter(address="", owner="", mailing_address="", outline="", acres=None, latitude=None)
    unlisted.filter(projects=None).only("pk").delete()
