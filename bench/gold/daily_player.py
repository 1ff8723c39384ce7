"""Someone who comes every day, plays five quick matches against the house, and buys whatever they can."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import count
from random import Random

from bench.gold.matches import BotMatch
from economy import tariffs
from economy.rewards import missions
from economy.rewards.goals import Deed
from economy.shop.catalogue import LOOKS

MATCHES_A_DAY = 5
MODE_FOR = {Deed.DUEL: "duel", Deed.TEAM_MATCH: "teams", Deed.WILD_MATCH: "wild"}


@dataclass
class Career:
    # The day of each purchase, from 1.
    purchases: list[int] = field(default_factory=list)
    earned: int = 0
    missions: int = 0


def until_the_shop_is_empty(*, person: str, first_day: date, rng: Random) -> Career:
    tariff, price, career = tariffs.current(), tariffs.current_price(), Career()
    wanted, balance = sorted(look.price for look in LOOKS.values() if look.price), tariff.welcome
    for day in count(1):
        todays, deeds, gained = missions.of_day(first_day + timedelta(days=day)), Counter[str](), tariff.gift
        for number in range(MATCHES_A_DAY):
            asked = (MODE_FOR[each.deed] for each in todays if each.deed in MODE_FOR and not deeds[each.deed])
            match = BotMatch(next(asked, "classic"), people=1, person=person, house="normal", rng=rng)
            gained += match.gain(price, boosted=number == 0)
            deeds += match.deeds()
        done = sum(mission.progress(deeds).reached for mission in todays)
        gained += done * tariff.mission
        career.earned, career.missions, balance = (
            career.earned + gained,
            career.missions + done,
            balance + gained,
        )
        while wanted and balance - wanted[0] >= tariff.kept_from_the_shop:
            balance -= wanted.pop(0)
            career.purchases.append(day)
        if not wanted:
            break
    return career
