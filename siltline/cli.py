"""`siltline X` and `python manage.py X`."""

import os
import sys


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "siltline.settings")
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    if command == "serve" and "--demo" in sys.argv:
        # Settings choose the data folder, and they load before a command reads its arguments.
        os.environ["SILTLINE_DEMO"] = "1"

    from django.core.management import execute_from_command_line

    from siltline import data_folder

    if command not in {"calculate", "check_ordinance", "help", "--help"}:
        data_folder.prepare()
    execute_from_command_line(sys.argv)
