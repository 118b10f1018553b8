import re

import pytest

from perspective_nlg.paths import BUILTIN
from tests.docs.pages import PAGES, README, anchors, links, name_of

SOURCES = ("benchmarks", "domain", "grammar", "ontology", "perspective_nlg", "planner", "tests")


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_each_link_leads_to_a_file_and_to_one_heading(page):
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchors(file).count(anchor) != 1)
    ]
    assert broken == []


def test_the_readme_links_every_page():
    assert set(PAGES) - {file for file, _ in links(README)} == {README}


def test_each_page_that_the_code_or_the_library_names_exists():
    files = [file for folder in SOURCES for file in (BUILTIN / folder).rglob("*") if file.suffix != ".pyc"]
    files += [BUILTIN / name for name in ("NOTICE", "Makefile", "pyproject.toml")]
    named = {
        (name_of(file), page.decode())
        for file in files
        if file.is_file()
        for page in re.findall(rb"\bdocs/[\w/-]+\.md", file.read_bytes())
    }
    assert named and [one for one in named if not (BUILTIN / one[1]).is_file()] == []
