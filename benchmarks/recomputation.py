"""Times the recomputation of a large site against the rendering of one permit: python -m benchmarks.recomputation"""

import json

from benchmarks.timing import compare, throwaway_site
from engineering.hydrographs import Storm
from engineering.network.model import read_site
from engineering.network.routing import route_site


def site() -> dict[str, str]:
    """Five areas before and fifteen after, twelve of them through five ponds."""
    before, after = [f"E{n}" for n in range(5)], [f"P{n}" for n in range(15)]
    ponds = [f"Pond {n}" for n in range(5)]
    return {
        "areas": "\n".join(
            [f"{name}, before, Creek" for name in before]
            + [f"{name}, after, Creek, {6 + n}, {ponds[n % 5] * (n < 12)}" for n, name in enumerate(after)]
        ),
        "covers": "\n".join(
            [f"{name}, 6, row crops straight row good, B" for name in before]
            + [f"{name}, 1, impervious\n{name}, 1, open space good, B, heavy" for name in after]
        ),
        "paths": "\n".join(
            f"{name}, sheet, 100, 2, 0.17\n{name}, unpaved, {300 + 90 * n}, 1" for n, name in enumerate(before)
        ),
        "ponds": "\n".join(f"{name}, {810 + ft}, {12_000 + 2000 * ft}" for name in ponds for ft in range(8)),
        "outlets": "\n".join(f"{name}, 810, 8\n{name}, 814, , 6" for name in ponds),
    }


def network() -> str:
    """Twenty areas through five ponds in series and a swale, as JSON. Each pond has two parts and five outlets."""
    covers = [{"acres": 0.5, "cn": 98}, {"acres": 0.5, "cn": 61}]
    areas = [{"name": f"A{n}", "covers": covers, "tc_minutes": 5 + n, "to": f"Pond {n % 5}"} for n in range(20)]
    storage = [
        {"stages": [[808, 5000], [810, 5000]], "voids": 0.4},
        {"stages": [[810 + ft, 12_000 + 2000 * ft] for ft in range(8)]},
    ]
    pipe = {"diameter_in": 18, "invert_ft": 809, "outlet_invert_ft": 808.5, "length_ft": 40, "n": 0.013}
    outlets = [
        {"name": "pipe", "kind": "culvert", **pipe},
        {"name": "low", "kind": "orifice", "invert_ft": 810, "diameter_in": 6, "through": "pipe"},
        {"name": "grate", "kind": "grate", "invert_ft": 812, "diameter_in": 24, "through": "pipe"},
        {"name": "spillway", "kind": "weir", "invert_ft": 815, "length_ft": 10},
        {"name": "soil", "kind": "exfiltration", "inches_per_hour": 0.5},
    ]
    ponds = [{"name": f"Pond {n}", "storage": storage, "outlets": outlets, "to": f"Pond {n + 1}"} for n in range(5)]
    ponds[-1]["to"] = "Swale"
    swale = {"name": "Swale", "length_ft": 300, "slope": 0.01, "n": 0.03, "depth_ft": 3, "side_slope": 4}
    return json.dumps({"areas": areas, "ponds": ponds, "reaches": [swale]})


def route_network() -> None:
    designed = read_site(json.loads(network()))
    for inches in (2.9, 4.2, 6.0):
        if gaps := route_site(designed, Storm(inches, "type_ii")).gaps:
            raise SystemExit(f"The network was not routed: {gaps}")


def main() -> None:
    from django.template.loader import render_to_string

    from permits.calculations.checked_study import CheckedStudy
    from permits.calculations.forms import HydrologyForm
    from permits.calculations.peaks import Peaks
    from permits.calculations.study import Point, Study
    from permits.review import through_the_clerk
    from records.papers.models import Paper
    from records.papers.rendering import to_pdf
    from siltline.demo.cases import Cases
    from siltline.demo.office import open_office

    cases = Cases(open_office("black-earth", "https://example.org"))  # Its ordinance has three storms.
    [review] = cases.online("Driveway", "1 Example Street", 7000)
    through_the_clerk.verify(review, 30, by=cases.clerk)
    cases.approve(review)
    through_the_clerk.issue_permit(review, by=cases.clerk)
    permit = Paper.objects.get(kind="permit").html

    def recompute() -> None:
        form = HydrologyForm(site(), rules=cases.pack.permits["stormwater"])
        result = Peaks(cases.village, form.hydrology, form.given(), {})
        if [bool(run.after.flow) and len(run.ponds) for run in result.runs] != [5, 5, 5]:
            raise SystemExit(f"The site was not routed: {form.errors} {result.flags}")
        render_to_string(result.template, {"result": result})

    point = Point(name="Outfall", before="Field", after="Swale")
    field = {"name": "Field", "covers": [{"acres": 20, "cn": 68}], "tc_minutes": 30}
    stored = Study(
        before=read_site({"areas": [field]}), after=read_site(json.loads(network())), points=(point,)
    ).stored()

    def review_study() -> None:
        rules = cases.pack.permits["stormwater"].hydrology
        assert rules
        result = CheckedStudy(cases.village, rules, Study.model_validate(stored), {})
        if result.cautions:
            raise SystemExit(f"The study was not routed: {result.flags}")
        render_to_string(result.template, {"result": result, "findings": result.findings})

    works = {
        "As tables, with the page": recompute,
        "As a network": route_network,
        "As a study, with its findings and page": review_study,
    }
    print("20 areas, 5 ponds and 3 storms")
    for name, work in works.items():
        ours, pdf, _ = compare(work, lambda: to_pdf(permit)).values()
        print(f"{name}: {ours:.0f} ms. One permit PDF: {pdf:.0f} ms. Ratio: {ours / pdf:.2f}")


if __name__ == "__main__":
    with throwaway_site():
        main()
