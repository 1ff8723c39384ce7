"""Where another deck's weights start: the classic deck's, with a guess for each feature that it lacks."""

from gameplay.bots import policy, tuned
from gameplay.bots.situation import Pressures
from gameplay.engine.cards import Deck
from gameplay.engine.decks.flip import FLIP_DECK
from gameplay.engine.decks.no_mercy import NO_MERCY

# The classic weights are so sure of themselves that a learner would try too little else.
HUMILITY = 0.6

_FOR_BOTH: dict[str, float] = {
    "skip_all": 1,
    "stranded": -4,
    "runs_out": 12,
    "penalty_size": 0,
    "rival_plain": -1,
    "rival_punishes": -2,
    "rival_skips": -1,
    "rival_share": -2,
}
GUESSES: dict[Deck, dict[str, float]] = {
    FLIP_DECK: _FOR_BOTH
    | dict.fromkeys(("flip", "flip_to_dark", "flip_points", "flip_flips", "flip_rival_flips"), 0)
    | dict.fromkeys(("rival_flips", "takes_wild_back", "gives_wild_back"), 0)
    | {"flip_wilds": 10, "flip_penalties": 3, "flip_skips": 2}
    | {"flip_rival_wilds": -10, "flip_rival_penalties": -3, "flip_rival_skips": -2},
    NO_MERCY: _FOR_BOTH
    | dict.fromkeys(("boomerang", "goes_round", "penalties_kept", "trade", "trade_in_reserve"), 0)
    | dict.fromkeys(("takes_penalties", "takes_trade", "gives_no_play"), 0)
    | {"roulette": -4, "named_draws": -2, "long_draw": -4, "overdraws": -30, "shed": 2, "spared": 1}
    | {"lands": 2, "loads": 4, "knocks_out": 20, "spared_the_end": 30, "rival_overdraws": 10}
    | {"comes_back": -4, "comes_back_to_end_it": -8, "backfires": -2, "backfires_to_end_it": -60}
    | {"best_answer": 4, "answer_under_load": 4, "plays_saved": 4, "rival_trades": -6}
    | {"trade_loss": -0.3, "trade_load": 4, "takes_short": 4, "gives_short": -6, "gives_answer": -4}
    | {"gives_trade": -2, "gives_trade_at_once": -4},
}
# These cannot arise with the deck.
UNUSED = {
    FLIP_DECK: (),
    NO_MERCY: (
        *("keep", "keeps_finisher", "wild", "bluff_risk", "challenge", "suspicion"),
        *("partner_plays", "partner_out", "partner_next"),
    ),
}


def first_weights(deck: Deck, table: str) -> policy.Weights:
    classic: policy.Weights = getattr(tuned, table.upper())
    weights = {
        feature: tuple(HUMILITY * weight for weight in row) if len(row) > 1 else row
        for feature, row in classic.items()
        if feature not in UNUSED[deck]
    }
    rest = (0.0,) * (len(Pressures._fields) - 1)
    return weights | {feature: (float(guess), *rest) for feature, guess in GUESSES[deck].items()}
