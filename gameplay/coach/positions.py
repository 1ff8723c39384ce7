"""A finished match's positions, each with its true draw pile."""

from collections.abc import Iterable, Iterator

from gameplay import engine
from gameplay.engine import Game, history
from gameplay.engine.cards import read_card, turned_over
from gameplay.matches.snapshot import StepRecord


def after_each(final: Game, steps: Iterable[StepRecord]) -> Iterator[tuple[StepRecord, Game]]:
    """Cards leave the pile only from its top, so it is always the end of what was last laid there."""
    dealt, _ = engine.deal(seed=final.seed, seats=len(final.hands), rules=final.rules, clocks=final.clocks)
    game, pile = history.before_the_deal(final), dealt.draw_pile
    for step in steps:
        game = history.after(game, step.at, step.events)
        size = len(game.draw_pile)
        for event in step.events:
            if event["kind"] == "reshuffled":
                pile = list(map(read_card, event["cards"]))
            elif event["kind"] == "flipped":
                pile = [turned_over(card) for card in reversed(pile[max(0, len(pile) - size) :])]
        game.draw_pile = pile = pile[max(0, len(pile) - size) :]
        yield step, game
