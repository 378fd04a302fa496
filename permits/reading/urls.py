"""The pages under a plan's drainage section. Each is named after the route of its section."""

from django.urls import path

from permits.calculations.entry import views as entry
from permits.reading import views

DRAFT = "drafts/<int:pk>/<slug:section>"
REVISION = "reviews/<int:pk>/revision/<slug:section>"

urlpatterns = [
    path(f"{DRAFT}/rows/<slug:table>/", entry.DraftTable.as_view(), name="section_rows"),
    path(f"{DRAFT}/report/", views.ChooseInDraft.as_view(), name="section_report"),
    path(f"{DRAFT}/report/confirm/", views.ConfirmInDraft.as_view(), name="section_confirm"),
    path(f"{DRAFT}/remove/", views.RemoveInDraft.as_view(), name="section_remove"),
    path(f"{REVISION}/rows/<slug:table>/", entry.RevisionTable.as_view(), name="revision_section_rows"),
    path(f"{REVISION}/report/", views.ChooseInRevision.as_view(), name="revision_section_report"),
    path(f"{REVISION}/report/confirm/", views.ConfirmInRevision.as_view(), name="revision_section_confirm"),
    path(f"{REVISION}/remove/", views.RemoveInRevision.as_view(), name="revision_section_remove"),
]
