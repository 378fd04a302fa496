"""The village's own ordinance, from the interview to a pack that is in force, amended, shared and restored."""

import io
import zipfile
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from ordinances import loading
from records.ordinance import keeping, sharing
from records.ordinance.models import CheckedRule, KeptVersion, OrdinanceDraft
from records.ordinance.on_file import OnFile
from records.ordinance.topic import ordinance_topic
from records.papers import rendering
from records.refusals import Refusal
from records.village import actions, set_up
from records.village.models import Village
from tests.interview import FILE, MAPLE_BEND, answer, change, rule_saying, said, shown
from tests.office import PASSWORD, Office, Person, dates, fresh, words_in

DRAFT = "/settings/ordinance/draft/"
CURRENT = "/settings/ordinance/current/"
ODD = 'Clerk #2: "{0}" ${figures.pause_days} $office.role'


@pytest.fixture
def home(db, clock):
    return f"{set_up.link()}ordinance/"


def upload(browser, home, name, content):
    return browser.send(f"{home}upload/", {"pack": SimpleUploadedFile(name, content)})


def zipped(files):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return output.getvalue()


def test_a_question_keeps_what_was_typed_and_takes_no_slip_or_silence_for_an_answer(home):
    browser = Person()
    assert browser.get("/link/setup/wrong/ordinance/question/").status_code == 404
    answer(browser, home, "permits", which="erosion")

    page = f"{home}question/?about=erosion_threshold"
    assert "Area disturbed" not in shown(browser, page)
    more = said(browser.post(page, {"shown": ["reach"], "reach": "limits"}, follow=True))
    assert ("Area disturbed" in more, "There is a problem" in more) == (True, False)

    answer(browser, home, "erosion_threshold", moved_cuyd="4oo", channel_ft="", slope_percent="12")
    again = Person().get(page)
    assert 'value="4oo"' in again.content.decode()
    assert set(again.context["form"].errors) == {"moved_cuyd", "channel_ft", "slope_percent"}

    doubted = answer(browser, home, "erosion_threshold", disturbed_sqft="1")
    assert "acres or square feet" in said(doubted)
    answer(browser, home, "erosion_threshold", disturbed_sqft="1/2 acre", channel_ft="50 ft", moved_cuyd="400 cy")
    form = browser.get(page).context["form"]
    assert [form.answers[name] for name in ("disturbed_sqft", "channel_ft", "moved_cuyd")] == [21780, 50, 400]
    form = answer(browser, home, "erosion_review", days="20 business days", unit="weeks").context["form"]
    assert form.errors == {"days": ["“20 business days” is in another unit, but this figure is in weeks."]}
    assert not answer(browser, home, "erosion_review", days="15 business days").context["form"].errors
    answer(browser, home, "erosion_threshold", disturbed_sqft="1/2", disturbed_sqft_unit="acres")
    answer(browser, home, "erosion_sections", applies="12-5", plan="Sec. 12-9", fees="Chapter 3")
    answers = shown(browser, f"{home}answers/")
    for words in "21,780 sq ft (0.5 acres)", "§ 12-5", "§ 12-9", "Fees Chapter 3", "The ordinance has none":
        assert words in answers
    assert "stormwater rules" not in answers
    assert browser.get(f"{home}enact/").url == f"{home}answers/"


def test_a_figure_in_another_unit_leaves_the_choice_of_unit_on_the_page(home):
    browser = Person()
    answer(browser, home, "permits", which="erosion")
    wait = {"powers": ["stop_work", "revocation"], "revocation_wait": "48 hours"}
    form = answer(browser, home, "erosion_enforcement", revocation_unit="days", **wait).context["form"]
    assert "this figure is in days" in form.errors["revocation_wait"][0]
    assert "revocation_unit" in form.fields


def test_the_limit_on_public_forms_does_not_stop_the_interview(home, settings):
    settings.ACCOUNT_RATE_LIMITS = {"public_form": "1/m/ip"}
    assert [answer(Person(), home, "permits").status_code for _ in range(2)] == [200, 200]


def test_a_shared_pack_is_changed_checked_put_in_force_and_downloaded_as_an_ordinary_one(home, tmp_path):
    browser = Person()
    upload(browser, home, "maple.yaml", FILE.read_bytes())
    assert "greater than 0" in said(answer(browser, home, "erosion_review", days="0"))
    answer(browser, home, "erosion_review", days="15")
    assert list(answer(browser, home, "erosion_forfeiture", least="900").context["form"].errors) in (
        ["least"],
        ["most"],
    )
    answer(browser, home, "erosion_forfeiture")
    assert "before its decision" in answer(browser, home, "erosion_silence", days="5").context["form"].errors["days"][0]
    answer(browser, home, "erosion_silence")
    answer(browser, home, "office", title=ODD)
    answer(browser, home, "appeals", body="the Village Board")
    answer(browser, home, "stormwater_duties", county="Dane")
    answer(browser, home, "stormwater_threshold", counts="more_than")
    rules = shown(browser, f"{home}rules/")
    for words in "appeal to the Village Board.", "Dane County", "is 4,000 sq ft or more", "is more than 21,780 sq ft":
        assert words in rules

    pause = rule_saying(browser, home, "When earthwork stops")
    browser.post(f"{home}confirm/", {"rule": [pause, rule_saying(browser, home, "Put in every control")]})
    change(browser, home, "Pause days", figure_0="10")
    change(browser, home, "of starting to disturb", text="Phone {us} within [48 hours].", section="12-8(2)")
    change(browser, home, "How piles of soil", take_out="")
    assert "not one of this rule's figures" in said(change(browser, home, "Phone {us}", text="Within [24 hours]."))
    assert "no longer hold together" in said(change(browser, home, "Decision due", take_out=""))
    browser.send(f"{home}condition/", {"permit": "erosion", "text": "Sweep: $5 {a} #1", "section": "12-8(9)"})
    answer(browser, home, "erosion_duties", start_hours="72")

    marks = {str(marked.rule): marked.mark for marked in browser.get(f"{home}rules/").context["reading"].marked}
    assert marks["Put in every control that the approved plan calls for."].startswith("Checked at set-up")
    assert marks["Sweep: $5 {a} #1"].startswith("Changed, and checked")
    assert marks["Erosion control permit: Decision due"] == "From your answers"
    reading = browser.get(f"{home}sample/").context["page"].reading
    [checklist] = [marked for marked in reading.marked if marked.rule.path[1:] == ("erosion", "life", "inspections")]
    assert checklist.is_unchecked
    lapsed = [mark for rule, mark in marks.items() if rule.startswith(("Phone {us} within 72", "When earthwork"))]
    assert lapsed == ["Not yet checked against your text"] * 2

    sample = "activity=construction&disturbed_sqft=0.2&disturbed_sqft_unit=acres&complete_on=3/1/2027&violation_days=3"
    tried = shown(browser, f"{home}sample/?{sample}")
    for words in "Needed The disturbed area", "March 22, 2027: 15 business days", "$300.00 to $1,500.00 for 3 days":
        assert words in tried

    account = {"name": "First Admin", "email": "admin@example.org", "password": PASSWORD}
    assert "cannot be in the future" in said(browser.send(f"{home}enact/", account | {"effective": "1/1/2028"}))
    browser.send(f"{home}enact/", account | {"effective": "1/1/2027"})
    assert Person().get(f"{home}rules/").url == "/settings/"
    public = shown(Person(), reverse("rules"))
    assert f"The {ODD} has determined" in public
    assert "Stormwater permit: Decision due § 13-8 20 business days" in public

    zipfile.ZipFile(io.BytesIO(browser.get("/settings/ordinance/download/").getvalue())).extractall(tmp_path)
    call_command("check_ordinance", tmp_path / "ordinance")
    assert loading.versions(str(tmp_path / "ordinance")) == Village.objects.get().versions
    assert len((tmp_path / "ordinance/2027-01-01/ordinance.yaml").read_text().splitlines()) < 160

    # An amendment starts from the same answers and differences. One of those then loses its rule.
    browser.post("/settings/ordinance/amend/")
    assert "Nothing would change yet" in shown(browser, f"{DRAFT}changes/")
    answer(browser, DRAFT, "erosion_duties", start_hours="", **{"start_hours-none": "on"})
    assert "Drop those changes" in shown(browser, f"{DRAFT}answers/")
    browser.post(f"{DRAFT}undo/", {"left_over": ""})
    assert "Phone {us} within 72 hours. § 12-8(2) In the draft Taken out." in shown(browser, f"{DRAFT}changes/")


@pytest.mark.parametrize(("name", "kept"), [("Maple Bend", 1), ("Otter Run", 0)])
def test_confirmations_go_with_a_download_to_a_site_of_the_same_village(db, clock, tmp_path, name, kept):
    [version] = loading.read(str(MAPLE_BEND))
    check = CheckedRule.objects.create(fingerprint="01e5", rule=ODD)
    packed = sharing.as_zip([OnFile(version.pack.effective, version.files, keeping.as_text(version.content))])
    check.delete()
    zipfile.ZipFile(io.BytesIO(packed)).extractall(tmp_path)
    file = tmp_path / "ordinance/2027-01-01/ordinance.yaml"
    file.write_text(file.read_text().replace("Maple Bend", name))
    actions.set_up(str(tmp_path / "ordinance"), name="A", email="a@example.org", password=None, roles=set())
    found = [(row.fingerprint, row.rule, timezone.localdate(row.at)) for row in CheckedRule.objects.all()]
    assert found == [("01e5", ODD, timezone.localdate())] * kept
    with pytest.raises(Refusal, match=r"checked\.rules"):
        sharing.start_from("a.yaml", FILE.read_bytes() + b"checked: {village: A, rules: 3}")


def test_a_shipped_pack_is_checked_and_amended_on_the_same_pages(office, clock, monkeypatch):
    earlier, admin = office.in_review(), office.browser(office.admin)
    unchecked = ordinance_topic(office.village).unset
    rule = rule_saying(office.browser(office.trustee), CURRENT, "Put in every control")
    assert office.browser(office.trustee).post(f"{CURRENT}confirm/", {"rule": rule}).status_code == 403
    office.browser(office.zoning).post(f"{CURRENT}confirm/", {"listed": [rule], "all": ""})
    assert ordinance_topic(office.village).unset != unchecked
    admin.post(f"{CURRENT}confirm/", {"undo": rule})
    assert unchecked in shown(admin, "/settings/")

    admin.post("/settings/ordinance/amend/")
    change(admin, DRAFT, "Erosion control permit: Decision due", figure_0="7")
    farming = rule_saying(admin, DRAFT, "farming")
    change(admin, DRAFT, "farming", take_out="")
    admin.post(f"{DRAFT}undo/", {"rule": farming})
    monkeypatch.setattr(rendering, "typeset", lambda html, images: html.encode())
    printed = words_in(office.browser(office.trustee).get(f"{DRAFT}print/").getvalue().decode())
    for words in "not in force", "Decision due: 10 business days", "Decision due: 7 business days", "Not yet checked":
        assert words in printed
    admin.send(f"{DRAFT}enact/", {"effective": "3/9/2027"})
    assert KeptVersion.objects.get().files["ordinance.yaml"].splitlines()[1:] == [
        "extends: previous",
        "clocks:",
        "  erosion.decision: {length: 7}",
    ]
    admin.send("/settings/ordinance/2027-03-09/take-back/", {"reason": "The wrong day"})
    admin.send(f"{DRAFT}enact/", {"effective": "3/2/2027"})
    clock("2027-03-02 09:00")
    later = office.in_review()
    assert [dates(fresh(review))["decision"] for review in (earlier, later)] == ["2027-03-15", "2027-03-11"]
    assert "Take it back" not in shown(admin, "/settings/ordinance/")

    packed = admin.get("/settings/ordinance/download/").getvalue()
    assert sharing.start_from("a.zip", packed)["clocks"]["erosion.decision"]["length"] == 7


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("a.zip", b"%PDF", "neither a whole zip"),
        ("a.zip", zipped({"readme.txt": "x"}), "^The zip"),
        ("a.zip", zipped({"v/undated/a.yaml": " " * 2**21}), "can have 1 MB"),
        ("a.zip", zipped({"a/undated/a.yaml": "", "b/undated/a.yaml": ""}), "more than one pack"),
        ("a.zip", zipped({"v/2027-01-01/a.yaml": "extends: state-modle"}), "^2027-01-01/a.yaml.*'state-model'"),
        ("a.yaml", b"village: [", "^a.yaml"),
        ("a.yaml", b"a: &a [*a]", "30,000 values"),
        ("a.yaml", b"a: " + b"[" * 50, "40 levels"),
    ],
    ids=range(8),
)
def test_an_upload_that_is_no_pack_is_refused_with_the_reason(name, content, why):
    with pytest.raises(Refusal, match=why):
        sharing.start_from(name, content)


def test_a_folder_that_is_gone_can_be_left_and_a_restore_brings_back_the_versions_checks_and_draft(
    committing, clock, tmp_path
):
    folder = tmp_path / "village" / "2027-01-01"
    folder.mkdir(parents=True)
    (folder / "a.yaml").write_bytes(FILE.read_bytes())
    office = Office(str(folder.parent))
    admin = office.browser(office.admin)
    folder.parent.rename(tmp_path / "gone")
    assert "There is no ordinance" in said(admin.post("/settings/ordinance/folder/read/", follow=True))
    admin.send("/settings/ordinance/folder/leave/")
    assert (office.village.ordinance, office.village.ordinance_fault) == ("own", "")
    admin.post(f"{CURRENT}confirm/", {"rule": rule_saying(admin, CURRENT, "Put in every control")})
    admin.post("/settings/ordinance/amend/")
    answer(admin, DRAFT, "appeals", days="thirty")

    call_command("backup", tmp_path / "backup.zip")
    for model in KeptVersion, CheckedRule, OrdinanceDraft:
        model.objects.all().delete()
    call_command("restore", tmp_path / "backup.zip", "--overwrite")
    assert office.village.pack() == loading.load(str(MAPLE_BEND), date(2027, 3, 1))
    assert CheckedRule.objects.get().by == office.admin
    assert OrdinanceDraft.objects.get().typed["appeals"]["days"]["days"] == ["thirty"]
