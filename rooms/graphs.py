"""People's rising totals as lines, in a box of 100 by 100 that stretches: templates/rooms/graph.html."""

from collections.abc import Sequence
from typing import NamedTuple


class Line(NamedTuple):
    name: str
    points: str

    @property
    def end(self) -> str:
        return self.points.rpartition(" ")[2]


def line(name: str, totals: Sequence[int], *, top: int, bottom: int = 0) -> Line:
    steps, height = max(1, len(totals) - 1), max(1, top - bottom)
    spots = ((100 * step / steps, 100 * (top - total) / height) for step, total in enumerate(totals))
    return Line(name, " ".join(f"{x:.1f},{y:.1f}" for x, y in spots))
