"""Presets, clocks and targets, and the settings that refuse each other."""

import pytest

from bench.harness import tables
from bench.harness.people import client_of, exported, member
from gameplay.engine import Clocks
from gameplay.matches import store
from gameplay.presets import PRESETS
from rooms import personal_data
from rooms.models import LastSettings
from tests.rooms.scenes import described, membership_of, open_room, order, pass_time, start

FIGURES = ("preset", "rules", "turn_seconds", "match_minutes", "target", "clock_factor")


@pytest.fixture
def mina(db, clock):
    return member("mina")


def set_up(room, **settings):
    return [order(room.host, room, "settings", setting=name, value=value) for name, value in settings.items()]


def figures(room):
    answer = described(room, room.host)
    return tuple(answer[name] for name in FIGURES)


@pytest.mark.parametrize(
    "expected",
    [
        ("together", [], 10, 4, 0, 1),
        ("boxed", ["bluff_four"], 30, 0, 500, None),
        ("family", ["mixed_stacking", "draw_to_match", "no_challenge"], 0, 0, 500, None),
        ("wild", ["seven_zero", "mixed_stacking", "jump_in", "discard_all"], 10, 4, 0, 1),
    ],
)
def test_a_preset_replaces_whatever_was_set(mina, expected):
    room = open_room(mina, deflect="on", turn_seconds=60, target=200)
    assert figures(room)[0] is None
    assert set_up(room, preset=expected[0]) == [None]
    assert figures(room) == expected


def test_a_preset_leaves_the_seats_and_the_sides_alone(mina):
    room = open_room(mina, size=6, teams="on", preset="wild")
    assert (room.size, room.teams, figures(room)[0]) == (6, True, "wild")


def test_the_last_clock_setting_wins(mina):
    room = open_room(mina, member("jun"), clock_factor=3, turn_seconds=20)
    assert figures(room)[2:] == (20, 12, 0, None)
    set_up(room, match_minutes=8)
    assert figures(room)[-1] == 2
    set_up(room, turn_seconds=0, clock_factor=3)
    assert store.load(start(room).pk).game.clocks == Clocks.of(turn_seconds=30, match_minutes=12)


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("preset", "tame"),
        ("preset", ""),
        ("turn_seconds", 15),
        ("turn_seconds", ""),
        ("match_minutes", -4),
        ("target", 250),
        ("jump_in", "maybe"),
    ],
)
def test_a_value_that_a_setting_cannot_take_changes_nothing(mina, setting, value):
    room = open_room(mina)
    before = described(room, mina)
    assert (set_up(room, **{setting: value}), described(room, mina)) == (["bad_input"], before)


@pytest.mark.parametrize(
    ("setting", "value", "reason"),
    [
        ("target", 200, "no_series_for_gold"),
        ("preset", "family", "no_series_for_gold"),
        ("match_minutes", 0, "gold_needs_clocks"),
        ("turn_seconds", 0, "gold_needs_clocks"),
    ],
)
def test_gold_and_some_settings_refuse_each_other_in_either_order(mina, setting, value, reason):
    for first, second in ({"for_gold": "on"}, {setting: value}), ({setting: value}, {"for_gold": "on"}):
        room = open_room(mina, **first)
        before = described(room, mina)
        assert (set_up(room, **second), described(room, mina)) == ([reason], before)


def test_the_host_lifts_one_persons_clock_but_not_for_gold(mina):
    jun = member("jun")
    room, lift = open_room(mina, jun), f"members/{membership_of(jun).pk}/clock"
    set_up(room, for_gold="on")
    assert [order(each, room, lift, untimed="on") for each in (jun, mina)] == [
        "not_host",
        "gold_needs_clocks",
    ]
    set_up(room, for_gold="")
    assert order(mina, room, lift, untimed="on") is None
    assert (set_up(room, for_gold="on"), described(room, jun)["untimed"]) == (["gold_needs_clocks"], ["jun"])
    assert store.load(start(room).pk).game.clocks.untimed == (1,)


def test_a_new_room_offers_its_hosts_last_settings_though_that_room_has_expired(mina, clock):
    old = open_room(mina, preset="family", jump_in="on", size=5)
    wanted = figures(old)
    order(mina, old, "leave")
    for _wait in range(2):
        pass_time(clock, 31 * 60)
    room, own = open_room(mina), client_of(mina)
    assert (figures(room)[0], "Use my last settings" in own.get(room.get_absolute_url()).text) == (
        "together",
        True,
    )
    assert [order(mina, room, "settings/last") for _tap in range(2)] == [None, None]
    assert (figures(room), room.size) == (wanted, 5)
    assert "Use my last settings" not in own.get(room.get_absolute_url()).text


def test_last_settings_that_lack_a_newer_one_are_offered_with_its_default(mina):
    LastSettings.objects.create(user=mina, values={"target": 300})
    room = open_room(mina, format="rounds")
    assert order(mina, room, "settings/last") is None
    assert (room.target, room.format) == (300, "table")


def test_the_last_settings_are_exported_and_erased(mina):
    open_room(mina, target=300)
    assert exported(mina)["last_room_settings"]["target"] == 300
    personal_data.erase(user=mina)
    assert not LastSettings.objects.exists()


def test_someone_at_the_door_sees_only_what_differs(mina, client):
    page = client.get(open_room(mina, preset="boxed").get_absolute_url()).text
    differences = (
        "First to 500",
        "30 seconds a turn",
        "No time limit",
        "draws 4 instead of 2",
        "takes about",
    )
    assert [words for words in differences if words not in page] == []
    assert "Jump in" not in page


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_practice_takes_any_preset_and_offers_it_again(mina, preset):
    own = client_of(mina)
    path = own.post("/play/", {"mode": "practice", "preset": preset.name}).url
    match = mina.seats.get().match
    game = store.load(match.pk).game
    assert (game.rules, game.clocks) == (preset.rules, preset.clocks)
    tables.send(match, 0, "leave")
    assert f'name="preset" value="{preset.name}"' in own.get(path).text
