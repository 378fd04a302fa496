"""What the village has yet to set, and what happens until it does."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.conf import settings
from django.utils import timezone

from accounts.models import User
from ordinances import words
from ordinances.roles import Role
from records.village.models import Village


@dataclass(frozen=True)
class Topic:
    """`unset` is None for one that the village can do without."""

    title: str
    slug: str
    about: str
    unset: str | None = None


def checklist(village: Village) -> list[Topic]:
    pack = village.pack()
    no_fee = [rules.name for key, rules in pack.permits.items() if not village.fee_line(key, timezone.localdate())]
    unchosen = [reading for key, reading in pack.readings.items() if key not in village.chosen_readings]
    unworded = [
        notice.cite
        for key, rules in pack.permits.items()
        for notice in rules.notices
        if notice.fixed_by_statute and f"{key}-{notice.key}" not in village.wording
    ]
    needed = {Role.CLERK} | {role for rules in pack.permits.values() for role in rules.steps.review}
    vacant = [role.label for role in Role if role in needed and not User.objects.holding([role]).exists()]
    no_letterhead = [
        "Papers carry no return address." * (not village.address),
        "With no public address, mail has no links and permits have no QR code." * (not village.public_url),
    ]
    return [
        Topic("Letterhead", "letterhead", "Name, address, seal and public address.", " ".join(no_letterhead).strip()),
        Topic(
            "Office calendar",
            "calendar",
            "The days that count as business days.",
            "Every Monday to Friday is being counted, holidays included." * (not village.office_calendar),
        ),
        Topic(
            "Fees",
            "fees",
            "The fee schedule.",
            f"No fee is in force today for the {words.listed(no_fee).lower()}, so none is charged." * bool(no_fee),
        ),
        Topic(
            "Readings",
            "readings",
            "Where the ordinance can be read two ways." if pack.readings else "This ordinance leaves no such choice.",
            " ".join(
                f"The village has not chosen how to read {reading.cite}, so the default stands: "
                f"{reading.options[reading.default].label.lower()}."
                for reading in unchosen
            ),
        ),
        Topic(
            "Mail",
            "mail",
            "The demo sends none." if settings.DEMO else "The server that sends the site's e-mail.",
            "No e-mail goes out: no warnings, notices or password resets." * (not (village.mail_host or settings.DEMO)),
        ),
        Topic("Staff", "staff", "Roles and designees.", f"Nobody is the {words.listed(vacant, 'or')}." * bool(vacant)),
        Topic(
            "Wording",
            "wording",
            "The village's official words for conditions and notices.",
            f"The notice under {words.listed(dict.fromkeys(unworded))} prints in our words, not the statute's."
            * bool(unworded),
        ),
        *_for_storms(village),
        Topic("Standard comments", "comments", "What reviewers often ask for."),
        Topic("Inspection intervals", "intervals", "How often sites and ponds are visited, beyond what the law sets."),
        Topic(
            "Appeals and interest",
            "appeals",
            "The board, the newspaper, and any rate.",
            " ".join(_for_appeals(village)),
        ),
        Topic(
            "Backups and signing in",
            "safety",
            "How many backups are kept, and whether staff need a second step.",
            "No nightly backup is made." * (not (village.backups_kept or settings.DEMO)),
        ),
        Topic("Map", "map", "Where its background comes from."),
        Topic("Ways to pay", "paying", "Whom checks go to, and the village's payment page."),
    ]


def _for_appeals(village: Village) -> Iterator[str]:
    pack = village.pack()
    if pack.appeals and not village.board_members:
        yield "No vote can be recorded until the board's members are named."
    if pack.appeals and village.newspaper_day is None:
        yield "With no newspaper day, a hearing has no publication dates."
    if pack.appeals and not (pack.appeals.clock or village.appeal_days):
        yield "Papers give no last day to appeal."
    if pack.gives_interest and village.interest_percent is None:
        yield "Bills for the village's work carry no interest."


def _for_storms(village: Village) -> Iterator[Topic]:
    if left_open := village.pack().rainfall_left_open:
        unset = "No plan's peak flows can be recomputed." * (not all(map(village.storms, left_open)))
        yield Topic("Design storms", "storms", "The county's depths of rain.", unset)
