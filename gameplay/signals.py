"""News for higher apps."""

from django.dispatch import Signal

# match, seats: the cards are dealt. It is sent inside the transaction that deals.
match_dealt = Signal()
# match, seats: over (the seats have their ranks) or void (they have none). It is sent about a second later,
# in a transaction that commits exactly once. If a receiver raises, all of them are rolled back and run again.
match_ended = Signal()
# match_id, user: has given up their seat, and may play elsewhere.
seat_given_up = Signal()
# match, user: has no seat in this private match, and asks to see it. A receiver returns True to allow that.
looking = Signal()
# match_id, user: is sending an emote. Each receiver returns the ids of the users who must not get it.
emoting = Signal()
