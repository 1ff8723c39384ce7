"""A module's state is held through core.memory, so that none of it passes from one test to the next."""

import ast
import re

from core import memory
from deploy.stack.sites import ROOT

EMPTY = re.compile(r"\{\}|\[\]|(set|dict|list|Counter|Weak\w+)\(\)|(deque|defaultdict)\(.*\)")
OUTLASTS_A_TEST = {
    "config/dashboard/timings.py _shared": "It mirrors Prometheus's totals, which only rise.",
    "config/environment.py known": "It is filled as the settings load.",
    "config/settings/providers.py SOCIALACCOUNT_PROVIDERS": "It is a setting.",
    "config/sqlite/base.py _lines": "A thread may be holding one of these locks.",
    "core/background.py _running": "A task that it let go of could be collected as it runs.",
    "core/memory.py _held": "It lists the rest.",
}


def state_in(source):
    tree = ast.parse(source)
    yield from (name for node in ast.walk(tree) if isinstance(node, ast.Global) for name in node.names)
    for node in tree.body:
        if (
            isinstance(node, ast.Assign | ast.AnnAssign)
            and node.value
            and EMPTY.fullmatch(ast.unparse(node.value))
        ):
            yield ast.unparse(node.target if isinstance(node, ast.AnnAssign) else node.targets[0])


def test_no_module_keeps_state_of_its_own():
    found = {
        f"{path.relative_to(ROOT)} {name}"
        for package in ("accounts", "config", "core", "economy", "gameplay", "rooms")
        for path in (ROOT / package).rglob("*.py")
        for name in state_in(path.read_text())
    }
    assert found == OUTLASTS_A_TEST.keys()


def test_one_call_clears_it_all():
    seen, latest = memory.hold({1}), memory.Slot()
    latest.value = 1
    memory.clear()
    assert (seen, latest.value) == (set(), None)
