"""The manual's links and names agree with the code."""

import re
from pathlib import Path

import pytest

from agent.decision.attributes import EXTENDED
from agent.decision.situation import Situation

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def rows(page, heading):
    section = (ROOT / "docs" / page).read_text().partition(f"# {heading}\n")[2].partition("\n#")[0]
    return [line.strip("| ").split(" | ") for line in section.splitlines() if line.startswith("| `")]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([\w/]+\.md)?(?:#([\w-]+))?\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.is_file() and (not anchor or anchor in anchors(target)), f"{name}#{anchor}"


def test_each_attribute_has_a_unit_and_a_meaning():
    table = rows("training.md", "The attributes")
    assert sorted(name for names, _, _ in table for name in re.findall(r"\w+", names)) == sorted(EXTENDED)
    assert {unit for _, unit, _ in table} <= {"m", "degrees", "cycles", "m/cycle"}


def test_each_situation_is_described():
    described = [name for names, _ in rows("behaviours.md", "Situations") for name in re.findall(r"\w+", names)]
    assert sorted(described) == sorted(situation.name.lower() for situation in Situation)
