"""Another commit's site, to measure beside this one."""

import subprocess
import sys
from pathlib import Path

from deploy.stack import StackError
from deploy.stack.sites import ROOT


def unpack(commit: str, folder: Path) -> Path:
    """Returns its root, inside `folder`. It runs on this checkout's Python and packages."""
    archive = subprocess.run(["git", "archive", "--end-of-options", commit], cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise StackError(f"There is no commit {commit} here.")
    (source := folder / "source").mkdir()
    subprocess.run(["tar", "-x", "-C", source], input=archive.stdout, check=True)
    return source


def manage_command(commit: str, folder: Path) -> tuple[str, str]:
    return sys.executable, str(unpack(commit, folder) / "manage.py")
