""" "Do I need a permit?" One question to a page. The answers live in the address, so nothing is stored."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse, QueryDict
from django.shortcuts import render

from ordinances.pack import Pack
from ordinances.references import site_facts
from ordinances.screening import Outcome
from permits.applications.offer import offers_for
from permits.screening.actions import advisers
from permits.screening.needs import known_of, needs, open_questions, with_earlier_projects
from records.projects.fact_forms import FactsForm
from records.request import Request
from ui import fields

ASKED, PARCEL = "asked", "parcel"


def answered(query: QueryDict, pack: Pack) -> FactsForm:
    keys = [key for key in site_facts(pack) if key in query or key == query.get(ASKED)]
    return FactsForm(query, pack=pack, keys=keys, required=keys, ticks=False)


def _without(query: QueryDict, key: str) -> QueryDict:
    rest = query.copy()
    for name in ASKED, key, f"{key}_unit":
        rest.pop(name, None)
    return rest


@login_not_required
def questionnaire(request: Request) -> HttpResponse:
    village, pack, query = request.village, request.village.pack(), request.GET
    form = answered(query, pack)
    facts = with_earlier_projects(pack, form.facts(), [query.get(PARCEL, "")] if query.get(PARCEL) else [])
    known = known_of(None, pack, facts, asking=True)
    given = [(key, *row, _without(query, key).urlencode()) for key in form.keys for row in known.spelled([key])]
    context: dict[str, Any] = {"given": given}

    if key := next(iter([*form.errors, *open_questions(village, pack, known)]), None):
        question = FactsForm(query if form.errors else None, pack=pack, keys=[key], required=[key], ticks=False)
        if form.errors and question.is_valid():
            question.add_error(key, form.errors[key])  # It contradicts an earlier answer.
        rest = _without(query, key)
        if pack.facts[key].adds_up:
            rest.pop(PARCEL, None)
            hint = "If you give it, the village's own files are added up too, and the larger figure counts."
            question.fields[PARCEL] = fields.Line(label="Parcel number", help_text=hint, required=False)
        return render(
            request, "screening/question.html", context | {"form": question, "key": key, "rest": rest.items()}
        )

    found = needs(None, pack, known)
    context |= {
        "offers": offers_for(village, found, known_of(None, pack, facts)),
        "any_needed": any(need.outcome != Outcome.NOT_REQUIRED for need in found),
        "query": _without(query, ASKED).urlencode(),
        "may_write": request.user.is_authenticated and advisers(pack).includes(request.user),
    }
    return render(request, "screening/result.html", context)
