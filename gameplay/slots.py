"""Places on a match's pages that higher apps fill, so that gameplay's templates need not know them.

A receiver gets `request` and `match_id`, and returns HTML. `{% slot NAME match_id %}` shows it.
"""

from typing import NamedTuple

from django.dispatch import Signal

# In the table's top corner: room for one small button.
table_corner = Signal()
# Beside the hand at a live table (it then also gets `live`), and under a result: a way to talk.
chat = Signal()
# Under a result, or the news that a match is void: the way to the next one. A result also gives `table`.
next_match = Signal()
# In a room's match, in the place of the whole result. It also gets `result`, that page's context.
scoreboard = Signal()
# In a room's match. A receiver returns RunningTotals or None rather than HTML.
running_totals = Signal()


class RunningTotals(NamedTuple):
    caption: str
    by_seat: list[int]
