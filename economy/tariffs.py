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


class Price(NamedTuple):
    """What a match is dealt under: each seat's entry (0 if it is free), and the tariff for the rest."""

    entry: int
    tariff: Tariff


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
        ),
    )
}


def current() -> Tariff:
    return TARIFFS[max(TARIFFS)]


def current_price() -> Price:
    return Price(current().entry, current())
