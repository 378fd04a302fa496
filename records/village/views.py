"""The settings pages. During set-up, each leads on to the next."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from ordinances.roles import Role
from records.access import ADMINISTRATOR, STAFF, Who
from records.deadlines.reconciling import reconcile_if_asked
from records.history.models import Event
from records.mail.delivery import failure_sending
from records.mail.models import Message
from records.request import Request
from records.step_page import StepPage
from records.village import actions
from records.village.checklist import checklist
from records.village.forms.appeals import AppealsForm
from records.village.forms.base import SettingsForm
from records.village.forms.calendar import CalendarForm
from records.village.forms.fees import FeeForm, PayingForm
from records.village.forms.intervals import IntervalsForm
from records.village.forms.letterhead import LetterheadForm
from records.village.forms.mail import MailForm
from records.village.forms.map import MapForm
from records.village.forms.safety import SafetyForm
from records.village.forms.storms import StormsForm
from records.village.forms.wording import CommentsForm, ReadingsForm, WordingForm
from records.village.models import Fee, Village
from ui.forms import Form
from ui.paging import page_of

SET_UP_PAGES = ("letterhead", "calendar", "fees", "readings")


@STAFF.only
def overview(request: Request) -> HttpResponse:
    history = page_of(request, Event.objects.filter(project=None).for_display())
    allowed = {slug: page.who for slug, page in PAGES.items()}
    topics = [(one, allowed.get(one.slug, STAFF).includes(request.user)) for one in checklist(request.village)]
    return render(
        request,
        "village/settings.html",
        {"topics": topics, "listing": history, "administers": ADMINISTRATOR.includes(request.user)},
    )


@login_not_required
def seal(request: Request) -> FileResponse:
    if not request.village.seal:
        raise Http404
    image = request.village.seal.open("rb")
    return FileResponse(image, content_type="image/png", headers={"Cache-Control": "max-age=86400"})


class SettingsPage(StepPage[Village]):
    who = ADMINISTRATOR
    template_name = "village/settings_page.html"
    can_be_skipped = True

    def form_options(self) -> dict[str, Any]:
        return {"village": self.request.village}

    def place_in_set_up(self) -> int | None:
        places = {PAGES[slug]: place for place, slug in enumerate(SET_UP_PAGES, 1)}
        return places.get(type(self)) if "set-up" in self.request.GET else None

    def back(self) -> str:
        place = self.place_in_set_up()
        left = SET_UP_PAGES[place:] if place else ()
        if left and (left[0] != "readings" or self.request.village.pack().readings):
            return reverse(f"settings_{left[0]}") + "?set-up"
        return reverse("settings") + "?set-up" * bool(place)

    def context(self) -> dict[str, Any]:
        return {"set_up_pages": len(SET_UP_PAGES) - (not self.request.village.pack().readings)}

    def submit(self, form: Form) -> HttpResponse:
        self.sent = form
        return super().submit(form)

    def perform(self, **answers: Any) -> str | None:
        assert isinstance(self.sent, SettingsForm)
        actions.change_settings(
            self.title.lower(),
            self.sent.settings(),
            by=self.request.user,
            who=self.who,
            described=self.sent.described(),
            confirmed=self.confirmed,
        )
        return None


class Letterhead(SettingsPage):
    form_class = LetterheadForm
    title = "Letterhead"
    lead = "This heads every page and paper. Papers already issued keep the letterhead that they had."


class Calendar(SettingsPage):
    who = actions.BOOKKEEPERS
    form_class = CalendarForm
    template_name = "village/calendar.html"
    title = "Office calendar"
    lead = (
        "Review deadlines count the days on which the office is customarily open. A snow day is not a customary "
        "closure, so do not enter one. A change moves the deadlines that are running, but none that has passed."
    )

    def context(self) -> dict[str, Any]:
        calendar, today = self.request.village.calendar, timezone.localdate()
        year_ahead = (today + timedelta(n) for n in range(366))
        closures = [(day, calendar.closure(day), calendar.opens_on_weekday_of(day)) for day in year_ahead]
        return super().context() | {"closures": [closure for closure in closures if closure[1]]}


class Fees(SettingsPage):
    who = actions.BOOKKEEPERS
    form_class = FeeForm
    template_name = "village/fees.html"
    title = "Fees"
    lead = (
        "The ordinance leaves fees to the village board. Until one is set, none is charged and none holds up a review."
    )
    button = "Set the fee"

    def context(self) -> dict[str, Any]:
        permits = self.request.village.pack().permits
        fees = Fee.objects.filter(permit_kind__in=permits).order_by("permit_kind", "-first_day", "-id")
        today = timezone.localdate()
        in_force = {self.request.village.fee_line(fee.permit_kind, max(fee.first_day, today)) for fee in fees}
        return super().context() | {
            "fees": [
                (permits[fee.permit_kind].name, fee, fee.in_words(self.request.village.pack()), fee in in_force)
                for fee in fees
            ]
        }

    def perform(self, **answers: Any) -> str:
        actions.set_fee(by=self.request.user, **answers)
        unset = [key for key in self.request.village.pack().permits if not Fee.objects.filter(permit_kind=key).exists()]
        return self.request.get_full_path() if unset else self.back()


class Readings(SettingsPage):
    form_class = ReadingsForm
    title = "Readings"
    can_be_skipped = False
    lead = "The village must choose, best with its attorney. A change applies to the reviews that are running, too."


class Wording(SettingsPage):
    form_class = WordingForm
    title = "Wording"
    lead = (
        "Papers use the plain words shown above each box. To print official text instead, paste it in. "
        "Do so for a notice whose words are fixed by statute."
    )


class Comments(SettingsPage):
    who = Who([Role.ADMINISTRATOR, Role.ZONING_ADMINISTRATOR, Role.PUBLIC_WORKS_SUPERVISOR, Role.ENGINEER])
    form_class = CommentsForm
    title = "Standard comments"
    lead = "Reviewers can tick these into any request, list of deficiencies, disapproval or set of conditions."


class Intervals(SettingsPage):
    form_class = IntervalsForm
    title = "Inspection intervals"
    lead = "These are the village's own choice. They put visits on the list of those due."

    def follow_up(self) -> None:
        reconcile_if_asked()


class Appeals(SettingsPage):
    who = actions.BOOKKEEPERS
    form_class = AppealsForm
    title = "Appeals and interest"
    lead = "The ordinance leaves these to the village."


class Storms(SettingsPage):
    who = Who([Role.ADMINISTRATOR, Role.ZONING_ADMINISTRATOR, Role.ENGINEER])
    form_class = StormsForm
    title = "Design storms"

    def allowed(self) -> Who:
        return self.who if self.request.village.pack().rainfall_left_open else Who()

    def context(self) -> dict[str, Any]:
        rules = self.request.village.pack().rainfall_left_open[0]
        return {"lead": f"Copy these from {rules.rainfall_from} ({rules.cite}). Plans' peaks are recomputed with them."}


class Map(SettingsPage):
    form_class = MapForm
    title = "Map"
    lead = "Without tiles the map shows parcel outlines and pins. With them, staff's browsers fetch from that server."


class Safety(SettingsPage):
    form_class = SafetyForm
    title = "Backups and signing in"


class Paying(SettingsPage):
    who = actions.BOOKKEEPERS
    form_class = PayingForm
    title = "Ways to pay"
    lead = "Applicants can always pay at the counter or by mail."


class Mail(SettingsPage):
    form_class = MailForm
    template_name = "village/mail.html"
    title = "Mail"
    done = "Saved. Send a test message to be sure that it works."

    def perform(self, **answers: Any) -> str:
        super().perform(**answers)
        return self.request.path


@require_POST
@ADMINISTRATOR.only
def test_mail(request: Request) -> HttpResponse:
    test = Message(to=request.user.email, subject="Test message", body="The village's permit site can send mail.")
    if not request.village.sends_mail:
        messages.warning(request, "The demo sends no mail." if settings.DEMO else "Save a mail server first.")
    elif failure := failure_sending(request.village, test):
        messages.error(request, failure)
    else:
        messages.success(request, f"The mail server took a test message for {test.to}. Check that it arrives.")
    return redirect("status" if "from_status" in request.POST else "settings_mail")


# By their addresses under /settings/. Each one's route is named as in "settings_fees".
PAGES: dict[str, type[SettingsPage]] = {
    "letterhead": Letterhead,
    "calendar": Calendar,
    "fees": Fees,
    "readings": Readings,
    "wording": Wording,
    "paying": Paying,
    "comments": Comments,
    "appeals": Appeals,
    "storms": Storms,
    "map": Map,
    "safety": Safety,
    "intervals": Intervals,
    "mail": Mail,
}
