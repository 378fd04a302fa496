from records.projects.models import Parcel
from records.search.index import found_by
from records.search.words import has_terms

MOST_SUGGESTED, MOST_LOOKED_AT = 8, 200


def at_address(typed: str) -> list[Parcel]:
    """The index has owners' names too, which are not searched here. A town after a comma is left off."""
    street = typed.partition(",")[0]
    found = Parcel.objects.filter(pk__in=found_by(Parcel, street)).only("number", "address")[:MOST_LOOKED_AT]
    return sorted((one for one in found if has_terms(one.address, street)), key=lambda one: one.address)[
        :MOST_SUGGESTED
    ]
