"""The least that a list can be: Django's stock `ListView` of 25 projects, with no header, filters or related rows."""

from django.http import HttpResponse
from django.template import Context, Template
from django.views.generic import ListView

from records.projects.models import Project
from ui.paging import PAGE

TABLE = Template(
    """<!doctype html><title>Projects</title><table>
    {% for project in object_list %}
      <tr><th><a href="{{ project.get_absolute_url }}">{{ project.address }}</a><td>{{ project.description }}
    {% endfor %}
    </table>Page {{ page_obj.number }} of {{ paginator.num_pages }}"""
)


class BareList(ListView[Project]):
    model = Project
    ordering = "-pk"
    paginate_by = PAGE

    def render_to_response(self, context: dict[str, object], **_: object) -> HttpResponse:
        """With no context processor, because those serve the header."""
        return HttpResponse(TABLE.render(Context(context)))
