"""The geometry of a line chart. The template draws it, in a box of 100 by 100 that stretches."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count

MOST_GAPS = 4


@dataclass(frozen=True, slots=True)
class Chart:
    points: str
    # The labelled levels, from the top down and evenly spaced.
    levels: list[int]
    first_day: date
    last_day: date
    first: int
    last: int
    lowest: int
    highest: int

    @property
    def grid(self) -> str:
        gaps = len(self.levels) - 1
        return "".join(f"M0,{100 * gap / gaps:.1f}h100" for gap in range(gaps + 1))

    @property
    def end(self) -> str:
        return self.points.rpartition(" ")[2]


def line_chart(series: Sequence[tuple[date, int]]) -> Chart | None:
    """One equal step for each value, since play comes in bursts that a time axis would squeeze flat."""
    if len(series) < 2:
        return None
    values = [value for _day, value in series]
    levels = _levels(min(values), max(values))
    top, height = levels[0], levels[0] - levels[-1]
    points = " ".join(
        f"{100 * step / (len(values) - 1):.1f},{100 * (top - value) / height:.1f}"
        for step, value in enumerate(values)
    )
    return Chart(points, levels, series[0][0], series[-1][0], values[0], values[-1], min(values), max(values))


def _levels(lowest: int, highest: int) -> list[int]:
    round_gaps = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
    gap = next(gap for gap in round_gaps if highest // gap + 1 - lowest // gap <= MOST_GAPS)
    return [level * gap for level in range(highest // gap + 1, lowest // gap - 1, -1)]
