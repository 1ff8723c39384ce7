"""Plays matches as far as the economy can tell: an entry, then an outcome."""

from itertools import count

from economy import audit, tariffs
from economy.ledger import books
from economy.models import MATCHES_TO_BE_PLACED, Standing
from economy.settlement import entries, settling

_match_ids = count(1)


def enter(*users, public=True, boosts=(), stake=0):
    """None is a house bot. Returns the match's id."""
    match_id = next(_match_ids)
    entrants = [entries.Payer(user, boost=user in boosts) for user in users]
    entries.collect(match_id=match_id, public=public, entrants=entrants, price=tariffs.current_price(stake))
    return match_id


def finish(match_id, *users, points=None, ranks=None, teams=False, calls=None, away=()):
    """Unless told otherwise, the first seat goes out and the rest follow in order."""
    points = points or [0, 10, 30, 80][: len(users)]
    ranks = ranks or ([1, 2, 1, 2] if teams else [1 + sum(other < own for other in points) for own in points])
    seats = [
        settling.SeatOutcome(
            user_id=user.pk if user else None,
            bot_level=None if user else "normal",
            rank=ranks[seat],
            points=points[seat],
            went_out=0 in (points[seat % 2 :: 2] if teams else [points[seat]]),
            good_calls=(calls or {}).get(user, 0),
            mostly_autopilot=user in away,
        )
        for seat, user in enumerate(users)
    ]
    return settling.settle(match_id=match_id, teams=teams, seats=seats)


def play(*users, public=True, boosts=(), stake=0, **outcome):
    match_id = enter(*users, public=public, boosts=boosts, stake=stake)
    finish(match_id, *users, **outcome)
    return match_id


def place_everyone():
    """As if each who has played had played enough."""
    Standing.objects.update(rated_matches=MATCHES_TO_BE_PLACED)


def set_balance(user, gold):
    books.correct(user=user, amount=gold - books.balance(user), reason="test", key=str(next(_match_ids)))


def faults():
    """The audit's own findings: these matches exist nowhere but in the books."""
    return list(audit.findings_in_books())
