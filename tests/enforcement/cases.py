"""Short ways to bring a violation or an appeal to the point that a test is about."""

import io
from decimal import Decimal
from itertools import count

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from PIL import Image

from accounts.models import User
from enforcement.abatement import actions as work
from enforcement.abatement import collecting
from enforcement.appeals import deciding, filing, hearing
from enforcement.measures import serving, taking
from enforcement.violations import actions as violations
from records.papers.actions import record_sent
from records.papers.models import Delivery, Letter
from records.projects.details import Details
from records.village.models import Village
from tests.office import PAPER_APPLICANT, day, when
from tests.sharing import shared

BOARD = [f"Member {letter}" for letter in "ABCDE"]
SERIAL = count(1)


def photo(name="photo.jpg"):
    output = io.BytesIO()
    Image.new("RGB", (300, 200), "brown").save(output, "JPEG")
    return SimpleUploadedFile(name, output.getvalue())


def enforcer(office):
    return User.objects.holding(office.village.pack().permits["erosion"].roles("enforce")[:1]).get()


@shared
def violation(office, permit=None, first_day=None, contact=PAPER_APPLICANT, kind="erosion"):
    """Under a permit, or else on a site that never applied."""
    said = {
        "description": "Mud in the street.",
        "sections": ["§ 1"],
        "first_day": day(first_day) if first_day else timezone.localdate(),
    }
    if permit:
        said |= {"permit_kind": permit.review.permit_kind, "parties": [permit.project.applicant.pk]}
        return violations.open_violation(permit.project, by=enforcer(office), **said)
    site = Details("Grading", "9 Elm Row", ("0615-0099",), ())
    return violations.open_violation(site, by=enforcer(office), permit_kind=kind, contact=contact, **said)


def serve(office, measure, manner="personal", at=None):
    if manner == "posting":
        serving.proof_tray(measure, office.inspector).add(photo(), kind="service", by=office.inspector)
    said = {
        "party": measure.violation.responsible[0].pk,
        "served_by": "A. Server",
        "particulars": f"7000 0000 0000 0000 {next(SERIAL):04}",
    }
    return serving.serve(measure, by=office.inspector, manner=manner, served_at=at and when(at), **said)


def deliver(office, service, at=None, outcome="delivered"):
    serving.track(service, by=office.clerk, outcome=outcome, when=when(at) if at else timezone.now())


@shared
def stop(office, found, posted=True):
    ground = next(iter(found.powers.stop_work.grounds))
    order = taking.stop_work(
        found, by=office.inspector, ground=ground, text="Mud in the street.", attempt="Nobody there.", confirmed=True
    )
    if posted:
        serve(office, order, "posting")
    return order


@shared
def ready_for_work(office, found):
    """Under Hales Corners' erosion article."""
    order = stop(office, found)
    serve(office, taking.state_intent(found, by=office.zoning, text="Sweep."))
    return order


def billed(office, found, amount, power="work", due="2027-04-01", **options):
    by = enforcer(office)
    job = work.authorize(found, power, by=by, work="Sweep.", findings=["The attorney agrees."])
    work.add_cost(job, by=by, day=timezone.localdate(), what="Crew", amount=Decimal(amount))
    send_all(office)
    collecting.bill(
        job,
        by=by,
        party=found.responsible[0].pk,
        completed_on=timezone.localdate(),
        due_on=day(due),
        **{"confirmed": True} | options,
    )
    send_all(office)
    return job


def send_all(office):
    for letter in Letter.objects.waiting().filter(paper__measure=None):
        record_sent(letter, by=office.clerk, how=Delivery.MAIL)


def appeal(office, paper, by=None, **options):
    return filing.file_appeal(
        paper.project,
        by=by or office.applicant,
        against=paper.pk,
        contact=PAPER_APPLICANT,
        grounds="It is wrong.",
        **options,
    )


def decide(office, filed, motion, votes="FFFFF", **options):
    """`votes` has a letter for each member: For, Against, aBstained or -, absent."""
    Village.objects.update(board_members=BOARD)
    if not filed.hearing_at:
        hearing.set_hearing(filed, by=office.clerk, hearing_at=timezone.now(), place="The hall", confirmed=True)
    cast = {"F": "for", "A": "against", "B": "abstained", "-": "absent"}
    roll = {member: cast[vote] for member, vote in zip(BOARD, votes, strict=True)}
    deciding.decide(
        filed,
        by=office.clerk,
        day=timezone.localdate(),
        motion=motion,
        votes=roll,
        reasons="So found.",
        **{"confirmed": True} | options,
    )
