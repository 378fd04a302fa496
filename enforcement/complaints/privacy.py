"""Notices when staff are about to pass on a complainant's name, words or photo, so that they do it only knowingly."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from enforcement.complaints.models import Complaint
from records.documents.models import Upload
from records.projects.details import Contact
from records.search.words import words_in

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
    if set(names) & set(words_in(typed)):
        return True
    return _contains(typed, complaint.contact)


def _texts(answers: Mapping[str, Any]) -> Iterator[str]:
    for answer in answers.values():
        if isinstance(answer, str):
            yield answer
        elif isinstance(answer, Contact):
            yield f"{answer.name} {answer.firm} {answer.phone} {answer.email}"
        elif isinstance(answer, list):
            yield "\n".join(map(str, answer))


def doubts(
    complaints: Iterable[Complaint], answers: Mapping[str, Any], uploads: Iterable[Upload] = ()
) -> Iterator[str]:
    """What these answers and files would give away of the complaints. Pass only answers that leave the office."""
    for complaint in complaints:
        for typed in _texts(answers):
            if _names_them(complaint, typed):
                yield f"What you typed may name the person who made complaint {complaint.pk}. {WHO_SEES}"
            quote = _quote(complaint, typed)
            if quote:
                yield f"What you typed repeats the words of complaint {complaint.pk}: “{quote}”. {WHO_SEES}"
        address = answers.get("address", "")
        if _contains(address, complaint.place) and not _quote(complaint, address):
            yield (
                f"The address is copied from complaint {complaint.pk}. Check that it is the site's own, and not the "
                "complainant's: it goes on every letter, the placard and the public register."
            )
        for upload in uploads:
            if upload.sha256 == complaint.sha256:
                yield (
                    f"“{upload}” is the photo sent with complaint {complaint.pk}. The responsible parties will see it, "
                    "and where it was taken from can show who sent it."
                )
