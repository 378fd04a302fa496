"""Suggesting the county's parcels for an address that someone is typing."""

from records.projects.models import Parcel
from records.search.index import found_by
from records.search.words import has_terms

MOST_SUGGESTED, MOST_LOOKED_AT = 8, 200


def at_address(typed: str) -> list[Parcel]:
    """The index has owners' names too, which are not searched here. A town after a comma is left off."""
    street = typed.partition(",")[0]
    candidates = Parcel.objects.filter(pk__in=found_by(Parcel, street)).only("number", "address")[:MOST_LOOKED_AT]
    parcels = [parcel for parcel in candidates if has_terms(parcel.address, street)]
    parcels.sort(key=lambda parcel: parcel.address)
    return parcels[:MOST_SUGGESTED]
