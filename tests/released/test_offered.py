"""Whatever a release offered to programs is still there. More may be added."""

import hashlib

import pytest

from deploy.stack import Embedded
from deploy.stack.sites import ROOT
from tests.released import RELEASES, offered_by, surface
from tests.released.story import SETTINGS, Story

each_release = pytest.mark.parametrize("release", RELEASES)


@each_release
@pytest.mark.parametrize("kind", surface.KINDS)
def test_no_route_command_flag_setting_or_word_of_the_table_has_gone(release, kind):
    assert set(offered_by(release)[kind.__name__]) - kind() == set()


@each_release
@pytest.mark.processes
def test_no_field_of_a_message_or_an_answer_has_gone_or_changed_its_type(release, new_folder):
    with Embedded(new_folder(), env=SETTINGS) as site:
        heard = Story(site).heard
    assert set(offered_by(release)["json_fields"]) - surface.json_fields(heard) == set()


@each_release
def test_every_documented_name_imports_and_takes_the_calls_that_it_took(release):
    for name, then in offered_by(release)["names"].items():
        now = surface.parameters(name)
        if then is not None:
            kept, added = now[: len(then)], now[len(then) :]
            assert all(new in (old, f"{old}=") for old, new in zip(then, kept, strict=True)), name
            assert all(each.endswith("=") for each in added), name


def test_no_released_migration_has_been_edited():
    for line in (ROOT / "tests/released/migrations.sha256").read_text().splitlines():
        digest, name = line.split()
        assert hashlib.sha256((ROOT / name).read_bytes()).hexdigest() == digest, name
