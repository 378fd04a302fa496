from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.urls import include, path

from api import v1
from records.village.models import Village


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Village.objects.exists()
    except DatabaseError:
        return HttpResponse("The database is not ready.\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")


urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("accounts/", include("allauth.account.urls")),
    path("api/v1/", v1.urls),
    path("", include("desk.urls")),
    path("", include("reports.urls")),
    path("", include("enforcement.urls")),
    path("", include("inspections.urls")),
    path("", include("permits.urls")),
    path("", include("records.urls")),
]
