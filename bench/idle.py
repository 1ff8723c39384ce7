"""How much of a core an embedded site uses while nobody is on it."""

import tempfile
import time
from argparse import ArgumentParser
from pathlib import Path

import psutil

from deploy.stack import Embedded


def percent_of_a_core(seconds: float) -> float:
    with tempfile.TemporaryDirectory() as folder, Embedded(Path(folder)) as site:
        # The first seconds go on looking for matches to resume.
        time.sleep(6)
        return psutil.Process(site.processes["server"].pid).cpu_percent(seconds)


if __name__ == "__main__":
    parser = ArgumentParser(prog="bench/run idle", description=__doc__)
    parser.add_argument("--seconds", type=float, default=30)
    percent = percent_of_a_core(parser.parse_args().seconds)
    print(f"{percent:.1f}% of a core")
