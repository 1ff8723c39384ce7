"""Finds each seat's deeds in a finished match's stored steps. It runs no rule and writes nothing."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from economy.rankings.standings import is_win
from economy.rewards.goals import Deed
from gameplay.engine import Event, Game, history
from gameplay.engine.cards import Card, Deck
from gameplay.matches.snapshot import Snapshot, StepRecord

COMEBACK_CARDS, BIG_PENALTY_CARDS, BIG_TABLE_SEATS = 15, 8, 6

_FOR_A_MODE = {"duel": Deed.DUEL, "wild": Deed.WILD_MATCH, "tournament": Deed.TOURNAMENT_HAND}
# A colour has a deed if one bears its name.
_BY_NAME = {deed.value: deed for deed in Deed}
_FOR_AN_EVENT = {
    "caught": Deed.CATCH,
    "jumped": Deed.JUMP_IN,
    "swapped": Deed.SWAP,
    "deflected": Deed.DEFLECTION,
}


def by_seat(final: Snapshot, steps: Iterable[StepRecord]) -> dict[int, Counter[str]]:
    """Only for people who played their hand themselves, to its end. A pruned match has just its outcome."""
    if final.abandoned:
        return {}
    story = Story(final.game)
    for step in steps:
        story.follow(step)
    return {
        seat: story.deeds[seat] + Counter(_outcome(final, story, seat))
        for seat, state in enumerate(final.seat_states)
        if not (state.bot_level or state.autopilot or state.mostly_autopilot)
    }


class Story:
    """Follows the steps. What the autopilot or a time-out does for a seat is no deed of its owner's."""

    def __init__(self, final: Game) -> None:
        self.game = history.before_the_deal(final)
        self.deeds: list[Counter[str]] = [Counter() for _hand in final.hands]
        self.most_cards = [0] * len(final.hands)
        self._on_autopilot: set[int] = set()
        self._have_drawn: set[int] = set()
        self._last_player: int | None = None  # who made the latest play, if they made it themselves
        self._last_card = ""  # which a Flip does not leave on top
        self._last_play_met_a_penalty = False
        self._draw_was_forced = False  # the latest one, by someone else's card

    def follow(self, step: StepRecord) -> None:
        actor = step.seat if step.command and step.seat not in self._on_autopilot else None
        after = history.after(self.game, step.at, step.events)
        for event in step.events:
            if actor is not None and event.get("seat") == actor:
                for deed in self._done_in(event):
                    self.deeds[actor][deed] += 1
            if self._last_player is not None and (outcome := self._come_of_the_last_play(event)):
                self.deeds[self._last_player][outcome] += 1
            self._note(event, actor)
        if actor is not None:
            self.deeds[actor][Deed.UNO] += self._called_uno(step.events, actor, after)
        self.game = after
        self.most_cards = list(map(max, self.most_cards, map(len, after.hands)))

    def _called_uno(self, events: list[Event], seat: int, after: Game) -> bool:
        """A call counts when it covers a last card, so that calling at every chance earns nothing."""
        kinds = {event["kind"] for event in events if event.get("seat") == seat}
        if "played" not in kinds:
            return "uno" in kinds and seat in self.game.exposures
        changed_hands = any(event["kind"] in ("swapped", "rotated") for event in events)
        return len(after.hands[seat]) == 1 and "exposed" not in kinds and not changed_hands

    def _done_in(self, event: Event) -> Iterator[Deed]:
        deck = self.game.rules.deck
        if event["kind"] in _FOR_AN_EVENT:
            yield _FOR_AN_EVENT[event["kind"]]
        elif event["kind"] == "challenged" and event["bluff"]:
            yield Deed.BLUFF_CALLED
        elif event["kind"] == "played":
            yield from _of_cards(deck, [*event.get("along", ()), event["card"]])
            if self.game.pending and deck.face_of[event["card"]].draws:
                yield Deed.STACK
        elif event["kind"] in ("finished", "ended"):
            yield from self._of_going_out(event["seat"])

    def _of_going_out(self, seat: int) -> Iterator[Deed]:
        before, deck = self.game, self.game.rules.deck
        if deck.face_of[self._last_card].wild:
            yield Deed.OUT_ON_A_WILD
        if deck.side_with(before.color) is not deck.sides[0]:
            yield Deed.OUT_IN_THE_DARK
        if before.went_out:
            yield Deed.OUT_FOR_A_PLACE
        if seat not in self._have_drawn:
            yield Deed.OUT_WITH_NO_DRAW
        if any(len(before.hands[other]) == 1 for other in _opponents(before, seat)):
            yield Deed.PHOTO_FINISH

    def _come_of_the_last_play(self, event: Event) -> Deed | None:
        if event["kind"] == "challenged" and not event["bluff"]:
            return Deed.PROVED_HONEST
        if event["kind"] == "accepted" and self.game.challengeable and self.game.challengeable.bluff:
            return Deed.BLUFF_UNCALLED
        if self._is_forced_draw(event) and self._last_play_met_a_penalty:
            return Deed.BIG_PENALTY if event["count"] >= BIG_PENALTY_CARDS else None
        if event["kind"] == "knocked_out" and self._draw_was_forced:
            return Deed.KNOCK_OUT
        return None

    def _is_forced_draw(self, event: Event) -> bool:
        """By the latest card, on someone other than its player."""
        return event.get("why", "").startswith(("draw", "roulette")) and event["seat"] != self._last_player

    def _note(self, event: Event, actor: int | None) -> None:
        match event["kind"]:
            case "played":
                self._last_player, self._last_card = actor, event["card"]
                self._last_play_met_a_penalty = self.game.pending > 0
            case "drew" if event["count"]:
                self._have_drawn.add(event["seat"])
                self._draw_was_forced = self._is_forced_draw(event)
            case "autopilot" | "gave_up":
                self._on_autopilot.add(event["seat"])
            case "back":
                self._on_autopilot.discard(event["seat"])


def _of_cards(deck: Deck, played: Sequence[Card]) -> Iterator[Deed]:
    for card in played:
        face, color = deck.face_of[card], deck.color_of[card]
        yield Deed.CARD
        if color in _BY_NAME:
            yield _BY_NAME[color]
        if face.wild:
            yield Deed.WILD
        elif face.draws == 2:
            yield Deed.DRAW_TWO
        elif face.skips or face.reverses:
            yield Deed.SKIP if face.skips else Deed.REVERSE
        elif face.flips:
            yield Deed.FLIP


def _outcome(final: Snapshot, story: Story, seat: int) -> list[Deed]:
    game, ranks = final.game, [each.rank for each in final.result]
    won, opponents = is_win(ranks, seat), _opponents(game, seat)
    still_in = bool(game.hands[seat])
    beaten = sum(ranks[other] > ranks[seat] for other in opponents)
    facing_hard_bot = any(final.seat_states[other].bot_level == "hard" for other in opponents)
    holds = {
        Deed.MATCH: True,
        **{deed: final.mode == mode for mode, deed in _FOR_A_MODE.items()},
        Deed.TEAM_MATCH: game.rules.teams,
        Deed.BIG_TABLE: len(ranks) >= BIG_TABLE_SEATS,
        Deed.TOP_HALF: won or 2 * beaten >= len(ranks),
        Deed.WIN: won,
        Deed.DUEL_WIN: won and final.mode == "duel",
        Deed.TEAM_WIN: won and game.rules.teams,
        Deed.WIN_OVER_HARD_BOT: won and facing_hard_bot,
        Deed.WIN_ON_POINTS: won and still_in and not game.is_decided and game.now >= game.clocks.match,
        Deed.LAST_ONE_LEFT: len(game.knocked_out) == len(ranks) - 1 and still_in,
        Deed.COMEBACK: won and story.most_cards[seat] >= COMEBACK_CARDS,
    }
    return [deed for deed, true in holds.items() if true]


def _opponents(game: Game, seat: int) -> list[int]:
    return [other for other in range(len(game.hands)) if not game.rules.are_partners(seat, other)]
