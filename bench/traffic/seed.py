"""Deals paid matches straight into a site's database, and prints a script of moves for each.

Knowing the cards spares the load generator from reading the HTML that it receives. It runs in a process
of its own, with the site's environment: python -m bench.traffic.seed OPTIONS_AS_JSON
"""

import json
import os
import random
import secrets
import sys
import time
from typing import Any

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()

from django.contrib.auth.hashers import make_password
from django.db import transaction

from accounts import signals
from accounts.models import User
from bench.harness.tables import deal
from bench.harness.visitor import PASSWORD
from core import clock
from deploy.stack.members import new_session
from gameplay import engine
from gameplay.matches import store
from gameplay.matches.commit import commit
from gameplay.matches.orders import Order

# So long that no scripted seat times out while thousands of others connect.
PATIENT_CLOCKS = engine.Clocks.of(turn_seconds=1000, match_minutes=400)
_password = make_password(PASSWORD)


@transaction.atomic
def person() -> tuple[User, str]:
    user = User.objects.create(username=f"p{secrets.token_hex(6)}", password=_password)
    signals.registered.send(User, user=user)
    return user, str(new_session(user))


def script(match_id: int) -> list[Order]:
    game, orders = store.load(match_id).game, []
    while not game.over:
        move = engine.legal_moves(game, game.turn, 0)[0]
        orders.append(Order(match_id, clock.now_ms(), game.turn, move, game.decision))
        game = engine.apply(game, game.turn, move, 0).game
    return orders


def table(
    people: list[tuple[User, str]], *, clocks: engine.Clocks | None, moves_left: int | str | None
) -> dict[str, Any]:
    """`moves_left` plays the start of the match here: a number, "random", or None for none of it."""
    match = deal(*(user for user, _ in people), mode="classic", clocks=clocks)
    orders = script(match.pk)
    left = random.randint(1, len(orders)) if moves_left == "random" else moves_left
    if isinstance(left, int) and left < len(orders):
        commit(orders[: len(orders) - left])
        orders = orders[len(orders) - left :]
    return {
        "match": match.pk,
        "names": [user.username for user, _ in people],
        "sessions": [key for _, key in people],
        "script": [
            [order.seat, json.dumps(order.command.dump() | {"decision": order.decision})]
            for order in orders
            if order.command
        ],
    }


def main(count: int, moves_left: int | str | None = None, idle_gap: float | None = None) -> None:
    """With `idle_gap`, the tables get the real clocks and are dealt that many seconds apart."""
    tables = []
    for number in range(count):
        # Finished matches only fill the database, so their players may repeat until their gold runs low.
        if moves_left != 0 or number % 20 == 0:
            people = [person() for _ in range(4)]
        tables.append(table(people, clocks=None if idle_gap else PATIENT_CLOCKS, moves_left=moves_left))
        time.sleep(idle_gap or 0)
    json.dump(tables, sys.stdout)


if __name__ == "__main__":
    main(**json.loads(sys.argv[1]))
