"""Filing an inspection report, and following up the deficiencies that it finds.

The pack's `life.inspections` covers a site during the work, and `life.maintenance` a finished stormwater practice.
"""

import uuid
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from accounts.models import User
from inspections import events, paper_kinds
from inspections.progress import note_progress
from inspections.visits import checklist
from inspections.visits.checklist import Item
from inspections.visits.models import Observation, Visit
from ordinances import words
from permits.fees import steps
from permits.issued.models import UNCLOSED, Permit
from permits.letters import letter
from permits.practices.models import Practice
from permits.work.duties import telling_of_new_notices
from records.act import Act
from records.documents.trays import Tray
from records.events import NOTE
from records.mail.outbox import tell_staff
from records.moves import Move
from records.papers.images import draw_ahead
from records.papers.issuing import drop_news, notify, notify_one, send, send_to, void
from records.refusals import Refusal

Result, Stage = Observation.Result, Visit.Stage


def _in_service(practice: Practice) -> str:
    if not practice.is_in_service:
        return "This stormwater practice is not in service. Until it is finished, inspect it as part of its site."
    return ""


def _is_open(deficiency: Observation) -> str:
    if not deficiency.is_open:
        return "That is not an open deficiency."
    return ""


def _can_report_corrected(deficiency: Observation) -> str:
    if obstacle := _is_open(deficiency):
        return obstacle
    if deficiency.said_corrected_on:
        return "The village has already been told that this is corrected."
    return ""


def _can_strike(visit: Visit) -> str:
    if visit.struck:
        return "This report has already been removed as a mistake."
    if visit.permit.closed_on and not visit.practice:
        return "The permit is closed."
    if Observation.objects.filter(rechecks__visit=visit, visit__struck=False).exists():
        return "A later inspection re-checked this report's findings. Remove the later report first."
    return ""


INSPECT = Move[Permit](
    "inspect", "Inspect the site", ["inspect"], UNCLOSED, offered=lambda rules: rules.life.inspections
)
INSPECT_PRACTICE = Move[Practice]("inspect_practice", "Record a maintenance inspection", ["inspect"], guard=_in_service)
STRIKE = Move[Visit]("strike_visit", "Remove this report as a mistake", ["inspect"], guard=_can_strike)
SAY_CORRECTED = Move[Observation](
    "say_corrected", "Report it corrected", ["intake"], guard=_can_report_corrected, whoever_is_responsible=True
)
ALLOW_TIME = Move[Observation]("allow_time", "Change the due date", ["inspect"], guard=_is_open)


@dataclass(frozen=True)
class Finding:
    """What the inspector entered for one item of the checklist."""

    result: str = ""
    comment: str = ""
    correct_by: date | None = None


def photo_tray(subject: Permit | Practice, token: str, items: list[Item]) -> Tray:
    """Where the photos for each item wait until the report is filed."""
    return Tray(subject.project, f"visit-{token}", {item.photo_kind: item.photos for item in items}, in_office=True)


def inspect(
    subject: Permit | Practice,
    findings: Mapping[str, Finding],
    *,
    by: User,
    kind: str,
    token: str = "",
    at: datetime | None = None,
    stage: str = "",
    weather: str = "",
    remarks: str = "",
    private_note: str = "",
    is_chargeable: bool = True,
) -> Visit:
    """File an inspection of a site or of a stormwater practice, and send its report to whoever must act on it.

    `findings` are keyed by the checklist's items. A `token` that has been used before returns the visit that it
    filed, so a phone can safely send a report twice.
    """
    already_filed = Visit.objects.filter(token=token).first()
    if already_filed:
        return already_filed
    move: Move[Any] = INSPECT if isinstance(subject, Permit) else INSPECT_PRACTICE
    if token:
        draw_ahead(photo_tray(subject, token, []).uploads())
    with move.making(subject, by=by, at=at) as act:
        visit = Visit(
            kind=kind,
            at=act.at,
            by=by,
            token=token or uuid.uuid4().hex,
            stage=stage,
            weather=weather,
            remarks=remarks,
            private_note=private_note,
            is_chargeable=is_chargeable,
        )
        if isinstance(subject, Practice):
            visit.permit = subject.permit
            visit.practice = subject
        else:
            visit.permit = subject
        items = checklist.items(subject, findings)
        _check_visit(act, visit)
        _check_items(visit, items, findings)
        _check_conclusion(visit, findings)
        visit.save()
        _save_findings(act, visit, items, findings)

        outstanding = list(Observation.objects.open_at(subject))
        visit.left_open = len(outstanding)
        visit.save()
        if visit.practice:
            _use_up_own_date(visit, visit.practice, is_recheck=any(item.earlier for item in items))
        else:
            because = f"The village saw the site on {words.day(visit.day)}."
            with telling_of_new_notices(act, visit.permit, visit, because):
                note_progress(visit.permit)
        _report(act, visit, outstanding)
        return visit


def _check_visit(act: Act, visit: Visit) -> None:
    if visit.kind not in checklist.kinds(visit.subject):
        raise Refusal("That kind of inspection cannot be made here. Choose another kind.", "kind")
    if act.day < visit.permit.issued_on:
        raise Refusal(f"The permit was not issued until {words.day(visit.permit.issued_on)}. Check the date.", "at")
    if visit.kind == Visit.Kind.FINAL and visit.stage == Stage.NOT_STARTED:
        raise Refusal("Work that has not started cannot have its final inspection.", "stage")


def _check_items(visit: Visit, items: list[Item], findings: Mapping[str, Finding]) -> None:
    still_deficient = set()
    for item in items:
        if item.earlier and findings.get(item.key, Finding()).result == Result.DEFICIENT:
            still_deficient.add(item.label)

    for item in items:
        finding = findings.get(item.key, Finding())
        if finding.result:
            _check_result(visit, item, finding, still_deficient)
        elif visit.kind == Visit.Kind.FINAL and (item.key != checklist.OTHER or len(items) == 1):
            # "Anything else" may be left empty, unless it is the only item.
            raise Refusal("A final inspection needs a finding on every item.", f"result_{item.key}")
        if finding.result == Result.DEFICIENT:
            _check_deficiency(visit, item, finding)


def _check_result(visit: Visit, item: Item, finding: Finding, still_deficient: set[str]) -> None:
    field = f"result_{item.key}"
    if finding.result not in item.results:
        raise Refusal("Choose one of these.", field)
    must_be_built = item.is_permanent and visit.kind in (Visit.Kind.FINAL, Visit.Kind.MAINTENANCE)
    if must_be_built and finding.result == Result.NOT_APPLICABLE:
        raise Refusal("This practice should be there by now. Mark it deficient, or take it off the inventory.", field)
    if finding.result == Result.SOUND and item.label in still_deficient:
        raise Refusal("This item cannot be in order while its earlier deficiency is not corrected.", field)
    if item.earlier and visit.day < item.earlier.visit.day:
        found_on = words.day(item.earlier.visit.day)
        raise Refusal(f"This deficiency was not found until {found_on}. Check the date of your inspection.", field)


def _check_deficiency(visit: Visit, item: Item, finding: Finding) -> None:
    if not item.earlier:
        if not finding.comment:
            raise Refusal("Say what must be done.", f"comment_{item.key}")
        if not finding.correct_by:
            raise Refusal("Give a date by which to correct it.", f"correct_by_{item.key}")
    if finding.correct_by and finding.correct_by < visit.day:
        raise Refusal("This date is before the inspection. Enter a later one.", f"correct_by_{item.key}")


def _check_conclusion(visit: Visit, findings: Mapping[str, Finding]) -> None:
    results = [finding.result for finding in findings.values()]
    if not any(results) and not visit.remarks and visit.stage != Stage.NOT_STARTED:
        raise Refusal("Record at least one finding, or a remark.", "remarks")
    if visit.kind == Visit.Kind.FINAL and Result.DEFICIENT not in results and visit.stage != Stage.FINISHED:
        raise Refusal(
            "The site cannot pass a final inspection while the work is unfinished. Mark what is left as deficient.",
            "stage",
        )


def _save_findings(act: Act, visit: Visit, items: list[Item], findings: Mapping[str, Finding]) -> None:
    """Save an observation for each item that has a result, a comment or a photo."""
    all_photos = photo_tray(visit.subject, visit.token, items).file(act)
    for item in items:
        finding = findings.get(item.key, Finding())
        photos = [photo for photo in all_photos if photo.kind == item.photo_kind]
        if finding.result or finding.comment or photos:
            observation = _observe(visit, item, finding)
            observation.photos.set(photos)


def _observe(visit: Visit, item: Item, finding: Finding) -> Observation:
    observation = Observation(visit=visit, label=item.label, result=finding.result, comment=finding.comment)
    if finding.result and item.earlier:
        observation.rechecks = item.earlier
        drop_news(visit.project, item.earlier)
    if finding.result == Result.DEFICIENT:
        observation.correct_by = finding.correct_by
        if item.earlier:
            # The earlier instruction and due date carry over, unless the inspector gives new ones.
            observation.comment = finding.comment or item.earlier.comment
            observation.correct_by = finding.correct_by or item.earlier.correct_by
    observation.save()
    return observation


def _use_up_own_date(visit: Visit, practice: Practice, *, is_recheck: bool) -> None:
    """Clear the date that staff set for this practice's next inspection. An early re-check does not count as that."""
    if not practice.inspect_on:
        return
    if is_recheck and visit.day < practice.inspect_on:
        return
    visit.was_set_for = practice.inspect_on
    practice.inspect_on = None
    practice.save()


def _report(act: Act, visit: Visit, outstanding: list[Observation]) -> None:
    """Issue the report, put it in the history, and send it."""
    keeper = visit.practice.keeper if visit.practice else None
    visit.paper = letter(
        act,
        visit.permit.review,
        paper_kinds.INSPECTION_REPORT,
        f"{visit} report",
        to=keeper,
        visit=visit,
        cite=_authority_for(visit),
        outstanding=outstanding,
        **_fees(act, visit),
    )
    visit.save()
    corrections = []
    for deficiency in outstanding:
        if deficiency.correct_by:
            corrections.append(f"{deficiency} (by {words.weekday(deficiency.correct_by)})")
    what = str(visit.subject)
    act.record(events.INSPECTED, paper=visit.paper, kind=str(visit), what=what, result=visit.result, items=corrections)
    if visit.private_note:
        act.record(NOTE, reason=visit.private_note)
    summary = f"{visit} of {what} on {words.day(visit.day)}: {visit.result}.\n\n{words.numbered(corrections)}"
    if keeper:
        send_to(act, visit.paper, keeper, summary)
    else:
        send(act, visit.paper, summary)


def _fees(act: Act, visit: Visit) -> dict[str, Any]:
    """What this visit costs, and what coming back would."""
    if visit.practice:
        return {}
    review, purpose = visit.permit.review, steps.For.REINSPECTION
    fees: dict[str, Any] = {"fee": steps.fee_for_new(act.village, review, purpose, visit.pk)}
    if visit.left_open:
        fees["fee_warning"] = steps.warning(act.village, review, purpose)
    return fees


def _authority_for(visit: Visit) -> str | None:
    """The section under which the village made this inspection."""
    life = visit.permit.life
    if visit.practice:
        return life.maintenance
    assert life.inspections
    if visit.kind == Visit.Kind.FINAL and life.inspections.final:
        return life.inspections.final.cite
    return life.inspections.cite


def tell_responsible_party(act: Act, visit: Visit, subject: str, text: str, topic: Observation | None = None) -> None:
    """Write to whoever maintains the practice that was inspected or, for a site, to the permittee."""
    if visit.practice:
        notify_one(act, visit.practice.keeper, subject, text, topic=topic)
    else:
        notify(act, subject, text, topic=topic)


def strike(visit: Visit, *, by: User, reason: str) -> None:
    """Remove a report that was a mistake. It stays on file marked void, and its findings no longer count."""
    with STRIKE.making(visit, by=by) as act:
        assert visit.paper
        visit.struck = True
        visit.save()
        note_progress(visit.permit)
        drop_news(act.project, visit)
        Practice.objects.filter(visits=visit, inspect_on=None).update(inspect_on=visit.was_set_for)
        void(visit.paper, f"It was removed as a mistake: {reason}")
        for observation in visit.observations.all():
            drop_news(act.project, observation)
        act.record(events.VISIT_STRUCK, kind=str(visit).lower(), day=visit.day, reason=reason)
        text = f"The inspection report of {words.day(visit.day)} was mistaken: {reason}"
        tell_responsible_party(act, visit, "Inspection report withdrawn", text)


def say_corrected(deficiency: Observation, *, by: User, day: date, text: str = "") -> None:
    """Tell the village that a deficiency is corrected. It stays open until an inspector has re-checked it."""
    practice = deficiency.visit.practice
    project = deficiency.project
    if practice and project.has_member(by) and not SAY_CORRECTED.who(deficiency).includes(by, project):
        raise Refusal(f"{practice.keeper} is now responsible for this, and should tell the village office.")
    with SAY_CORRECTED.making(deficiency, by=by) as act:
        if not deficiency.visit.day <= day <= act.day:
            found_on = words.day(deficiency.visit.day)
            raise Refusal(f"Enter a date between the inspection, on {found_on}, and today.", "day")
        note_corrected(act, deficiency, day, text)


def note_corrected(act: Act, deficiency: Observation, day: date, text: str) -> None:
    """Record the permittee's word, and tell the inspector. An entry in the site log can give it too."""
    deficiency.said_corrected_on = day
    deficiency.save()
    act.record(events.SAID_CORRECTED, what=deficiency.label, day=day, reason=text)
    subject = "A deficiency is reported corrected, and needs a re-check"
    tell_staff(act, deficiency.rules.roles("inspect"), subject, f"{deficiency}\n\n{text}")


def allow_time(deficiency: Observation, *, by: User, day: date, reason: str) -> None:
    """Change the date by which a deficiency must be corrected, and tell whoever must correct it."""
    with ALLOW_TIME.making(deficiency, by=by) as act:
        if day < act.day:
            raise Refusal("This date has passed. Enter today or a later date.", "day")
        deficiency.correct_by = day
        deficiency.save()
        act.record(events.TIME_ALLOWED, what=deficiency.label, day=day, reason=reason)
        text = f"{deficiency}\n\nCorrect this by {words.weekday(day)}. {reason}"
        tell_responsible_party(
            act, deficiency.visit, "New due date for correcting a deficiency", text, topic=deficiency
        )
