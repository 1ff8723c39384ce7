"""Every amount of gold that the site charges or gives.

A match, a pot and a transfer each store the number of the tariff that they were made under, and are judged
by it for ever. So a tariff is never edited: to change an amount, add one with the next number.
"""

from typing import NamedTuple


class Tariff(NamedTuple):
    number: int
    entry: int
    # What each seat ranked below adds to a seat's weight, before the difference in points.
    base_weight: int
    going_out: int
    good_call: int
    most_for_good_calls: int
    welcome: int
    gift: int
    refill_to: int
    # What a player may choose to pay instead of the entry, while holding twice as much.
    higher_stakes: tuple[int, ...]
    mission: int
    # The price of a look, by its tier, and what a purchase must leave in the wallet.
    look_prices: tuple[int, ...]
    kept_from_the_shop: int

    @property
    def stakes(self) -> tuple[int, ...]:
        return (self.entry, *self.higher_stakes)


class Price(NamedTuple):
    """What a match is dealt under: each seat's entry (0 if it is free), and the tariff for the rest."""

    entry: int
    tariff: Tariff

    @property
    def is_raised(self) -> bool:
        return self.entry > self.tariff.entry

    @property
    def must_hold(self) -> int:
        """So that one bad hand at a higher stake empties no wallet."""
        return 2 * self.entry if self.is_raised else self.entry


TARIFFS = {
    tariff.number: tariff
    for tariff in (
        Tariff(
            number=1,
            entry=18,
            base_weight=20,
            going_out=6,
            good_call=2,
            most_for_good_calls=6,
            welcome=500,
            gift=54,
            refill_to=54,
            higher_stakes=(90, 450),
            mission=18,
            look_prices=(200, 400, 600, 900, 1500),
            kept_from_the_shop=54,
        ),
    )
}


def current() -> Tariff:
    return TARIFFS[max(TARIFFS)]


def current_price(stake: int = 0) -> Price:
    """With no stake, the ordinary entry."""
    return Price(stake or current().entry, current())
