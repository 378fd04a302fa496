from typing import Any, ClassVar

from django.http import Http404, HttpResponseBase
from django.utils import timezone

from enforcement import paper_kinds
from enforcement.measures import ending, forms, moves, serving, taking
from enforcement.measures.models import Measure, Service
from enforcement.violations.views import ViolationPage
from records.access import fetch
from records.documents import previews
from records.documents.trays import Tray
from records.move_page import OwnPage
from records.papers.issuing import page
from records.papers.rendering import to_pdf
from records.papers.views import pdf_response
from records.request import Request
from records.strike_page import StrikePage
from records.village.models import Village
from ui.forms import Form, ReasonForm


def proof_of_service(village: Village, measure: Measure) -> str:
    title = f"Proof of service: {measure.paper}"
    files = [file for service in measure.served for file in service.documents.all()]
    pictured = [file for file in files if previews.small_picture(file)]
    return page(
        village,
        paper_kinds.PROOF_OF_SERVICE,
        title,
        measure=measure,
        pictured=pictured,
        project=measure.project,
        dated=timezone.now(),
    )


def proof(request: Request, pk: int) -> HttpResponseBase:
    measure = fetch(Measure, pk, request.user)
    if not measure.paper_id:
        raise Http404
    return pdf_response(request, lambda: to_pdf(proof_of_service(request.village, measure)), "proof-of-service.pdf")


class TakingPage(ViolationPage):
    button = "Issue it"
    done = "It is issued, and in the print queue. It counts once it is served."


class TextPage(TakingPage):
    form_class: type[Form] = forms.TextForm
    question: ClassVar[str]

    def form_options(self) -> dict[str, Any]:
        return {"label": self.question}


class WarnVerbally(ViolationPage):
    move, action = moves.WARN_VERBALLY, taking.warn_verbally
    form_class = forms.VerbalWarningForm


class Warn(TextPage):
    move, action = moves.WARN, taking.warn
    form_class = forms.WarningForm
    question = "What must be done?"


class GiveNotice(TakingPage):
    move, action = moves.GIVE_NOTICE, taking.give_notice
    form_class = forms.NoticeForm
    lead = "The notice also describes the violation, and lists what the village may do next."


class StopWork(TakingPage):
    move, action = moves.STOP_WORK, taking.stop_work
    form_class = forms.StopWorkForm
    button = "Issue the order"
    warning_button = True
    done = "The order is issued. Print the placard, sign it, post it, and record that with a photo."

    def form_options(self) -> dict[str, Any]:
        return {"rule": self.subject.powers.stop_work}

    def initial(self) -> dict[str, Any]:
        """From the street, the inspector's own words say enough without the checklist's labels."""
        visit, lines = self.subject.visit, self.subject.description.splitlines()
        for seen in visit.observations.all() if visit else ():
            lines = [line.removeprefix(f"{seen.label}: ") for line in lines]
        return {"text": text} if len(text := "\n".join(lines)) <= 300 else {}


class Notify(TextPage):
    move, action = moves.NOTIFY, taking.notify
    question = "What must be corrected?"
    lead = "It must then be served in person, by certified mail or by fax. That starts the time to correct."

    def initial(self) -> dict[str, Any]:
        return {"text": self.subject.description}


class StateIntent(TextPage):
    move, action = moves.STATE_INTENT, taking.state_intent
    question = "What work does the village intend to do?"


class Forewarn(TextPage):
    move, action = moves.FOREWARN, taking.forewarn
    form_class = forms.WarningForm
    question = "What must be done to keep the permit?"


class Suspend(TextPage):
    move, action = moves.SUSPEND, taking.suspend
    question = "Why?"
    warning_button = True
    done = "The permit is suspended. Serve the letter."


class Revoke(TextPage):
    move, action = moves.REVOKE, taking.revoke
    question = "Why?"
    warning_button = True
    done = "The permit is revoked. Serve the letter."


class Serve(OwnPage[Measure]):
    model = Measure
    move, action = moves.SERVE, serving.serve
    form_class = forms.ServiceForm
    button = "Record it"

    def tray(self) -> Tray:
        return serving.proof_tray(self.subject, self.request.user)

    def form_options(self) -> dict[str, Any]:
        return {"measure": self.subject}

    def initial(self) -> dict[str, Any]:
        return {"served_by": self.request.user.name}

    def context(self) -> dict[str, Any]:
        return {"lead": f"{self.subject.paper}. E-mail is never service."}


class Retract(OwnPage[Measure]):
    model = Measure
    move, action = moves.RETRACT, ending.retract
    form_class = ReasonForm
    button = "Retract it"
    done = "It is lifted."

    def context(self) -> dict[str, Any]:
        return {"lead": str(self.subject.paper)}


class ServicePage(OwnPage[Service]):
    model = Service

    @property
    def served(self) -> str:
        return f"{self.subject.measure}, {self.subject}, {self.subject.when}. {self.subject.particulars}"


class Track(ServicePage):
    move, action = moves.TRACK, serving.track
    form_class = forms.TrackingForm

    def tray(self) -> Tray:
        return serving.proof_tray(self.subject.measure, self.request.user)

    def context(self) -> dict[str, Any]:
        return {"lead": self.served}


class StrikeService(StrikePage[Service], ServicePage):
    move, action = moves.STRIKE, serving.strike
    title = "Strike this record of service"

    def entry(self) -> str:
        return self.served
