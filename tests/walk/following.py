"""What must have followed every change. It is worked out here from the rows, apart from the product's own answers."""

from django.apps import apps
from django.db.models import Max

from accounts.models import User
from enforcement.appeals.models import PENDING, Appeal
from ordinances import words
from permits.issued.models import Permit
from permits.review.models import Review
from permits.variances.models import Variance
from records.deadlines.duties import owed
from records.deadlines.models import Deadline
from records.deadlines.reminders import ROUTINE
from records.mail.models import Message
from records.papers.models import Letter, VoidMark
from records.projects.models import Project
from tests.office import text_of


def holder_of(permit):
    sale = permit.changes.filter(state="approved", extent="all", is_resale=False).order_by("id").last()
    return sale.buyer if sale else permit.project.applicant


def debtor_of(duty):
    if duty.party:
        return duty.party
    permit = Permit.objects.standing().filter(number=duty.about).first()
    return holder_of(permit) if permit else Project.objects.get(pk=duty.project_id).applicant


def is_withdrawn(row):
    return getattr(row, "struck", False) or getattr(row, "withdrawn", False) or getattr(row, "state", "") == "withdrawn"


class Watcher:
    """It remembers what it has seen, so that it opens each page once, and knows what is new at each step."""

    def __init__(self, office):
        self.office, self.browsers, self.opened = office, {}, set()
        self.duties = {self._key(duty) for duty in owed()}
        self._note_mail()

    def _note_mail(self):
        self.last_message = Message.objects.aggregate(last=Max("pk"))["last"] or 0
        self.last_letter = Letter.objects.aggregate(last=Max("pk"))["last"] or 0

    def _key(self, duty):
        return duty.duty, None if duty.owners else debtor_of(duty).pk

    def _browser(self, user):
        # A session would have lapsed as the weeks go by.
        browser = self.browsers.setdefault(user.pk, self.office.browser())
        browser.force_login(user)
        return browser

    def faults(self):
        duties = owed()
        found = [*self.papers_that_disagree(), *self.waiting_on_nothing(duties)]
        for duty in duties:
            if self._key(duty) not in self.duties:
                found += self.untold_or_unreachable(duty)
        self.duties = {self._key(duty) for duty in duties}
        self._note_mail()
        return found

    def papers_that_disagree(self):
        for permit in Permit.objects.standing().filter(state__in=["active", "suspended"]):
            printed, holder = text_of(permit.paper), holder_of(permit)
            facts = [f"Holder {holder}", f"Site {permit.project.address};"]
            facts += [" ".join(condition["text"].split()) for condition in permit.conditions]
            if permit.last_day:
                facts.append(f"In force through {words.day(permit.last_day)}")
            if not permit.deemed:
                facts.append(f"{int(permit.project.facts['disturbed_sqft']):,} sq ft")
            yield from (f"The paper of {permit} lacks “{fact}”" for fact in facts if fact not in printed)

            papers = permit.project.papers.filter(kind__in=["permit", "deemed_approval"], about=permit.number)
            if list(papers.exclude(pk__in=VoidMark.objects.values("paper"))) != [permit.paper]:
                yield f"{permit} has another number of current papers than one"
            if permit.paper_id not in self.opened:
                self.opened.add(permit.paper_id)
                page = self._browser(self.office.clerk).read(permit.get_absolute_url())
                shown = [f'href="{permit.paper.get_absolute_url()}">Download', permit.project.address]
                if permit.last_day:
                    shown.append(words.weekday(permit.last_day))
                if holder != permit.project.applicant:
                    shown.append(f"The holder is <strong>{holder}")
                yield from (f"The page of {permit} lacks “{fact}”" for fact in shown if fact not in page)

    def untold_or_unreachable(self, duty):
        """Staff are told by their desk. Anyone else must have been written to in the step that gave them the duty."""
        if duty.owners:
            user = User.objects.holding(duty.owners).order_by("id").first()
            if user is None:
                yield f"Nobody holds the office that owes “{duty.label}”"
        else:
            debtor = debtor_of(duty)
            user = User.objects.filter(email=debtor.email).first()
            told = Message.objects.filter(pk__gt=self.last_message, project=duty.project_id, to=debtor.email).exists()
            told = told or Letter.objects.filter(pk__gt=self.last_letter, to=debtor).exists()
            told = told or Letter.objects.waiting().filter(to=debtor).exists()
            # The permit's own conditions tell of the weekly inspection, each of which starts the next.
            is_weekly = duty.kind == ROUTINE and "rain" not in duty.duty
            if not (told or is_weekly):
                yield f"{debtor} was not told of “{duty.label}”"
        if user and (status := self._browser(user).get(duty.page).status_code) != 200:
            yield f"{user} gets {status} from the page of “{duty.label}”"

    def waiting_on_nothing(self, duties):
        for duty in duties:
            _, model_name, pk, *_ = duty.duty.split()
            model = next(model for model in apps.get_models() if model._meta.model_name == model_name)
            subject = model.objects.get(pk=pk)
            if is_withdrawn(subject) or is_withdrawn(getattr(subject, "visit", None)):
                yield f"“{duty.label}” waits on {subject}, which is withdrawn"
        for letter in Letter.objects.waiting().filter(paper__in=VoidMark.objects.values("paper")):
            yield f"{letter} is void, but is in the print queue"
        for appeal in Appeal.objects.filter(state__in=PENDING, variance__state="withdrawn"):
            yield f"{appeal} is about a request that was withdrawn"

        for review in Review.objects.filter(state="withdrawn"):
            waiting = {
                "a deadline": Deadline.objects.of(review).open().exists(),
                "a variance": Variance.objects.filter(review=review, state="requested").exists(),
                "an appeal": Appeal.objects.filter(state__in=PENDING, against__about=review.number).exists(),
                "a decision to send": Letter.objects.waiting().filter(paper__notice__review=review).exists(),
                "a task for the applicant": any(duty.about == review.number and not duty.owners for duty in duties),
            }
            yield from (f"{review} is withdrawn, but has {what}" for what, waits in waiting.items() if waits)
