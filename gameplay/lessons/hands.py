"""What each lesson deals, plays and says."""

from django.utils.translation import gettext_lazy as _

from gameplay.engine import Command
from gameplay.engine.commands import CHALLENGE, DRAW, UNO
from gameplay.engine.decks.classic import CLASSIC
from gameplay.engine.decks.flip import FLIP_DECK
from gameplay.engine.decks.no_mercy import NO_MERCY
from gameplay.lessons.script import LEARNER, Cue, Lesson, plays

CALL = Cue(LEARNER, UNO, _("Two cards left! Call UNO before you play one, or you can be caught."))
LAST_CARD = _("Play your last card, and win!")

_CLASSIC = Lesson(
    deck=CLASSIC,
    hands=(
        "red-2 blue-7 green-skip green-reverse red-draw2 red-6 blue-3",
        "red-7 blue-4 green-1 wild-draw4 red-9 blue-8 green-5",
        "green-7 yellow-4 green-9 green-3 green-6 red-8 yellow-1",
    ),
    discards="red-5",
    draw_pile="wild yellow-2 yellow-6 green-2 blue-1" + " yellow-9" * 20,
    cues=(
        plays(LEARNER, "red-2", words=_("The first to run out of cards wins. Red goes on red.")),
        plays(1, "red-7"),
        plays(2, "green-7"),
        plays(LEARNER, "blue-7", words=_("The same number fits too, in any colour.")),
        plays(1, "blue-4"),
        plays(2, "yellow-4"),
        Cue(LEARNER, DRAW, _("No yellow, and no 4. When nothing fits, draw a card.")),
        plays(LEARNER, "wild", "green", _("A wild! It fits on anything, and you choose the colour.")),
        plays(1, "green-1"),
        plays(2, "green-9"),
        plays(LEARNER, "green-skip", words=_("Skip: the next player loses their turn.")),
        plays(2, "green-3"),
        plays(LEARNER, "green-reverse", words=_("Reverse: play goes round the other way.")),
        plays(2, "green-6"),
        plays(1, "wild-draw4", "red"),
        Cue(LEARNER, CHALLENGE, _("A +4! That is a bluff if they still hold green. Challenge it.")),
        plays(
            LEARNER, "red-draw2", words=_("It was a bluff, so they drew. Now make the next player draw 2.")
        ),
        plays(1, "red-9"),
        CALL,
        plays(LEARNER, "red-6", words=_("Now play a card that fits.")),
        plays(2, "red-8"),
        plays(1, "blue-8"),
        plays(LEARNER, "blue-3", words=LAST_CARD),
    ),
)

_FLIP = Lesson(
    deck=FLIP_DECK,
    hands=(
        "red-draw1/orange-2 red-flip/purple-6 blue-3/pink-skipall green-8/pink-draw5 yellow-1/wild-color "
        "blue-6/teal-2",
        "green-2/orange-9 blue-1/purple-1 yellow-7/teal-4 green-4/orange-5",
        "red-9/purple-8 blue-2/pink-7 yellow-3/teal-7 green-6/pink-4 blue-8/purple-4 red-7/orange-4",
    ),
    discards="red-5/pink-1",
    # A Flip turns it over, so its end is drawn first.
    draw_pile="yellow-8/orange-1 " * 12
    + "blue-9/teal-9 green-9/pink-9 red-1/purple-9 "
    + "blue-4/purple-2 green-1/orange-8 red-2/pink-3 yellow-2/purple-7 blue-7/orange-6",
    cues=(
        plays(LEARNER, "red-draw1", words=_("The light side is gentle: this makes them draw only 1.")),
        plays(2, "red-9"),
        plays(
            LEARNER, "red-flip", words=_("Everyone sees the backs of the cards. A Flip turns them all over.")
        ),
        Cue(1, DRAW),
        plays(2, "pink-7"),
        plays(LEARNER, "pink-skipall", words=_("The dark side is harsh. Skip Everyone: you play again.")),
        plays(LEARNER, "pink-draw5", words=_("Here the next player draws 5.")),
        plays(2, "pink-4"),
        CALL,
        plays(LEARNER, "wild-color", "teal", _("Choose a colour. The next player draws until it comes.")),
        Cue(1, Command("accept")),
        plays(2, "teal-7"),
        plays(LEARNER, "teal-2", words=LAST_CARD),
    ),
)

_NO_MERCY = Lesson(
    deck=NO_MERCY,
    hands=(
        "red-draw2 wild-draw10 blue-all blue-1 blue-2 wild-roulette red-4",
        "green-draw4 red-1 yellow-2 green-3 yellow-5 red-8 green-9",
        "wild-draw6 blue-5 blue-8 yellow-3 green-2 green-6 yellow-9",
    ),
    discards="red-5",
    draw_pile="yellow-1 green-4 blue-6 " * 7 + "red-9" + " yellow-8" * 10,
    cues=(
        plays(LEARNER, "red-draw2", words=_("Here penalties pile up. Start one with your +2.")),
        plays(1, "green-draw4"),
        plays(2, "wild-draw6", "yellow"),
        plays(
            LEARNER,
            "wild-draw10",
            "blue",
            _("You owe 12! Pass it on with a card as big as the last, or bigger."),
        ),
        plays(2, "blue-5"),
        plays(LEARNER, "blue-all", words=_("At 25 cards a player is out. Now shed all your blue at once.")),
        plays(2, "blue-8"),
        CALL,
        plays(LEARNER, "wild-roulette", words=_("Roulette: they name a colour, and draw until it comes.")),
        Cue(2, Command("accept", color="red")),
        plays(LEARNER, "red-4", words=LAST_CARD),
    ),
)

LESSONS = {lesson.deck.name: lesson for lesson in (_CLASSIC, _FLIP, _NO_MERCY)}
