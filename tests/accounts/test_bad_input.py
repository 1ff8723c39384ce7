"""Nothing that can be typed into an address or a form here makes the server fail."""

import pytest
from django.test import Client

from accounts.models import User
from bench.harness.visitor import PASSWORD

pytestmark = pytest.mark.django_db

FIELDS = "username login password password1 password2 oldpassword email next q do name avatar"
PATHS = [
    *(f"/accounts/{page}/" for page in ("signup", "login", "logout", "password/change", "password/reset")),
    *(f"/settings/{page}/" for page in ("avatar", "email", "delete", "bots")),
    "/accounts/password/reset/key/zzzzzzzzzzzzz-zzzzzzzzzzzzzzzz-0/",
    "/admin/login/",
    "/friends/",
]


@pytest.mark.parametrize("text", ["\0", "http://[", "/\r\nX: y", "9" * 5000], ids=range(4))
def test_odd_text_in_every_field_is_answered(mina, settings, text):
    settings.EMAIL_URL = "memorymail://"
    fields = dict.fromkeys(FIELDS.split(), text)
    visitor, member = Client(), Client()
    for path in PATHS:
        member.force_login(mina)
        for client in (visitor, member):
            assert client.get(path, fields).status_code < 500
            assert client.post(path, fields).status_code < 500
    assert User.objects.get().check_password(PASSWORD)
