"""Gold for turning up: the daily gift, and refills for someone who cannot pay an entry."""

from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from core.refusals import Refusal
from economy import days, tariffs
from economy.ledger import books
from economy.models import MOST_BOOSTS, Kind, Transfer, Wallet

REFILLS_A_DAY = 3


@dataclass(frozen=True, slots=True)
class Offer:
    """What is left of today's gift and refills. Each has a ledger key, so it can be paid only once."""

    wallet: Wallet
    gift_key: str | None
    refill_keys: list[str]
    renews_at: datetime

    @property
    def broke(self) -> bool:
        return not self.wallet.can_pay

    @property
    def brings_boost(self) -> bool:
        return self.wallet.boosts < MOST_BOOSTS


def offer(wallet: Wallet) -> Offer:
    today = days.today()
    gift = f"gift:{wallet.pk}:{today}"
    refills = [f"refill:{wallet.pk}:{today}:{number + 1}" for number in range(REFILLS_A_DAY)]
    used = set(Transfer.objects.filter(key__in=[gift, *refills]).values_list("key", flat=True))
    return Offer(
        wallet=wallet,
        gift_key=None if gift in used else gift,
        refill_keys=[key for key in refills if key not in used],
        renews_at=days.end_of(today),
    )


@transaction.atomic
def claim_gift(*, user: User) -> tuple[Transfer, bool]:
    """Also says whether a boost came with it."""
    wallet = books.lock_one(user)
    left = offer(wallet)
    if not left.gift_key:
        raise Refusal("gift_claimed", _("You have already claimed today's gift."), status=409)
    with_boost = left.brings_boost
    wallet.boosts += with_boost
    gift = Transfer(key=left.gift_key, kind=Kind.GIFT, amount=tariffs.current().gift, wallet=wallet)
    books.post([gift])
    return gift, with_boost


@transaction.atomic
def claim_refill(*, user: User) -> Transfer:
    wallet = books.lock_one(user)
    left = offer(wallet)
    if not left.broke:
        raise Refusal("not_broke", _("Refills are for when you cannot pay for a match."), status=409)
    if not left.refill_keys:
        raise Refusal("no_refills", _("You have used all of today's refills."), status=409)
    missing = tariffs.current().refill_to - wallet.balance
    refill = Transfer(key=left.refill_keys[0], kind=Kind.REFILL, amount=missing, wallet=wallet)
    books.post([refill])
    return refill
