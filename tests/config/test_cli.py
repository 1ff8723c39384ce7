import platform
import re
import runpy
import sys
import tomllib

import pytest

from config import __version__, cli, systems
from deploy.stack.sites import ROOT


@pytest.mark.parametrize("arguments", [["--version"], ["version"], ["serve", "--version"]])
def test_the_version_is_the_packages_and_the_changelogs_first(arguments, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["together-uno", *arguments])
    cli.main()

    assert capsys.readouterr().out == f"{__version__}\n"
    assert tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"] == __version__
    assert re.search(r"^## (.+)", (ROOT / "CHANGELOG.md").read_text(), re.M)[1] == __version__


def test_windows_is_told_what_to_use_instead(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["together-uno", "serve"])
    monkeypatch.setattr(sys, "platform", "win32")

    with pytest.raises(SystemExit, match="WSL 2"):
        cli.main()


@pytest.mark.parametrize(
    ("system", "machine", "stopped"),
    [("darwin", "x86_64", True), ("win32", "AMD64", True), ("darwin", "arm64", False)],
)
def test_the_set_up_stops_where_the_pins_have_no_wheels(system, machine, stopped, monkeypatch):
    said = []
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr(sys, "exit", said.append)
    monkeypatch.setattr(platform, "machine", lambda: machine)
    runpy.run_path(systems.__file__, run_name="__main__")

    assert said == [systems.ADVICE] * stopped
