"""News for higher apps. Each is sent inside the transaction that makes it true."""

from django.dispatch import Signal

# match, seats: the cards are dealt.
match_dealt = Signal()
# match, seats: over (the seats have their ranks) or void (they have none).
match_ended = Signal()
