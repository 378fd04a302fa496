"""Getting a server ready, so that no request holds the village's lock for much longer than its work takes."""

import gc
import sys

from django.template import engines
from django.urls import reverse

from records.papers.kinds import KINDS

SWITCH_SECONDS = 0.001


def warm_up() -> None:
    reverse("home")  # This imports every view.
    for kind in KINDS.values():
        engines["papers"].get_template(kind.template_name)
    # What is loaded by now stays for good. Going through it at every full collection stops all threads for 0.1 s.
    gc.collect()
    gc.freeze()
    # A thread gives up the interpreter at each query. By default it could then wait 5 ms to have it back.
    sys.setswitchinterval(SWITCH_SECONDS)
