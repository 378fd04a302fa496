"""Holding what is typed about a site against the county's list of parcels. Each function yields doubts."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from ordinances import words
from records.projects.details import Contact
from records.projects.fact_doubts import LEAST_SITE_SQFT
from records.projects.models import Capacity, Parcel
from records.search.parcels import at_address
from records.search.words import SHORT, address_key, words_in
from ui.common_sense import SLIP

# A county's acres are measured from its map, and a deed's can run to the middle of the road.
LEEWAY = Decimal("1.25")
# Words that two different owners can have in common.
_NAMES_NOBODY = {"and", "co", "company", "corp", "family", "inc", "jr", "llc", "ltd", "of", "the", "trust", "trustee"}


def listed(numbers: Iterable[str]) -> list[Parcel]:
    """The county's row for each of these parcels. It is empty unless all are listed, since a part proves nothing."""
    keys = {Parcel.key_of(number) for number in numbers}
    parcels = _on_the_list(keys)
    if len(parcels) < len(keys):
        return []
    return parcels


def _on_the_list(keys: Iterable[str]) -> list[Parcel]:
    # A parcel that was only ever typed in has nothing but its number.
    parcels = Parcel.objects.filter(key__in=keys).exclude(address="", owner="", acres=None)
    return list(parcels.defer("outline").order_by("key"))


def _named(parcels: Sequence[Parcel]) -> str:
    noun = "parcel" if len(parcels) == 1 else "parcels"
    return f"{noun} {words.listed(map(str, parcels))}"


def about_parcels(numbers: Sequence[str], address: str) -> Iterator[str]:
    """A number that the county does not list, or an address that is not that of any of the parcels."""
    if not Parcel.objects.exclude(address="").exists():
        return  # The county's list has not been imported.
    parcels = _on_the_list(map(Parcel.key_of, numbers))
    known = {parcel.key for parcel in parcels}
    unknown = [number for number in numbers if Parcel.key_of(number) not in known]
    if unknown:
        doubt = f"The county's list has no parcel {words.listed(unknown, 'or')}. Check it against the tax bill."
    elif address and parcels and all(_is_elsewhere(address, parcel) for parcel in parcels):
        places = words.listed(f"parcel {parcel} at {parcel.address}" for parcel in parcels)
        doubt = f"You entered {address}, but the county lists {places}."
    else:
        return
    at_this_address = at_address(address)
    if len(at_this_address) == 1 and at_this_address[0] not in parcels:
        doubt += f" The parcel at {at_this_address[0].address} is {at_this_address[0]}."
    yield doubt


def _is_elsewhere(address: str, parcel: Parcel) -> bool:
    """The same house number, with any word of the street's name, is the same place."""
    if not address_key(parcel.address):
        return False
    typed = set(address_key(address).split())
    house, *street = address_key(parcel.address).split()
    name = set(street) - set(SHORT.values())
    return house not in typed or bool(name and name.isdisjoint(typed))


def about_size(parcels: Sequence[Parcel], site_sqft: Decimal | None) -> Iterator[str]:
    """A site that is larger than its parcels, or only a small part of them."""
    if not (parcels and site_sqft and all(parcel.acres for parcel in parcels)):
        return
    if site_sqft < LEAST_SITE_SQFT:
        return  # Its unit is asked about instead.
    county_sqft = sum(Decimal(str(parcel.acres)) for parcel in parcels) * words.SQFT_PER_ACRE
    if site_sqft > county_sqft * LEEWAY or site_sqft * SLIP <= county_sqft:
        yield (
            f"You entered a site of {words.area(site_sqft)}, but the county has {words.area(round(county_sqft, 0))} "
            f"for {_named(parcels)}. Check the area, its unit and the parcel numbers."
        )


def about_owner(parcels: Sequence[Parcel], contacts: Iterable[Contact], *, for_staff: bool) -> Iterator[str]:
    """An owner whom the county has for none of the parcels. Only staff are told the county's name."""
    if not (parcels and all(parcel.owner for parcel in parcels)):
        return
    county_owners = words.listed(dict.fromkeys(parcel.owner for parcel in parcels))
    for contact in contacts:
        # The county spells names in its own way, so any word in common counts as a match.
        typed = _telling_words(f"{contact.name} {contact.firm}")
        if Capacity.OWNER in contact.capacities and typed.isdisjoint(_telling_words(county_owners)):
            other = county_owners if for_staff else "someone else"
            yield (
                f"You named {contact.name} as the owner, but the county lists {other} for {_named(parcels)}. "
                "Its list can be out of date after a recent sale."
            )


def _telling_words(name: str) -> set[str]:
    return {word for word in words_in(name) if len(word) > 1} - _NAMES_NOBODY
