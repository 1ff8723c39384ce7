"""The weights of `easy` and `normal`, set by judgement. The columns are those of situation.Pressures."""

from gameplay.bots.policy import Weights

RULES_OF_THUMB: Weights = {
    "draw": (-20,),
    "keep": (-20,),
    "wild": (-5, 0, 0, 0, 12),
    "wild_penalty": (-6, 3, 0, 0, 13),
    "skip": (0, 1, 0, 1, 4),
    "reverse": (0, 0, 0, 1, 4),
    "penalty": (0, 1, 0, 1, 4),
    "points": (0.5, 0, 0, 1, 2),
    "stranded": (-2,),
    "runs_out": (12,),
    "color_share": (4,),
    "color_held": (1,),
    "victim_short": (3,),
    "bluff_risk": (-4,),
    "rival_short": (-2,),
    "partner_plays": (4,),
    "partner_out": (15,),
    "stack": (14,),
    "trade_cards": (4,),
    "shed": (7,),
    "spared": (1,),
    "no_finisher": (-2, 0, -24),
    "keeps_finisher": (0, 0, 40),
    "challenge": (-10,),
    "suspicion": (25,),
}
# Flip when the backs are better than the faces, and not when that arms the others.
FOR_FLIP: Weights = {
    **RULES_OF_THUMB,
    "skip_all": (1, 1, 0, 1, 4),
    "flip": (0, 0, 0, 1, 4),
    "flip_wilds": (6,),
    "flip_penalties": (2,),
    "flip_rival_wilds": (-6,),
    "flip_rival_penalties": (-2,),
    "flip_points": (0, 0, 0, -2, -4),
    "challenge": (-8,),
}
# Stack with the least that will do, finish off a heavy hand, and draw sooner than take a much larger one.
FOR_NO_MERCY: Weights = {
    **RULES_OF_THUMB,
    "skip_all": (1, 1, 0, 1, 4),
    "roulette": (-4, 3, 0, 0, 12),
    "best_answer": (3,),
    "knocks_out": (30,),
    "spared_the_end": (30,),
    "backfires": (-6,),
    "backfires_to_end_it": (-100,),
    "overdraws": (-100,),
    "trade_cards": (8,),
    "trade_loss": (-2,),
    "named_draws": (-1,),
}
