"""Works one paper application through the demo, and takes the pictures for docs/first-application.md."""

import re
from datetime import timedelta

import pypdfium2
from django.utils import timezone

from tests.services import ROOT


def enter(clerk, snap):
    today = timezone.localdate()
    clerk.click("Enter a paper application")
    clerk.fill(
        {"What is the work?": "Garden shed", "Street address": "9 Invented Way", "Parcel number": "000-0809-000"}
    )
    clerk.fill({"Full name": "Lee Sample", "Mailing address": "9 Invented Way\nDemo, WI 53000"}, within="The applicant")
    starts, ends = (f"{today + timedelta(days):%m/%d/%Y}" for days in (30, 60))
    clerk.fill({"whole site": "9,000", "How much ground": "200", "work start": starts, "work end": ends})
    clerk.tick("Erosion control permit", "Any other building", "The owner of the land", "By check")
    clerk.fill({"Amount": re.search(r"Erosion control permit: (\$[\d.]+\d)", clerk.page.inner_text("main"))[1]})
    clerk.attach("erosion_plan", str(ROOT / "siltline" / "demo" / "plan.pdf"))
    clerk.sees("is saved")
    snap("first-1-enter", clerk.page)
    clerk.click("Enter the application")
    snap("first-2-project", clerk.page)
    return clerk.page.url


def take_pictures(clerk, zoning, snap, keep):
    project = enter(clerk, snap)

    zoning.go(project)
    zoning.click("Review the plan")
    snap("first-3-review", zoning.page)
    zoning.click("Approve")
    snap("first-4-approve", zoning.page)
    zoning.click("approve and issue the permit")
    number = re.search(r"EC-\d{4}-\d{4}", zoning.page.inner_text("main"))[0]

    clerk.click("Print queue")
    snap("first-5-queue", clerk.page)
    link = clerk.page.get_by_role("link", name=f"Print Erosion control permit {number}").get_attribute("href")
    keep("first-6-permit", pypdfium2.PdfDocument(clerk.page.request.get(link).body())[0].render(scale=1.3).to_pil())
    clerk.click(f"Record as sent : Erosion control permit {number}")
    clerk.tick("By first-class mail")
    clerk.click("Record as sent")
    clerk.go(project)
    clerk.sees("The permit is issued")
    snap("first-7-issued", clerk.page)
