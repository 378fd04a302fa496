"""The public commands, as real processes."""

import hashlib
import html
import http.client
import json
import os
import re
import sqlite3
import subprocess
import sys
import sysconfig
import urllib.request
from contextlib import closing, contextmanager
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import urlencode, urljoin, urlsplit

import pytest

from permits.review.states import State
from tests import migrated
from tests.office import text_in, words_in
from tests.phases import SECOND_IN_THE_DRILL
from tests.services import ROOT, free_port, running

pytestmark = pytest.mark.journey
QUESTION = {"ordinance": "hales-corners", "clock": "erosion.decision", "from": "2027-03-01"}


def environment(folder, **more):
    clean = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    return clean | {"SILTLINE_DATA_DIR": str(folder), "SILTLINE_DEMO_PASSWORD": "demo password"} | more


def siltline(folder, *arguments, given="", program=(ROOT / "manage.py",)):
    command = [sys.executable, *program, *arguments]
    return subprocess.run(command, input=given, capture_output=True, text=True, env=environment(folder), timeout=120)


@contextmanager
def serving(folder, *arguments, program=(ROOT / "manage.py",), **variables):
    port = free_port()
    command = [sys.executable, *program, "serve", "--port", port, *arguments]
    with running(
        command, cwd=folder, env=environment(folder, **variables), stdout=subprocess.PIPE, text=True
    ) as server:
        assert server.stdout.readline() == f"Siltline is at http://127.0.0.1:{port}/\n"
        yield server, f"http://127.0.0.1:{port}"


class Visitor:
    def __init__(self, site, who=None):
        self.site, self.cookies = site, CookieJar()
        self.opener = urllib.request.build_opener(
            urllib.request.HTTPCookieProcessor(self.cookies), urllib.request.ProxyHandler({})
        )
        if who:
            self.open("/accounts/login/")
            self.open("/accounts/login/", login=f"{who}@example.org", password="demo password")

    def cookie(self, name):
        return next(cookie.value for cookie in self.cookies if cookie.name == name)

    def open(self, path, **form):
        data = urlencode(form | {"csrfmiddlewaretoken": self.cookie("csrftoken")}).encode() if form else None
        with self.opener.open(urljoin(self.site, path), data, timeout=60) as response:
            self.path = urlsplit(response.url).path
            return response.read()


def test_calculate_answers_the_good_questions_names_the_bad_and_needs_no_data_folder(tmp_path):
    run = siltline(
        tmp_path / "none", "calculate", "deadline", "-", given=json.dumps([QUESTION, QUESTION | {"from": "x"}, 7])
    )
    answers = [answer.get("due") or answer["error"]["field"] for answer in json.loads(run.stdout)]
    assert (answers, run.returncode) == (["2027-03-15", "from", "question"], 1)
    assert not (tmp_path / "none").exists()


@pytest.mark.parametrize(
    ("content", "message"), [(b"[{", "is not JSON"), (b"{}", "a list of questions"), (None, "Cannot read")]
)
def test_calculate_says_what_is_wrong_with_a_file(tmp_path, content, message):
    if content:
        (tmp_path / "q.json").write_bytes(content)
    run = siltline(tmp_path, "calculate", "deadline", tmp_path / "q.json")
    assert (run.returncode, message in run.stderr, "Traceback" in run.stderr) == (1, True, False)


def test_help_lists_our_commands_alone(tmp_path):
    listed = re.findall(r"^  (\w+)", siltline(tmp_path, "--help").stdout, re.MULTILINE)
    assert ("backup" in listed, "flush" in listed) == (True, False)
    assert [name for name in listed if f"`{name}" not in (ROOT / "docs" / "commands.md").read_text()] == []


def test_setup_needs_no_browser_and_works_once(tmp_path):
    def set_up(ordinance):
        return siltline(tmp_path, "setup", "--ordinance", ordinance, "--admin-email", "first@example.org")

    migrated.data_folder(tmp_path)
    assert "hales-corners" in set_up("atlantis").stderr
    assert "/link/" in siltline(tmp_path, "upgrade").stdout  # The way to the interview, under gunicorn.
    link = re.search(r"/link/\S+", set_up("hales-corners").stdout)[0]
    assert "already been set up" in set_up("hales-corners").stderr
    with serving(tmp_path) as (_, site):
        admin = Visitor(site)
        admin.open(link)
        assert b"Set-up is not finished" in admin.open(link, password="silt fence upright")


def test_an_empty_site_prints_its_set_up_link(tmp_path):
    with serving(tmp_path) as (server, site):
        link = [server.stdout.readline() for _ in range(3)][-1].strip()
        assert b"Set up your village" in Visitor(site).open(link)
        assert Visitor(site).open("/healthz") == b"ok\n"


def stored_paper(folder, pk):
    with closing(sqlite3.connect(folder / "siltline.sqlite3")) as database:
        return words_in(database.execute("SELECT html FROM records_paper WHERE id = ?", [pk]).fetchone()[0])


def crawl(site, folder):
    """Each kind of page and paper that the clerk can reach by links.

    Every issued paper is made into a PDF in the same way, so after the first they are read from the database.
    """
    has_printed = False
    clerk, seen, waiting, pages, papers = Visitor(site, "clerk"), set(), ["/"], [], []
    while waiting:
        issued = re.fullmatch(r"/papers/(\d+)/", path := waiting.pop())
        if issued and has_printed:
            papers.append(stored_paper(folder, issued[1]))
            continue
        if re.fullmatch(r"/settings/ordinance/.+/print/", path):
            continue  # It is long, and the interview's journey prints one.
        body = clerk.open(path)
        if body.startswith(b"%PDF") and not clerk.path.startswith("/documents/"):
            papers.append(text_in(body))
            has_printed = has_printed or bool(issued)
        elif body.startswith(b"<!doctype"):
            pages.append(body.decode())
            for href, words in re.findall(r'<a [^>]*href="([/?][^"]*)"[^>]*>([^<]*)', pages[-1]):
                link = urljoin(clerk.path, html.unescape(href))
                # Every project and permit, but of other links that differ only in a number, the first.
                is_file = re.fullmatch(r"/(projects|permits|violations|appeals)/\d+/(log/)?", link)
                is_worded = "/papers/" in link or "/calculations/" in link
                if (kind := link if is_file else re.sub(r"\d+", "", link + words * is_worded)) not in seen:
                    seen.add(kind)
                    waiting.append(link)
    return pages, papers


EVERY_DEMO_HAS = ["Receipt for application", "Payment receipt", "Refund receipt", "Notice of incomplete application"]
EVERY_DEMO_HAS += ["permits the work", "Permit application", "Which permits this work needs", "Determination"]
EVERY_DEMO_HAS += ["Financial guarantee required", "Release of guarantee", "Notice before a draw", "Draw on guarantee"]
EVERY_DEMO_HAS += ["Site inspection report", "Final inspection report", "Maintenance inspection report", "Close-out"]
EVERY_DEMO_HAS += ["Fee for the resubmittal"]
EVERY_DEMO_HAS += ["Decision on amendment", "Responsibility for maintenance", "This instrument was drafted by"]
EVERY_DEMO_HAS += ["STOP WORK", "Written warning", "Proof of service", "Village work authorized", "Bill for village"]
EVERY_DEMO_HAS += ["Stop-work order lifted", "Referral", "Forfeiture worksheet", "tax roll Unpaid", "Hearing on appeal"]
EVERY_DEMO_HAS += ["Notice of public hearing", "Decision on appeal", "Calculation sheet"]
EVERY_DEMO_HAS += ["MS4 worksheet", "Report to the board", "Deposit list", "Money owed", "Guarantees held"]
ONLY_IN = {
    "hales-corners": (
        [State.NOT_YET_INFORMED, State.DEEMED_APPROVED, State.DISAPPROVED],
        [
            "Request for information",
            "Notice of disapproval",
            "Record of deemed approval",
            "Notice of correction",
            "Order to amend",
            "Site erosion control log",
            "Notice of violation",
            "Notice of intent",
            "permit is at risk",
            "Suspension",
            "Revocation",
        ],
    ),
    "black-earth": (
        [State.AWAITING_VERIFICATION, State.DEFICIENT, State.PLAN_APPROVED],
        [
            "Notice of deficiencies",
            "Preliminary review letter",
            "Notification of noncompliance",
            "Decision on a variance",
        ],
    ),
}


@pytest.fixture(scope="module")
def from_a_wheel(tmp_path_factory):
    """Without `site`, Python does not follow the link to this checkout, so whatever the wheel lacks is missed."""
    folder, pip = tmp_path_factory.mktemp("wheel"), [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--no-build-isolation", "-w", folder, ROOT], check=True)
    subprocess.run([*pip, "install", "--no-deps", "--target", folder / "installed", *folder.glob("*.whl")], check=True)
    path = os.pathsep.join([str(folder / "installed"), sysconfig.get_path("purelib")])
    return {"program": ("-S", folder / "installed" / "bin" / "siltline"), "PYTHONPATH": path}


@pytest.mark.parametrize("ordinance", SECOND_IN_THE_DRILL)
def test_a_wheels_demo_has_every_state_and_every_paper_by_plain_links_and_says_that_it_is_a_demo(
    tmp_path, from_a_wheel, ordinance
):
    real = {"DATABASE_URL": "postgres://127.0.0.1:1/real"}
    with serving(tmp_path, "--demo", "--ordinance", ordinance, **from_a_wheel | real) as (server, site):
        if ordinance == "hales-corners" and sys.platform == "linux":  # Here, because a demo is slow to start.
            assert_streams_250_mb_to_disk_and_refuses_one_byte_more(server, site)
        pages, papers = crawl(site, tmp_path / "demo")
        assert b"Leaflet" in Visitor(site).open("/static/leaflet/leaflet.js")
    assert all("This is a demo." in page for page in pages)
    assert all("DEMO" in paper for paper in papers)
    everything, (own_states, own_papers) = " ".join(pages), ONLY_IN[ordinance]
    states = set(State) - {state for some, _ in ONLY_IN.values() for state in some} | set(own_states)
    tags = {text.strip() for text in re.findall(r'<span class="tag[^>]*>([^<]*)</span>', everything)}
    assert [state for state in states if state.label not in tags] == []
    assert ("About to be deemed approved" in everything) == (State.DEEMED_APPROVED in states)
    assert [title for title in EVERY_DEMO_HAS + own_papers if not any(title in paper for paper in papers)] == []
    assert [path.name for path in tmp_path.iterdir()] == ["demo"]


def peak_memory_mb(process):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024


def assert_streams_250_mb_to_disk_and_refuses_one_byte_more(server, site):
    me = Visitor(site, "applicant")
    path, megabyte = re.search(r"/drafts/\d+/", me.open("/mine/").decode())[0] + "files/", b"%PDF-1.7\n".ljust(2**20)

    def send(name, extra):
        head = f'--b\r\nContent-Disposition: form-data; name="files-erosion_plan"; filename="{name}"\r\n\r\n'.encode()
        tail = extra + b'\r\n--b\r\nContent-Disposition: form-data; name="tray"\r\n\r\nadd\r\n--b--\r\n'
        headers = {
            "Content-Type": "multipart/form-data; boundary=b",
            "Content-Length": len(head) + 250 * len(megabyte) + len(tail),
            "Cookie": "; ".join(f"{cookie.name}={cookie.value}" for cookie in me.cookies),
            "X-CSRFToken": me.cookie("csrftoken"),
        }
        connection = http.client.HTTPConnection(urlsplit(site).netloc, timeout=120)
        connection.request("POST", path, iter([head, *[megabyte] * 250, tail]), headers)
        return connection.getresponse().read().decode()

    before = peak_memory_mb(server)
    page = send("large.pdf", b"")
    assert "“over.pdf” is larger than 250 MB" in send("over.pdf", b"x")
    added = peak_memory_mb(server) - before
    assert added < 100
    kept = me.open(re.search(r'href="(/uploads/\d+/)">large.pdf', page)[1])
    assert hashlib.sha256(kept).digest() == hashlib.sha256(megabyte * 250).digest()
    return added
