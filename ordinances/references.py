"""Finding what a pack names but does not declare, or uses as the wrong kind of thing."""

from collections import Counter
from collections.abc import Iterable, Iterator

from pydantic import BaseModel

from ordinances import life
from ordinances.appeals import Appeals
from ordinances.clauses import Clause
from ordinances.conditions import Condition, Quantity
from ordinances.enforcement import Notification
from ordinances.facts import NUMERIC, Fact
from ordinances.pack import CLOCK_IN_TEXT, Pack
from ordinances.permit_rules import Determination, PermitRules, Round, Term
from ordinances.standards import Standard

Place = tuple[str, ...]
# A fact's name, the kinds that it may be, and any options that it must have.
Use = tuple[str | None, Iterable[str], Iterable[str]]
ANY_KIND = ("area", "number", "yes_no", "choice", "date", "text", "table")


def loose_ends(pack: Pack) -> Iterator[tuple[Place, str]]:
    for place, entry in walk(pack):
        for key, kinds, options in uses(entry):
            if key and (key not in pack.facts or pack.facts[key].kind not in kinds):
                yield place, f"there is no fact {key!r} of kind {' or '.join(kinds)}"
            elif key:
                yield from (
                    (place, f"{key} has no option {one!r}") for one in options if one not in pack.facts[key].options
                )
        yield from ((place, f"there is no clock {clock!r}") for clock in _clocks(entry) if clock not in pack.clocks)
    for key, clock in pack.clocks.items():
        reading = pack.readings.get(clock.reading or "")
        if isinstance(clock.length, dict) and not (reading and set(reading.options) == set(clock.length)):
            yield ("clocks", key, "length"), f"give one length for each option of reading {clock.reading!r}"
    yield from ((("facts", key), "it is worked out from itself") for key in pack.facts if _is_circular(pack, key))
    for key, rules in pack.permits.items():
        yield from ((("permits", key), message) for message in _faults(pack, rules))
    if len({rules.prefix for rules in pack.permits.values()}) < len(pack.permits):
        yield ("permits",), "two permits have the same prefix"


def walk(entry: object, place: Place = ()) -> Iterator[tuple[Place, BaseModel]]:
    """Every entry inside this one, with the keys that lead to it."""
    parts: Iterable[tuple[object, object]] = ()
    if isinstance(entry, BaseModel):
        yield place, entry
        parts = [(field.alias or name, getattr(entry, name)) for name, field in type(entry).model_fields.items()]
    elif isinstance(entry, dict | tuple):
        parts = entry.items() if isinstance(entry, dict) else enumerate(entry)
    for name, part in parts:
        yield from walk(part, (*place, str(name)))


def uses(entry: BaseModel) -> list[Use]:
    match entry:
        case Condition():
            kinds = NUMERIC if entry.comparison else ["choice"] if entry.among else ["yes_no"]
            return [(entry.fact, kinds, entry.among or ()), (entry.given, ANY_KIND, ()), (entry.some, ["table"], ())]
        case Quantity():
            return [(entry.fact, NUMERIC, ()), (entry.by, ["choice"], entry.table or ()), (entry.over, ["table"], ())]
        case Fact():
            others = [entry.at_least, entry.at_most, entry.adds_up]
            return [(key, [entry.kind], ()) for key in others] + [(key, ANY_KIND[:-1], ()) for key in entry.columns]
        case Standard():
            return [(entry.proposed, NUMERIC, ()), (entry.each, ["table"], ()), (entry.per, ["text"], ())]
        case PermitRules():
            return [(key, ANY_KIND, ()) for key in entry.plan_facts]
        case Term():
            return [(entry.or_until, ["date"], ())]
        case Determination():
            return [(entry.fact, ["yes_no"], ())]
    return []


def facts_used(pack: Pack, entry: object) -> set[str]:
    """Every fact that an entry reads, directly or through another."""
    found: set[str] = set()
    waiting = [entry]
    while waiting:
        for _, part in walk(waiting.pop()):
            for key, _, _ in uses(part) if not isinstance(part, Fact) else ():
                if key and key in pack.facts and key not in found:
                    found.add(key)
                    waiting.append(pack.facts[key])
    return found


def _is_circular(pack: Pack, key: str) -> bool:
    return key in facts_used(pack, pack.facts[key])


def _clocks(entry: BaseModel) -> list[str]:
    match entry:
        case Clause():
            return CLOCK_IN_TEXT.findall(entry.text)
        case Round():
            return [clock for clock in entry.model_dump().values() if clock]
        case Notification():
            return list(entry.cure.values())
        case Appeals():
            return [entry.clock] if entry.clock else []
        case Term() | life.Extension():
            return [entry.clock]
        case life.NoticeRule() | life.Log() | life.Inspections() | life.FinalInspection():
            named = [getattr(entry, name, None) for name in ("within", "ahead", "every", "after_rain")]
            return [*filter(None, named), *CLOCK_IN_TEXT.findall(getattr(entry, "text", ""))]
    return []


def _faults(pack: Pack, rules: PermitRules) -> Iterator[str]:
    items = [item for part in rules.plan for item in part.items]
    for entries in list(rules.clauses()), items, rules.plan, rules.standards, rules.life.notices:
        counts = Counter(getattr(entry, "key", "") for entry in entries)
        yield from (f"the key {key!r} is used twice" for key, count in counts.items() if count > 1)
    standards = {standard.key for standard in rules.standards}
    named = [key for rule in rules.needed for key in rule.still_applies]
    named += [key for finding in rules.variance.findings for key in finding.only_for]
    yield from (f"there is no standard {key!r}" for key in named if key not in standards)
    if rules.variance.decided_by == "board" and not pack.appeals:
        yield "a variance by the board needs the top-level key appeals"
    for relief in {relief for standard in rules.standards for relief in standard.relief}:
        if relief == "off_site" and relief not in standards:
            yield "the relief off_site needs a standard with that key"
        elif relief in ("mep", "variance", "fee_in_lieu") and not getattr(rules.cites, relief):
            yield f"the relief {relief} needs its section under cites"
    extension, agreement = rules.life.extension, rules.life.agreement
    if extension and extension.clock in pack.clocks and pack.clocks[extension.clock].unit != "days":
        yield f"extensions are counted in days, and {extension.clock!r} is not"
    if agreement and agreement.supplied_as and agreement.supplied_as not in rules.files:
        yield f"there is no kind of file {agreement.supplied_as!r}"
    for clock in rules.first_round.decision, rules.after_information.decision:
        if clock in pack.clocks and pack.clocks[clock].unit == "hours":
            yield f"a review is counted in days, and {clock!r} is in hours"


def site_facts(pack: Pack) -> list[str]:
    """The facts that an application can be asked about its site, apart from its plans' figures."""
    readers = [(rules.needed, rules.plans, rules.plan, rules.advice, rules.files) for rules in pack.permits.values()]
    used = facts_used(pack, (*readers, pack.procedure))
    asked = {key: fact for key, fact in pack.facts.items() if fact.of == "site" and not fact.is_derived}
    return [key for key, fact in asked.items() if fact.always or key in used]
