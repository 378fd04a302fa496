"""Runs one of our commands with the clock set: python tests/releases/manage_at.py TIME COMMAND [ARGUMENTS]"""

import sys
from datetime import datetime

import time_machine

from siltline.cli import main

if __name__ == "__main__":
    with time_machine.travel(datetime.fromisoformat(sys.argv.pop(1)).timestamp()):
        main()
