"""Who means to jump in, and when."""

from collections.abc import Callable, Sequence
from random import Random

from gameplay.engine import Event, Game
from gameplay.engine.legal import may_jump_in


class Jumps:
    """A seat has one try at noticing each chance, which lasts until it is gone or the top card is covered."""

    def __init__(self, delays: Sequence[Callable[[Random], int | None]], rng: Random) -> None:
        self._delays, self._rng = delays, rng
        self._due: dict[int, int | None] = {}  # by seat that has a chance; None if it has not noticed

    def follow(self, game: Game, events: list[Event]) -> None:
        if not game.rules.jump_in:
            return
        standing = {} if any(event["kind"] == "played" for event in events) else self._due
        self._due = {
            seat: standing[seat] if seat in standing else self._plan(seat, game.now)
            for seat in range(len(self._delays))
            if may_jump_in(game, seat)
        }

    def first_before(self, time: int) -> tuple[int, int] | None:
        """When, and who."""
        return min(
            ((at, seat) for seat, at in self._due.items() if at is not None and at < time), default=None
        )

    def _plan(self, seat: int, now: int) -> int | None:
        delay = self._delays[seat](self._rng)
        return None if delay is None else now + delay
