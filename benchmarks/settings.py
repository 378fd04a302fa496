"""Siltline's own settings, with Django's admin added as the baseline."""

from siltline.settings import *  # noqa: F403
from siltline.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "django.contrib.admin.apps.SimpleAdminConfig"]
ROOT_URLCONF = "benchmarks.urls"
