"""The village's written word on what a site needs."""

from dataclasses import replace

from accounts.models import User
from ordinances.pack import Pack
from ordinances.screening import Outcome
from permits import events, paper_kinds
from permits.applications.offer import offers_for
from permits.letters import how_to_appeal
from permits.screening.models import Determination, OpenQuestion
from permits.screening.needs import known_of, needs, with_earlier_projects
from records.access import Who
from records.act import Act
from records.acting import acting_on, reload
from records.locking import locked
from records.papers.issuing import issue, send
from records.projects.details import Details
from records.projects.models import Project
from records.refusals import Refusal

Kind = Determination.Kind


def advisers(pack: Pack) -> Who:
    return Who(
        sorted({role for rules in pack.permits.values() for role in (*rules.steps.intake, *rules.steps.determine)})
    )


def determiners(pack: Pack) -> Who:
    return Who(sorted({role for rules in pack.permits.values() for role in rules.steps.determine}))


def preliminary_reviewers(pack: Pack) -> Who:
    review = pack.procedure.preliminary_review
    return Who(review.by if review else ())


def refer(act: Act) -> None:
    """Put on the desk whatever the ordinance leaves to staff, unless that permit has been applied for anyway."""
    reload(act.project)
    act.project.open_questions.all().delete()
    for need in needs(act.project, act.village.pack()):
        if need.outcome == Outcome.STAFF_DECIDES and not need.is_applied_for:
            OpenQuestion.objects.create(project=act.project, permit_kind=need.permit)


def open_project(details: Details, *, by: User) -> Project:
    """Start a file for someone who has only asked, and answer them by letter."""
    with locked() as village:
        pack = village.pack()
        with acting_on(Project.objects.create(), by=by, who=advisers(pack)) as act:
            facts = with_earlier_projects(pack, details.facts, details.parcels)
            replace(details, facts=facts).store_in(act.project)
            refer(act)
            _write_screening_letter(act)
            return act.project


def issue_screening_letter(project: Project, *, by: User) -> None:
    with locked() as village, acting_on(project, by=by, who=advisers(village.pack())) as act:
        _write_screening_letter(act)


def _write_screening_letter(act: Act) -> None:
    assert act.by
    pack = act.village.pack()
    known, found = known_of(act.project, pack), needs(act.project, pack)
    # One letter answers for every permit. An appeal is filed under the first that the site may need.
    under = next((need for need in found if need.outcome != Outcome.NOT_REQUIRED), found[0])
    paper = issue(
        act,
        paper_kinds.SCREENING,
        "Which permits this work needs",
        offers=offers_for(act.village, found, known),
        appeal=how_to_appeal(act, pack, under.permit) | ({"cite": pack.appeals.cite} if pack.appeals else {}),
        facts=known.spelled(),
        pack=pack,
        signer=act.by,
        office=act.by.title_among(list(advisers(pack).roles)),
    )
    act.record(events.SCREENED, paper=paper)
    send(act, paper, "The village's letter on which permits your work needs is attached.")


def choices(project: Project, pack: Pack) -> list[tuple[str, Determination.Kind]]:
    """What can be determined now, for each permit."""
    known, found = known_of(project, pack), []
    for need in needs(project, pack):
        if need.screening.outcome == Outcome.STAFF_DECIDES:
            found += [(need.permit, Kind.NEEDED), (need.permit, Kind.NOT_NEEDED)]
        if power := need.rules.determination:
            found.append((need.permit, Kind.NO_RISK if known.value(power.fact) else Kind.RISK))
    return found


def determine(project: Project, permit: str, kind: Determination.Kind, *, by: User, reasons: str) -> None:
    with locked() as village:
        pack = village.pack()
        rules = pack.permits[permit]
        with acting_on(project, by=by, who=Who(rules.steps.determine)) as act:
            if (permit, kind) not in choices(project, pack):
                raise Refusal("The ordinance does not leave that to the village for this site.", "what")
            known = known_of(project, pack)
            power = rules.determination if kind in (Kind.RISK, Kind.NO_RISK) else None
            if power:
                known = known.including({power.fact: kind == Kind.RISK})
            paper = issue(
                act,
                paper_kinds.DETERMINATION,
                f"Determination: {rules.name.lower()}",
                rules=rules,
                finding=kind,
                power=power,
                reasons=reasons,
                screening=rules.screen(known),
                appeal=how_to_appeal(act, pack, permit),
                signer=by,
                office=by.title_among(rules.steps.determine),
            )
            question = "" if power else rules.screen(known).open_question
            Determination.objects.create(
                project=project, permit_kind=permit, kind=kind, question=question, reasons=reasons, paper=paper
            )
            act.record(events.DETERMINED, paper=paper, permit=rules.name, what=kind.label.lower(), reason=reasons)
            refer(act)
            send(act, paper, f"{rules.name}: {kind.label.lower()}.\n\n{reasons}")


def issue_preliminary_letter(project: Project, *, by: User, evaluation: str) -> None:
    with locked() as village:
        pack = village.pack()
        with acting_on(project, by=by, who=preliminary_reviewers(pack)) as act:
            rule = pack.procedure.preliminary_review
            assert rule
            paper = issue(
                act,
                paper_kinds.PRELIMINARY_REVIEW,
                "Preliminary review letter",
                signer=by,
                office=by.title_among(rule.by),
                rule=rule,
                evaluation=evaluation,
                needs=needs(project, pack),
            )
            act.record(events.PRELIMINARY_REVIEW, paper=paper)
            send(act, paper, f"The village's preliminary review letter is attached. {rule.caution}")
