"""The letters and determinations in which the village says which permits a site needs."""

from dataclasses import replace

from accounts.models import User
from ordinances.pack import Pack
from ordinances.roles import Role
from ordinances.screening import Outcome
from permits import events, paper_kinds
from permits.applications.offer import offers_for
from permits.follow_ups.facts import following
from permits.letters import how_to_appeal
from permits.screening.models import Determination, OpenQuestion
from permits.screening.needs import Need, known_of, needs, with_earlier_projects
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
    """The staff who may answer "Do I need a permit?" by letter."""
    roles: set[Role] = set()
    for rules in pack.permits.values():
        roles.update(rules.steps.intake, rules.steps.determine)
    return Who(sorted(roles))


def determiners(pack: Pack) -> Who:
    """The staff who may determine whether a permit is needed (`steps.determine`)."""
    roles: set[Role] = set()
    for rules in pack.permits.values():
        roles.update(rules.steps.determine)
    return Who(sorted(roles))


def preliminary_reviewers(pack: Pack) -> Who:
    """The staff who may write a preliminary review letter. Nobody may, if the ordinance provides for none."""
    rule = pack.procedure.preliminary_review
    if rule:
        return Who(rule.by)
    return Who(())


def refer(act: Act) -> None:
    """Put on the desk each question that the ordinance leaves to staff, unless that permit has been applied for."""
    reload(act.project)
    act.project.open_questions.all().delete()
    for need in needs(act.project, act.village.pack()):
        if need.outcome == Outcome.STAFF_DECIDES and not need.is_applied_for:
            OpenQuestion.objects.create(project=act.project, permit_kind=need.permit)


def open_project(details: Details, *, by: User) -> Project:
    """Open a project file for someone who has only asked which permits they need, and answer them by letter."""
    with locked() as village:
        pack = village.pack()
        with acting_on(Project.objects.create(), by=by, who=advisers(pack)) as act:
            facts = with_earlier_projects(pack, details.facts, details.parcels)
            replace(details, facts=facts).store_in(act.project)
            refer(act)
            _write_screening_letter(act)
            return act.project


def issue_screening_letter(project: Project, *, by: User) -> None:
    """Write to say which permits the ordinance requires (`needed`), going by the facts in the project's file."""
    with locked() as village, acting_on(project, by=by, who=advisers(village.pack())) as act:
        _write_screening_letter(act)


def _write_screening_letter(act: Act) -> None:
    assert act.by
    pack = act.village.pack()
    known = known_of(act.project, pack)
    site_needs = needs(act.project, pack)
    appeal = dict(how_to_appeal(act, pack, _permit_for_an_appeal(site_needs)))
    if pack.appeals:
        appeal["cite"] = pack.appeals.cite
    paper = issue(
        act,
        paper_kinds.SCREENING,
        "Which permits this work needs",
        offers=offers_for(act.village, site_needs, known),
        appeal=appeal,
        facts=known.spelled(),
        pack=pack,
        signer=act.by,
        office=act.by.title_among(list(advisers(pack).roles)),
    )
    act.record(events.SCREENED, paper=paper)
    send(act, paper, "The village's letter on which permits your work needs is attached.")


def _permit_for_an_appeal(site_needs: list[Need]) -> str:
    """One letter answers for every permit. An appeal is filed under the first that the site may need."""
    for need in site_needs:
        if need.outcome != Outcome.NOT_REQUIRED:
            return need.permit
    return site_needs[0].permit


def choices(project: Project, pack: Pack) -> list[tuple[str, Determination.Kind]]:
    """The determinations that the ordinance allows for this site now, each with its permit."""
    known = known_of(project, pack)
    allowed = []
    for need in needs(project, pack):
        if need.screening.outcome == Outcome.STAFF_DECIDES:
            allowed.append((need.permit, Kind.NEEDED))
            allowed.append((need.permit, Kind.NOT_NEEDED))
        power = need.rules.determination
        if power and known.value(power.fact):
            allowed.append((need.permit, Kind.NO_RISK))
        elif power:
            allowed.append((need.permit, Kind.RISK))
    return allowed


def determine(project: Project, permit: str, kind: Determination.Kind, *, by: User, reasons: str) -> None:
    """Decide in writing whether a site needs a permit. The letter gives the reasons, and says how to appeal.

    The village may settle a question that the ordinance leaves to staff. It may also bring a site under the ordinance
    because the site is a risk (the permit's `determination`), and withdraw that later.
    """
    with locked() as village:
        pack = village.pack()
        rules = pack.permits[permit]
        with acting_on(project, by=by, who=Who(rules.steps.determine)) as act:
            if (permit, kind) not in choices(project, pack):
                raise Refusal("The ordinance does not leave that to the village for this site.", "what")
            known = known_of(project, pack)
            power = None
            question = ""
            if rules.determination and kind in (Kind.RISK, Kind.NO_RISK):
                power = rules.determination
                known = known.including({power.fact: kind == Kind.RISK})
            else:
                question = rules.screen(known).open_question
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
            with following(act):
                Determination.objects.create(
                    project=project, permit_kind=permit, kind=kind, question=question, reasons=reasons, paper=paper
                )
            act.record(events.DETERMINED, paper=paper, permit=rules.name, what=kind.label.lower(), reason=reasons)
            refer(act)
            send(act, paper, f"{rules.name}: {kind.label.lower()}.\n\n{reasons}")


def issue_preliminary_letter(project: Project, *, by: User, evaluation: str) -> None:
    """Give an early opinion on whether a site can meet the standards (`procedure.preliminary_review`).

    The letter warns that it promises no approval.
    """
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
