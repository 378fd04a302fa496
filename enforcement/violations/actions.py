from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from accounts.models import User
from enforcement import events, paper_kinds
from enforcement.complaints import actions as complaints
from enforcement.complaints.models import Complaint
from enforcement.letters import letter, new_case
from enforcement.measures import ending
from enforcement.measures.models import ORDERS, Measure
from enforcement.violations.models import FOUNDED, Violation
from inspections.visits.models import Visit
from ordinances import words
from ordinances.clauses import FileKind
from ordinances.permit_rules import Step
from records.access import Who
from records.act import Act
from records.acting import acting_on
from records.documents.trays import Tray
from records.locking import locked
from records.moves import Move
from records.projects.details import Contact, Details
from records.projects.models import Capacity, Party, Project
from records.refusals import Refusal

IN_THE_FIELD: tuple[Step, ...] = ("enforce", "inspect")


def _nothing_rests_on_it(violation: Violation) -> str:
    if orders := violation.standing(*ORDERS):
        return f"First retract the {str(orders[0]).lower()}."
    unsettled = any(work.is_unsettled for work in violation.abatements.all())
    return "First cancel the village's work, or waive its bill and take it off the tax roll." * unsettled


AMEND = Move[Violation]("amend_violation", "Correct its details or dates", IN_THE_FIELD, FOUNDED)
ADD_PARTY = Move[Violation]("add_responsible", "Name a responsible party", [*IN_THE_FIELD, "intake"], FOUNDED)
ADD_EVIDENCE = Move[Violation]("add_evidence", "Add evidence", IN_THE_FIELD, FOUNDED)
CORRECT = Move[Violation](
    "violation_corrected", "Record that it is corrected", IN_THE_FIELD, transition=Violation.correct
)
DISMISS = Move[Violation](
    "dismiss_violation", "Dismiss it", ["enforce"], transition=Violation.dismiss, guard=_nothing_rests_on_it
)
REOPEN = Move[Violation]("reopen_violation", "Reopen it", ["enforce"], transition=Violation.reopen)
REFER = Move[Violation](
    "refer_violation",
    "Refer it to the attorney",
    ["enforce"],
    FOUNDED,
    offered=lambda rules: rules.enforcement and rules.enforcement.referral,
)


def evidence_tray(project: Project | None, name: str) -> Tray:
    return Tray(
        project,
        f"evidence-{name}",
        {"evidence": FileKind(label="Photos or other evidence", required=False)},
        in_office=True,
    )


def known_parties(project: Project) -> dict[Party, str]:
    """Everyone on the site's file who could be responsible."""
    found = {party: words.listed(one.label for one in capacities) for party, capacities in project.parties.items()}
    others = Party.objects.filter(violations__project=project).union(
        Party.objects.filter(kept__permit__review__application__project=project)
    )
    return found | {party: "named earlier" for party in others.order_by("id") if party not in found}


def open_violation(
    site: Project | Details,
    *,
    by: User,
    permit_kind: str,
    description: str,
    sections: Sequence[str],
    first_day: date,
    parties: Sequence[int | str] = (),
    contact: Contact | None = None,
    visit: Visit | None = None,
    complaint: Complaint | None = None,
    tray: Tray | None = None,
) -> Violation:
    """With `Details`, it starts a file for a site that has none, and the `contact` is its owner."""
    with locked() as village:
        rules = village.pack().permits[permit_kind]
        who = Who([role for step in IN_THE_FIELD for role in rules.roles(step)] if rules.enforcement else [])
        with acting_on(site if isinstance(site, Project) else Project.objects.create(), by=by, who=who) as act:
            named = [party for party in known_parties(act.project) if str(party.pk) in map(str, parties)]
            if isinstance(site, Details):
                owners = (replace(contact, capacities=(Capacity.OWNER,)),) if contact else ()
                replace(site, contacts=owners).store_in(act.project)
                named = list(act.project.parties)
            elif contact:
                named.append(contact.as_party())
            said = {"description": description, "sections": list(sections), "first_day": first_day}
            violation: Violation = Violation(**new_case(act, "V", permit_kind), **said, visit=visit)
            _check(act, violation)
            violation.save()
            violation.parties.set(named)
            violation.evidence.set(tray.file(act) if tray else [])
            violation.evidence.add(
                *(photo for one in (visit.observations.all() if visit else ()) for photo in one.photos.all())
            )
            act.record(events.OPENED, number=violation.number, first_day=first_day, items=sections, reason=description)
            if complaint:
                complaints.attach(act, complaint, violation)
            return violation


def _check(act: Act, violation: Violation) -> None:
    if not violation.sections:
        raise Refusal("Name at least one section.", "sections")
    if not violation.pack.effective <= violation.first_day <= act.day:
        since = (
            f"from {words.day(violation.pack.effective)}, the date of this version of the ordinance, to"
            if violation.pack.is_dated
            else "no later than"
        )
        raise Refusal(f"It must be {since} today.", "first_day")
    if violation.corrected_on and not violation.first_day <= violation.corrected_on <= act.day:
        raise Refusal(f"It must be from its first day, {words.day(violation.first_day)}, to today.", "corrected_on")


def amend(
    violation: Violation,
    *,
    by: User,
    description: str,
    sections: Sequence[str],
    first_day: date,
    parties: Sequence[int | str],
    reason: str,
    corrected_on: date | None = None,
) -> None:
    with AMEND.making(violation, by=by) as act:
        before = _spelled(violation)
        violation.description, violation.sections, violation.first_day = description, list(sections), first_day
        violation.corrected_on = violation.corrected_on and (corrected_on or violation.corrected_on)
        _check(act, violation)
        violation.save()
        violation.parties.set(party for party in known_parties(act.project) if str(party.pk) in map(str, parties))
        changes = [
            f"{label}: from “{before[label]}” to “{now}”"
            for label, now in _spelled(violation).items()
            if now != before[label]
        ]
        if not changes:
            raise Refusal("Nothing was changed.")
        act.record(events.AMENDED, number=violation.number, items=changes, reason=reason)


def _spelled(violation: Violation) -> dict[str, str]:
    return {
        "What": violation.description,
        "Sections": "; ".join(violation.sections),
        "First day": words.day(violation.first_day),
        "Corrected": words.day(violation.corrected_on) if violation.corrected_on else "",
        "Responsible": "; ".join(map(str, violation.parties.order_by("id"))),
    }


def add_party(violation: Violation, *, by: User, contact: Contact) -> None:
    with ADD_PARTY.making(violation, by=by) as act:
        violation.parties.add(party := contact.as_party())
        act.record(events.PARTY_ADDED, number=violation.number, name=str(party))


def add_evidence(violation: Violation, *, by: User, text: str = "") -> None:
    with ADD_EVIDENCE.making(violation, by=by) as act:
        documents = evidence_tray(act.project, f"{violation.pk}-{by.pk}").file(act)
        if not (documents or text):
            raise Refusal("Add a file, or say what you saw.", "text")
        violation.evidence.add(*documents)
        act.record(events.EVIDENCE, number=violation.number, items=[one.name for one in documents], reason=text)


def add_complaint(violation: Violation, complaint: Complaint, *, by: User) -> None:
    with ADD_EVIDENCE.making(violation, by=by) as act:
        complaints.attach(act, complaint, violation)


def record_corrected(violation: Violation, *, by: User, corrected_on: date, reason: str) -> None:
    with CORRECT.making(violation, by=by) as act:
        violation.correct(corrected_on)
        _check(act, violation)
        violation.save()
        act.record(events.CORRECTED, number=violation.number, day=corrected_on, reason=reason)
        if violation.powers.stop_work and violation.powers.stop_work.ends_when_corrected:
            for order in violation.standing(Measure.Kind.STOP_WORK):
                ending.lift(act, order, f"The violation was corrected on {words.day(corrected_on)}.")


def dismiss(violation: Violation, *, by: User, reason: str) -> None:
    with DISMISS.making(violation, by=by) as act:
        violation.dismiss()
        violation.save()
        act.record(events.DISMISSED, number=violation.number, reason=reason)
        for measure in violation.standing(*Measure.Kind):
            if measure.paper:
                ending.lift(act, measure, f"There was no violation. {reason}")


def reopen(violation: Violation, *, by: User, reason: str) -> None:
    with REOPEN.making(violation, by=by) as act:
        violation.reopen()
        violation.save()
        act.record(events.REOPENED, number=violation.number, reason=reason)


def refer(violation: Violation, *, by: User, text: str) -> None:
    with REFER.making(violation, by=by) as act:
        violation.referred_on = act.day
        violation.save()
        paper = letter(act, violation, paper_kinds.REFERRAL, "Referral to the village attorney", text=text)
        act.record(events.REFERRED, paper=paper, number=violation.number, reason=text)
