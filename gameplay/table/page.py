"""The context of the table's page: the frame, with the first fragments in their places."""

from typing import Any, NamedTuple

from django.utils.safestring import mark_safe

from gameplay.engine.clocks import LENGTHS, or_none
from gameplay.matches.table_view import Player, TableView
from gameplay.modes import MODES
from gameplay.table import clock_words, fragments, messages, names, step
from gameplay.table.emotes import EMOTES
from gameplay.table.painter import paint
from gameplay.table.refusals import MESSAGES

# By the number of seats: how many sit on the left, and as many on the right.
ON_EACH_SIDE = {2: 0, 3: 1, 4: 1, 5: 1, 6: 1, 7: 2, 8: 2, 9: 2, 10: 2}


class SeatOnScreen(NamedTuple):
    seat: int
    player: Player
    partner: bool
    status: str
    open_hand: str


def table_context(language: str, table: TableView) -> dict[str, Any]:
    view, players = table.view, table.lineup.players
    painted = paint(language, table) | {"step": step.fragment(table)}
    near = view.you or 0
    places = [
        SeatOnScreen(
            seat,
            players[seat],
            seat != near and view.rules.are_partners(near, seat),
            mark_safe(painted[f"status-{seat}"]),
            mark_safe(painted.get(f"open-{seat}") or fragments.open_hand(language, seat, ())),
        )
        for seat in [*range(near, len(players)), *range(near)]
    ]
    others, side = places[1:], ON_EACH_SIDE[len(places)]
    far_end = len(others) - side
    return {
        "lineup": table.lineup,
        "mode": MODES[table.lineup.mode],
        "view": view,
        "lengths": {name: or_none(getattr(view.clocks, name)) for name in LENGTHS},
        "pace": clock_words.unusual(view.clocks)
        + clock_words.of_untimed([players[seat].name for seat in view.clocks.untimed]),
        "seated": view.you is not None,
        "painted": {name: mark_safe(html) for name, html in painted.items()},
        "near": places[0],
        "others": others,
        # Clockwise from the near seat, which is the order of play.
        "sides": {"left": others[:side], "far": others[side:far_end], "right": others[far_end:]},
        "colors": names.COLORS,
        "emotes": EMOTES,
        "refusals": MESSAGES,
        "message_types": list(messages.by_type()),
        "edition": messages.EDITION,
    }
