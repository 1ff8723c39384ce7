"""Where the site runs. scripts/setup runs this file before anything is installed."""

import platform
import sys

# Those for which every package in pins.txt has a wheel.
SUPPORTED = {("linux", "x86_64"), ("linux", "aarch64"), ("darwin", "arm64")}
ADVICE = (
    "Together Uno runs on Linux (x86-64 or ARM64) and on Macs with Apple silicon. "
    "On Windows use WSL 2, and elsewhere a Linux container or virtual machine."
)

if __name__ == "__main__" and (sys.platform, platform.machine()) not in SUPPORTED:
    sys.exit(ADVICE)
