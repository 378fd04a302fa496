"""Notices when staff are about to pass on a complainant's name, words or photo, so that they do it only knowingly."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from enforcement.complaints import related
from enforcement.complaints.models import Complaint
from records.documents.models import Upload
from records.projects.details import CONTACT_FIELDS
from records.projects.models import Project
from records.search.words import words_in
from records.step_page import StepPage
from ui.forms import Form

SHORTEST_QUOTE = 5  # Fewer words than this are often shared by chance, as in "mud in the street".
# A place that is described from where the writer stands says who they are, however few its words.
FIRST_PERSON = {"my", "our", "me", "us", "mine", "ours"}
WHO_SEES = "The responsible parties can read it, and some of it goes on the placard and the public register."


def _runs(text: str, length: int) -> list[tuple[str, ...]]:
    found = words_in(text)
    return [tuple(found[start : start + length]) for start in range(len(found) - length + 1)]


def _contains(typed: str, part: str) -> bool:
    wanted = tuple(words_in(part))
    return bool(wanted) and wanted in _runs(typed, len(wanted))


def _quote(complaint: Complaint, typed: str) -> str:
    """Some words of the complaint that the typed text repeats, if there are any."""
    for said in complaint.place, complaint.text:
        personal = [run for run in _runs(said, 2) if run[0] in FIRST_PERSON]
        for run in [*personal, *_runs(said, SHORTEST_QUOTE)]:
            if run in _runs(typed, len(run)):
                return " ".join(run)
    return ""


def gives_away(address: str, complaints: Iterable[Complaint]) -> bool:
    """Whether a site's address is a complainant's account of where it is from their own home."""
    if not FIRST_PERSON & set(words_in(address)):
        return False
    return any(_quote(complaint, address) for complaint in complaints)


def _names_them(complaint: Complaint, typed: str) -> bool:
    names = [word for word in words_in(complaint.name) if len(word) > 2]
    possessives = [f"{name}s" for name in names]  # “Whistle's” is searched without its apostrophe.
    if {*names, *possessives} & set(words_in(typed)):
        return True
    return _contains(typed, complaint.contact)


def doubts(
    complaints: Iterable[Complaint], written: Mapping[str, str], uploads: Iterable[Upload] = ()
) -> Iterator[str]:
    """What this text and these files would give away of the complaints. Pass only what leaves the office."""
    for complaint in complaints:
        for typed in [*written.values(), *map(str, uploads)]:
            if _names_them(complaint, typed):
                yield f"What you typed may name the person who made complaint {complaint.pk}. {WHO_SEES}"
            quote = _quote(complaint, typed)
            if quote:
                yield f"What you typed repeats the words of complaint {complaint.pk}: “{quote}”. {WHO_SEES}"
        for upload in uploads:
            if upload.sha256 == complaint.sha256:
                yield (
                    f"“{upload}” is the photo sent with complaint {complaint.pk}. The responsible parties will see it, "
                    "and where it was taken from can show who sent it."
                )


def about_address(complaints: Iterable[Complaint], address: str) -> Iterator[str]:
    for complaint in complaints:
        if _contains(address, complaint.place) and not _quote(complaint, address):
            yield (
                f"The address is copied from complaint {complaint.pk}. Check that it is the site's own, and not the "
                "complainant's: it goes on every letter, the placard and the public register."
            )


def about_step(page: StepPage[Any], form: Form) -> Iterator[str]:
    """Asked of every step that staff take: what it would give away of the complaints about its site."""
    project = page.concerned_project()
    written = form.outgoing_text()
    address = written.get("address", "")
    if not (project or address) or page.stays_in_office(form.cleaned_data):
        return
    complaints = related.complaints_on(project, address)
    if not complaints:
        return
    on_file = _on_file(project)
    new = {name: text for name, text in written.items() if words_in(text) not in on_file}
    tray = page.tray()
    yield from doubts(complaints, new, tray.uploads() if tray else ())
    yield from about_address([complaint for complaint in complaints if complaint.violation_id], new.get("address", ""))


def _on_file(project: Project | None) -> list[list[str]]:
    """The words of each detail that the parties can already read. A form that repeats one gives nothing away."""
    if not project:
        return []
    details = [project.address, project.description]
    for party in project.parties:
        details.extend(getattr(party, name) for name in CONTACT_FIELDS)
    return [words_in(detail) for detail in details]
