"""What a player can achieve in any kind of match, once. Those that teach the game come first.

Nothing stores that one is earned: the player's tally says so. A target may therefore fall, but never rise.
"""

from django.utils.translation import gettext_lazy as _

from economy.rewards.goals import Deed, Goal

_IN_ORDER = (
    Goal("first_match", Deed.MATCH, 1, "cards", _("Play a match to its end."), _("Pull up a chair")),
    Goal("first_win", Deed.WIN, 1, "crown", _("Win a match."), _("First win")),
    Goal("uno", Deed.UNO, 1, "chat", _("Call UNO when you are down to one card."), _("Say it loud")),
    Goal("catch", Deed.CATCH, 1, "eye", _("Catch someone who forgot to call UNO."), _("Gotcha")),
    Goal(
        "bluff_called",
        Deed.BLUFF_CALLED,
        1,
        "wild-draw4",
        _("Challenge a +4, and find that it was a bluff."),
        _("I doubt it"),
    ),
    Goal(
        "honest",
        Deed.PROVED_HONEST,
        1,
        "check",
        _("Have your +4 challenged when it was honest."),
        _("Nothing to hide"),
    ),
    Goal(
        "bluffed",
        Deed.BLUFF_UNCALLED,
        1,
        "wild-draw4",
        _("Play a +4 while you hold the colour, and get away with it."),
        _("Poker face"),
    ),
    Goal("out_on_a_wild", Deed.OUT_ON_A_WILD, 1, "wild", _("Go out on a wild card."), _("Wild finish")),
    Goal(
        "photo_finish",
        Deed.PHOTO_FINISH,
        1,
        "red-1",
        _("Go out while an opponent has one card left."),
        _("By a whisker"),
    ),
    Goal(
        "no_draw",
        Deed.OUT_WITH_NO_DRAW,
        1,
        "green-7",
        _("Go out without drawing a single card."),
        _("Plain sailing"),
    ),
    Goal(
        "on_points",
        Deed.WIN_ON_POINTS,
        1,
        "clock",
        _("Win on points when the time runs out."),
        _("Beat the clock"),
    ),
    Goal(
        "comeback",
        Deed.COMEBACK,
        1,
        "replay",
        _("Win a match in which you held 15 cards or more."),
        _("From the ashes"),
    ),
    Goal(
        "stack",
        Deed.STACK,
        1,
        "yellow-draw2",
        _("Stack a penalty on top of another. Wild matches allow it."),
        _("Pass it on"),
    ),
    Goal(
        "big_penalty",
        Deed.BIG_PENALTY,
        1,
        "blue-draw2",
        _("Make someone draw 8 cards or more with one stack."),
        _("Avalanche"),
    ),
    Goal(
        "jump_in",
        Deed.JUMP_IN,
        1,
        "bolt",
        _("Jump in with the very same card. Wild matches allow it."),
        _("Quick hands"),
    ),
    Goal("swap", Deed.SWAP, 1, "blue-7", _("Swap hands with a 7. Wild matches allow it."), _("Fair trade")),
    Goal(
        "deflection",
        Deed.DEFLECTION,
        1,
        "red-reverse",
        _("Deflect a penalty, in a room that has that rule."),
        _("Not for me"),
    ),
    Goal("team_win", Deed.TEAM_WIN, 1, "users", _("Win a 2v2 match."), _("Better together")),
    Goal("hard_bot", Deed.WIN_OVER_HARD_BOT, 1, "bot", _("Win against a hard bot."), _("Giant slayer")),
    Goal("big_table", Deed.BIG_TABLE, 1, "home", _("Play at a table of six or more."), _("Full house")),
    Goal("tournament", Deed.TOURNAMENT_HAND, 1, "trophy", _("Play a hand in a tournament."), _("Contender")),
    Goal("duel_wins", Deed.DUEL_WIN, 10, "swap", _("Win %(target)s duels."), _("Duellist")),
    Goal("bluffs_called", Deed.BLUFF_CALLED, 10, "search", _("Call %(target)s bluffs."), _("Lie detector")),
    Goal("catches", Deed.CATCH, 25, "eye", _("Catch players without UNO %(target)s times."), _("Eagle eye")),
    Goal("matches", Deed.MATCH, 100, "cards", _("Play %(target)s matches."), _("A regular")),
    Goal("wins", Deed.WIN, 100, "crown", _("Win %(target)s matches."), _("Living legend")),
)
ACHIEVEMENTS = {achievement.id: achievement for achievement in _IN_ORDER}
