"""Which files a new application takes over from the project's earlier ones."""

from ordinances.pack import Pack
from permits.applications import checklists
from permits.screening.needs import available, latest_reviews
from records.documents.models import Document
from records.projects.models import Project


def carried_files(project: Project, pack: Pack) -> list[Document]:
    """The last plan for each permit that can be applied for again, and the files that go with any application."""
    reviews = latest_reviews(project)
    if not reviews:
        return []
    carried: list[Document] = []
    for permit in available(project, pack):
        if permit in reviews:
            carried += reviews[permit].plan_files

    last_application = max(reviews.values(), key=lambda review: review.pk).application
    sent = list(last_application.documents.order_by("id"))
    in_a_plan = set()
    for review in reviews.values():
        in_a_plan.update(review.plan_files)
    # An item that was said to be inside a plan's file is not carried once that file has been replaced.
    replaced = {document.file.name for document in sent if document.is_versioned}
    replaced -= {document.file.name for document in in_a_plan}
    for document in sent:
        if document.kind in pack.procedure.files and document.file.name not in replaced:
            carried.append(document)

    # A checklist that was filled in online is made afresh on submission.
    return sorted((document for document in carried if document.name != checklists.NAME), key=lambda row: row.pk)
