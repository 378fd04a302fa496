"""A site of real processes on loopback. In production it runs the commands and settings of docker-compose.yml."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import yaml

from tests.services import ROOT, free_port, is_listening, wait_for

IS_FULL = os.environ.get("SILTLINE_DRILL") == "full"
SEED = int(os.environ.get("SILTLINE_DRILL_SEED", "1"))
HOST = "permits.example.org"
COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
PROCESSES = ("redis", "web", "worker", "long-worker", "beat")
PROGRAMS = Path(sys.executable).parent


def sized(short, full):
    return full if IS_FULL else short


class Site:
    def __init__(self, folder, database_url=""):
        self.folder, self.port, self.redis_port, self.processes = Path(folder), free_port(), free_port(), {}
        self.env = {
            name: value for name, value in os.environ.items() if not re.match("DJANGO|DATABASE|REDIS|SILTLINE", name)
        }
        self.env |= {"SILTLINE_DATA_DIR": str(self.folder / "data"), "SILTLINE_SWEEP_SECONDS": "2"}
        self.env |= {"PATH": f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}", "HOME": str(self.folder)}
        self.env |= COMPOSE["x-siltline"]["environment"] | {"SILTLINE_HOSTS": HOST, "DATABASE_URL": database_url}
        self.env["REDIS_URL"] = f"redis://127.0.0.1:{self.redis_port}/0" if database_url else ""
        self.commands = {"web": ["siltline", "serve", "--port", str(self.port)]}
        if database_url:
            self.commands = {name: self._local(COMPOSE["services"][name]["command"]) for name in PROCESSES}
            self.commands["redis"] += ["--bind", "127.0.0.1", "--port", str(self.redis_port)]

    def _local(self, command):
        return [re.sub(r"(0\.0\.0\.0|127\.0\.0\.1|web):8000", f"127.0.0.1:{self.port}", word) for word in command]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for name in list(self.processes):
            self.kill(name)

    def run(self, *command):
        return subprocess.run(
            list(map(str, command)), env=self.env, cwd=self.folder, capture_output=True, text=True, timeout=900
        )

    def inside(self, function, *arguments):
        """Calls a function of `inside.py`, in a process that has this site's database."""
        command = [sys.executable, "-m", "tests.drills.inside", function, json.dumps(arguments)]
        run = subprocess.run(command, env=self.env, cwd=ROOT, capture_output=True, text=True, timeout=1800)
        assert run.returncode == 0, run.stderr
        return json.loads(run.stdout)

    def start(self, *names):
        for name in names or self.commands:
            with (self.folder / f"{name}.log").open("a") as log:
                options = {"env": self.env, "cwd": self.folder, "stdout": log, "stderr": log, "start_new_session": True}
                self.processes[name] = subprocess.Popen(self.commands[name], **options)
        if "web" in (names or self.commands):
            wait_for(lambda: is_listening(self.port) and self.is_up())

    def is_up(self):
        return self.run(*self._local(COMPOSE["services"]["web"]["healthcheck"]["test"][1:])).returncode == 0

    def is_healthy(self, name):
        return self.run(*self._local(COMPOSE["services"][name]["healthcheck"]["test"][1:])).returncode == 0

    def signal(self, name, number):
        os.killpg(self.processes[name].pid, number)

    def kill(self, name):
        """The process and its children, with no chance to tidy up."""
        with suppress(ProcessLookupError):
            self.signal(name, signal.SIGKILL)
        self.processes.pop(name).wait()
        wait_for(lambda: name != "web" or not is_listening(self.port))
