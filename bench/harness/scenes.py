"""Hard states of the table, set up in a real database for the gallery and the browser tests."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from django.db import transaction

from accounts import signals
from accounts.models import User
from bench.harness import tables
from bench.harness.people import client_of
from core import clock
from gameplay.engine import HOUSE_RULES, Phase, Rules, legal_moves
from gameplay.engine.cards import DECK
from gameplay.engine.state import DrawFour, Exposure
from gameplay.matches import ending, store
from gameplay.matches.snapshot import Snapshot
from gameplay.models import Match
from rooms.lobby.joining import open_room
from rooms.models import Member, Room

NAMES = ["Mina", "Theo", None, "Yuki", "Amara", None, "Leo", "Sofia", "Wei", None]  # None is a bot
KOREAN = [f"{stem}우노를사랑하는아주긴이름의플레이어입니다" for stem in "김이박최정강조윤장임"]
AVATARS = ["fox", "panda", "cat", "frog", "owl", "tiger", "koala", "penguin", "rabbit", "whale"]
HAND = "red-2 red-skip yellow-7 green-5 green-draw2 blue-9 wild"
ALL_RULES = Rules.named(HOUSE_RULES)
FAR_OFF_MS = 10**9


@dataclass
class Scene:
    """Seat 0 is the viewer. A hand is card names, or a number of any cards."""

    hands: tuple[str | int, ...] = (HAND, 5, 3, 6)
    mode: str = "classic"
    rules: Rules = Rules()  # noqa: RUF009
    game: dict[str, Any] = field(default_factory=dict)
    names: Sequence[str | None] = field(default_factory=lambda: NAMES)
    at: int = 47_000
    click: str = ""  # what to click for the picture
    moves: tuple[tuple[Any, ...], ...] = ()  # made before anyone looks
    watching: bool = False
    replay_at: int | None = None  # then the match is not rigged, but played
    first_match: bool = False
    void: bool = False


def facing_draw_four(bluff: bool) -> dict[str, Any]:
    owed = {"phase": Phase.PENALTY, "pending": 4, "draw_four": DrawFour(3, bluff, "yellow")}
    return {"top": "wild-draw4", "color": "blue", **owed}


TEN = (30, 5, 12, 1, 7, 4, 9, 2, 11, 6)
SCENES = {
    "classic": Scene(
        (HAND, 5, 3, "green-9 red-1 blue-1 blue-2 yellow-3 wild"),
        game={"turn": 3, "top": "green-1"},
        moves=((3, "play", "green-9"),),
    ),
    "waiting": Scene(game={"turn": 2, "top": "yellow-reverse", "direction": -1}),
    "duel": Scene(("blue-3", 14), "duel"),
    "three-seats": Scene((13, 5, 8), "room", Rules(stacking=True)),
    "six-seats": Scene((19, 5, 8, 3, 9, 2), "room"),
    "ten-seats": Scene((HAND, *TEN[1:]), "room", ALL_RULES, {"turn": 4}),
    "thirty-cards": Scene((30, 5, 3, 6)),
    "korean-names": Scene(TEN, "room", ALL_RULES, {"turn": 8}, KOREAN, moves=((8, "leave"),)),
    "colour-picker": Scene(click="[data-card=wild]"),
    "swap-picker": Scene(("red-7 blue-1 blue-4", *TEN[1:]), "room", ALL_RULES, click="[data-card=red-7]"),
    "challenge": Scene(game=facing_draw_four(bluff=True)),
    "stack": Scene(
        mode="room", rules=ALL_RULES, game={"top": "blue-draw2", "phase": Phase.PENALTY, "pending": 6}
    ),
    "drawn": Scene(game={"phase": Phase.DRAWN, "drawn": "red-2"}),
    "fitting-draw": Scene(game={"draw_pile": ["red-9"]}),
    "last-card": Scene(("red-2", 5), "duel"),
    "uno-and-catch": Scene(("red-2 blue-9", 5, 3, 1), game={"exposures": {3: Exposure(0)}}),
    "why-not": Scene(click="[data-card=blue-9]"),
    "first-match": Scene(first_match=True),
    "draw-two-coming": Scene((HAND, "red-draw2 red-1 red-3 blue-1"), "duel", game={"turn": 1}),
    "one-card-left": Scene(("blue-9 blue-8 red-2", "red-1 red-3"), "duel", game={"turn": 1}),
    "teams": Scene(
        (HAND, 5, 8, "red-5 red-1 blue-1 wild"),
        "teams",
        game={"turn": 3, "top": "blue-5"},
        moves=((3, "play", "red-5"),),
    ),
    "teams-thirty": Scene((30, 5, 30, 6), "teams"),
    "last-minute": Scene(at=205_000),
    "countdown": Scene((HAND, 7, 7, 7), at=-2_900),
    "autopilot": Scene(game={"turn": 1}, moves=((0, "leave"),)),
    "onlooker": Scene(mode="room", watching=True),
    "emotes": Scene(click="#emote-opener"),
    "menu": Scene(mode="room", rules=ALL_RULES, click="[data-opens=menu]"),
    "result": Scene(("red-2", 5, 3, 6), moves=((0, "play", "red-2"),)),
    "result-ten": Scene(
        (30, "red-2", *TEN[2:]), "room", game={"turn": 1}, names=KOREAN, moves=((1, "play", "red-2"),)
    ),
    "replay": Scene(mode="practice", replay_at=4),
    "replay-ten": Scene(TEN, "practice", ALL_RULES, replay_at=6),
    "void": Scene(void=True),
}


def stage(scene: Scene, patient: bool = False) -> dict[str, Any]:
    """Returns the address and the sessions of the viewer and of seat 1. A `patient` decision never ends."""
    people: list[Any] = [
        _person(name, avatar) if name else "normal"
        for name, avatar, _ in zip(scene.names, AVATARS, scene.hands, strict=False)
    ]
    viewer = _person("Noor", "bear") if scene.watching else people[0]
    if not scene.first_match:
        tables.send(tables.deal(viewer, "easy", mode="practice"), 0, "leave")
    # In one transaction, so that a running server never sees the match before it is rigged.
    with transaction.atomic():
        match = tables.deal(*people, mode=scene.mode, rules=scene.rules)
        match.onlookers.add(viewer)
        if scene.replay_at is None:
            _rig(match, scene)
    for move in scene.moves:
        assert tables.send(match, *move) is None
    if scene.void:
        ending.void(match_id=match.pk, reason="A scene.")
    if scene.mode == "room":
        Room.objects.filter(pk=open_room(host=viewer).pk).update(match=match, playing=True)
        Member.objects.filter(user=viewer).update(seat=None if scene.watching else 0)
    path = match.get_absolute_url()
    if scene.replay_at is not None:
        _play_out(match)
        path += f"replay/?at={scene.replay_at}"
    _hold(match, patient)
    sessions = [client_of(user).session.session_key for user in (viewer, people[1]) if user != "normal"]
    return {"path": path, "sessions": sessions, "click": scene.click}


def print_staged(*names: str) -> None:
    print(json.dumps({name: stage(SCENES[name], patient=True) for name in names}))


@transaction.atomic
def _person(name: str, avatar: str) -> User:
    user = User.objects.create_user(f"scene-{secrets.token_hex(6)}", display_name=name, avatar=avatar)
    signals.registered.send(User, user=user)
    return user


def _rig(match: Match, scene: Scene) -> None:
    pile = Random(1).sample(DECK, len(DECK))
    hands = [
        hand if isinstance(hand, str) else " ".join(pile.pop() for _ in range(hand)) for hand in scene.hands
    ]
    tables.rig(match, *hands, **scene.game)
    snapshot = store.load(match.pk)
    start = max(0, scene.at)
    game = replace(snapshot.game, now=start, deadline=snapshot.game.clocks.deadline(start))
    _store(replace(snapshot, game=game, origin=clock.now_ms() - scene.at, plans=()))


def _play_out(match: Match) -> None:
    """Ten moves, and then the viewer leaves, which ends a practice match."""
    for _ in range(10):
        game = store.load(match.pk).game
        tables.send(match, game.turn, *legal_moves(game, game.turn, game.now)[0])
    tables.send(match, 0, "leave")


def _hold(match: Match, patient: bool) -> None:
    """Keeps the clock task and the bots away until someone moves."""
    snapshot = store.load(match.pk)
    if not snapshot.over:
        game = replace(snapshot.game, deadline=snapshot.game.clocks.match) if patient else snapshot.game
        _store(replace(snapshot, game=game, plans=()))


def _store(snapshot: Snapshot) -> None:
    Match.objects.filter(pk=snapshot.match_id).update(
        snapshot=snapshot.text, due_at=snapshot.origin + FAR_OFF_MS
    )
    store.forget(snapshot.match_id)
