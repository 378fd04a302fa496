"""Times the recomputation of a large site against the rendering of one permit: python -m benchmarks.recomputation"""

from benchmarks.timing import compare, throwaway_site


def site() -> dict[str, str]:
    """Five areas before and fifteen after, twelve of them through three ponds."""
    before, after = [f"E{n}" for n in range(5)], [f"P{n}" for n in range(15)]
    ponds = [f"Pond {n}" for n in range(3)]
    return {
        "areas": "\n".join(
            [f"{name}, before, Creek" for name in before]
            + [f"{name}, after, Creek, {6 + n}, {ponds[n % 3] * (n < 12)}" for n, name in enumerate(after)]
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


def main() -> None:
    from django.template.loader import render_to_string

    from permits.calculations.forms import HydrologyForm
    from permits.calculations.peaks import Peaks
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
        if [bool(run.after.flow) and len(run.ponds) for run in result.runs] != [3, 3, 3]:
            raise SystemExit(f"The site was not routed: {form.errors} {result.flags}")
        render_to_string(result.template, {"result": result})

    ours, pdf, _ = compare(recompute, lambda: to_pdf(permit)).values()
    print(f"20 areas, 3 ponds, 3 storms: {ours:.0f} ms. One permit PDF: {pdf:.0f} ms. Ratio: {ours / pdf:.2f}")


if __name__ == "__main__":
    with throwaway_site():
        main()
