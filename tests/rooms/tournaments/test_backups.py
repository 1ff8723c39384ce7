"""A room and its tournament refer to each other, which no order of restoring their rows can satisfy."""

import pytest
from django.core.management import call_command

from tests.rooms.scenes import pass_time
from tests.rooms.tournaments.scenes import begin, finish, gather, live, next_round, state


@pytest.mark.django_db(transaction=True)
def test_a_tournament_that_is_restored_in_mid_round_plays_on(clock, tmp_path):
    pass_time(clock, 20)
    room, _people = gather(4, "knockout", table_size=2)
    finish(live(begin(room))[0])
    before = state(room)

    call_command("backup", file := tmp_path / "backup")
    call_command("flush", interactive=False)
    call_command("restore", file)

    assert state(room) == before
    (final,) = next_round(room, clock)
    finish(final)
    assert len(state(room)["winners"]) == 1
