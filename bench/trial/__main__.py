"""Runs deploy/install for real: installs, plays over TLS, reboots, upgrades, restores and leaves.

It needs root, the git history, and: apt install debootstrap systemd-container pebble tinyproxy-bin zstd
"""

import argparse
import ssl
import subprocess
import tempfile
from pathlib import Path

from bench.trial import stories
from bench.trial.network import network
from bench.trial.server import bootstrap, rented

STORIES = {"new": stories.a_new_server, "upgrade": stories.a_site_set_up_by_hand}


def configured(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True).stdout.partition("\n")[0]


def main() -> None:
    parser = argparse.ArgumentParser(prog="deploy/trial", description=__doc__)
    parser.add_argument("--suite", default="bookworm", help="such as trixie, or noble with Ubuntu's --mirror")
    parser.add_argument(
        "--mirror",
        default=configured("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"),
        help="the distribution's packages; by default, where this machine gets Debian's",
    )
    parser.add_argument(
        "--index",
        default=configured("python3", "-m", "pip", "config", "get", "global.index-url"),
        help="Python's packages; by default, where this machine gets them",
    )
    parser.add_argument("--folder", type=Path, help="keeps the logs, and the bare system for another run")
    parser.add_argument("--only", choices=STORIES)
    options = parser.parse_args()

    folder = (options.folder or Path(tempfile.mkdtemp(prefix="uno-trial-", dir="/var/tmp"))).absolute()
    folder.mkdir(parents=True, exist_ok=True)
    print(f"The logs are in {folder}.", flush=True)
    if not (system := folder / options.suite).exists():
        bootstrap(draft := folder / "draft", suite=options.suite, mirror=options.mirror)
        draft.rename(system)
    index_trust = Path(ssl.get_default_verify_paths().cafile or "/etc/ssl/certs/ca-certificates.crt")
    with network(folder) as authorities:
        for name in [options.only] if options.only else STORIES:
            with rented(
                folder / f"{options.suite}-{name}",
                system=system,
                authorities=authorities,
                index=options.index,
                index_trust=index_trust,
            ) as server:
                for step in STORIES[name](server):
                    print(step, flush=True)
    print("Passed.")


main()
