import pytest

from tests.drills.load import Load
from tests.drills.site import COMPOSE, Site
from tests.services import MailServer, postgresql

UNATTENDED = 2


class Production:
    def __init__(self, site, database, mail):
        self.site, self.database, self.mail = site, database, mail
        assert site.run(*COMPOSE["services"]["upgrade"]["command"]).returncode == 0
        self.opened = site.inside("open_office", mail.port, UNATTENDED)
        self.load = Load(site, self.opened)


@pytest.fixture(scope="module")
def production(tmp_path_factory):
    mail = MailServer()
    mail.start()
    with postgresql() as database, Site(tmp_path_factory.mktemp("site"), database.url) as site:
        deployment = Production(site, database, mail)
        site.start()
        yield deployment
    mail.stop()


def pytest_terminal_summary(terminalreporter):
    for report in terminalreporter.getreports("passed"):
        for _, figures in report.user_properties:
            terminalreporter.write_line(f"{report.head_line}: {figures}")
