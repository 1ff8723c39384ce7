"""The context of a finished match's page."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from accounts.models import User
from accounts.social.friend_lists import FriendshipState
from gameplay.engine import seating
from gameplay.engine.cards import Card
from gameplay.matches.snapshot import SeatResult
from gameplay.matches.table_view import Player, TableView
from gameplay.modes import MODES
from gameplay.table import board, names


class ResultRow(NamedTuple):
    seat: int
    player: Player
    result: SeatResult
    cards: list[tuple[Card, str]]
    went_out: bool
    you: bool
    partner: bool
    person: User | None  # someone else, who could be a friend
    friendship: FriendshipState | None

    @property
    def payout(self) -> int:
        return self.result.score + self.result.bonus


def result_context(
    table: TableView, *, entry: int, moved: dict[str, Any], people: Mapping[User, FriendshipState | None]
) -> dict[str, Any]:
    """`moved` is what the match did for the viewer's goals, and `people` are the others."""
    view, players = table.view, table.lineup.players
    by_id: dict[int | None, User] = {person.pk: person for person in people}
    rows = [
        ResultRow(
            seat,
            player,
            result,
            [(card, names.of_card(card)) for card in view.hands[seat] or ()],
            went_out=seat == seating.went_out(view.counts),
            you=seat == view.you,
            partner=view.you not in (None, seat) and view.rules.are_partners(view.you or 0, seat),
            person=(person := by_id.get(player.user_id)),
            friendship=people[person] if person else None,
        )
        for seat, (player, result) in enumerate(zip(players, table.result, strict=True))
    ]
    winners = [rows[seat] for seat in table.winners]
    rows.sort(key=lambda row: (row.result.rank, row.result.points))
    yours = next((row for row in rows if row.you), None)
    return {
        "lineup": table.lineup,
        "mode": MODES[table.lineup.mode],
        "teams": view.rules.teams,
        "rows": rows,
        "board": None if table.abandoned else board.of_match(table),
        "winners": winners,
        "yours": yours,
        "abandoned": table.abandoned,
        "won": yours in winners,
        "entry": entry,
        "change": yours.payout + moved.get("gold", 0) - entry if yours else 0,
        "moved": moved,
        "went_out": table.went_out,
        "top": (view.top, names.of_card(view.top)),
    }
