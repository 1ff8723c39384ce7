import re

import pytest
from django.test import Client

from accounts.models import User
from bench.harness import tables
from bench.harness.people import client_of, member
from economy.ledger import books
from gameplay.engine import Rules
from gameplay.matches import ending, store
from gameplay.models import Match
from tests.markup import unfolded

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def mina():
    return member("mina")


def page_of(match, user=None):
    response = (client_of(user) if user else Client()).get(match.get_absolute_url())
    assert response.status_code == 200
    return response.text


def test_a_live_table_shows_the_hash_and_your_hand_but_not_the_seed(mina):
    match = tables.rig(tables.deal(mina, "easy"), "red-1 blue-2", "green-3 yellow-4")
    page = page_of(match, mina)
    assert re.findall(r'data-card="([^"]+)"', page) == ["red-1", "blue-2"]
    assert match.seed_hash in page
    assert store.load(match.pk).game.seed.hex() not in page
    assert "green-3" not in page
    assert "Green 3" not in page


def test_seats_go_clockwise_from_your_own(mina):
    page = page_of(tables.deal("easy", "easy", mina, "easy", "easy"), mina)
    assert re.findall(r'id="seat-(\d)"', page) == ["3", "4", "0", "1", "2"]


def test_an_onlooker_gets_no_hand_and_no_controls(mina):
    match = tables.deal("easy", "easy")
    match.onlookers.add(mina)
    page = page_of(match, mina)
    assert "You are watching" in page
    assert not re.search(r'data-card|id="hand"|id="uno"|id="leave"|class="open"[^>]*><i', page)


def test_only_the_house_rules_in_force_are_shown(mina):
    page = page_of(tables.deal(mina, "easy", rules=Rules(stacking=True)), mina)
    assert "Stacking" in page
    assert "Forced play" not in page


def test_only_a_first_match_has_hints(mina):
    first = tables.deal(mina, "easy", mode="practice")
    assert "hint_play" in page_of(first, mina)
    tables.send(first, 0, "leave")
    assert "hint_play" not in page_of(tables.deal(mina, "easy"), mina)


@pytest.mark.parametrize(("mode", "when"), [("practice", "at once"), ("duel", "once this one ends")])
def test_leaving_says_when_you_can_play_again(mina, mode, when):
    assert when in page_of(tables.deal(mina, "easy", mode=mode), mina)


def test_a_public_result_shows_anyone_the_cards_the_gold_and_the_seed_only_when_they_ask(mina):
    match = tables.rig(tables.deal(mina, "easy", mode="duel"), "red-1", "green-3 wild")
    for part in ("hands/", "gains/", "deal/"):
        assert client_of(mina).get(match.get_absolute_url() + part).status_code == 403
    tables.send(match, 0, "play", "red-1")
    page, seed = page_of(match), store.load(match.pk).game.seed.hex()
    assert "mina wins" in page and "53 points" in page
    assert not any(fact in page for fact in ("Green 3", seed, match.seed_hash))
    whole = unfolded(Client(), match.get_absolute_url())
    assert "Green 3" in whole
    assert re.findall(r'<dd class="coin">(\d+)', whole) == ["36", "6"]
    (link,) = re.findall(r'href="([^"]+/deal/)"', page)
    assert all(fact in Client().get(link).text for fact in (seed, match.seed_hash))
    assert 'id="winnings"' not in page
    # Some days have a mission that the win completes.
    change = int(re.search(r'data-change="(\d+)"', page_of(match, mina))[1])
    assert change == books.balance(mina) - 500 >= 24


def test_the_accounts_have_no_line_for_what_was_not_earned(mina):
    match = tables.rig(tables.deal("easy", mina, mode="duel"), "red-1", "green-3 wild")
    tables.send(match, 0, "play", "red-1")
    lines = client_of(mina).get(f"/matches/{match.pk}/gains/").text.partition("receipt-total")[0]
    assert re.findall(r"<dt>\s*([^<]+)", lines) == ["Match entry"]


def test_a_house_bots_seat_says_bot_once_and_a_programs_seat_says_it_too(mina):
    program = User.objects.create_user("helper", kind=User.Kind.BOT, owner=mina)
    seats = page_of(tables.deal(mina, "easy", program), mina).split('id="seat-')[1:3]
    assert [len(re.findall(r"\bBot\b", seat.partition('class="backs"')[0])) for seat in seats] == [1, 1]


def test_partners_win_together(mina):
    match = tables.deal(mina, "easy", "easy", "easy", mode="teams")
    tables.rig(match, "wild wild", "blue-1", "red-1", "blue-2", turn=2)
    tables.send(match, 2, "play", "red-1")
    assert "Your team wins!" in page_of(match, mina)


def test_a_void_match_has_a_page_even_if_its_snapshot_is_broken(mina):
    match = tables.deal(mina, "easy", mode="duel")
    Match.objects.update(snapshot="{")
    ending.void(match_id=match.pk, reason="Broken.")
    assert "Every entry and boost has been returned." in page_of(match, mina)
