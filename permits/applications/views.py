"""An application that has been received, and one that comes on paper."""

from functools import partial
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse

from ordinances import words
from permits.applications import actions, drafting
from permits.applications.forms import PaperForm, WithdrawalForm
from permits.applications.models import Application
from permits.applications.offer import advice, offer
from permits.review.models import OPEN
from permits.review.standing import Standing
from records.access import CASHIER, Who, fetch
from records.act import moment_on
from records.documents.trays import Tray
from records.money.forms import payment_from
from records.papers.issuing import page
from records.papers.rendering import cached_pdf
from records.papers.views import pdf_response
from records.projects.details import Details
from records.projects.forms import as_typed
from records.projects.models import Project
from records.step import Step
from records.village.middleware import Request

PEOPLE = [
    "The applicant",
    "The owner, if not the applicant",
    "Engineer or consulting firm, if any",
    "Contractor, if any",
]


def as_submitted(request: Request, pk: int) -> HttpResponse:
    application = fetch(Application, pk, request.user)
    if application.is_draft:
        return redirect(application)
    context = {"application": application, "project": application.project, "details": application.as_submitted}
    return render(request, "applications/as_submitted.html", context)


def submitted(request: Request, pk: int) -> HttpResponse:
    application = fetch(Application, pk, request.user)
    if application.is_draft:
        return redirect(application)
    project = application.project
    context = {
        "application": application,
        "project": project,
        "standings": [Standing(review, request.village, request.user) for review in application.reviews.all()],
        "advice": advice(request.village, application, application.facts),
    }
    return render(request, "applications/submitted.html", context)


@login_not_required
def blank_form(request: Request) -> HttpResponseBase:
    village = request.village
    html = page(
        village,
        "blank_form",
        "Permit application",
        offers=offer(village),
        facts=village.pack().facts.values(),
        people=PEOPLE,
    )
    return pdf_response(request, partial(cached_pdf, html), "permit-application.pdf")


class Withdraw(Step[Application]):
    model = Application
    form_class = WithdrawalForm
    title = "Withdraw the application?"
    lead = "No permit is issued. You can apply again later without retyping. Ask the clerk about any fee paid or owed."
    button = "Withdraw the application"
    warning_button = True
    done = "The application is withdrawn."

    def allowed(self) -> Who:
        return actions.withdrawers(self.subject)

    def blocked(self) -> str:
        return "" if self.subject.reviews.filter(state__in=OPEN).exists() else "There is nothing to withdraw."

    def perform(self, **answers: Any) -> None:
        actions.withdraw(self.subject, by=self.request.user, **answers)


class EnterPaper(Step[Project]):
    form_class = PaperForm
    title = "Enter a paper application"
    lead = "The applicant needs no account and no e-mail address. Their letters will wait in the print queue."
    button = "Enter the application"
    minds_changes = False

    def allowed(self) -> Who:
        return actions.intake(self.request.village.pack())

    def back(self) -> str:
        return super().back() if self.project else reverse("desk")

    def form_options(self) -> dict[str, Any]:
        fee = sum(one.fee or 0 for one in offer(self.request.village))
        return {
            "pack": self.request.village.pack(),
            "takes_money": CASHIER.includes(self.request.user),
            "fee_hint": f"Today's fee is {words.money(fee)}. Leave this empty if nothing came."
            if fee
            else "No fee is due.",
        }

    def tray(self) -> Tray:
        permits = self.request.village.pack().permits.values()
        kinds = {key: kind.as_optional() for rules in permits for key, kind in rules.files.items()}
        return Tray(None, f"paper-{self.token}", kinds, in_office=True)

    def perform(self, **answers: Any) -> str:
        application = actions.receive_on_paper(
            answers["details"],
            by=self.request.user,
            at=moment_on(answers["day"]),
            scans=self.tray(),
            has_plan=answers["has_plan"] == "yes",
            payment=payment_from(answers) if answers.get("amount") else None,
            project=self.project,
            confirmed=self.confirmed,
        )
        self.done = f"Entered as application {application.number}."
        return application.project.get_absolute_url()


class EnterPaperAgain(EnterPaper):
    model = Project

    def blocked(self) -> str:
        return "" if drafting.to_follow(self.subject) else "This project's last application is open or approved."

    def initial(self) -> dict[str, Any]:
        return as_typed(Details.of(self.subject), self.request.village.pack())
