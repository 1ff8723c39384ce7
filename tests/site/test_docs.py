"""The docs name only files, Python and sections that exist."""

import re
from pkgutil import resolve_name

import pytest

from deploy.stack.sites import ROOT
from tests.site.test_layout import LAYERS

PAGES = {path.name: path for path in [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")]}
PAGES |= {"bench": ROOT / "bench/README.md"}
FOLDERS = [*LAYERS, "bench", "deploy", "locale", "scripts", "static", "templates", "tests"]
FILES = [f"/{path.relative_to(ROOT)}" for folder in FOLDERS for path in (ROOT / folder).rglob("*")]

each_page = pytest.mark.parametrize("page", PAGES.values(), ids=list(PAGES))


def anchors(path):
    return {
        re.sub(r"[^\w -]", "", title).lower().replace(" ", "-")
        for title in re.findall(r"^#+ (.+)", path.read_text(), re.M)
    }


@each_page
def test_its_files_and_python_names_exist(page):
    text = page.read_text()
    named = re.findall(r"`(\w[\w/-]*\.(?:py|js|html))`", text)
    assert [
        name for name in named if not any(each.endswith(f"/{name}") for each in [*FILES, "/manage.py"])
    ] == []
    for name in re.findall(rf"`((?:{'|'.join(LAYERS)})(?:\.\w+)+)`", text):
        resolve_name(name)


@each_page
def test_its_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        assert not anchor or anchor in anchors(path), f"{target}#{anchor}"


def test_the_move_is_traced_through_functions_that_exist():
    trace = re.findall(r"^\| \d+ \| `(\S+)`, `(\w+)` \|", PAGES["architecture.md"].read_text(), re.M)
    assert len(trace) > 10
    for file, function in trace:
        path = ROOT / file if (ROOT / file).exists() else ROOT / "gameplay" / file
        assert re.search(rf"(def|function) {function}\(", path.read_text()), file
