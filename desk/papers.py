"""A project's issued documents, for a list."""

from django.db.models import Exists, F, OuterRef, QuerySet

from permits.issued.models import Edition
from records.papers.models import Letter, Paper


def listed(papers: QuerySet[Paper]) -> list[Paper]:
    """Newest first, without cover sheets, each marked if it is void, superseded or still in the print queue."""
    return list(marked(papers))


def marked(papers: QuerySet[Paper]) -> QuerySet[Paper]:
    with_marks = papers.annotate(
        is_void=F("void_mark"),
        is_superseded=Exists(Edition.objects.filter(replaces=OuterRef("pk"))),
        is_queued=Exists(Letter.objects.waiting().filter(paper=OuterRef("pk"))),
    )
    return with_marks.exclude(kind="cover").defer("html").order_by("-id")
