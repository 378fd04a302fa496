"""`siltline calculate KIND FILE`: answer questions about deadlines, permits and runoff, from JSON to JSON."""

import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from ordinances import calculate


def _read(file: str) -> bytes:
    if file == "-":
        return sys.stdin.buffer.read()
    return Path(file).read_bytes()


class Command(BaseCommand):
    help = "Answer the questions in a JSON list. Needs no database. The exit status is 1 if any question is bad."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", choices=calculate.KINDS)
        parser.add_argument("file", help="a JSON file, or - for standard input")

    def handle(self, *args: Any, kind: str, file: str, **options: Any) -> None:
        try:
            questions = json.loads(_read(file))
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except (ValueError, RecursionError) as error:
            raise CommandError(f"{file} is not JSON: {error}.") from error
        if not isinstance(questions, list):
            raise CommandError(f"{file} must hold a list of questions, in square brackets.")
        answers = [calculate.answer(kind, question) for question in questions]
        self.stdout.write(json.dumps(answers, indent=2))
        if any("error" in answer for answer in answers):
            sys.exit(1)
