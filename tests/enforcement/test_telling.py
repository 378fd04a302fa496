"""Who hears of an order, what is asked before it, and what becomes of its letters."""

import pypdfium2
import pytest
from django.urls import reverse

from enforcement.measures import ending, taking
from enforcement.violations import actions as violations
from records.mail.models import Message
from records.papers.actions import record_sent
from records.papers.models import Delivery, Letter
from records.projects.models import Capacity, Party
from records.refusals import AsksFirst
from tests.enforcement.cases import appeal, decide, enforcer, serve, stop, violation
from tests.office import day, fresh, owing, text_in


def with_an_owner(project):
    owner = Party.objects.create(name="Olga Owner", address="7 Elm Row")
    project.involvements.filter(capacity=Capacity.OWNER).delete()
    project.involvements.create(party=owner, capacity=Capacity.OWNER)
    return owner


def test_the_owner_is_told_to_stop_even_if_only_the_applicant_was_named(office):
    permit = office.permit()
    owner = with_an_owner(permit.project)
    opening = office.browser(office.inspector).get(reverse("open_violation_on", args=[permit.project_id]))
    assert opening.context["form"].initial["parties"] == [permit.project.applicant.pk, owner.pk]

    order = stop(office, violation(office, permit))
    body = Message.objects.get(paper=order.paper).body
    assert all(said in body for said in ("Stop work at", "Why: Mud in the street.", order.scope))
    letter = order.paper.letters.get()
    assert (letter.to, "ordered work on this site to stop" in letter.cover.html) == (owner, True)
    record_sent(letter, by=office.clerk, how=Delivery.MAIL)
    assert [one.manner for one in fresh(order).served] == ["posting"]
    ending.retract(order, by=office.zoning, reason="Swept.")
    assert Letter.objects.waiting().filter(paper__kind="retraction", to=owner).exists()


@pytest.mark.parametrize("reversed_by_the_board", [True, False])
def test_an_unserved_notification_ends_with_its_order(black_earth, reversed_by_the_board):
    office = black_earth
    order = stop(office, found := violation(office))
    notification = taking.notify(found, by=office.clerk, text="Sweep.")
    assert "Serve the notification" in str(owing(found))
    if reversed_by_the_board:
        decide(office, appeal(office, order.paper, by=office.clerk), "reversed")
    else:
        ending.retract(order, by=enforcer(office), reason="Swept.")
    assert "Serve the" not in str(owing(found))
    assert (fresh(notification).stands, notification.paper.letters.waiting().exists()) == (False, False)


def test_a_served_notice_outlasts_its_order_but_goes_to_nobody_more(office):
    order = stop(office, found := violation(office))
    found.parties.add(Party.objects.create(name="A Digger", address="1 Pit Road"))
    serve(office, intent := taking.state_intent(found, by=office.zoning, text="Sweep."))
    ending.retract(order, by=office.zoning, reason="Swept.")
    assert (fresh(intent).stands, intent.paper.letters.waiting().exists()) == (True, False)
    assert "Serve the" not in str(owing(found))


def test_an_order_for_want_of_a_permit_asks_first_once_approval_could_be_claimed(office, clock):
    review = office.in_review()
    said = {"description": "Digging.", "sections": ["§ 1"], "first_day": day("2027-03-01"), "permit_kind": "erosion"}
    found = violations.open_violation(review.project, by=office.zoning, **said)

    def order(ground="no_permit"):
        return taking.stop_work(found, by=office.zoning, ground=ground, text="Digging.")

    ending.retract(order(), by=office.zoning, reason="They stopped.")
    clock("2027-03-10 09:00")
    with pytest.raises(AsksFirst, match=r"could argue that the plan is approved by default \(§ 445-6.10C\(5\)"):
        order()
    clock("2027-03-17 09:00")
    with pytest.raises(AsksFirst, match="was deemed approved for this land"):
        order()
    assert order("conditions").stands


def test_the_queue_says_how_a_letter_must_be_served_and_offers_no_other_way(office):
    found = violation(office, kind="stormwater")
    notice = taking.give_notice(found, by=office.zoning, remedies=["Dig."], due_on=day("2027-03-20"))
    warning = taking.warn(found, by=office.zoning, text="Dig.")
    clerk, page = office.browser(office.clerk), f"{reverse('record_sent')}?letter={notice.paper.letters.get().pk}"
    assert clerk.read(reverse("print_queue")).count("Must be served by certified mail") == 1
    assert [way for way, _ in clerk.get(page).context["form"].fields["how"].choices] == ["certified_mail"]
    warning.paper.letters.update(printed_at=warning.taken_at)
    clerk.send(f"{page}&letter={warning.paper.letters.get().pk}", {"how": "mail", "day": "3/1/2027"})
    assert [letter.paper for letter in Letter.objects.waiting()] == [notice.paper]


def test_letters_to_one_person_are_printed_under_one_cover(office):
    stop(office, violation(office), posted=False)
    stop(office, violation(office), posted=False)
    chosen = {"letter": list(Letter.objects.waiting().values_list("pk", flat=True))}
    pdf = b"".join(office.browser(office.clerk).get(reverse("print_letters"), chosen).streaming_content)
    assert (len(pypdfium2.PdfDocument(pdf)), "This envelope holds 2 documents" in text_in(pdf)) == (3, True)


def test_a_deficiency_leads_to_its_violation_and_a_stopped_site_is_marked(office):
    permit, inspector = office.permit(), office.browser(office.inspector)
    visit = office.inspect(permit, fault_due="2027-03-05")
    page = inspector.read(permit.get_absolute_url())
    assert page.index("Open a violation") < page.index("Your tasks") < page.index("Re-check") < page.index("must do")
    said = {"description": str(visit.observations.first()), "sections": ["§ 1"], "first_day": visit.day}
    found = violations.open_violation(permit.project, by=office.inspector, permit_kind="erosion", visit=visit, **said)
    page = inspector.read(permit.get_absolute_url())
    assert ("Open a violation" in page, f"See violation {found}" in page) == (False, True)
    assert inspector.get(reverse("stop_work", args=[found.pk])).context["form"].initial["text"] == "Mend it."

    def marks():
        return "Stop work" in inspector.read(reverse("visits")), "banner good" in inspector.read(permit.public_url)

    assert marks() == (False, True)
    stop(office, found, posted=False)
    assert marks() == (True, False)
