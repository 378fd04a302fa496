"""Real servers on loopback. `python -m tests.services COMMAND` runs a command against a throwaway PostgreSQL."""

import email.policy
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from aiosmtpd.controller import Controller

ROOT = Path(__file__).parent.parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=60):
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, f"still not so after {seconds} seconds"
        time.sleep(0.1)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(command, **options):
    process = subprocess.Popen(list(map(str, command)), **{"cwd": ROOT} | options)
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.communicate(timeout=20)
        except subprocess.TimeoutExpired:
            process.kill()
            process.communicate()


class Cluster:
    def __init__(self, folder):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda path: float(path.parent.name))
        self.programs = debian[-1] if debian else Path(shutil.which("initdb")).resolve().parent
        self.owner = {"user": "postgres"} if os.geteuid() == 0 else {}  # PostgreSQL refuses to run as root.
        self.folder, self.port = folder, free_port()
        self.url = f"postgres://siltline@127.0.0.1:{self.port}/postgres"
        if self.owner:
            shutil.chown(folder, "postgres")
        self._run("initdb", "--auth=trust", "--username=siltline", "--encoding=UTF8", "--no-sync")

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", f"{self.folder}/data", *arguments]
        subprocess.run(command, check=True, cwd=self.folder, stdout=subprocess.DEVNULL, **self.owner)

    def start(self):
        self._run(
            "pg_ctl", "-w", "-l", "log", "-o", f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c fsync=off", "start"
        )

    def stop(self):
        """As in a crash: it must recover when it starts."""
        self._run("pg_ctl", "-w", "-m", "immediate", "stop")


@contextmanager
def postgresql():
    with tempfile.TemporaryDirectory() as folder:
        cluster = Cluster(folder)
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()


@contextmanager
def redis():
    port = free_port()
    with running(["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""], stdout=subprocess.DEVNULL):
        wait_for(lambda: is_listening(port))
        yield f"redis://127.0.0.1:{port}/0"


class MailServer:
    def __init__(self):
        self.port, self.inbox, self.controller = free_port(), [], None

    async def handle_DATA(self, server, session, envelope):
        self.inbox.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def start(self):
        self.controller = Controller(self, hostname="127.0.0.1", port=self.port)
        self.controller.start()

    def stop(self):
        if self.controller:
            self.controller.stop()
            self.controller = None

    def to(self, address):
        return [message for message in self.inbox if message["To"] == address]


if __name__ == "__main__":
    with postgresql() as cluster:
        status = subprocess.run(sys.argv[1:], env=os.environ | {"DATABASE_URL": cluster.url}).returncode
    sys.exit(status)


def peak_of(side_process):
    """The most memory that it has held, in megabytes. Linux only."""
    status = Path(f"/proc/{side_process._process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) // 1024
