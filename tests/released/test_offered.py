"""Whatever a release offered to programs is still there. More may be added."""

import json
from io import StringIO

import pytest
from django.core.management import call_command

from deploy.stack import Embedded
from tests.released import HERE, RELEASES, effects, offered_by, surface, unpack_database
from tests.released.story import SETTINGS, LongStory


def lost(kind, now):
    return {line for release in RELEASES for line in offered_by(release)[kind]} - now


@pytest.mark.parametrize("kind", surface.KINDS)
def test_no_route_command_flag_setting_or_word_of_the_table_has_gone(kind):
    assert lost(kind.__name__, kind()) == set()


@pytest.mark.processes
def test_no_field_of_a_message_or_an_answer_has_gone_or_changed_its_type(new_folder):
    with Embedded(new_folder(), env=SETTINGS) as site:
        heard = LongStory(site).heard
    assert lost("json_fields", surface.json_fields(heard)) == set()


@pytest.mark.parametrize("record", sorted(HERE.glob("*/record-*.json")), ids=lambda path: path.parent.name)
def test_every_record_verifies(record):
    call_command("verify", record, stdout=(said := StringIO()))
    assert "is verified" in said.getvalue()


@pytest.mark.parametrize("path", sorted(HERE.glob("*/effects.json")), ids=lambda path: path.parent.name)
def test_released_migrations_do_what_they_did(django_db_blocker, path, tmp_path):
    migrations = effects.migrations_in(unpack_database(path.parent.name, tmp_path / "release"))
    then = json.loads(path.read_text())
    with django_db_blocker.unblock():
        assert {each: effects.effect(each, migrations, tmp_path / each) for each in then} == then
