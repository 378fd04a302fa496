"""The pages that correct a violation's parties, evidence and referral."""

from functools import cached_property
from typing import Any

from enforcement.parties import chosen_party, first_party
from enforcement.violations import correcting, forms
from enforcement.violations.views import ViolationPage
from records.projects.details import Contact
from records.projects.forms import StaffReasonForm, contact_as_typed
from records.projects.models import Party


class CorrectParty(ViolationPage):
    move = correcting.CORRECT_PARTY
    form_class = forms.PartyCorrectionForm
    template_name = "violations/correct_party.html"
    lead = "Letters already sent stay as they are. If the wrong person was named, edit the violation's details instead."

    @cached_property
    def parties(self) -> list[Party]:
        return correcting.own_parties(self.subject)

    @cached_property
    def party(self) -> Party | None:
        """The one that the link names, or else the first."""
        if "party" in self.request.GET:
            return chosen_party(self.parties, self.request.GET["party"])
        return first_party(self.parties)

    def initial(self) -> dict[str, Any]:
        return contact_as_typed(self.party)

    def perform(self, *, contact: Contact, reason: str) -> None:
        party = self.party.pk if self.party else ""
        correcting.correct_party(self.subject, by=self.request.user, party=party, contact=contact, reason=reason)


class StrikeEvidence(ViolationPage):
    move, action = correcting.STRIKE_EVIDENCE, correcting.strike_evidence
    form_class = forms.StrikingForm
    lead = "What you remove is no longer evidence of this violation. It stays in the project's file and its history."
    button = "Remove this evidence as a mistake"
    warning_button = True
    previews = False

    def form_options(self) -> dict[str, Any]:
        return {"violation": self.subject}


class WithdrawReferral(ViolationPage):
    move, action = correcting.WITHDRAW_REFERRAL, correcting.withdraw_referral
    form_class = StaffReasonForm
    lead = "The referral is marked as void. Tell the attorney yourself, since Siltline does not write to them."
    previews = False
