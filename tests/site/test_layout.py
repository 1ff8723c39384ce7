"""The shape of the source. import-linter holds the layers of the Python; these hold the rest."""

import ast
from collections import defaultdict

from deploy.stack.sites import ROOT

LAYERS = ["config", "rooms", "gameplay", "economy", "accounts", "core"]
SOURCES = [path for app in LAYERS for path in (ROOT / app).rglob("*.py") if "migrations" not in path.parts]


def test_no_two_classes_share_a_name():
    homes = defaultdict(list)
    # Django wants every management command's class called Command.
    for path in (path for path in SOURCES if "management" not in path.parts):
        for node in ast.parse(path.read_text()).body:
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(str(path.relative_to(ROOT)))
    assert len(homes) > 100
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
