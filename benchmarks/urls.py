from typing import Any

from django.contrib import admin
from django.urls import path

from accounts.models import User
from benchmarks.bare import BareList
from records.projects.models import Project
from siltline import urls


def _may(*_: Any) -> bool:
    return True


# Siltline has roles, and none of the permissions that the admin asks about.
User.has_perm = User.has_module_perms = _may  # type: ignore[attr-defined]
admin.site.register(Project)
# The baselines come first, or each would be charged for trying all of Siltline's routes.
urlpatterns = [path("bare/", BareList.as_view(), name="bare"), path("admin/", admin.site.urls), *urls.urlpatterns]
