import io
import json
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from accounts.sso import vouching
from bench.harness import people
from bench.harness.visitor import PASSWORD
from config import data_folder
from config.operating import backup_folder, backups, bundles
from tests.accounts.steps import appoint

pytestmark = pytest.mark.django_db(transaction=True)

PAGE = "/admin/backup/"


@pytest.fixture
def mina(settings, tmp_path, clock):
    settings.UNO_DATA_DIR, settings.UNO_BACKUP_DIR = tmp_path, tmp_path / "backups"
    (mina := people.member("mina")).set_password(PASSWORD)
    mina.is_staff = mina.is_superuser = True
    mina.save()
    call_command("backup")
    return mina


def test_the_download_is_the_latest_backup_is_logged_and_restores_with_its_key(
    mina, clock, caplog, settings, tmp_path
):
    people.member("joon")
    clock.advance(60)
    call_command("backup")
    client, key = people.client_of(mina), settings.SECRET_KEY
    assert PAGE in client.get("/admin/").text
    assert "every secret" in (page := client.get(PAGE).text) and "Earlier downloads" not in page

    answer = client.post(PAGE, {"password": PASSWORD}, headers={"accept-encoding": "gzip"})
    (file := tmp_path / "uno (1).zip").write_bytes(answer.getvalue())
    assert "no-store" in answer["Cache-Control"] and '.zip"' in answer["Content-Disposition"]
    assert f"mina (user {mina.pk}) downloaded uno-" in caplog.text
    assert "Earlier downloads" in client.get(PAGE).text
    assert client.get("/admin/").status_code == 200
    (act,) = json.loads(client.get("/settings/download/").getvalue())["acts_in_the_admin"]
    assert act["what"] == "Downloaded a backup."

    call_command("flush", interactive=False)
    settings.SECRET_KEY = "a new server's"
    call_command("restore", file)
    assert {each.username for each in User.objects.all()} == {"mina", "joon"}
    assert (tmp_path / data_folder.KEY).read_text() == key


def test_it_takes_a_superuser_a_post_and_the_password(mina, caplog, settings):
    (joon := people.member("joon")).set_password(PASSWORD)
    joon.save()
    appoint(joon, is_staff=True, is_moderator=True)
    staff, operator, right = people.client_of(joon), people.client_of(mina), {"password": PASSWORD}
    assert PAGE not in staff.get("/admin/").text
    assert [staff.get(PAGE).status_code, staff.post(PAGE, right).status_code] == [403, 403]

    answers = [operator.get(PAGE, right), operator.post(PAGE), operator.post(PAGE, {"password": "a guess"})]
    assert "That is not your password." in answers[-1].text
    settings.UNO_BACKUP_DIR = None
    answers.append(operator.post(PAGE, right))
    assert "None yet" in answers[-1].text
    assert not any(each.streaming for each in answers) and "downloaded" not in caplog.text


def test_an_operator_with_no_password_must_have_just_logged_in_at_their_provider(mina, clock):
    mina.set_unusable_password()
    mina.save()
    session = (client := people.client_of(mina)).session
    session[vouching.SESSION_KEY] = clock.wall() * 1000
    session.save()
    assert client.post(PAGE).streaming
    clock.advance(60 * vouching.FRESH_MINUTES)
    assert "Log in again first" in client.post(PAGE).text


def downloaded(user):
    return people.client_of(user).post(PAGE, {"password": PASSWORD}).getvalue()


def test_the_download_is_known_however_it_was_saved(mina, tmp_path, settings):
    (renamed := tmp_path / "UNO.ZIP.download").write_bytes(downloaded(mina))
    with ZipFile(renamed) as bundle, ZipFile(by_a_mac := tmp_path / "Archive.zip", "w") as again:
        bundle.extractall(by_safari := tmp_path / "uno 2")
        for name in bundle.namelist():
            again.writestr(f"__MACOSX/uno 2/._{name}", "a resource fork")
            again.write(by_safari / name, f"uno 2/{name}")
    original = backup_folder.latest(settings.UNO_BACKUP_DIR).read_bytes()
    for saved in (renamed, by_safari, by_a_mac):
        with bundles.unpacked(saved) as backup:
            assert backup.read_bytes() == original
            assert backups.key_of(backup).read_text() == settings.SECRET_KEY


def test_a_backup_that_was_parted_from_its_key_says_so(mina, settings):
    backups.key_of(backup := backup_folder.latest(settings.UNO_BACKUP_DIR)).unlink()
    call_command("flush", interactive=False)
    call_command("restore", backup, stdout=(out := io.StringIO()))
    assert f"{backup.name}.secret_key was not beside it" in out.getvalue()


def test_a_zip_that_is_cut_short_or_holds_no_backup_is_refused(mina, tmp_path):
    whole = downloaded(mina)
    with ZipFile(photos := io.BytesIO(), "w") as other:
        other.writestr("cat.jpg", "")
    for content, words in (
        (whole[:-500], "Download it again"),
        (whole[:2000] + bytes(100) + whole[2100:], "Download it again"),
        (photos.getvalue(), "holds 0 backups"),
    ):
        (file := tmp_path / "uno.zip").write_bytes(content)
        with pytest.raises(CommandError, match=words):
            call_command("restore", file)
