from django.urls import path

from desk import views
from desk.permit_file import permit_file
from desk.project_file import project_file

urlpatterns = [
    path("", views.home, name="home"),
    path("start/", views.start, name="start"),
    path("desk/", views.desk, name="desk"),
    path("projects/", views.projects, name="projects"),
    path("projects/<int:pk>/", project_file, name="project"),
    path("permits/<int:pk>/", permit_file, name="permit"),
    path("mine/", views.my_applications, name="my_applications"),
]
