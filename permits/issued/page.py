from permits.issued.models import Permit
from permits.move_page import OwnPage


class PermitPage(OwnPage[Permit]):
    model = Permit
