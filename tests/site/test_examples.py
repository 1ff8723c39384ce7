"""The examples in the manual work when they are pasted where they say."""

import os
import re
import shutil
import subprocess
import sys

from deploy.stack.sites import ROOT

MANUAL = (ROOT / "docs/developers/extending.md").read_text()
EXAMPLE = re.compile(
    r"^```python\n# (\S+), (above|below|in place of|at the end|a new file):? ?(.*)\n([^`]*)```", re.M
)
AT_WORK = """
from bench.harness import people, tables
from gameplay.engine import Rules
from gameplay.table import messages

def test_the_mode_deals(db, clock):
    assert tables.deal(mina := people.member("mina"), "easy", "easy", mode="trio").for_gold
    assert "Trio" in people.client_of(people.member("joon")).get("/").text
    assert "Not so fast" in people.client_of(mina).get("/missions/").text

def test_the_rule_and_the_preset_are_offered(db, client):
    assert all(title in client.get("/rules/full/").text for title in ("Harsh catch", "Quick draw"))

def test_the_deck_deals(db, clock):
    from gameplay.engine.decks import RAINBOW
    match = tables.deal(mina := people.member("mina"), "hard", rules=Rules.named([], RAINBOW))
    page = people.client_of(mina).get(match.get_absolute_url()).text
    assert page.count("<button data-card=") == 5 and 'data-color="rose"' in page

def test_the_message_crosses_the_bus():
    assert messages.from_json({"type": "knock", "seat": 2}) == messages.Knock(seat=2)
"""


def paste(path, where, line, code):
    if where == "a new file":
        return path.write_text(code)
    text = path.read_text()
    if where == "at the end":
        return path.write_text(f"{text}\n\n{code}")
    (found,) = re.findall(rf"^ *{re.escape(line)}.*\n", text, re.M)
    pasted = {"above": code + found, "below": found + code, "in place of": code}[where]
    path.write_text(text.replace(found, pasted))


def test_they_work_when_pasted(tmp_path):
    shutil.copytree(ROOT, copy := tmp_path / "copy", ignore=shutil.ignore_patterns(".*", "node_modules"))
    examples = EXAMPLE.findall(MANUAL)
    assert len(examples) == MANUAL.count("```python")
    for name, *example in examples:
        paste(copy / name, *example)
    (copy / "tests/test_pasted.py").write_text(AT_WORK)

    files = ["tests/test_pasted.py", *(name for name, *_ in examples if name.startswith("tests/"))]
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", *files], cwd=copy, env=env, capture_output=True
    )
    assert run.returncode == 0, run.stdout.decode()
