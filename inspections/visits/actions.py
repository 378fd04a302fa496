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
from permits.issued.models import UNCLOSED, Permit
from permits.letters import letter
from permits.practices.models import Practice
from records.act import Act
from records.documents.trays import Tray
from records.events import NOTE
from records.mail.outbox import tell_staff
from records.moves import Move
from records.paper_kinds import MESSAGE
from records.papers.images import draw_ahead
from records.papers.issuing import issue, notify, send, send_to, void
from records.refusals import Refusal

Result, Stage = Observation.Result, Visit.Stage


def _in_service(practice: Practice) -> str:
    return "" if practice.is_in_service else "It is not in service. Until it is finished, inspect it with its site."


def _is_open(deficiency: Observation) -> str:
    return "" if deficiency.is_open else "That is not an open deficiency."


def _awaits_word(deficiency: Observation) -> str:
    return _is_open(deficiency) or "The village has been told." * bool(deficiency.said_corrected_on)


def _can_strike(visit: Visit) -> str:
    if visit.struck:
        return "It has already been struck."
    if visit.permit.closed_on and not visit.practice:
        return "The permit is closed."
    rechecked = Observation.objects.filter(rechecks__visit=visit, visit__struck=False).exists()
    return "A later visit looked at its findings again. Strike that one first." * rechecked


INSPECT = Move[Permit](
    "inspect", "Inspect the site", ["inspect"], UNCLOSED, offered=lambda rules: rules.life.inspections
)
INSPECT_PRACTICE = Move[Practice]("inspect_practice", "Inspect it", ["inspect"], guard=_in_service)
STRIKE = Move[Visit]("strike_visit", "Strike this report", ["inspect"], guard=_can_strike)
SAY_CORRECTED = Move[Observation]("say_corrected", "Report it corrected", ["intake"], guard=_awaits_word, members=True)
ALLOW_TIME = Move[Observation]("allow_time", "Change the date", ["inspect"], guard=_is_open)


@dataclass(frozen=True)
class Finding:
    result: str = ""
    comment: str = ""
    correct_by: date | None = None


def photo_tray(subject: Permit | Practice, token: str, items: list[Item]) -> Tray:
    return Tray(subject.project, f"visit-{token}", {item.photo_kind: item.photos for item in items}, in_office=True)


def inspect(
    subject: Permit | Practice,
    findings: Mapping[str, Finding],
    *,
    by: User,
    kind: str,
    token: str = "",
    at: datetime | None = None,
    **said: str,
) -> Visit:
    """`findings` go by the keys of the checklist's items. With a `token` that has been used, nothing is done twice."""
    if made := Visit.objects.filter(token=token).first():
        return made
    move: Move[Any] = INSPECT if isinstance(subject, Permit) else INSPECT_PRACTICE
    if token:
        draw_ahead(photo_tray(subject, token, []).uploads())
    with move.making(subject, by=by, at=at) as act:
        permit = subject.permit if isinstance(subject, Practice) else subject
        practice = subject if isinstance(subject, Practice) else None
        items, token = checklist.items(subject, findings), token or uuid.uuid4().hex
        visit = Visit(permit=permit, practice=practice, kind=kind, at=act.at, by=by, token=token, **said)
        _check(act, visit, items, findings)
        visit.save()
        photos = photo_tray(subject, token, items).file(act)
        for item in items:
            finding, own = findings.get(item.key, Finding()), [one for one in photos if one.kind == item.photo_kind]
            if finding.result or finding.comment or own:
                _observe(visit, item, finding).photos.set(own)
        outstanding = list(Observation.objects.open_at(subject))
        visit.left_open = len(outstanding)
        visit.save()
        if practice:
            _use_up_own_date(visit, practice, is_recheck=any(item.earlier for item in items))
        else:
            note_progress(permit)
        _report(act, visit, outstanding)
        return visit


def _check(act: Act, visit: Visit, items: list[Item], findings: Mapping[str, Finding]) -> None:
    if visit.kind not in checklist.kinds(visit.subject):
        raise Refusal("The ordinance has no such inspection here.", "kind")
    if act.day < visit.permit.issued_on:
        raise Refusal(f"The permit dates only from {words.day(visit.permit.issued_on)}.", "at")
    if visit.kind == Visit.Kind.FINAL and visit.stage == Stage.NOT_STARTED:
        raise Refusal("Work that has not started cannot have its final inspection.", "stage")
    uncorrected = {
        one.label for one in items if one.earlier and findings.get(one.key, Finding()).result == Result.DEFICIENT
    }
    must_be_built = visit.kind in (Visit.Kind.FINAL, Visit.Kind.MAINTENANCE)
    for item in items:
        finding = findings.get(item.key, Finding())
        if finding.result and finding.result not in item.results:
            raise Refusal("Choose one of these.", f"result_{item.key}")
        if visit.kind == Visit.Kind.FINAL and not finding.result and (item.key != checklist.OTHER or len(items) == 1):
            raise Refusal("A final inspection needs a finding on everything.", f"result_{item.key}")
        if must_be_built and item.is_permanent and finding.result == Result.NOT_APPLICABLE:
            raise Refusal(
                "It should be there by now. Mark it deficient, or take it off the inventory.", f"result_{item.key}"
            )
        if finding.result == Result.SOUND and item.label in uncorrected:
            raise Refusal("It cannot be in order while its earlier deficiency is not corrected.", f"result_{item.key}")
        if finding.result and item.earlier and act.day < item.earlier.visit.day:
            raise Refusal(f"This was not found until {words.day(item.earlier.visit.day)}.", f"result_{item.key}")
        if finding.result == Result.DEFICIENT and not item.earlier:
            if not finding.comment:
                raise Refusal("Say what must be done.", f"comment_{item.key}")
            if not finding.correct_by:
                raise Refusal("Give a date by which to correct it.", f"correct_by_{item.key}")
        if finding.result == Result.DEFICIENT and finding.correct_by and finding.correct_by < act.day:
            raise Refusal("This is before the visit.", f"correct_by_{item.key}")
    if not (visit.remarks or visit.stage == Stage.NOT_STARTED or any(finding.result for finding in findings.values())):
        raise Refusal("Record at least one finding, or a remark.", "remarks")
    is_clean = not any(finding.result == Result.DEFICIENT for finding in findings.values())
    if visit.kind == Visit.Kind.FINAL and is_clean and visit.stage != Stage.FINISHED:
        raise Refusal("It cannot pass while the work is unfinished. Mark what is left as deficient.", "stage")


def _observe(visit: Visit, item: Item, finding: Finding) -> Observation:
    observation = Observation(visit=visit, label=item.label, result=finding.result, comment=finding.comment)
    if finding.result and item.earlier:
        observation.rechecks = item.earlier
    if finding.result == Result.DEFICIENT:
        observation.correct_by = finding.correct_by
        if item.earlier:
            # What was ordered, and by when, stands unless the inspector says otherwise.
            observation.comment = finding.comment or item.earlier.comment
            observation.correct_by = finding.correct_by or item.earlier.correct_by
    observation.save()
    return observation


def _use_up_own_date(visit: Visit, practice: Practice, *, is_recheck: bool) -> None:
    """A re-check ahead of the date is not the inspection that was set for it."""
    if practice.inspect_on and not (is_recheck and visit.day < practice.inspect_on):
        visit.was_set_for, practice.inspect_on = practice.inspect_on, None
        practice.save()


def _report(act: Act, visit: Visit, outstanding: list[Observation]) -> None:
    practice, life = visit.practice, visit.permit.life
    assert life.inspections or practice
    final = life.inspections.final if life.inspections and visit.kind == Visit.Kind.FINAL else None
    visit.paper = letter(
        act,
        visit.permit.review,
        paper_kinds.INSPECTION_REPORT,
        f"{visit} report",
        to=practice.keeper if practice else None,
        visit=visit,
        cite=life.maintenance if practice else getattr(final or life.inspections, "cite", ""),
        outstanding=outstanding,
    )
    visit.save()
    todo = [f"{one} (by {words.weekday(one.correct_by)})" for one in outstanding if one.correct_by]
    what = str(visit.subject)
    act.record(events.INSPECTED, paper=visit.paper, kind=str(visit), what=what, result=visit.result, items=todo)
    if visit.private_note:
        act.record(NOTE, reason=visit.private_note)
    summary = f"{visit} of {what} on {words.day(visit.day)}: {visit.result}.\n\n{words.numbered(todo)}"
    if practice:
        send_to(act, visit.paper, practice.keeper, summary)
    else:
        send(act, visit.paper, summary)


def _tell_debtor(act: Act, visit: Visit, subject: str, text: str) -> None:
    if visit.practice:
        keeper = visit.practice.keeper
        send_to(act, issue(act, MESSAGE, subject, to=keeper, text=text), keeper, text)
    else:
        notify(act, subject, text)


def strike(visit: Visit, *, by: User, reason: str) -> None:
    with STRIKE.making(visit, by=by) as act:
        assert visit.paper
        visit.struck = True
        visit.save()
        note_progress(visit.permit)
        Practice.objects.filter(visits=visit, inspect_on=None).update(inspect_on=visit.was_set_for)
        void(visit.paper, f"It was struck: {reason}")
        act.record(events.VISIT_STRUCK, kind=str(visit).lower(), day=visit.day, reason=reason)
        _tell_debtor(
            act, visit, "Inspection report withdrawn", f"The report of {words.day(visit.day)} was mistaken: {reason}"
        )


def say_corrected(deficiency: Observation, *, by: User, day: date, text: str = "") -> None:
    """It stays open until the village has looked."""
    with SAY_CORRECTED.making(deficiency, by=by) as act:
        practice = deficiency.visit.practice
        if practice and practice.keeper not in act.project.parties and not by.is_staff:
            raise Refusal(f"{practice.keeper} answers for this now, and can tell the village office.")
        if not deficiency.visit.day <= day <= act.day:
            raise Refusal(f"It must be from the visit, on {words.day(deficiency.visit.day)}, to today.", "day")
        deficiency.said_corrected_on = day
        deficiency.save()
        act.record(events.SAID_CORRECTED, what=deficiency.label, day=day, reason=text)
        tell_staff(act, deficiency.rules.roles("inspect"), "Ready for a re-check", f"{deficiency}\n\n{text}")


def allow_time(deficiency: Observation, *, by: User, day: date, reason: str) -> None:
    with ALLOW_TIME.making(deficiency, by=by) as act:
        if day < act.day:
            raise Refusal("This date has passed.", "day")
        deficiency.correct_by = day
        deficiency.save()
        act.record(events.TIME_ALLOWED, what=deficiency.label, day=day, reason=reason)
        _tell_debtor(
            act,
            deficiency.visit,
            "A new date to correct",
            f"{deficiency}\n\nCorrect this by {words.weekday(day)}. {reason}",
        )
