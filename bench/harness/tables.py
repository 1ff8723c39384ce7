"""Matches that are dealt for real, rigged where certain cards are needed, and moved by the real path."""

from dataclasses import replace
from typing import Any, NoReturn

from accounts.models import User
from core import clock as site_clock
from gameplay import engine
from gameplay.engine.cards import read_card, written
from gameplay.matches import dealing, seat_states, store, uptime, wrap_up
from gameplay.matches.commit import commit
from gameplay.matches.orders import GATHERED, Order
from gameplay.matches.sweep import sweep
from gameplay.models import Match, Step


def deal(*players: User | str, mode: str = "room", **options: Any) -> Match:
    """A player is a user, or the level of a house bot. They are all at the table, so the countdown runs."""
    entrants = [dealing.Entrant(bot_level=p) if isinstance(p, str) else dealing.Entrant(p) for p in players]
    return without_waiting(dealing.deal(mode=mode, entrants=entrants, **options))


def without_waiting(match: Match) -> Match:
    """Unlike `gather`, it needs no running site."""
    started = replace(store.load(match.pk), wait=None)
    match.snapshot, match.due_at = started.text, started.due_at
    Match.objects.filter(pk=match.pk).update(snapshot=match.snapshot, due_at=match.due_at)
    store.forget(match.pk)
    return match


def gather(match: Match) -> None:
    """The people that the clock is waiting for open their tables."""
    wait = store.load(match.pk).wait
    assert wait
    commit([Order(match.pk, site_clock.now_ms(), command=GATHERED, wait=wait.since)])


def rig(match: Match, *hands: str, top: str = "red-5", turn: int = 0, **fields: Any) -> Match:
    """Hands are names with spaces between them, as `up/down` in Flip. They become the latest step's deal."""
    snapshot = store.load(match.pk)
    top = read_card(top)
    cards: dict[str, Any] = {
        "hands": [list(map(read_card, hand.split())) for hand in hands],
        "discards": [top],
        "color": snapshot.game.rules.deck.color_of[top] or "red",
        "turn": turn,
        "deadline": snapshot.game.clocks.deadline(snapshot.game.now, turn),
    }
    game = replace(snapshot.game, **cards | fields)
    # The cards that were really turned up may now be in a hand.
    events = [
        each | {"cards": written([top])} if each["kind"] == "dealt" else each for each in snapshot.step.events
    ]
    step = snapshot.step._replace(events=events)
    rigged = replace(
        snapshot, game=game, step=step, plans=seat_states.planned((), game, snapshot.seat_states, step)
    )
    Match.objects.filter(pk=match.pk).update(snapshot=rigged.text, due_at=rigged.due_at)
    latest = Step.objects.filter(match=match).last()
    assert latest
    dealt = {"kind": "dealt", "hands": list(map(written, game.hands)), "cards": written(game.discards)}
    latest.events = [dealt, *(each | {"seat": turn} for each in latest.events if each["kind"] == "decision")]
    latest.save(update_fields=["events"])
    store.forget(match.pk)
    return match


def send(
    match: Match,
    seat: int,
    do: str,
    card: str | None = None,
    color: str | None = None,
    target: int | None = None,
    last: str | None = None,
    uno: bool | None = None,
    *,
    decision: int | None = None,
) -> str | None:
    """Returns the reason if it is refused."""
    decision = decision or store.load(match.pk).game.decision
    command = engine.Command(do, card, color, target, last, uno)
    order = Order(match.pk, site_clock.now_ms(), seat, command, decision)
    return commit([order])[0].refused


def play_to_the_end(match: Match) -> Match:
    """Every seat makes its first legal move, with no time passing."""
    while not (game := store.load(match.pk).game).over:
        assert send(match, game.turn, *engine.legal_moves(game, game.turn, game.now)[0]) is None
    match.refresh_from_db()
    return match


def tick() -> None:
    uptime.pulse("web")
    sweep()
    wrap_up.sweep()


def pass_time(clock: Any, seconds: float, stride: float = 1.0) -> None:
    """Time passes on a healthy site. Call `tick` before dealing, or the site seems to have just started."""
    while seconds > 1e-9:
        clock.advance(min(stride, seconds))
        seconds -= stride
        tick()


def moments(match: Match, kind: str) -> list[int]:
    """The match times of the stored events of one kind."""
    return [step.at for step in Step.objects.filter(match=match) for e in step.events if e["kind"] == kind]


def stored(match: Match) -> tuple[object, int]:
    return Match.objects.filter(pk=match.pk).values().get(), Step.objects.filter(match=match).count()


def fail(*_: object, error: type[Exception] = RuntimeError, **__: object) -> NoReturn:
    raise error("on purpose")
