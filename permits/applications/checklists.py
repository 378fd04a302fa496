"""A checklist that was filled in online is filed as a PDF, so that the office finds it where it finds any plan."""

from dataclasses import dataclass

from django.core.files.uploadedfile import SimpleUploadedFile

from ordinances.pack import Pack
from permits import paper_kinds
from permits.applications.drafts import Draft
from permits.plans.items import CHECKLIST
from records.papers.issuing import page
from records.papers.rendering import CannotRender, to_pdf
from records.refusals import Refusal
from records.village.models import Village

NAME = "Checklist, filled in online.pdf"


@dataclass(frozen=True)
class Printed:
    """The checklists of one revision of a draft, by kind of file."""

    revision: int
    files: dict[str, SimpleUploadedFile]


def print_out(draft: Draft) -> Printed:
    return Printed(draft.revision, as_files(draft))


def as_files(draft: Draft) -> dict[str, SimpleUploadedFile]:
    """A PDF of each checklist that was filled in online, under the kind of file that it takes the place of."""
    if not _has_a_checklist(draft.pack) or draft.unfinished:
        return {}
    files = {}
    for plan in draft.plans.values():
        answers = plan.items.form.filled_in()
        if not answers:
            continue
        part = plan.items.form.checklist
        details = draft.details().spelled(draft.pack)
        title = f"{plan.rules.name}: {part.title.lower()}"
        html = page(Village.objects.get(), paper_kinds.CHECKLIST, title, part=part, answers=answers, details=details)
        try:
            files[plan.file_kind] = SimpleUploadedFile(NAME, to_pdf(html))
        except CannotRender as error:
            raise Refusal("Your checklist could not be made into a PDF. Please call the village office.") from error
    return files


def _has_a_checklist(pack: Pack) -> bool:
    for rules in pack.permits.values():
        for part in rules.plan:
            if part.key == CHECKLIST:
                return True
    return False
