"""The base of every page whose subject is a permit."""

from permits.issued.models import Permit
from records.move_page import OwnPage


class PermitPage(OwnPage[Permit]):
    model = Permit
