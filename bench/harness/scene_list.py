"""Hard states of the table and its result. scenes.py stages them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from gameplay.engine import HOUSE_RULES, Clocks, Phase, Rules
from gameplay.engine.state import Challengeable, Exposure
from gameplay.presets import PRESETS

NAMES = ["Mina", "Theo", None, "Yuki", "Amara", None, "Leo", "Sofia", "Wei", None]  # None is a bot
KOREAN = [f"{stem}우노를사랑하는아주긴이름의플레이어입니다" for stem in "김이박최정강조윤장임"]
HAND = "red-2 red-skip yellow-7 green-5 green-draw2 blue-9 wild"
ALL_RULES = Rules.named(HOUSE_RULES.keys() - {"play_on"})
FLIP, NO_MERCY, PLAY_ON = PRESETS["flip"].rules, PRESETS["no_mercy"].rules, Rules(play_on=True)
LIGHT_HAND = "red-2 red-flip yellow-7 green-5 green-draw1 blue-9 wild"
DARK_HAND = "pink-2 pink-skipall teal-7 orange-flip purple-draw5 wild wild-color"
MERCILESS_HAND = "red-2 red-skipall yellow-7 green-draw4 blue-all wild-roulette wild-draw10"
NO_CLOCKS = PRESETS["family"].clocks
TWENTY = " ".join(["blue-1"] * 20)
PEOPLE = ["Mina", "Theo", "Yuki", "Amara"]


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
    clocks: Clocks | None = None
    away: int | None = None
    earlier_hands: tuple[int, ...] | None = None  # of a series to 200: the seat that went out of each
    looks: Sequence[str] = ()  # by seat: an avatar, a card back, a table and a set of emotes
    dark: bool = False  # the side that is up. A card that is written with no back gets any


def facing_draw_four(bluff: bool) -> dict[str, Any]:
    owed = {"phase": Phase.PENALTY, "pending": 4, "challengeable": Challengeable(3, bluff, "yellow")}
    return {"top": "wild-draw4", "color": "blue", **owed}


DRESSED = (
    "unicorn galaxy lagoon cats",
    "dragon phoenix marble party",
    "",
    "otter candy picnic party",
    "wolf forest aurora cats",
)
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
    "uno-and-catch": Scene(("red-2 blue-9", 5, 3, 1), game={"exposures": {3: Exposure(0)}}, looks=DRESSED),
    "nothing-to-call-for": Scene(("blue-2 blue-9", 5, 3, 4)),
    "uno-coming": Scene(("red-2 blue-9 blue-8", "red-1 red-3"), "duel", game={"turn": 1}, looks=DRESSED),
    "draw-four-coming": Scene((HAND, "wild-draw4 blue-1 blue-3"), "duel", game={"turn": 1}),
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
    "looks": Scene((HAND, 5, 3, 1), looks=DRESSED),
    "looks-ten": Scene((HAND, *TEN[1:]), "room", looks=DRESSED),
    "worn-emotes": Scene(looks=DRESSED, click="#emote-opener"),
    "last-moves": Scene(click="#recap-opener"),
    "menu": Scene(mode="room", rules=ALL_RULES, click="[data-opens=menu]"),
    "jump-in": Scene(mode="room", rules=PRESETS["wild"].rules, game={"turn": 2, "top": "green-5"}),
    "discard-all": Scene(("red-all red-2 red-skip blue-all", 5, 3, 6), "room", PRESETS["wild"].rules),
    "equal-numbers": Scene(
        ("red-3 red-3 yellow-3 green-3 blue-3 wild", 5, 3),
        "room",
        Rules(same_number=True),
        click="[data-card=red-3]",
    ),
    "penalty-travels": Scene(
        (HAND, "red-draw2 red-1", "wild-draw4 blue-1", 6),
        "room",
        PRESETS["family"].rules,
        game={"turn": 1, "top": "blue-draw2", "phase": Phase.PENALTY, "pending": 10},
        names=["Mina", "Theo", "Yuki", None],
        clocks=NO_CLOCKS,
    ),
    "paused": Scene(mode="room", moves=((1, "pause"),)),
    "away": Scene(mode="room", clocks=NO_CLOCKS, game={"turn": 1}, away=1),
    "series": Scene(mode="room", rules=PRESETS["family"].rules, earlier_hands=(1, 0, 3)),
    "series-ten": Scene(TEN, "room", ALL_RULES, game={"turn": 4}, earlier_hands=(1,)),
    "scoreboard": Scene(("red-2", 3, 2, 4), "room", moves=((0, "play", "red-2"),), earlier_hands=(1, 3)),
    "series-finish": Scene(
        ("red-2", 9, 3, 6), "room", moves=((0, "play", "red-2"),), earlier_hands=(1, 0, 3, 1, 0)
    ),
    "result": Scene(("red-2", 5, 3, 6), moves=((0, "play", "red-2"),)),
    "result-teams": Scene(("red-2", 5, 3, 6), "teams", moves=((0, "play", "red-2"),)),
    "result-room": Scene(("red-2", 5, 3, 6), "room", moves=((0, "play", "red-2"),)),
    "scoreboard-ten": Scene(("red-2", *[2] * 9), "room", moves=((0, "play", "red-2"),), earlier_hands=()),
    "result-ten": Scene(
        (30, "red-2", *TEN[2:]), "room", game={"turn": 1}, names=KOREAN, moves=((1, "play", "red-2"),)
    ),
    "flip": Scene((LIGHT_HAND, 5, 3, 9), "room", FLIP, {"top": "red-5/teal-3"}),
    "flip-coming": Scene(
        ("red-flip/teal-9 blue-1/pink-1 blue-2/wild", "wild/pink-4 red-1/wild red-2/orange-2"),
        "room",
        FLIP,
        {"top": "red-5/teal-3"},
        clocks=NO_CLOCKS,
    ),
    "flip-dark": Scene((DARK_HAND, 5, 13, 1), "room", FLIP, dark=True, click="[data-card=wild]"),
    "flip-duel": Scene((LIGHT_HAND, 18), "room", FLIP),
    "flip-ten": Scene((LIGHT_HAND, 7, 10, 1, 7, 4, 9, 2, 19, 6), "room", FLIP, {"turn": 4}),
    "flip-ten-dark": Scene((18, 7, 10, 1, 7, 4, 9, 2, 19, 6), "room", FLIP, dark=True, earlier_hands=(1,)),
    "flip-teams": Scene((LIGHT_HAND, 5, 8, 6), "room", FLIP._replace(teams=True)),
    "flip-onlooker": Scene((14, 5, 8, 6, 7), "room", FLIP, watching=True),
    "flip-peek": Scene((LIGHT_HAND, 5, 3, 9), "room", FLIP, click="#peeking"),
    "flip-backs": Scene((LIGHT_HAND, 7, 10, 1, 7, 4, 9, 2, 19, 6), "room", FLIP, click="#backs-8"),
    "flip-uncovers-wild": Scene(
        (LIGHT_HAND, 5, 3), "room", FLIP, {"top": "red-5/wild"}, moves=((0, "play", "red-flip"),)
    ),
    "draw-colour": Scene(
        (DARK_HAND, "wild-color pink-1 teal-2"),
        "room",
        FLIP,
        {"turn": 1},
        dark=True,
        moves=((1, "play", "wild-color", "orange"),),
    ),
    "no-mercy": Scene((MERCILESS_HAND, 16, 3, 22), "room", NO_MERCY),
    "no-mercy-24": Scene((24, 16, 3, 22, 9, 12), "room", NO_MERCY),
    "no-mercy-stack": Scene(
        (f"{MERCILESS_HAND} {MERCILESS_HAND}", 9, 5),
        "room",
        NO_MERCY,
        {"top": "blue-draw4", "phase": Phase.PENALTY, "pending": 12},
    ),
    "roulette": Scene(
        (MERCILESS_HAND, "wild-roulette red-1 red-3"),
        "room",
        NO_MERCY,
        {"turn": 1, "draw_pile": ["red-1", "blue-7", "wild-draw6", "red-skip", "green-4", "red-9"]},
        moves=((1, "play", "wild-roulette"),),
        clocks=NO_CLOCKS,
    ),
    "knock-out-coming": Scene(
        ("wild-draw10 red-1 red-3", TWENTY, 5), "room", NO_MERCY, names=PEOPLE, clocks=NO_CLOCKS
    ),
    "knocked-out": Scene(
        (TWENTY, 5, 9, "wild-draw10 red-1 red-3"),
        "room",
        NO_MERCY,
        {"turn": 3},
        moves=((3, "play", "wild-draw10", "red"),),
    ),
    "play-on": Scene(("red-2", "red-1", 3, 6), "room", PLAY_ON._replace(seven_zero=True), names=PEOPLE),
    "gone-out": Scene(
        ("red-2", "red-1", 3, 6, 4), "room", PLAY_ON, moves=((0, "play", "red-2"), (1, "play", "red-1"))
    ),
    "result-places": Scene(
        ("red-2", "red-1", 6), "room", PLAY_ON, moves=((0, "play", "red-2"), (1, "play", "red-1"))
    ),
    "result-last-in": Scene(
        ("wild-draw10 red-1 red-3", TWENTY),
        "room",
        NO_MERCY,
        moves=((0, "play", "wild-draw10", "red"),),
    ),
    "coach": Scene(
        ("red-1 wild blue-2 blue-3", "green-1 green-2 green-3 green-4 green-6"),
        "practice",
        moves=((0, "play", "wild", "green"), (0, "leave")),
    ),
    "replay-flip": Scene(mode="practice", rules=FLIP, replay_at=4),
    "replay-no-mercy": Scene(mode="practice", rules=NO_MERCY, replay_at=4),
    "replay": Scene(mode="practice", replay_at=4),
    "replay-ten": Scene(TEN, "practice", ALL_RULES, replay_at=6),
    "void": Scene(void=True),
}
