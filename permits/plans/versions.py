"""Filing a plan's versions, revising one, and saying what changed between two."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import pairwise
from typing import Any

from ordinances import words
from permits.calculations.forms import FORMS
from permits.plans.models import Finding, Plan
from permits.plans.pages import Contents, PlanPages
from permits.review.models import Review
from records.act import Act
from records.documents.models import Document
from records.refusals import Refusal


def file_plan(act: Act, review: Review, contents: Contents, documents: Iterable[Document]) -> Plan:
    """It keeps the files of the version before, which the new ones revise."""
    earlier = review.plans.order_by("version").last()
    version = earlier.version + 1 if earlier else 1
    plan = Plan.objects.create(
        review=review, version=version, received_at=act.at, entered_by=act.by, **asdict(contents)
    )
    plan.documents.set(
        [*(earlier.documents.all() if earlier else ()), *(one for one in documents if one.kind in review.rules.files)]
    )
    return plan


def revision(review: Review, *, in_office: bool) -> PlanPages:
    """The next version, as one side is typing it."""
    saved = {answers.section: answers.typed for answers in review.application.answers.all()}
    suffix = f"{review.permit_kind}-{review.plan.version + 1}{'-office' * in_office}"
    # The applicant is shown a finding only as a standard to explain, and only once they have been asked for more.
    findings = [one for one in review.findings.all() if in_office or one.kind == Finding.Kind.NOT_MET]
    return PlanPages(
        review.pack,
        review.permit_kind,
        review.site,
        saved,
        suffix,
        review.plan,
        in_office,
        findings,
        list(review.requirements.all()),
    )


def file_revision(act: Act, review: Review, documents: list[Document], *, in_office: bool) -> Plan | None:
    """None if nothing has changed."""
    pages, plan = revision(review, in_office=in_office), review.plan
    unchanged = contents = Contents.of(plan)
    if any(section.started for section in pages.sections):
        if unfinished := [f"“{section.title}”" for section in pages.sections if not section.done]:
            raise Refusal(f"The revised plan is not finished. See {words.listed(unfinished)}.")
        contents = pages.contents()
    if contents == unchanged and not any(one.kind in review.rules.files for one in documents):
        return None
    return file_plan(act, review, contents, documents)


def changes(review: Review) -> list[dict[str, Any]]:
    """For each version after the first, newest first: what was, and what is."""
    plans = list(review.plans.order_by("version").prefetch_related("documents"))
    found = []
    for old, new in pairwise(plans):
        before, after = _spelled(review, old), _spelled(review, new)
        rows = [
            (label, before.get(label, ""), after.get(label, ""))
            for label in before | after
            if before.get(label) != after.get(label)
        ]
        rows += _changed_inputs(old, new)
        found.append(
            {"plan": new, "rows": rows, "files": [one for one in new.documents.all() if one not in old.documents.all()]}
        )
    return found[::-1]


def _changed_inputs(old: Plan, new: Plan) -> Iterator[tuple[str, str, str]]:
    """Of a table, only the rows that went and those that came."""
    for form in FORMS.values():
        before, after = form.typed_from(old.calculations), form.typed_from(new.calculations)
        for name, field in form.base_fields.items():
            was, now = before.get(name, "").splitlines(), after.get(name, "").splitlines()
            if was != now:
                went, came = [line for line in was if line not in now], [line for line in now if line not in was]
                yield (
                    str(field.label),
                    "\n".join(went if went or came else was),
                    "\n".join(came if went or came else now),
                )


def _spelled(review: Review, plan: Plan) -> dict[str, str]:
    items = {item.key: item.text for part in review.rules.plan for item in part.items}
    titles = {standard.key: standard.title for standard in review.rules.standards}
    return {
        **dict(review.pack.known(plan.figures).spelled()),
        **{f"Explanation: {titles.get(key, key)}": text for key, text in plan.explanations.items()},
        **{items[key]: said["where"] if said["applies"] else "Does not apply" for key, said in plan.items.items()},
    }
