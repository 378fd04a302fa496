"""The addresses of reports, imports, packets and exports."""

from django.urls import path

from reports.archives import views as archives
from reports.figures import views as figures
from reports.imports import views as imports
from reports.imports.undo_page import UndoImport
from reports.packets import views as packets

urlpatterns = [
    path("reports/", figures.reports, name="reports"),
    path("archive/", archives.village_archive, name="village_archive"),
    path("reports/<slug:name>/", figures.report, name="report"),
    path("imports/", imports.imports, name="imports"),
    path("imports/<int:pk>/", imports.one_import, name="import"),
    path("imports/runs/<int:pk>/undo/", UndoImport.as_view(), name="undo_import"),
    path("projects/<int:pk>/archive/", archives.project_archive, name="project_archive"),
    path("projects/<int:pk>/packets/", packets.order, name="order_packet"),
    path("packets/<int:pk>/", packets.packet, name="packet"),
    path("packets/<int:pk>/packet.pdf", packets.download, name="packet_pdf"),
]
