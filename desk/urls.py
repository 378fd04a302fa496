"""The routes of the pages that span the apps."""

from django.urls import path

from desk import calendar, lists, parcels, parties, today, views
from desk import map as maps
from desk.bare_site import CorrectSite
from desk.mistaken_letters import WithdrawLetter
from desk.permit_file import permit_file
from desk.project_file import project_file
from desk.register import Register
from desk.search import search

urlpatterns = [
    path("", views.home, name="home"),
    path("start/", views.start, name="start"),
    path("desk/", today.desk, name="desk"),
    path("projects/", lists.Projects.as_view(), name="projects"),
    path("projects/<int:pk>/", project_file, name="project"),
    path("projects/<int:pk>/site/", CorrectSite.as_view(), name="correct_site"),
    path("papers/<int:pk>/withdraw/", WithdrawLetter.as_view(), name="withdraw_letter"),
    path("permits/<int:pk>/", permit_file, name="permit"),
    path("permits/", lists.Permits.as_view(), name="permits"),
    path("search/", search, name="search"),
    path("parcels/", parcels.Parcels.as_view(), name="parcels"),
    path("parcels/<int:pk>/", parcels.parcel, name="parcel"),
    path("parcels/suggestions/", parcels.suggestions, name="parcel_suggestions"),
    path("parties/", parties.Parties.as_view(), name="parties"),
    path("parties/<int:pk>/", parties.party, name="party"),
    path("parties/<int:pk>/merge/", parties.Merge.as_view(), name="merge_party"),
    path("parties/<int:pk>/separate/", parties.Separate.as_view(), name="separate_party"),
    path("map/", maps.map_page, name="map"),
    path("map/places/", maps.places_in_view, name="map_places"),
    path("map/outlines/", maps.outlines, name="map_outlines"),
    path("projects/<int:pk>/pin/", maps.PinSite.as_view(), name="pin_site"),
    path("practices/<int:pk>/pin/", maps.PinPractice.as_view(), name="pin_practice"),
    path("public/register/", Register.as_view(), name="register"),
    path("link/calendar/<slug:secret>.ics", calendar.feed, name="calendar_feed"),
    path("mine/", views.my_applications, name="my_applications"),
]
