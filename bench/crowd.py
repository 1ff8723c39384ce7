"""Fills an empty database with players and four-seat matches, too fast for the ORM."""

import json
from collections import Counter, defaultdict
from datetime import timedelta
from random import Random
from typing import Any

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Model

from accounts.models import Relationship, User
from core import clock
from economy import days, tariffs
from economy.models import MATCHES_TO_BE_PLACED, Kind, Pot, Result, Standing, Transfer, Wallet
from economy.rankings import ratings
from economy.settlement import payouts
from gameplay.models import Match, Seat

# The player whose pages are timed. They sit in every twelfth match, and never win, so
# that their rank is the dearest one to count.
REGULAR = 1
REGULAR_PLAYS_EVERY = 12
FRIENDS = 200
SPAN = timedelta(days=365)
ROWS_A_MATCH = 9
ROWS_PER_INSERT = 20_000
TARIFF, PRICE = tariffs.current(), tariffs.current_price()
STORED_PRICE = {"entry": TARIFF.entry, "tariff": TARIFF.number}
RATING_CHANGES = {1: 14, 2: 5, 3: -5, 4: -14}


def name(user_id: int) -> str:
    return f"player{user_id}"


class Tables:
    """Buffers rows, gives the columns they leave out their defaults, and writes them in bulk."""

    def __init__(self) -> None:
        self.rows: dict[type[Model], list[dict[str, Any]]] = defaultdict(list)

    def add(self, model: type[Model], **row: Any) -> None:
        self.rows[model].append(row)
        if len(self.rows[model]) == ROWS_PER_INSERT:
            self._write(model)

    def finish(self) -> None:
        for model in list(self.rows):
            self._write(model)
        connection.ops.execute_sql_flush(connection.ops.sequence_reset_sql(no_style(), [User, Match]))

    def _write(self, model: type[Model]) -> None:
        rows = self.rows.pop(model)
        defaults = {
            str(field.column): field.get_db_prep_save(field.get_default(), connection)
            for field in model._meta.concrete_fields
            if field.column not in rows[0] and not field.primary_key
        }
        columns = ", ".join(map(connection.ops.quote_name, [*rows[0], *defaults]))
        values = [(*row.values(), *defaults.values()) for row in rows]
        target = f"{model._meta.db_table} ({columns})"
        with connection.cursor() as cursor:
            if connection.vendor == "sqlite":
                cursor.executemany(
                    f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(values[0]))})", values
                )
                return
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in values:
                    copy.write_row(row)


class Crowd:
    def __init__(self, players: int) -> None:
        self.ids = range(1, players + 1)
        self.rng, self.tables = Random(0), Tables()
        self.balance, self.lines, self.matches, self.wins, self.gold, self.rating = (
            Counter[int]() for _ in range(6)
        )
        self.set_time(0)

    def set_time(self, part_of_span: float) -> None:
        moment = clock.now() - SPAN * (1 - part_of_span)
        self.at, self.day = connection.ops.adapt_datetimefield_value(moment), str(days.day_of(moment))

    def pay(self, user: int, kind: Kind, amount: int, match: int | None = None, reason: str = "") -> None:
        self.balance[user] += amount
        self.lines[user] += 1
        self.tables.add(
            Transfer,
            key=f"{kind.value}:{match}:{user}",
            at=self.at,
            kind=kind.value,
            amount=amount,
            tariff=TARIFF.number,
            wallet_id=user,
            pot_id=match,
            line=self.lines[user],
            balance=self.balance[user],
            reason=reason,
        )

    def sign_up(self, matches: int) -> None:
        for user in self.ids:
            self.tables.add(User, id=user, username=name(user), folded_name=name(user))
            self.pay(user, Kind.WELCOME, TARIFF.welcome)
        self.pay(REGULAR, Kind.CORRECTION, 2 * matches, reason="To lose")
        for friend in self.rng.sample(self.ids[1:], FRIENDS):
            self.tables.add(Relationship, user_id=REGULAR, other_id=friend, kind="friend")
            self.tables.add(Relationship, user_id=friend, other_id=REGULAR, kind="friend")

    def play(self, match: int) -> None:
        users = self.rng.sample(self.ids[1:], 4)
        if match % REGULAR_PLAYS_EVERY == 0:
            users[self.rng.randint(1, 3)] = REGULAR
        points, ranks = [0, *sorted(self.rng.sample(range(1, 120), 3))], [1, 2, 3, 4]
        scores = payouts.scores(points=points, ranks=ranks, teams=False, price=PRICE)
        outcome = {"entrants": users, "points": points, "ranks": ranks, "scores": scores}
        as_json = {column: json.dumps(value) for column, value in outcome.items()}
        self.tables.add(Pot, match_id=match, state="settled", public=True, **STORED_PRICE, **as_json)
        times = {"dealt_at": self.at, "ended_at": self.at, "stepped_at": 0}
        self.tables.add(
            Match, id=match, mode="classic", status="over", for_gold=True, **STORED_PRICE, **times
        )
        for seat, user in enumerate(users):
            self._settle(match, seat, user, points[seat], scores[seat])

    def _settle(self, match: int, seat: int, user: int, points: int, score: int) -> None:
        rank, won = seat + 1, seat == 0
        bonus = TARIFF.going_out * won
        self.pay(user, Kind.ENTRY, -TARIFF.entry, match)
        self.pay(user, Kind.SCORE, score, match)
        if bonus:
            self.pay(user, Kind.GOING_OUT, bonus, match)
        self.matches[user] += 1
        self.wins[user] += won
        self.gold[user] += score + bonus - TARIFF.entry
        self.rating[user] += RATING_CHANGES[rank]
        figures = {"rank": rank, "won": won, "points": points, "score": score, "bonus": bonus}
        self.tables.add(Seat, match_id=match, number=seat, user_id=user, live=False, public=True, **figures)
        self.tables.add(
            Result,
            pot_id=match,
            wallet_id=user,
            seat=seat,
            went_out=won,
            good_calls=0,
            mostly_autopilot=False,
            bonus=bonus,
            balance=self.balance[user],
            day=self.day,
            rating=ratings.FIRST_RATING + self.rating[user],
            rating_change=RATING_CHANGES[rank],
        )

    def sum_up(self) -> None:
        for user in self.ids:
            self.tables.add(Wallet, user_id=user, balance=self.balance[user], lines=self.lines[user])
            # Everyone is placed and has played lately, which is the most that a ranking can have to count.
            for period in (Standing.ALL_TIME, days.week_of(days.today()), days.month_of(days.today())):
                self.tables.add(
                    Standing,
                    user_id=user,
                    period=period,
                    matches=self.matches[user],
                    rated_matches=max(self.matches[user], MATCHES_TO_BE_PLACED),
                    # One more for the others, so that none of them ties with the regular.
                    wins=self.wins[user] + (user != REGULAR),
                    gold=self.gold[user],
                    rating=ratings.FIRST_RATING + self.rating[user],
                    **ratings.NEWCOMER._asdict(),
                )
        self.tables.finish()


def fill(*, players: int, ledger_rows: int) -> None:
    crowd = Crowd(players)
    matches = (ledger_rows - players) // ROWS_A_MATCH
    if connection.vendor == "sqlite":
        # For this connection only. With the usual cache, so large a transaction takes many minutes.
        connection.cursor().execute("PRAGMA cache_size = -600000")
    else:
        connection.cursor().execute("SET idle_in_transaction_session_timeout = 0; SET statement_timeout = 0")
    with connection.constraint_checks_disabled(), transaction.atomic():
        crowd.sign_up(matches)
        for match in range(1, matches + 1):
            crowd.set_time(match / matches)
            crowd.play(match)
        crowd.sum_up()
    if connection.vendor == "postgresql":
        # What autovacuum has done to a database that grew at a natural pace.
        connection.cursor().execute("VACUUM ANALYZE")
        connection.cursor().execute("RESET ALL")
    connection.close()
