"""Everything that moves gold, in seeded random orders and with retries, against a plain model."""

from collections import Counter
from contextlib import suppress

from django.db import transaction
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from accounts import signals
from accounts.models import User
from bench.harness.people import member
from core.refusals import Refusal
from economy import tariffs
from economy.models import Standing, Wallet
from economy.rewards import gifts
from economy.settlement import entries, payouts
from tests.economy.matches import faults, finish, set_balance

anyone = st.integers(0, 99)
tries = st.integers(1, 2)


class Economy(RuleBasedStateMachine):
    def __init__(self, clock, seen):
        super().__init__()
        self.clock, self.seen = clock, seen
        self.gold, self.boosts, self.claims = {}, Counter(), Counter()
        self.running, self.dealt = {}, 0
        self.savepoint = transaction.savepoint()

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def pick(self, number):
        return list(self.gold)[number % len(self.gold)]

    @initialize()
    def two_sign_up_and_one_goes_broke(self):
        self.sign_up(1)
        self.sign_up(1)
        self.lose_most(1, 17)

    @rule(tries=tries)
    def sign_up(self, tries):
        user = member(f"player{User.objects.count()}")
        for _ in range(tries - 1):
            signals.registered.send(User, user=user)
        self.gold[user] = 500

    @rule(who=anyone, gold=st.sampled_from([0, 17, 18]))
    def lose_most(self, who, gold):
        if self.gold[user := self.pick(who)] != gold:
            set_balance(user, gold)
            self.gold[user] = gold

    @rule(
        who=st.lists(anyone, min_size=1, max_size=4), public=st.booleans(), boost=st.booleans(), tries=tries
    )
    def deal(self, who, public, boost, tries):
        people = list(dict.fromkeys(map(self.pick, who)))
        public = public or len(people) == 1
        seats = [*people, None, None, None][:4] if public else people
        self.dealt += 1
        for _ in range(tries):
            with suppress(entries.NotEnoughGold):
                entrants = [entries.Payer(user, boost) for user in seats]
                entries.collect(match_id=self.dealt, public=public, entrants=entrants)
        if any(self.gold[user] < 18 for user in people):
            self.seen["short"] += 1
            return
        boosted = [user for user in people if public and boost and self.boosts[user]]
        self.boosts.subtract(boosted)
        self.gold.update({user: self.gold[user] - 18 for user in people})
        self.running[self.dealt] = (seats, public, boosted)

    @precondition(lambda self: self.running)
    @rule(points=st.permutations([0, 10, 10, 75]), calls=st.integers(0, 4), away=st.booleans(), tries=tries)
    def settle(self, points, calls, away, tries):
        match_id, (seats, public, boosted) = self.running.popitem()
        points = points[: len(seats)]
        ranks = [1 + sum(other < own for other in points) for own in points]
        outcome = {"points": points, "calls": dict.fromkeys(seats, calls), "away": seats if away else ()}
        for _ in range(tries):
            finish(match_id, *seats, **outcome)
        scores = payouts.scores(points=points, ranks=ranks, teams=False, price=tariffs.current_price())
        for user, score, held in zip(seats, scores, points, strict=True):
            if user in self.gold:
                bonus = 6 * (held == 0) + min(6, 2 * calls) + score // 2 * (user in boosted)
                self.gold[user] += score + bonus * (public and not away)
        self.seen["settled"] += 1

    @precondition(lambda self: self.running)
    @rule(tries=tries)
    def void(self, tries):
        match_id, (seats, _public, boosted) = self.running.popitem()
        for _ in range(tries):
            entries.refund(match_id=match_id)
        for user in self.gold.keys() & seats:
            self.gold[user] += 18
            self.boosts[user] = min(3, self.boosts[user] + (user in boosted))
        self.seen["void"] += 1

    @rule(who=anyone)
    def claim_gift(self, who):
        with suppress(Refusal):
            gifts.claim_gift(user=(user := self.pick(who)))
        if not self.claims[user, "gift"]:
            self.claims[user, "gift"] += 1
            self.gold[user] += 54
            self.boosts[user] = min(3, self.boosts[user] + 1)
            self.seen["gift"] += 1

    @rule(who=anyone)
    def claim_refill(self, who):
        with suppress(Refusal):
            gifts.claim_refill(user=(user := self.pick(who)))
        if self.gold[user] < 18 and self.claims[user, "refill"] < 3:
            self.claims[user, "refill"] += 1
            self.gold[user] = 54
            self.seen["refill"] += 1

    @rule()
    def next_day(self):
        self.clock.advance(86400)
        self.claims.clear()

    @precondition(lambda self: len(self.gold) > 1)
    @rule(who=anyone, tries=tries)
    def delete(self, who, tries):
        user = self.pick(who)
        for _ in range(tries):
            signals.deleting.send(User, user=user)
        del self.gold[user]
        self.seen["deleted"] += 1

    @invariant()
    def the_books_agree_with_the_model_and_pass_the_audit(self):
        held = Wallet.objects.filter(closed=False).values_list("pk", "balance", "boosts")
        assert set(held) == {(user.pk, gold, self.boosts[user]) for user, gold in self.gold.items()}
        assert entries.open_pots() == {match: 18 * len(seats) for match, (seats, *_) in self.running.items()}
        assert not Standing.objects.filter(user__wallet__closed=True).exists()
        assert faults() == []


def test_the_books_add_up_after_every_step_in_any_order(db, clock):
    seen = Counter()
    seeded = settings(
        derandomize=True,
        database=None,
        max_examples=12,
        stateful_step_count=40,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Economy(clock, seen), settings=seeded)
    assert set(seen) == {"short", "settled", "void", "gift", "refill", "deleted"}
