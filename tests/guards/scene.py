"""One small site with something behind every route, and the means to see whether a request changed it."""

from contextlib import contextmanager

from django.conf import settings
from django.db import connection, transaction
from django.test import Client

from accounts.entrance import bot_accounts
from bench.harness import tables
from bench.harness.people import client_of, guest, member
from gameplay.deeds import counting
from tests.rooms.scenes import befriend, open_room, order, start

PEOPLE = ("visitor", "guest", "stranger", "owner")


class Scene:
    """The owner hosts a room, has a friend and a bot, and has played the room's guest, the roommate.

    They have also played a tournament, which is over, and own a group that the friend belongs to.
    """

    def __init__(self, roommate_name="Sora"):
        tables.tick()
        self.visitor, self.guest, self.stranger = None, guest("Passer-by"), member("stranger")
        self.owner, self.friend = befriend(member("owner"), member("friend"))
        self.bot, self.token = bot_accounts.create(owner=self.owner, name="helper")
        self.roommate = guest("Newcomer")
        self.group_room = open_room(self.owner, self.friend)
        assert order(self.owner, self.group_room, "keep", name="Fridays") is None
        assert order(self.friend, self.group_room, "leave") is None
        self.room = open_room(self.owner)
        assert order(self.roommate, self.room, "join", name=roommate_name) is None
        assert order(self.owner, self.room, "bots") is None
        assert order(self.owner, self.room, "settings", setting="format", value="rounds") is None
        start(self.room)
        for what, fields in (("end-tournament", {}), ("settings", {"setting": "format", "value": "table"})):
            assert order(self.owner, self.room, what, **fields) is None
        self.tournament = self.room.tournament
        self.past = tables.play_to_the_end(tables.deal(self.owner, self.roommate))
        counting.sweep()
        self.client = Client(raise_request_exception=False)
        self.session_keys = {}

    def deal(self):
        self.live = tables.deal(self.owner, self.roommate)
        return self.live

    def client_for(self, person):
        """Always the same client, since each new one loads the middleware again."""
        self.client.cookies.clear()
        if user := getattr(self, person):
            if person not in self.session_keys:
                self.session_keys[person] = client_of(user).session.session_key
            self.client.cookies[settings.SESSION_COOKIE_NAME] = self.session_keys[person]
        return self.client

    def appoint_operator(self):
        self.operator = member("operator")
        self.operator.is_staff = self.operator.is_superuser = True
        self.operator.save()

    def ask(self, person, method, path, data=None, **options):
        """The response, with `changed`: whether it left any row different. The change is then undone."""
        client = self.client_for(person)
        with transaction.atomic():
            with _noting_writes() as writes:
                response = getattr(client, method)(path, data, **options)
                response.body = response.getvalue().decode(errors="replace")
            after = writes and contents()
            transaction.set_rollback(True)
        response.changed = bool(writes) and after != contents()
        return response


def contents():
    """Every row of every table."""
    with connection.cursor() as cursor:
        return {
            table: sorted(map(repr, cursor.execute(f'SELECT * FROM "{table}"').fetchall()))
            for table in connection.introspection.django_table_names()
        }


@contextmanager
def _noting_writes():
    writes = []

    def note(execute, sql, *rest):
        if not sql.startswith(("SELECT", "SAVEPOINT", "RELEASE", "ROLLBACK")):
            writes.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield writes
