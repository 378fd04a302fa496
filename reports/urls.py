from django.urls import path

from reports.packets import views as packets

urlpatterns = [
    path("projects/<int:pk>/packets/", packets.order, name="order_packet"),
    path("packets/<int:pk>/", packets.packet, name="packet"),
    path("packets/<int:pk>/packet.pdf", packets.download, name="packet_pdf"),
]
