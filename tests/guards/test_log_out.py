import pytest
from channels.db import database_sync_to_async as in_db

from bench.harness import tables
from bench.harness.people import client_of, member
from bench.harness.visitor import PASSWORD
from tests.accounts.steps import log_in
from tests.sockets import socket_to

NEW = "eight-skip-cards"
FIELDS = {"old_password": PASSWORD, "oldpassword": PASSWORD} | dict.fromkeys(
    ("new_password1", "new_password2", "password1", "password2"), NEW
)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    "path", ["/accounts/logout/", "/accounts/password/change/", "/admin/logout/", "/admin/password_change/"]
)
async def test_every_way_to_end_a_log_in_closes_its_match_socket_at_once(path):
    mina = await in_db(member)("mina")
    mina.is_staff = True
    await mina.asave()
    match, client = await in_db(tables.deal)(mina, "easy"), await in_db(client_of)(mina)
    cookie = f"sessionid={client.cookies['sessionid'].value}"
    async with socket_to(f"/ws/matches/{match.pk}/?format=json", cookie=cookie) as socket:
        assert (await socket.receive_json_from(10))["you"] == 0
        await in_db(client.post)(path, FIELDS)
        assert (await socket.receive_json_from(10))["reason"] == "not_logged_in"
        assert (await socket.receive_output(10))["code"] == 4401


def test_a_guest_who_logs_in_to_an_account_gives_up_their_seat(scene):
    log_in(scene.client_for("roommate"), "stranger")
    assert scene.roommate not in [each.user for each in scene.room.roster()]
