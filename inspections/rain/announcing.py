"""The messages about a storm that is only an estimate: one to staff, one heads-up to each site, and its all-clear."""

from django.utils import timezone

from inspections.rain import events, wording
from inspections.rain.calls import tell_site
from inspections.rain.models import RainFeed, Storm
from inspections.rain.readings import is_of
from inspections.rain.sites import (
    VillageAct,
    open_ground,
    ordinance_depth,
    tell_watchers,
    time_to_inspect,
    whom_to_phone,
)
from inspections.site_log.book import Book
from inspections.site_log.shelf import open_books
from ordinances import words

State = Storm.State


def announce(act: VillageAct, storm: Storm, feed: RainFeed, why: str) -> None:
    """Say whatever has not been said. The caller saves the storm."""
    if not storm.is_announced and storm.state in (State.WAITING, State.NOTED, State.UNATTENDED):
        storm.is_announced = True
        act.record(events.STORM_SEEN, storm=str(storm))
        _tell_of_storm(act, storm, feed)
    elif storm.state == State.MEASURED:
        # If the typed figure is removed, the storm goes to the desk, and nobody hears of it for a second time.
        storm.is_announced |= _is_called_for(act, storm)
    if storm.is_awaited and storm.state != State.WAITING:
        _end_the_wait(act, storm, feed, why)


def _tell_of_storm(act: VillageAct, storm: Storm, feed: RainFeed) -> None:
    village, may_go_on = act.village, storm.may_go_on(feed.dry_hours)
    lines = [f"Radar shows {storm}."]
    if may_go_on:
        lines.append("It may still be raining.")
    if storm.unknown_hours:
        lines.append(f"That leaves out {words.counted(storm.unknown_hours, 'hour')} with no figure.")
    due = time_to_inspect(village, storm.ended_at)
    if due is None:
        lines.append("The ordinance requires no inspection after rain, so this is for your information.")
        tell_watchers(village, "It has rained", " ".join(lines))
        return
    sites = open_ground(storm.ended_at)
    if storm.state == State.UNATTENDED:
        lines += [f"Permittees have been told to inspect by {words.moment(due)}.", whom_to_phone(sites)]
        tell_watchers(village, "A storm has opened inspections", " ".join(lines))
        return
    if timezone.now() < due:
        storm.is_awaited = True
        for permit in sites:
            subject, text = wording.heads_up(village, permit, storm, may_go_on=may_go_on)
            tell_site(act.on(permit), permit, subject, text, stale_at=due)
        lines += [f"Permittees have had a heads-up, and their time ends {words.moment(due)}.", whom_to_phone(sites)]
    else:
        lines.append(f"The report came late: the time to inspect ended {words.moment(due)}. Permittees were not told.")
    if feed.is_unattended and storm.is_awaited:
        lines.append("The inspections will open by themselves when it has stopped, unless you set it aside.")
    else:
        lines.append("Confirm it, enter the village gauge's figure, or set it aside.")
    tell_watchers(village, "A storm is waiting for you", " ".join(filter(None, lines)))


def _is_called_for(act: VillageAct, storm: Storm) -> bool:
    """Whether the figure on record for it reaches the ordinance's depth."""
    rain = storm.measured or storm.rainfall
    depth = ordinance_depth(act.village.pack())
    return bool(rain and depth and not rain.struck and rain.inches >= depth)


def _end_the_wait(act: VillageAct, storm: Storm, feed: RainFeed, why: str) -> None:
    """Those who had a heads-up are either called to inspect, by `calls`, or told here that they need not."""
    if storm.state == State.LIGHT and storm.may_go_on(feed.dry_hours):
        return  # It may reach the depth again.
    storm.is_awaited = False
    if _is_called_for(act, storm):
        return
    text = f"You had a heads-up about the rain that ended {words.moment(storm.ended_at)}. {why}\n\n{wording.NEED_NOT}"
    sites = [permit for permit in open_ground(storm.ended_at) if permit.life.log]
    books = open_books(act.village, sites)
    for permit in sites:
        if not (permit in books and _owes_by_own_gauge(books[permit], storm)):
            tell_site(act.on(permit), permit, wording.NOT_NEEDED, text)


def _owes_by_own_gauge(book: Book, storm: Storm) -> bool:
    return any(rain.project_id and is_of(rain.ended_at, storm) for rain in book.rains)


def tell_of_return(act: VillageAct, storm: Storm) -> None:
    reason = f"It was {words.number(storm.inches_set_aside)} in. when it was set aside."
    act.record(events.STORM_REOPENED, storm=str(storm), reason=reason)
    tell_watchers(act.village, "A storm that was set aside has grown", f"Radar now shows {storm}. {reason}")
