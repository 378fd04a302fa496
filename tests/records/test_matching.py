import pytest

from records.projects.details import Contact
from records.projects.models import Party
from records.search.keeping import party_words
from records.search.matching import likely_matches, likeness


def someone(name, firm="", address="", **more):
    return Contact((), name, firm, address, **more)


@pytest.mark.parametrize(
    ("person", "other", "shared"),
    [
        (someone("Dale R. Example / Example Excavating, L.L.C."), someone("EXAMPLE EXCAVATING INC"), ["name"]),
        (someone("Example, Dale Jr."), someone("Dale Robert Example"), ["name"]),
        (someone("Dale Example d/b/a Dirt Works"), someone("Pat Sample", "The Dirt Works Co."), ["name"]),
        (someone("Dale Example"), someone("Pat Example"), []),
        (someone("Example LLC"), someone("Sample LLC"), []),
        (someone("A", address="4 North Mill Street\nTown"), someone("B", address="4 N. Mill St, Town"), ["address"]),
        (someone("A", address="Unknown"), someone("B", address="Unknown"), []),
        (someone("A", phone="(414) 555-0100"), someone("B", phone="1-414-555-0100"), ["phone"]),
    ],
)
def test_what_two_records_have_in_common(person, other, shared):
    assert likeness(person, other) == likeness(other, person) == shared


@pytest.mark.both_databases
def test_matches_come_from_the_index_likeliest_first_and_once_for_each_person(db, django_assert_num_queries):
    def filed(name, address="", **more):
        party = Party(name=name, address=address, **more)
        party.words = party_words(party)
        party.save()
        return party

    dale = filed("Dale R. Example / Example Excavating, L.L.C.", "4 Quarry Rd.")
    filed("Dale Example", same_as=dale)
    namesake = filed("Dale Example", "9 Far Lane")
    firm = filed("Example Excavating", "4 Quarry Road")
    filed("Example Excavating Inc.", same_as=firm)
    relative = filed("Pat Example", "4 Quarry Road")
    filed("Sample Excavating", "40 Quarry Road")
    with django_assert_num_queries(2):
        assert [match.party for match in likely_matches(dale)] == [firm, namesake, relative]
