from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from enforcement.complaints.models import Complaint
from enforcement.violations.models import Violation
from records.mail.models import Message
from tests.enforcement.cases import photo
from tests.office import mail

PAGE, SAID = "/public/report-a-problem/", {"place": "Elm Row", "text": "Mud", "name": "Secret Witness"}


def test_one_address_can_send_five_an_hour_and_a_repeat_is_not_another(office, clock):
    def send(text, address="10.0.0.1"):
        return office.browser().post(PAGE, SAID | {"text": text}, REMOTE_ADDR=address)

    assert [send(text).status_code for text in "aabcde"] == [302] * 6
    refused = send("My sixth")
    assert (refused.status_code, "My sixth" in refused.text, Complaint.objects.count()) == (429, True, 5)
    assert send("f", "10.0.0.2").status_code == 302
    clock("2027-03-01 10:01")
    assert (send("g").status_code, len(mail("inspector", "Complaint"))) == (302, 7)


def test_a_file_that_is_no_photo_is_named_and_the_words_are_kept(office):
    answer = office.browser().post(PAGE, SAID | {"photo": SimpleUploadedFile("x.jpg", b"<svg/>")})
    assert ("“x.jpg” is not a photo" in answer.text, "Secret Witness" in answer.text) == (True, True)


def test_the_complainant_and_their_photo_never_reach_the_party(office):
    permit = office.permit()
    office.browser().post(PAGE, SAID | {"photo": photo("secret-witness.jpg")})
    page = f"{reverse('open_violation_on', args=[permit.project_id])}?complaint={Complaint.objects.get().pk}"
    typed = {
        "description": "Mud",
        "other_sections": "§ 445-6.10E(5)",
        "first_day": "3/1/2027",
        "parties": permit.project.applicant.pk,
    }
    office.browser(office.inspector).send(page, typed)
    found, me = Violation.objects.get(), office.browser(office.applicant)
    seen = [me.read(found.get_absolute_url()), me.read(permit.project.get_absolute_url())]
    seen += [message.body for message in Message.objects.filter(to="applicant@example.org")]
    assert not any("witness" in text.lower() or "complaint" in text.lower() for text in seen)
    assert me.get(found.evidence.get().get_absolute_url()).status_code == 404
    assert "Secret Witness" in office.browser(office.zoning).read(found.complaints.get().get_absolute_url())
