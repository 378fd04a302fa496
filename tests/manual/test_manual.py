import re

from tests.manual import states
from tests.services import ROOT

PAGES = [ROOT / "README.md", ROOT / "SECURITY.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_state_diagrams_are_those_of_the_code():
    assert (ROOT / "docs" / "states.md").read_text() == states.page(), "Run scripts/manual"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere_and_the_readme_leads_to_every_page():
    broken, reached = [], set()
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = (page.parent / path).resolve() if path else page
            reached |= {target} if page == PAGES[0] else set()
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, path, anchor))
    assert (broken, set(PAGES[1:]) - reached) == ([], set())
