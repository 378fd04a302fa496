"""The report's PDF. One that is uploaded to be read waits in a tray of its own, and is filed with the plan.

It has a kind of its own, so that it neither replaces the plan's sheets nor is replaced by them.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ordinances import words
from ordinances.clauses import FileKind
from ordinances.wisconsin import local_day
from permits.applications.models import Application
from permits.calculations import study
from records.act import Act
from records.documents.models import STAFF_FILES, Document, Upload
from records.documents.trays import Tray

KIND = "drainage_report"
GONE = (
    "The report that the drainage figures were read from is no longer among the plan's files, so they may be out of "
    "date. Read the present report, or remove what was read."
)


def tray(application: Application, section: str, *, in_office: bool) -> Tray:
    kinds = {KIND: FileKind(label="Drainage report", required=False, versioned=True)}
    return Tray(application.project, f"report-{application.pk}-{section}", kinds, in_office=in_office)


def sha256_in(calculations: Mapping[str, Any]) -> str:
    """Of the PDF from which these inputs were read, if they were read from one."""
    report = (calculations.get(study.KEY) or {}).get("report") or {}
    return str(report.get("sha256", ""))


def is_gone(calculations: Mapping[str, Any], files: Iterable[Document | Upload]) -> bool:
    sha256 = sha256_in(calculations)
    return bool(sha256) and sha256 not in [file.sha256 for file in files]


def put_on_record(act: Act, application: Application, sha256: str) -> list[Document]:
    """File the report if it is waiting. Otherwise find it, if it is on record and is not one of the plan's sheets."""
    waiting = Upload.objects.filter(project=act.project, kind=KIND, tray__startswith=f"report-{application.pk}-")
    if upload := waiting.filter(sha256=sha256).first():
        holder = tray(application, upload.tray.split("-", 2)[2], in_office=upload.in_office)
        for other in holder.uploads().exclude(pk=upload.pk):
            holder.remove(other.pk)
        documents = holder.file(act)
        application.documents.add(*documents)
        return documents
    on_record = act.project.documents.for_parties().filter(sha256=sha256, kind__in=[KIND, STAFF_FILES])
    return list(on_record.order_by("-id")[:1])


def with_report(
    act: Act, application: Application, files: list[Document], old: Mapping[str, Any], new: Mapping[str, Any]
) -> list[Document]:
    """A new version's files, once the report of its `new` calculations has taken the place of the `old` ones'."""
    sha256 = sha256_in(new)
    if sha256 == sha256_in(old):
        # A newer sheet under the report's own name is a later edition of it.
        newest = {file.name: file for file in sorted(files, key=lambda file: file.pk)}
        return [file for file in files if file.kind != KIND or newest[file.name] == file]
    files = [file for file in files if file.kind != KIND or file.sha256 == sha256]
    if is_gone(new, files):
        files += put_on_record(act, application, sha256)
    return files


def in_words(calculations: Mapping[str, Any], files: Iterable[Document]) -> str:
    if not (calculations.get(study.KEY) or {}).get("report"):
        return ""
    sha256 = sha256_in(calculations)
    if not sha256:
        return "Pasted text"
    for file in files:
        if file.sha256 == sha256:
            return f"{file}, received {words.day(local_day(file.received_at))}"
    return "A file that is no longer part of the plan, so the figures may be out of date"


def clear(application: Application, *suffixes: str) -> None:
    """Drop the readings for sections whose keys end so, and any PDF that was uploaded only for them."""
    for reading in application.readings.only("section", "application"):
        if not reading.section.endswith(suffixes):
            continue
        for in_office in True, False:
            tray(application, reading.section, in_office=in_office).remove()
        reading.delete()


def about_new_sheets(
    plan_files: Iterable[Document], calculations: Mapping[str, Any], typed_sha256: str, sheets: Sequence[Upload]
) -> Iterator[str]:
    """Ask whoever sends new sheets, while the figures still rest on the report that was read for the present ones."""
    sha256 = sha256_in(calculations)
    if not sheets or typed_sha256 != sha256 or sha256 in [sheet.sha256 for sheet in sheets]:
        return
    for report in plan_files:
        if report.sha256 == sha256:
            yield (
                f"The plan's drainage figures still come from “{report}”. If the new files change that report, "
                "revise the plan first, and have the new one read."
            )
            return
