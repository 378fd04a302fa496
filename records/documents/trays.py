"""A tray holds the files for one form until it is sent, so that a mistake elsewhere on the form loses none of them."""

import errno
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import partial

from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Max, QuerySet

from accounts.models import User
from ordinances.clauses import FileKind
from records.act import Act, lock
from records.documents import quota, receiving
from records.documents.models import Document, Upload, stored_name
from records.projects.models import Project


@dataclass(frozen=True)
class Tray:
    """The office and the applicant's side never see into each other's trays.

    The `folded` kinds are shown under the heading `fold`. In one that `shares`, a file can stand for several kinds.
    """

    project: Project | None
    name: str
    kinds: Mapping[str, FileKind]
    in_office: bool
    shares: bool = False
    fold: str = ""
    folded: Collection[str] = ()

    def uploads(self) -> QuerySet[Upload]:
        return Upload.objects.filter(project=self.project, tray=self.name, in_office=self.in_office).order_by("id")

    def missing(self) -> list[FileKind]:
        present = set(self.uploads().values_list("kind", flat=True))
        return [kind for key, kind in self.kinds.items() if kind.required and key not in present]

    def add(self, file: UploadedFile, *, kind: str, by: User) -> None:
        content_type = receiving.content_type_of(file)
        same = {"kind": kind, "name": receiving.name_of(file), "sha256": receiving.sha256_of(file)}
        quota.require_room(by, same["name"], file.size or 0)
        try:
            # Before the lock is taken, so that a large file holds nobody up.
            stored = default_storage.save(stored_name(), file)
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
            raise receiving.disk_full(file) from error
        with transaction.atomic():
            lock()
            if self.uploads().filter(**same).exists():
                default_storage.delete(stored)
            else:
                self._put(content_type=content_type, file=stored, size=file.size, sent_by=by, **same)

    def pointers(self) -> dict[Upload, Upload]:
        """Each entry that says only that its item is inside another file, with that file."""
        first: dict[str | None, Upload] = {}
        pairs = [(upload, first.setdefault(upload.file.name, upload)) for upload in self.uploads()]
        return {upload: holder for upload, holder in pairs if upload.kind != holder.kind}

    def point(self, kind: str, holder: Upload | None) -> None:
        """Say which file an item is inside, if any. It is listed under both kinds, and stored once."""
        with transaction.atomic():
            lock()
            said = {pointer: old for pointer, old in self.pointers().items() if pointer.kind == kind}
            if holder in said.values():
                return
            self.uploads().filter(pk__in=[pointer.pk for pointer in said]).delete()
            if holder and self.uploads().filter(pk=holder.pk).exists():
                name = f"{self.kinds[kind].label}, inside {holder.name[-150:]}"[-255:]
                self._put(**holder.content() | {"kind": kind, "name": name})

    def refill(self, documents: Iterable[Document]) -> None:
        for document in documents:
            self._put(**document.content())

    def _put(self, **content: object) -> None:
        Upload.objects.create(project=self.project, tray=self.name, in_office=self.in_office, **content)

    def remove(self, pk: int | None = None) -> None:
        """Take back one file, or all of them."""
        with transaction.atomic():
            lock()
            inside = [pointer.pk for pointer, holder in self.pointers().items() if holder.pk == pk]
            for upload in self.uploads() if pk is None else self.uploads().filter(pk__in=[pk, *inside]):
                stored = upload.file.name
                upload.delete()
                if not (Upload.objects.filter(file=stored).exists() or Document.objects.filter(file=stored).exists()):
                    transaction.on_commit(partial(default_storage.delete, stored))

    def file(self, act: Act, *, staff_only: bool = False) -> list[Document]:
        """Make the tray's files part of the record."""
        last = dict(act.project.documents.values_list("kind").annotate(Max("version")))
        documents = [
            Document.objects.create(
                **upload.content(),
                project=act.project,
                label=self.kinds[upload.kind].label,
                version=last.get(upload.kind, 0) + 1,
                is_versioned=self.kinds[upload.kind].versioned,
                received_at=act.at,
                staff_only=staff_only,
            )
            for upload in self.uploads().filter(kind__in=self.kinds)
        ]
        self.remove()
        return documents
