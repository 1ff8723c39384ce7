import pytest

from bench.harness import tables
from bench.harness.people import client_of, member
from economy import audit
from economy.ledger import books
from economy.models import Standing, Wallet
from gameplay import verify
from gameplay.matches import store
from gameplay.models import Match
from gameplay.presets import PRESETS
from rooms.models.tickets import QueueTicket
from tests.markup import squeezed
from tests.rooms.queue.test_queue import queue, wait
from tests.rooms.scenes import leave_gold

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_wild_is_four_seats_under_the_wild_preset():
    for name in "abcd":
        queue(member(name * 3), "wild")
    match = Match.objects.get()
    assert (match.is_public, match.entry, match.seats.count()) == (True, 18, 4)
    assert store.load(match.pk).game.rules == PRESETS["wild"].rules


@pytest.mark.parametrize("stake", [90, 450])
def test_a_stake_replaces_the_entry_and_the_pot_but_not_the_bonus(stake):
    people = [member(name * 3) for name in "abcd"]
    for person in people:
        leave_gold(person, 2 * stake)
        Wallet.objects.filter(pk=person.pk).update(boosts=1)
        queue(person, stake=stake, boost="on")
    match = Match.objects.get()
    assert {(each.balance, each.boosts) for each in Wallet.objects.all()} == {(stake, 1)}
    table = client_of(people[0]).get(match.get_absolute_url()).text
    assert f'Classic <span class="coin">{stake}<' in squeezed(table)

    seats = list(tables.play_to_the_end(match).seats.all())
    assert sum(seat.score for seat in seats) == 4 * stake
    assert max(seat.bonus for seat in seats) <= 12
    for seat in seats:
        counted = Standing.objects.filter(user=seat.user).values_list("gold", flat=True)
        assert set(counted) == {seat.score + seat.bonus - stake}
    assert list(audit.findings()) == []
    page = client_of(people[0])
    assert f'name="stake" value="{stake}"' in squeezed(page.get(match.get_absolute_url()).text)
    assert verify.check(verify.read(page.get(f"/matches/{match.pk}/record.json").content)).over


def test_each_stake_has_its_own_queue_and_the_higher_ones_get_hard_bots(clock):
    mina, jun = member("mina"), member("jun")
    queue(mina, "duel", stake=18)
    assert "The entry of 90 gold" in queue(jun, "duel", stake=90).text
    assert not Match.objects.exists()
    wait(clock, 8, mina, jun)
    dealt = {match.entry: match.seats.get(user=None).bot_level for match in Match.objects.all()}
    assert dealt == {18: "normal", 90: "hard"}


def test_a_waiting_page_shows_the_stake_that_another_tab_has_since_chosen():
    shown = queue(mina := member("mina")).context["shown"]
    queue(mina, stake=90)
    assert "The entry of 90 gold" in client_of(mina).post("/play/stay/", {"shown": shown}).text


def test_a_higher_stake_needs_twice_as_much_both_to_queue_and_at_the_deal(clock):
    mina = member("mina")
    assert "To stake 450 gold you must hold 900" in queue(mina, stake=450).text
    assert not QueueTicket.objects.exists()
    queue(mina, stake=90)
    leave_gold(mina, 179)
    wait(clock, 8, mina)
    assert "To stake 90 gold you must hold 180" in client_of(mina).get("/play/").text
    assert (Match.objects.count(), books.balance(mina)) == (0, 179)


@pytest.mark.parametrize(
    ("mode", "stake"),
    [("teams", 90), ("wild", 90), ("practice", 90), ("classic", 91), ("duel", 0), ("duel", "x")],
)
def test_any_other_stake_is_refused(mode, stake):
    response = queue(member("mina"), mode, stake=stake)
    assert (response.status_code, "stake" in response.text) == (400, True)
    assert not (QueueTicket.objects.exists() or Match.objects.exists())


@pytest.mark.parametrize(("mode", "sheds_it"), [("classic", True), ("room", False)])
def test_a_hard_bot_sheds_its_wild_under_a_threat_only_where_points_share_a_pot(clock, mode, sheds_it):
    tables.tick()
    match = tables.deal(member("mina"), "hard", "hard", "hard", mode=mode)
    tables.rig(match, "red-1 blue-1", "red-3 green-8 blue-9 blue-4 wild", *["green-1 green-2 green-3"] * 2)
    tables.send(match, 0, "uno")
    tables.send(match, 0, "play", "red-1")
    while store.load(match.pk).game.turn == 1:
        tables.pass_time(clock, 0.1)
    assert ("wild" not in store.load(match.pk).game.hands[1]) == sheds_it
