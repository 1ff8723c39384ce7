from collections.abc import Iterable

import psutil


def _with_children(pids: Iterable[int]) -> list[psutil.Process]:
    parents = [psutil.Process(pid) for pid in pids]
    return [each for parent in parents for each in (parent, *parent.children(recursive=True))]


def cpu_seconds(pids: Iterable[int]) -> float:
    """User and system time, of every thread and child."""
    return sum(sum(process.cpu_times()[:4]) for process in _with_children(pids))


def resident_bytes(pids: Iterable[int]) -> int:
    return sum(psutil.Process(pid).memory_info().rss for pid in pids)
