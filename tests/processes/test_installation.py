"""The package as a stranger installs it: into a new environment, far from this checkout."""

import re
import subprocess
import sys
import venv
from html import unescape
from urllib.request import ProxyHandler, Request, build_opener

import polib
import pytest

from bench.harness.visitor import Visitor
from deploy.stack import Embedded
from deploy.stack.sites import ROOT
from tests.processes.people import gold_after, gold_from_play, play_together, queue_up

pytestmark = pytest.mark.processes

# Either way, pip builds a wheel and installs that.
SOURCE = f"git+{ROOT.as_uri()}" if (ROOT / ".git").exists() else ROOT


def pip(*arguments):
    command = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--quiet", *map(str, arguments)]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr


def page_in(language, url):
    with build_opener(ProxyHandler({})).open(Request(url, headers={"Accept-Language": language})) as page:
        return unescape(page.read().decode())


def test_the_installed_command_plays_a_match_with_pages_files_and_translations(tmp_path):
    programs = tmp_path / "venv" / "bin"
    venv.create(programs.parent, symlinks=True)
    pip("--python", programs / "python", "install", "--no-compile", "-c", ROOT / "pins.txt", SOURCE)

    with Embedded(tmp_path, command=[str(programs / "together-uno")], env={"PYTHONPATH": ""}) as site:
        pair = [Visitor(site.url).sign_up(name) for name in ("mina", "joon")]
        match_id = queue_up(*pair)
        files = re.findall(r'"(/static/[^"]+)"', pair[0].get(f"/matches/{match_id}/").text)
        assert files
        assert {pair[0].get(path).status for path in files} == {200}

        ends = play_together(match_id, *pair)
        assert [gold_from_play(person) for person in pair] == [gold_after(state) for state in ends]

        for path in (ROOT / "locale").glob("*/LC_MESSAGES/django.po"):
            rules = page_in(path.parents[1].name.replace("_", "-"), f"{site.url}/rules/")
            sentences = [
                entry.msgstr for entry in polib.pofile(path) if len(entry.msgid) > 40 and entry.msgstr
            ]
            assert any(sentence in rules for sentence in sentences)
