"""A report that a deficiency is corrected can be taken back."""

from inspections.visits.actions import say_corrected
from tests.office import day, due, mail
from tests.records.test_mending import REASON, press


def test_taking_back_a_report_of_a_correction_brings_the_duty_back(office):
    permit = office.permit()
    deficiency = office.inspect(permit, fault_due="2027-03-05").observations.get(result="deficient")
    for person in office.applicant, office.inspector:
        say_corrected(deficiency, by=office.applicant, day=day("2027-03-01"))
        assert due(permit, "Correct this deficiency") == []
        press(office.browser(person), permit.get_absolute_url(), "Take back the report", REASON)
        assert due(permit, "Correct this deficiency") == ["2027-03-05"]
    assert [len(mail(who, "still to be corrected")) for who in ("applicant", "inspector")] == [2, 1]
