""" "Do I need a permit?" The answers live in the address, so nothing is stored."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse, QueryDict
from django.shortcuts import render

from ordinances.known import Known
from ordinances.pack import Pack
from ordinances.references import site_facts
from ordinances.screening import Outcome
from permits.applications.offer import offers_for
from permits.screening import questions
from permits.screening.actions import advisers
from permits.screening.needs import known_of, needs, open_questions, with_earlier_projects
from permits.screening.questions import APPLIES, ASKED, OFFERED, TicksForm, Turn
from records.projects.fact_forms import FactsForm
from records.request import Request
from ui import fields

PARCEL = "parcel"


def answered(query: QueryDict, pack: Pack) -> FactsForm:
    keys = [key for key in site_facts(pack) if key in query or key in query.getlist(ASKED)]
    return FactsForm(query, pack=pack, keys=keys, required=keys, ticks=False)


def _without(query: QueryDict, keys: Iterable[str] = ()) -> QueryDict:
    rest = query.copy()
    for name in ASKED, *(key + suffix for key in keys for suffix in ("", "_unit")):
        rest.pop(name, None)
    return rest


def _given(query: QueryDict, known: Known, keys: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    """Each answer, with the address that asks it again. The boxes that were left empty share one row."""
    said = [key for key in keys if key in known.values]
    empty = [key for key in said if questions.turn_of(known.declared[key]) == Turn.TICKS and not known.values[key]]
    for key in (key for key in said if key not in empty):
        for label, value in known.spelled([key]):
            yield label, value, _without(query, [key]).urlencode()
    if empty:
        labels = "; ".join(known.declared[key].label.lower() for key in empty)
        yield "What does not apply", labels[0].upper() + labels[1:], _without(query, empty).urlencode()


def _questions(query: QueryDict, so_far: FactsForm, keys: list[str]) -> FactsForm:
    pack = so_far.pack
    form = FactsForm(query if so_far.errors else None, pack=pack, keys=keys, required=keys, ticks=False)
    for key in (key for key in so_far.errors if key not in form.errors):
        form.add_error(key, so_far.errors[key])  # It contradicts an earlier answer.
    if any(pack.facts[key].adds_up for key in keys):
        hint = "If you give it, the village's own files of earlier projects are added up too. The larger figure counts."
        form.fields[PARCEL] = fields.Line(
            label="Parcel number", help_text=hint, required=False, initial=query.get(PARCEL)
        )
    return form


def _page(query: QueryDict, so_far: FactsForm, still_open: list[str]) -> dict[str, Any]:
    if so_far.errors:
        turn, keys = None, [key for key in so_far.keys if key in so_far.errors or key in query.getlist(ASKED)]
    else:
        turn, keys = questions.next_page(so_far.pack, still_open, query.getlist(APPLIES))
    form = TicksForm(pack=so_far.pack, keys=keys) if turn == Turn.TICKS else _questions(query, so_far, keys)
    rest = _without(query, [*keys, *{PARCEL} & set(form.fields)])
    hidden = [(name, value) for name, values in rest.lists() for value in values]
    return {
        "form": form,
        "keys": keys,
        "hidden": hidden + [(OFFERED if turn == Turn.TICKS else ASKED, key) for key in keys],
    }


@login_not_required
def questionnaire(request: Request) -> HttpResponse:
    village, pack = request.village, request.village.pack()
    query = questions.with_ticks_read(request.GET, pack)
    form = answered(query, pack)
    facts = with_earlier_projects(pack, form.facts(), [query.get(PARCEL, "")] if query.get(PARCEL) else [])
    known = questions.without_the_far_fetched(known_of(None, pack, facts, asking=True))
    still_open = open_questions(village, pack, known)
    page = _page(query, form, still_open) if form.errors or still_open else {}
    earlier = [key for key in form.keys if key not in page.get("keys", ())]
    context: dict[str, Any] = {"given": list(_given(query, known, earlier))}
    if page:
        return render(request, "screening/question.html", context | page)

    found = needs(None, pack, known)
    likely = [need.permit for need in found if need.outcome != Outcome.NOT_REQUIRED]
    context |= {
        "offers": offers_for(village, found, known_of(None, pack, facts)),
        "any_needed": bool(likely),
        "to_hand": [kind for kind in pack.files_for(likely).values() if kind.required],
        "query": _without(query, [APPLIES]).urlencode(),
        "may_write": request.user.is_authenticated and advisers(pack).includes(request.user),
    }
    return render(request, "screening/result.html", context)
