"""Whatever a release offered to programs is still there. More may be added."""

import hashlib
from io import StringIO

import pytest
from django.core.management import call_command

from deploy.stack import Embedded
from deploy.stack.sites import ROOT
from tests.released import HERE, RELEASES, offered_by, surface
from tests.released.story import SETTINGS, LongStory


def lost(kind, now):
    then = {line for release in RELEASES for line in offered_by(release)[kind]}
    # A task's name is a Python name, which is not promised.
    return {line for line in then - now if not line.startswith("task ")}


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


def test_no_released_migration_has_been_edited():
    for line in (ROOT / "tests/released/migrations.sha256").read_text().splitlines():
        digest, name = line.split()
        assert hashlib.sha256((ROOT / name).read_bytes()).hexdigest() == digest, name
