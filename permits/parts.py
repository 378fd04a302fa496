"""Who has a part in a project: each permit's holder and buyers, each keeper, and whoever must sign an agreement."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.db.models.functions import Lower

from accounts.models import User
from accounts.signing_in import is_confirmed
from permits.agreements.models import Agreement, AgreementAmendment, State
from permits.issued.models import Permit
from permits.practices.models import Practice
from records.presence import OF_REVIEW, has_any
from records.projects.models import Involvement, Party, Project
from records.projects.parts import Part
from records.projects.responsible import responsible_for


def parts(project: Project) -> Iterator[Part]:
    if has_any(Permit, project, OF_REVIEW):
        yield from _in_permits(project)
    if has_any(Agreement, project, OF_REVIEW):
        yield from _in_agreements(project)


def _in_permits(project: Project) -> Iterator[Part]:
    for permit in Permit.objects.standing().of(project):
        responsible = responsible_for(project, permit.number)
        for party in responsible.doers:
            if party == responsible.holder:
                yield Part(party, permit, "You hold this permit.")
            elif not permit.closed_on:
                yield Part(party, permit, "You are responsible for the work on your land under this permit.")
        if permit.life.maintenance:
            for practice in permit.practices.standing():
                yield Part(practice.keeper, practice, "You are responsible for maintaining this.")


def _in_agreements(project: Project) -> Iterator[Part]:
    for agreement in Agreement.objects.of(project).exclude(state=State.DRAFT):
        if not agreement.is_needed:
            continue
        amendments = agreement.amendments.filter(withdrawn=False)
        signers = [*agreement.signers, *Party.objects.filter(amendments_to_sign__in=amendments)]
        for signer in dict.fromkeys(signers):
            yield Part(signer, agreement, "You are a party to this document.")


def projects_naming(user: User) -> QuerySet[Project]:
    """Those in which this person may have a part, and which are not shared with them whole."""
    if not is_confirmed(user):
        return Project.objects.none()
    theirs = Party.objects.alias(lower=Lower("email")).filter(lower=user.email.lower())
    to_project = "review__application__project"
    named = Involvement.objects.filter(party__in=theirs).order_by().values_list("project")
    elsewhere = [
        Practice.objects.filter(keeper__in=theirs).values_list(f"permit__{to_project}"),
        Agreement.objects.filter(named_party__in=theirs).values_list(to_project),
        theirs.values_list("violations__project"),
        AgreementAmendment.objects.filter(signers__in=theirs).values_list(f"agreement__{to_project}"),
    ]
    # A union, because PostgreSQL would try each of several conditions on every project.
    named = named.union(*[keys.order_by() for keys in elsewhere])
    return Project.objects.filter(pk__in=named).exclude(members=user).order_by("-id")
