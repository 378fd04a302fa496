import os

from django.core.wsgi import get_wsgi_application

from siltline import data_folder

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "siltline.settings")
data_folder.prepare()
application = get_wsgi_application()
