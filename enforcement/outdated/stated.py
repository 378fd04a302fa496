"""Reads what an issued paper says of its site and its people, and compares that with the record.

The paper's own HTML is read, so this holds for one that any release issued, however the record came to change.
"""

import re
from dataclasses import dataclass
from html import unescape

from django.utils.html import strip_tags
from django.utils.text import Truncator

from records.projects.models import Parcel, Party, Project
from records.search.words import address_key, name_key

SITE, PARCEL, NAME, MAILING = "address", "parcel", "name", "mailing address"
KEYS = {SITE: address_key, PARCEL: Parcel.key_of, NAME: name_key, MAILING: address_key}
PLACARD_WIDTH = 80

# A letter's table, a placard, and the notice of a hearing.
_SITE = re.compile(r'>Site</th>\s*<td>(.*?)</td>|<p class="site">(.*?)</p>|The site is (.*?)\.\s+Any party', re.DOTALL)
_PARCELS = re.compile(r"(?:^P|; p| \(p)arcels? ")
_RESPONSIBLE = re.compile(r">Responsible</th>\s*<td>(.*?)</td>", re.DOTALL)
_WINDOW = re.compile(r'<p class="to(?: long)?">(.*?)<span class="lines">(.*?)</span>', re.DOTALL)
# The first release wrote plain lines, in which a firm cannot be told from the address under it.
_PLAIN_WINDOW = re.compile(r'<p class="to lines[^"]*">(.*?)\n(.*?)</p>', re.DOTALL)


@dataclass(frozen=True)
class Detail:
    kind: str
    value: str

    def __str__(self) -> str:
        return f"the {self.kind} “{self.value}”"

    @property
    def key(self) -> tuple[str, str]:
        """The same for two spellings of one thing, such as “Mill Street” and “MILL ST”."""
        return self.kind, KEYS[self.kind](self.value)


def stated_in(html: str) -> list[Detail]:
    details = []
    if site := _SITE.search(html):
        details += _of_place(_text("".join(site.groups(""))))
    if window := _WINDOW.search(html) or _PLAIN_WINDOW.search(html):
        details += [Detail(NAME, _text(line)) for line in window[1].split("<br>")]
        details.append(Detail(MAILING, _text(", ".join(window[2].splitlines()))))
    if (responsible := _RESPONSIBLE.search(html)) and _text(responsible[1]) != "Not yet known":
        details += _of_names(_text(responsible[1]))
    return [detail for detail in dict.fromkeys(details) if detail.value]


def true_of(project: Project, parties: list[Party]) -> set[tuple[str, str]]:
    """The key of each detail that a paper could rightly state now, in any of the ways in which papers put it."""
    details = [Detail(SITE, project.address), *(Detail(PARCEL, number) for number in project.parcel_numbers)]
    details += _of_place(project.place) + _of_place(Truncator(project.place).chars(PLACARD_WIDTH))
    for party in parties:
        details += [Detail(NAME, party.name), Detail(NAME, party.firm), Detail(MAILING, party.address)]
        details += [*_of_names(str(party)), Detail(MAILING, f"{party.firm} {party.address}")]
    return {detail.key for detail in details}


def _text(html: str) -> str:
    return " ".join(unescape(strip_tags(html)).split())


def _of_place(place: str) -> list[Detail]:
    address, *parcels = _PARCELS.split(place, maxsplit=1)
    numbers = re.split(r",? and |, ", "".join(parcels).removesuffix(")"))
    return [Detail(SITE, address), *(Detail(PARCEL, number) for number in numbers)]


def _of_names(names: str) -> list[Detail]:
    return [Detail(NAME, name) for name in names.split("; ")]
