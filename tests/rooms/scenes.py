from accounts import friends
from economy import ledger


def befriend(one, other):
    friends.request(user=one, other=other)
    friends.accept(user=other, other=one)
    return one, other


def leave_gold(user, amount):
    ledger.correct(user=user, amount=amount - ledger.balance(user), reason="test", key="test")
    return user
