"""The WSGI application for gunicorn. The `serve` command makes its own."""

import os

from django.core.wsgi import get_wsgi_application

from records.garbage import collect_less_often
from siltline import data_folder, production, warming

collect_less_often()
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "siltline.settings")
data_folder.prepare()
production.refuse_if_unsafe()
data_folder.mark_in_use()
application = get_wsgi_application()
production.refuse_if_not_upgraded()
production.watch_the_date()
warming.warm_up()
