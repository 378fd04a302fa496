"""An office at work over HTTP. A form that gets no answer is sent again, as a person would send it."""

import hashlib
import http.client
import json
import random
import re
import threading
import time
import uuid
from contextlib import contextmanager
from datetime import timedelta

from django.core.files.base import ContentFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.utils import timezone

from tests.drills.site import HOST, SEED
from tests.office import PAPER_FORM, pdf_file

CSRF = "x" * 32


class Caller:
    def __init__(self, site, session):
        self.site, self.session, self.retries, self.timings = site, session, 0, []

    def once(self, path, form=None):
        headers = {
            "Host": HOST,
            "X-Forwarded-Proto": "https",
            "X-Forwarded-For": "192.0.2.1",
            "Origin": f"https://{HOST}",
        }
        headers |= {
            "Cookie": f"sessionid={self.session}; csrftoken={CSRF}",
            "X-CSRFToken": CSRF,
            "Content-Type": MULTIPART_CONTENT,
        }
        method = "GET" if form is None else "POST"
        connection, started = http.client.HTTPConnection("127.0.0.1", self.site.port, timeout=300), time.monotonic()
        try:
            connection.request(method, path, form, headers)
            response = connection.getresponse()
            return response.status, response.getheader("Location") or response.read().decode(errors="replace")
        finally:
            connection.close()
            self.timings.append((method, time.monotonic() - started))

    def ask(self, path, form=None):
        body = None if form is None else encode_multipart(BOUNDARY, form | {"token": uuid.uuid4().hex})
        for _ in range(600):
            try:
                status, answer = self.once(path, body)
            except (OSError, http.client.HTTPException):
                status = 503
            if status != 503:
                assert status == (200 if form is None else 302), f"{path}: {status} {re.findall('problem.*', answer)}"
                return answer
            self.retries += 1
            time.sleep(0.2)
        raise AssertionError(f"{path} never answered")


class Load:
    """`acknowledged` has, for each case, only what the site has said was done."""

    def __init__(self, site, sessions):
        self.clerk, self.zoning = (Caller(site, sessions[who]) for who in ("clerk", "zoning"))
        self.site, self.acknowledged, self.errors, self.said = site, {}, [], {}

    @property
    def retries(self):
        return self.clerk.retries + self.zoning.retries

    @property
    def slowest(self):
        return max(took for _, took in self.timings)

    @property
    def timings(self):
        return self.clerk.timings + self.zoning.timings

    def forget_timings(self):
        for caller in self.clerk, self.zoning:
            caller.retries, caller.timings = 0, []

    def faults(self, site=None, acknowledged=None):
        (file := self.site.folder / "acknowledged.json").write_text(json.dumps(acknowledged or self.acknowledged))
        return (site or self.site).inside("faults", str(file))

    def paid_application(self, plan=None):
        """The addresses of its project and its review."""
        name, today, plan = uuid.uuid4().hex, timezone.localdate(), plan or pdf_file().read()
        form = PAPER_FORM | {"description": name, "day": today, "applicant_email": "applicant@example.org"}
        form["parcels"] = f"615-{name}"  # A second application on one parcel would be asked about.
        form |= {"work_starts": today + timedelta(30), "work_ends": today + timedelta(90)}
        form["address"] = f"{uuid.uuid4().int % 10**9} Test Street"
        project = self.clerk.ask("/applications/paper/", form | {"files-erosion_plan": ContentFile(plan, "plan.pdf")})
        self.acknowledged[name] = said = {"plan": hashlib.sha256(plan).hexdigest()}
        page = self.clerk.ask(project)
        self.clerk.ask(re.search(r"/bills/\d+/payment/", page)[0], {"amount": "150", "method": "cash", "day": today})
        said["paid"] = True
        self.said[project] = said
        return project, re.search(r"/reviews/\d+/", page)[0]

    def one_case(self, dice):
        project, review = self.paid_application(b"%PDF-1.7\n" + dice.randbytes(200_000) + b"%%EOF")
        said, today = self.said[project], timezone.localdate()
        step, state = dice.choice([("approve", "approved"), ("disapprove", "disapproved")])
        self.zoning.ask(f"{review}{step}/", {"judged": "on", "items": "Because."})
        self.clerk.ask(f"{review}informed/", {"how": "phone", "day": today})
        said["state"] = state

    @contextmanager
    def running(self, people=2):
        stop = threading.Event()

        def work(dice):
            try:
                while not stop.is_set():
                    self.one_case(dice)
            except Exception as error:
                self.errors.append(error)

        threads = [threading.Thread(target=work, args=[random.Random(SEED + n)]) for n in range(people)]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            stop.set()
            for thread in threads:
                thread.join()
        assert self.errors == []
