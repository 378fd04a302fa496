"""A village that has set no tiles and imported no parcels."""

from django.urls import reverse

from tests.office import fresh


def test_the_map_explains_itself_and_a_pin_can_still_be_typed(office):
    project = office.permit().project
    clerk, pin = office.browser(office.clerk), reverse("pin_site", args=[project.pk])
    for page in clerk.read(reverse("map")), clerk.read(pin):
        assert ("There is no map to show yet" in page, reverse("imports") in page) == (True, True)
        assert not any(said in page for said in ('id="map"', "Click the map", reverse("settings_map")))
    clerk.send(pin, {"latitude": "42.94", "longitude": "-88.05"})
    assert fresh(project).point == (-88.05, 42.94)


def test_a_parcel_takes_its_address_and_owner_from_its_project(office):
    project = office.in_review().project
    clerk = office.browser(office.clerk)
    for page in clerk.read(reverse("parcels")), clerk.read(project.parcels.get().get_absolute_url()):
        assert (project.address in page, project.owner.name in page) == (True, True)
