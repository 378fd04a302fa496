"""Telling each site what a change in the rain means for it.

What each site is called to inspect for is noted before the change and after it, and the two are compared. So typed
rain, a confirmed storm, a revision and a removal all reach the same people in the same way.

It is all one transaction, so a kill loses no notice. A site that the change does not touch costs no query.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

from django.utils import timezone

from inspections.rain import events, wording
from inspections.rain.models import Rainfall
from inspections.rain.readings import is_of, passed_over
from inspections.rain.sites import VillageAct, may_be_open, ordinance_depth
from inspections.site_log import reminding
from inspections.site_log.book import Book
from inspections.site_log.duties import reword
from inspections.site_log.shelf import open_books
from permits.issued.models import Permit
from records.act import Act
from records.deadlines.duties import keep_duties
from records.mail.outbox import tell_parties
from records.papers.issuing import drop_news, news_waiting, notify
from records.village.models import Village

# A site that may not have started is told only of rain that is this recent.
LATELY = timedelta(days=3)


@dataclass(frozen=True)
class Call:
    """A rain after which a site should look at its controls. It `is_duty` only if the record shows work under way."""

    rain: Rainfall
    is_duty: bool
    is_met: bool = False


@dataclass(frozen=True)
class Site:
    """One permit's calls, as they stood before a change or after it."""

    permit: Permit
    book: Book
    calls: dict[Rainfall, Call]

    @property
    def figures(self) -> list[tuple[int, Decimal, datetime]]:
        """While these stay the same, there is nothing to tell the site, and its duties stand."""
        return [(rain.pk, rain.inches, rain.ended_at) for rain in self.calls]

    @property
    def still_owed(self) -> list[Rainfall]:
        return [call.rain for call in self.calls.values() if call.is_duty and not call.is_met]


@dataclass
class Change:
    """What the caller says of its change, and what came of it."""

    why: str = ""
    running_on: set[Rainfall] = field(default_factory=set)  # Their ends move every hour, which is no news.
    ended: set[Rainfall] = field(default_factory=set)  # They ran on, and have now stopped.
    must_inspect: int = 0


@contextmanager
def changing_rain(act: VillageAct, permits: list[Permit]) -> Iterator[Change]:
    """The caller holds the lock, and changes rainfalls inside this."""
    change = Change()
    sites_before = _sites(act.village, permits)
    yield change
    for before, site in zip(sites_before, _sites(act.village, permits), strict=True):
        if before.figures == site.figures and change.ended.isdisjoint(site.calls):
            continue
        _compare(act.on(site.permit), site, before, change)
        _keep_duties(act.village, site, before)


def _keep_duties(village: Village, site: Site, before: Site) -> None:
    """This is most of what a site costs, and most revisions move no time to inspect."""
    was, now = before.still_owed, site.still_owed
    if list(map(str, was)) != list(map(str, now)):
        reword(village, site.permit.project)
    if [(rain.pk, rain.ended_at) for rain in was] != [(rain.pk, rain.ended_at) for rain in now]:
        keep_duties(village, site.permit.project)


def _sites(village: Village, permits: list[Permit]) -> list[Site]:
    recent, books = _recent_rains(village), open_books(village, permits)
    sites = []
    for permit in permits:
        book = books.get(permit)
        if book:
            calls = {rain: Call(rain, True, inspected is not None) for rain, inspected in book.rains.items()}
        else:
            calls = {rain: Call(rain, False) for rain in recent if may_be_open(permit, rain.ended_at)}
        sites.append(Site(permit, book or Book(village, permit), calls))
    return sites


def _recent_rains(village: Village) -> list[Rainfall]:
    depth = ordinance_depth(village.pack())
    if depth is None:
        return []
    since = (timezone.now() - LATELY).replace(hour=0, minute=0, second=0, microsecond=0)
    rains = list(Rainfall.objects.filter(project=None, struck=False, ended_at__gte=since, inches__gte=depth))
    unused = passed_over(rains, depth)
    return [rain for rain in rains if rain not in unused]


def _compare(act: Act, site: Site, before: Site, change: Change) -> None:
    gone = [call for rain, call in before.calls.items() if rain not in site.calls]
    for rain, call in site.calls.items():
        earlier = [before.calls[rain]] if rain in before.calls else []
        is_same_figure = bool(earlier) and _is_same_figure(earlier[0].rain, rain)
        if not is_same_figure:
            earlier += [old for old in gone if _is_same_storm(old.rain, rain)]
            gone = [old for old in gone if old not in earlier]
        if not earlier:
            _call(act, site, call, change)
        elif not is_same_figure or rain in change.ended:
            _amend(act, site, earlier, call, change)
    for call in gone:
        _call_off(act, site, call, change.why)


def _is_same_figure(old: Rainfall, new: Rainfall) -> bool:
    """As a person would read it, which is to the minute. Wording each of a season's rains would be slow."""
    return old.inches == new.inches and (old.ended_at == new.ended_at or str(old) == str(new))


def _is_same_storm(old: Rainfall, new: Rainfall) -> bool:
    return is_of(old.ended_at, new) or is_of(new.ended_at, old)


def _call(act: Act, site: Site, call: Call, change: Change) -> None:
    permit, rain = site.permit, call.rain
    if not call.is_duty:
        tell_site(act, permit, *wording.in_case(act.village, permit, rain))
        return
    act.record(events.CALLED, number=permit.number, rain=str(rain), origin=rain.origin)
    if not call.is_met:
        change.must_inspect += 1
        more = wording.about_the_figure(rain, may_go_on=rain in change.running_on)
        reminding.call_for_inspection(act, site.book, rain, more=more)


def _amend(act: Act, site: Site, earlier: list[Call], call: Call, change: Change) -> None:
    """The same storm has another figure. The permittee hears only if that changes what they must do, or by when."""
    if not call.is_duty:
        return
    permit, rain, was = site.permit, call.rain, str(earlier[0].rain)
    owed_before = [old.rain for old in earlier if not old.is_met]
    is_owed_again = not call.is_met and not owed_before
    if rain in change.running_on and not is_owed_again:
        return
    if rain in change.ended:
        was = "the figure from before it stopped"
    act.record(
        events.CALL_CHANGED, number=permit.number, rain=str(rain), was=was, origin=rain.origin, reason=change.why
    )

    has_same_time = rain not in change.ended and rain.ended_at in [old.ended_at for old in owed_before]
    if call.is_met:
        for old in owed_before[:1]:
            _tell_not_needed(
                act, site, old, f"The record now shows {rain}. The inspection that you logged counts for it."
            )
    elif not has_same_time:
        for old in owed_before:
            drop_news(act.project, old)
        subject, text = wording.changed_call(act.village, permit, rain, is_owed_again=is_owed_again)
        notify(act, subject, text, topic=rain, **reminding.to_the_form(permit))


def _call_off(act: Act, site: Site, call: Call, why: str) -> None:
    permit = site.permit
    text = f"The record of {call.rain}, has changed. {why}\n\n{wording.NEED_NOT}"
    if not call.is_duty:
        if permit.life.log:  # The others had only advice, so there is nothing to call off.
            tell_site(act, permit, wording.NOT_NEEDED, text)
        return
    act.record(events.CALLED_OFF, number=permit.number, rain=str(call.rain), reason=why)
    if not call.is_met:
        _tell_not_needed(act, site, call.rain, text)


def _tell_not_needed(act: Act, site: Site, rain: Rainfall, text: str) -> None:
    """Someone whose first letter never left the print queue gets no second."""
    permit, text = site.permit, f"{text} {reminding.still_due(site.book)}"
    if news_waiting(rain).filter(paper__project=act.project).exists():
        drop_news(act.project, rain)
        tell_site(act, permit, wording.NOT_NEEDED, text)
    else:
        notify(act, wording.NOT_NEEDED, text, **reminding.to_the_form(permit))


def tell_site(act: Act, permit: Permit, subject: str, text: str, **options: Any) -> None:
    """By e-mail alone. If the permit has a log, the crew is told too, and the link is to its form."""
    if permit.life.log:
        options |= reminding.to_the_form(permit)
    tell_parties(act, subject, text, **options)
