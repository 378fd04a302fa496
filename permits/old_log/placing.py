"""Placing old permits that the log gave no parcel for on the county's parcel at their address."""

from collections.abc import Callable

from django.utils import timezone

from accounts.models import User
from records import events
from records.act import Act
from records.locking import in_batches, locked
from records.projects.models import Parcel, Party, Project
from records.search.keeping import keep_words
from records.search.words import address_key, name_key

BATCH = 10  # Projects placed under one hold of the lock.


def place_by_address(*, by: User | None, note: Callable[[int, int], None] | None = None) -> int:
    """Place each project from the old log that has no parcel, if just one parcel has its address. Return how many.

    It follows every import, so the log and the county's list can come in either order.
    `note` is given the keys of each project and its parcel, under the lock.
    """
    unplaced = Project.objects.filter(applications__imported=True, parcels=None).exclude(address="")
    addresses = dict(unplaced.values_list("pk", "address"))
    parcel_at = _only_parcels_at({address_key(address) for address in addresses.values()})
    matched = [pk for pk, address in addresses.items() if address_key(address) in parcel_at]

    placed = 0
    for batch in in_batches(matched, BATCH):
        with locked() as village:
            # They are read again, because the office works on meanwhile.
            for project in unplaced.filter(pk__in=batch).distinct():
                parcel = (
                    Parcel.objects.defer("outline").filter(pk=parcel_at.get(address_key(project.address), 0)).first()
                )
                if parcel:
                    _place(Act(village, project, by, timezone.now()), parcel)
                    placed += 1
                    if note:
                        note(project.pk, parcel.pk)
    return placed


def _only_parcels_at(keys: set[str]) -> dict[str, int]:
    """For each of these addresses that just one parcel has, that parcel's primary key."""
    # With no house number, it names a road and not a place on it.
    wanted = {key for key in keys if any(map(str.isdigit, key.partition(" ")[0]))}
    if not wanted:
        return {}
    found: dict[str, list[int]] = {}
    for pk, address in Parcel.objects.exclude(address="").values_list("pk", "address").iterator():
        key = address_key(address)
        if key in wanted:
            found.setdefault(key, []).append(pk)
    return {key: parcels[0] for key, parcels in found.items() if len(parcels) == 1}


def _place(act: Act, parcel: Parcel) -> None:
    act.project.parcels.add(parcel)
    # The log has no mailing address. The parcel's will do, if the parcel still has the same owner.
    owner = act.project.owner
    if owner and not owner.address and name_key(owner.name) == name_key(parcel.owner):
        Party.objects.filter(pk=owner.pk).update(address=parcel.mailing_address)
    act.record(events.PLACED, parcel=parcel.number)
    keep_words(act.project)
