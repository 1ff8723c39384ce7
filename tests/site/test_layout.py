"""The shape of the source. import-linter holds the layers of the Python; these hold the rest."""

import ast
import re
from collections import defaultdict

import pytest

from deploy.stack.sites import ROOT

LAYERS = ["config", "rooms", "gameplay", "economy", "accounts", "core"]
NAMED_BY_DJANGO = ("Command", "DatabaseWrapper")
SOURCES = [path for app in LAYERS for path in (ROOT / app).rglob("*.py") if "migrations" not in path.parts]


def test_no_two_classes_share_a_name():
    homes = defaultdict(list)
    for path in SOURCES:
        for node in ast.parse(path.read_text()).body:
            if isinstance(node, ast.ClassDef) and node.name not in NAMED_BY_DJANGO:
                homes[node.name].append(str(path.relative_to(ROOT)))
    assert len(homes) > 100
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}


@pytest.mark.parametrize("app", ["gameplay", "economy", "accounts"])
def test_no_template_of_an_app_uses_a_higher_apps_tags_or_templates(app):
    higher = "|".join(LAYERS[: LAYERS.index(app)])
    upward = re.compile(rf'\b(?:{higher})_tags\b|{{% (?:include|extends) "(?:{higher})/')
    templates = list((ROOT / "templates" / app).rglob("*.html"))
    assert templates
    assert [str(path.relative_to(ROOT)) for path in templates if upward.search(path.read_text())] == []


def test_no_line_of_a_template_is_too_long_to_read():
    """djLint leaves a line whole if it has no white space to break at. A drawn path is not for reading."""
    templates = [path for path in (ROOT / "templates").rglob("*") if path.is_file()]
    assert len(templates) > 100
    too_long = [
        f"{path.relative_to(ROOT)}:{number}"
        for path in templates
        for number, line in enumerate(path.read_text().splitlines(), 1)
        if len(re.sub(r' d="[^"]*"', "", line)) > 200
    ]
    assert too_long == []


def test_no_fragment_of_the_table_counts_on_htmx_which_never_sets_them_up():
    fragments = (ROOT / "templates/gameplay/table/fragments").rglob("*.html")
    assert {name for path in fragments for name in re.findall(r"hx-[\w-]+", path.read_text())} == {
        "hx-swap-oob"
    }
