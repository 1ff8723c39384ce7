"""Every look that can be owned, and what it takes."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.templatetags.static import static
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts.identity import looks
from economy import tariffs
from economy.rewards.achievements import ACHIEVEMENTS
from economy.rewards.goals import Goal


@dataclass(frozen=True, slots=True, eq=False)
class Shelf:
    """One kind of look. `field` is the user's, and holds the one that they wear."""

    id: str
    title: Promise | str
    who_sees: Promise | str
    field: str
    folder: str
    titles: Mapping[str, Promise | str]


@dataclass(frozen=True, slots=True, eq=False)
class Look:
    shelf: Shelf
    name: str
    # An index into the tariff's prices, for one that is not unlocked by an achievement.
    tier: int = 0
    unlocked_by: Goal | None = None

    @property
    def id(self) -> str:
        """It stands in the ledger and the API, so it never changes."""
        return f"{self.shelf.id}-{self.name}"

    @property
    def title(self) -> str:
        return str(self.shelf.titles[self.name])

    @property
    def price(self) -> int | None:
        return None if self.unlocked_by else tariffs.current().look_prices[self.tier]

    @property
    def emotes(self) -> list[tuple[str, Promise | str]]:
        """Each one's picture and words, if this is a set of them."""
        words = looks.EMOTES[self.name] if self.shelf is EMOTE_SETS else {}
        return [(static(f"{self.shelf.folder}/{self.name}/{name}.svg"), words[name]) for name in words]

    @property
    def picture(self) -> str:
        return self.emotes[0][0] if self.emotes else static(f"{self.shelf.folder}/{self.name}.svg")


BACKS = Shelf(
    "back",
    _("Card backs"),
    _("Everyone at your table sees it on your cards."),
    "card_back",
    "looks/backs",
    looks.CARD_BACKS,
)
TABLES = Shelf(
    "table",
    _("Tables"),
    _("You play on it, and the others see it under your seat."),
    "table_cloth",
    "looks/tables",
    looks.TABLE_CLOTHS,
)
AVATARS = Shelf(
    "avatar", _("Avatars"), _("Everyone sees it beside your name."), "avatar", "avatars", looks.AVATARS
)
EMOTE_SETS = Shelf(
    "emotes",
    _("Emotes"),
    _("Six more to send at the table, beside the free ones."),
    "emote_set",
    "looks/emotes",
    looks.EMOTE_SETS,
)
SHELVES = {shelf.id: shelf for shelf in (BACKS, AVATARS, TABLES, EMOTE_SETS)}


def _for_sale(shelf: Shelf, **tiers: int) -> list[Look]:
    return [Look(shelf, name, tier) for name, tier in tiers.items()]


def _to_unlock(shelf: Shelf, **achievements: str) -> list[Look]:
    return [Look(shelf, name, unlocked_by=ACHIEVEMENTS[each]) for name, each in achievements.items()]


LOOKS = {
    look.id: look
    for look in (
        *_for_sale(BACKS, candy=0, waves=1, forest=1, sunset=2, blossom=2, circuit=3, galaxy=4, royal=4),
        *_to_unlock(BACKS, mask="bluffs_called", phoenix="comeback", summit="ladder"),
        *_for_sale(AVATARS, hedgehog=0, bee=0, otter=0, raccoon=1, sloth=1, llama=1),
        *_for_sale(AVATARS, octopus=2, flamingo=2, chameleon=2, shark=3, unicorn=3, dragon=4),
        *_to_unlock(AVATARS, wolf="first_win", lion="wins"),
        *_for_sale(TABLES, baize=0, wood=1, picnic=2, lagoon=3, neon=4, aurora=4),
        *_to_unlock(TABLES, marble="matches"),
        *_for_sale(EMOTE_SETS, cats=2, party=3),
    )
}
# By the id of the achievement.
PRIZES = {look.unlocked_by.id: look for look in LOOKS.values() if look.unlocked_by}
