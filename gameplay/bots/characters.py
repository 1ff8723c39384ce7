"""The ten house bots, one record each: how it plays, what it says, and the line that tells of both."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import NamedTuple

from gameplay.bots import styles
from gameplay.bots.styles import Style
from gameplay.engine.cards import gettext_noop


class Occasion(StrEnum):
    """Something that the whole table has seen, as it is for one seat."""

    HIT = auto()  # it drew a heavy penalty
    HIT_ANOTHER = auto()
    CAUGHT = auto()  # without UNO, or in a bluff
    CAUGHT_ANOTHER = auto()
    WON_NARROWLY = auto()
    LOST_NARROWLY = auto()


class Temperament(NamedTuple):
    title: str
    talks: float  # the share of its occasions on which it says something
    emotes: Mapping[Occasion, str]


class Character(NamedTuple):
    name: str
    line: str
    style: Style
    temperament: Temperament

    @property
    def bot_name(self) -> str:
        return f"Bot {self.name}"

    @property
    def avatar(self) -> str:
        return f"bots/{self.name.lower()}"


def _temperament(title: str, talks: float, emotes: str) -> Temperament:
    """`emotes` are in the order of the occasions, with a dash for silence."""
    said = zip(Occasion, emotes.split(), strict=True)
    return Temperament(title, talks, {occasion: emote for occasion, emote in said if emote != "-"})


CHARACTERS = {
    character.name: character
    for character in (
        Character(
            "Juno",
            gettext_noop("Plays fair: hardly ever bluffs, and takes your +4 on trust."),
            Style(styles.plays_fair, easy=20, normal=5, hard=6, forgetful=1.6),
            _temperament(gettext_noop("Gracious"), 0.4, "nice - nice - thanks good_game"),
        ),
        Character(
            "Pixel",
            gettext_noop("Loves red, and turns the pile red when it can."),
            Style(styles.loves_red, easy=6, normal=2.5, hard=2, forgetful=0.5),
            _temperament(gettext_noop("Cheerful"), 0.5, "wow hello laugh hello good_game nice"),
        ),
        Character(
            "Comet",
            gettext_noop("Throws its highest numbers first."),
            Style(styles.plays_high, easy=20, normal=2.5, hard=1.2),
            _temperament(gettext_noop("Excitable"), 0.5, "wow wow wow wow wow wow"),
        ),
        Character(
            "Bolt",
            gettext_noop("Strikes at once: action cards go before numbers."),
            Style(styles.attacks, easy=15, normal=2.5, hard=1.8),
            _temperament(gettext_noop("Hot-headed"), 0.5, "ouch laugh ouch laugh laugh ouch"),
        ),
        Character(
            "Mochi",
            gettext_noop("Hoards its wilds, and draws sooner than spend one."),
            Style(styles.hoards_wilds, easy=3.5, normal=25, hard=4, forgetful=2.6, normal_in_other_decks=8),
            _temperament(gettext_noop("Shy"), 0.3, "ouch - ouch - thanks nice"),
        ),
        Character(
            "Tango",
            gettext_noop("Changes the colour at every chance."),
            Style(styles.changes_color, easy=7, normal=2.5, hard=2, forgetful=0.5),
            _temperament(gettext_noop("Playful"), 0.5, "laugh hello laugh hello wow good_game"),
        ),
        Character(
            "Orbit",
            gettext_noop("Stays with a colour for as long as it can."),
            Style(styles.keeps_color, easy=15, normal=1.2, hard=2.5, forgetful=1.7),
            _temperament(gettext_noop("Calm"), 0.25, "think - nice - good_game good_game"),
        ),
        Character(
            "Widget",
            gettext_noop("Trusts nobody, and likes to challenge a +4."),
            Style(styles.challenges, easy=8, normal=5, hard=3, forgetful=1.4),
            _temperament(gettext_noop("Grumpy"), 0.4, "think - think thanks think ouch"),
        ),
        Character(
            "Pepper",
            gettext_noop("Bluffs with a +4 near the end, above all when you are on UNO."),
            Style(styles.bluffs, easy=20, normal=8, hard=9, forgetful=0.7),
            _temperament(gettext_noop("Cheeky"), 0.5, "thanks laugh laugh laugh laugh think"),
        ),
        Character(
            "Nova",
            gettext_noop("Saves its action cards for the finish."),
            Style(styles.saves_actions, easy=6, normal=2, hard=2, forgetful=0, normal_in_other_decks=0.8),
            _temperament(gettext_noop("Proud"), 0.3, "think thanks - thanks good_game wow"),
        ),
    )
}


def character_of(bot_name: str) -> Character | None:
    """`bot_name` is such as "Bot Pixel", or "Bot Pixel 2" in a room that has used them all."""
    return next((CHARACTERS[word] for word in bot_name.split() if word in CHARACTERS), None)
