"""`celery -A siltline worker` and `celery -A siltline beat`."""

import os

from celery import Celery

from records.garbage import collect_less_often
from siltline import data_folder

collect_less_often()
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "siltline.settings")
data_folder.prepare()

app = Celery("siltline")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
