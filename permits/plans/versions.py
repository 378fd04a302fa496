"""Filing a plan's versions, revising one, and saying what changed between two."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import asdict, replace
from itertools import pairwise
from typing import Any

from engineering.accuracy import EDITION
from ordinances import words
from permits.calculations.entry import changes as drainage
from permits.calculations.forms import FORMS
from permits.plans.models import Finding, Plan
from permits.plans.pages import Contents, PlanPages
from permits.reading import files as reports
from permits.review import completeness
from permits.review.models import Review
from permits.sketches import filing, places, surveys
from permits.sketches.items import without_the_sketch
from records.act import Act
from records.documents.models import Document
from records.documents.trays import Tray
from records.refusals import Refusal
from records.remembering import forget


def file_plan(
    act: Act,
    review: Review,
    contents: Contents,
    documents: Iterable[Document],
    replacing: Collection[Document] | None = None,
) -> Plan:
    """Store the plan's next version, with the new files.

    It keeps the files of the version before, except those that it is `replacing`. Unless told, it replaces only a
    file that is sent again under the same name, since an amendment brings only the sheets that change.
    """
    version = 1
    documents = list(documents)
    files = _plan_files(review, documents)
    if reports.is_gone(contents.calculations, files):
        files += [file for file in documents if file.sha256 == reports.sha256_in(contents.calculations)][:1]
    if earlier := review.plans.order_by("version").last():
        version = earlier.version + 1
        before = list(earlier.documents.all())
        if replacing is None:
            names = {(file.kind, file.name) for file in files}
            replacing = [file for file in before if (file.kind, file.name) in names]
        files += [file for file in before if file not in replacing and file not in files]
    if review.rules.hydrology:
        old = earlier.calculations if earlier else {}
        files = reports.with_report(act, review.application, files, old, contents.calculations)
        reports.clear(review.application, *_suffixes(review, version))
    if contents.sketch and contents.sketch["pdf"] not in [file.sha256 for file in files]:
        contents = replace(contents, sketch={}, items=without_the_sketch(contents.items))
    if contents.sketch and not (earlier and earlier.sketch == contents.sketch):
        surveys.file(act, review.application, contents.sketch["drawing"])
    if earlier:
        filing.unmark_reopened(review, earlier.items, contents.items)
    edition = EDITION
    if earlier and (earlier.calculations, earlier.figures) == (contents.calculations, contents.figures):
        edition = earlier.method_edition  # A new sheet alone changes no answer.
    plan = Plan.objects.create(
        review=review,
        version=version,
        method_edition=edition,
        received_at=act.at,
        entered_by=act.by,
        **asdict(contents),
    )
    plan.documents.set(files)
    forget(review, "plan", "plan_files", "known", "lines")
    return plan


def _suffixes(review: Review, version: int) -> list[str]:
    """Of the sections in which this version may have been typed."""
    if version == 1:
        return [review.permit_kind]
    return [f"{review.permit_kind}-{version}", f"{review.permit_kind}-{version}-office"]


def _plan_files(review: Review, documents: Iterable[Document]) -> list[Document]:
    """Those of the documents that belong to this permit's plan."""
    return [document for document in documents if document.kind in review.rules.files]


def revision(review: Review, *, in_office: bool) -> PlanPages:
    """The plan's next version while it is being typed. The applicant and the office each have their own."""
    suffix = f"{review.permit_kind}-{review.plan.version + 1}"
    findings = list(review.findings.all())
    saved = {answers.section: answers.typed for answers in review.application.answers.all()}
    board = None
    if in_office:
        suffix += "-office"
    else:
        # The applicant is shown a finding only as a standard to explain, and only once they have been asked for more.
        findings = [finding for finding in findings if finding.kind == Finding.Kind.NOT_MET]
        board = places.in_revision(review, saved, suffix, f"answer-{completeness.answered_together(review)[0].pk}")
    return PlanPages(
        pack=review.pack,
        permit=review.permit_kind,
        site=review.site,
        saved=saved,
        suffix=suffix,
        earlier=review.plan,
        in_office=in_office,
        findings=findings,
        requirements=list(review.requirements.all()),
        board=board,
    )


def typed_contents(review: Review, *, in_office: bool) -> Contents:
    """The plan with whatever this side has typed of its next version. It refuses if that is unfinished."""
    pages = revision(review, in_office=in_office)
    if not any(section.started for section in pages.sections):
        return Contents.of(review.plan)
    unfinished = [f"“{section.title}”" for section in pages.sections if not section.done]
    if unfinished:
        raise Refusal(f"The revised plan is not finished. See {words.listed(unfinished)}.")
    return pages.contents()


def clear_typed(review: Review, *, in_office: bool) -> None:
    suffix = revision(review, in_office=in_office).suffix
    review.application.answers.filter(section__endswith=suffix).delete()
    reports.clear(review.application, suffix)


def _typed_report(review: Review, *, in_office: bool) -> str:
    """The hash of the report that this side has had read for the next version, or else that of the present one."""
    form = revision(review, in_office=in_office).drainage
    if form and form.report:
        return form.report.sha256
    return ""


def file_typed_report(act: Act, review: Review, *, in_office: bool) -> list[Document]:
    """Put a newly read report on record, so that it can be seen before the version that rests on it is approved."""
    sha256 = _typed_report(review, in_office=in_office)
    if sha256 in ("", reports.sha256_in(review.plan.calculations)):
        return []
    return reports.put_on_record(act, review.application, sha256)


def about_new_sheets(review: Review, tray: Tray) -> Iterator[str]:
    """A doubt, if this tray brings new sheets and the figures still rest on the old report."""
    if not reports.sha256_in(review.plan.calculations):
        return
    sheets = list(tray.uploads().filter(kind=next(iter(review.rules.files))))
    typed = _typed_report(review, in_office=tray.in_office)
    yield from reports.about_new_sheets(review.plan_files, review.plan.calculations, typed, sheets)


def file_revision(
    act: Act, review: Review, documents: list[Document], *, in_office: bool, keeping: Collection[int] = ()
) -> Plan | None:
    """File what has been typed and uploaded as the plan's next version. Return None if nothing has changed.

    A new file replaces the earlier ones of its kind, except those whose ids the sender is `keeping`.
    """
    current = Contents.of(review.plan)
    revised = typed_contents(review, in_office=in_office)
    if revised == current and not _plan_files(review, documents):
        return None
    new_kinds = {document.kind for document in documents if document.is_versioned}
    replaced = review.plan.documents.filter(kind__in=new_kinds).exclude(pk__in=keeping)
    remeasured = {}
    if revised.sketch:
        remeasured = filing.changed_facts(review, revised.sketch["measured"])
    plan = file_plan(act, review, revised, documents, replacing=list(replaced))
    if remeasured:
        filing.take_measures(act, review, remeasured)
    return plan


def changes(review: Review) -> list[dict[str, Any]]:
    """What changed in each version after the first, newest first. A row is a label, the old text and the new."""
    plans = list(review.plans.order_by("version").prefetch_related("documents"))
    versions = []
    for old, new in pairwise(plans):
        before = _spelled(review, old)
        after = _spelled(review, new)
        rows = []
        for label in before | after:
            if before.get(label) != after.get(label):
                rows.append((label, before.get(label, ""), after.get(label, "")))
        rows += _changed_inputs(old, new)
        rows += drainage.changed_rows(old.calculations, new.calculations)
        rows += _changed_report(old, new)
        new_files = [document for document in new.documents.all() if document not in old.documents.all()]
        replaced = [document for document in old.documents.all() if document not in new.documents.all()]
        versions.append({"plan": new, "rows": rows, "files": new_files, "replaced": replaced})
    versions.reverse()
    return versions


def _changed_inputs(old: Plan, new: Plan) -> Iterator[tuple[str, str, str]]:
    """The calculations' inputs that changed. Of a table, only the rows that were removed or added are given."""
    for form in FORMS.values():
        before = form.typed_from(old.calculations)
        after = form.typed_from(new.calculations)
        for name, field in form.base_fields.items():
            old_rows = before.get(name, "").splitlines()
            new_rows = after.get(name, "").splitlines()
            removed = [row for row in old_rows if row not in new_rows]
            added = [row for row in new_rows if row not in old_rows]
            if removed or added:
                yield str(field.label), "\n".join(removed), "\n".join(added)
            elif old_rows != new_rows:  # The same rows, in another order or repeated.
                yield str(field.label), "\n".join(old_rows), "\n".join(new_rows)


def _changed_report(old: Plan, new: Plan) -> Iterator[tuple[str, str, str]]:
    before, after = (reports.in_words(plan.calculations, list(plan.documents.all())) for plan in (old, new))
    if before != after or reports.sha256_in(old.calculations) != reports.sha256_in(new.calculations):
        yield "The report that the drainage was read from", before, after


def _spelled(review: Review, plan: Plan) -> dict[str, str]:
    """A version's figures, explanations and items in words, by label."""
    spelled = dict(review.pack.known(plan.figures).spelled())

    titles = {standard.key: standard.title for standard in review.rules.standards}
    for key, text in plan.explanations.items():
        spelled[f"Explanation: {titles.get(key, key)}"] = text

    labels = {}
    for part in review.rules.plan:
        for item in part.items:
            labels[item.key] = item.text
    for key, answer in plan.items.items():
        spelled[labels[key]] = answer["where"] if answer["applies"] else "Does not apply"
    return spelled
