"""The tariff changes between two matches, and each is judged by its own."""

import json
import re

import pytest

from bench.harness import tables
from bench.harness.people import client_of, member
from economy import audit, tariffs
from economy.ledger import books
from economy.models import Standing, Transfer
from economy.rewards import gifts
from gameplay import careers, verify
from gameplay.matches import ending
from gameplay.models import Match
from gameplay.referee import BadCase
from tests.economy.matches import set_balance
from tests.gameplay.engine.positions import played
from tests.gameplay.verify.records import resealed
from tests.markup import unfolded

pytestmark = pytest.mark.usefixtures("db", "clock")

DEARER = tariffs.TARIFFS[1]._replace(
    number=2,
    entry=25,
    base_weight=30,
    going_out=9,
    good_call=3,
    most_for_good_calls=12,
    welcome=700,
    gift=75,
    refill_to=80,
    mission=30,
    kept_from_the_shop=80,
)


@pytest.fixture
def raise_prices(monkeypatch):
    return lambda: monkeypatch.setitem(tariffs.TARIFFS, DEARER.number, DEARER)


def record_of(match, user):
    return client_of(user).get(f"/matches/{match.pk}/record.json").content


def test_the_first_tariff_never_changes():
    assert tariffs.TARIFFS[1][:9] == (1, 18, 20, 6, 2, 6, 500, 54, 54)
    assert tariffs.TARIFFS[1][9:] == ((90, 450), 18, (200, 400, 600, 900, 1500), 54)


def test_matches_before_across_and_after_a_change_all_verify_and_audit(raise_prices):
    mina, jun = member("mina"), member("jun")
    before = tables.play_to_the_end(tables.deal(mina, jun, "easy", "easy", mode="classic"))
    across = tables.deal(mina, jun, "easy", "easy", mode="classic")
    receipt = re.search(
        r'id="receipt".*?</section>', unfolded(client_of(mina), before.get_absolute_url()), re.S
    )[0]
    raise_prices()
    assert list(audit.findings()) == []
    tables.play_to_the_end(across)
    after = tables.play_to_the_end(tables.deal(mina, jun, "easy", "easy", mode="classic"))

    for match, (entry, number, going_out) in {
        before: (18, 1, 6),
        across: (18, 1, 6),
        after: (25, 2, 9),
    }.items():
        record = verify.read(record_of(match, mina))
        verify.check(record)
        assert (record["entry"], record["tariff"]) == (match.entry, match.tariff) == (entry, number)
        assert sum(each["score"] for each in record["result"]) == 4 * entry
        assert set(Transfer.objects.filter(pot=match.pk, kind="going_out").values_list("amount")) <= {
            (going_out,)
        }
        assert f"−{entry}<" in unfolded(client_of(mina), match.get_absolute_url())
    assert list(audit.findings()) == []
    assert receipt in unfolded(client_of(mina), before.get_absolute_url())
    assert Standing.objects.get(user=mina, period="all").gold == books.balance(mina) - 500


def test_a_bonus_follows_its_own_match(raise_prices):
    pair = member("mina"), member("jun")
    old = tables.rig(tables.deal(*pair, mode="duel"), "red-1", "red-2")
    raise_prices()
    tables.play_to_the_end(old)
    tables.play_to_the_end(tables.rig(tables.deal(*pair, mode="duel"), "red-1", "red-2"))

    assert books.balance(pair[0]) == 500 + (18 + 6) + (25 + 9)
    assert [careers.in_all(careers.by_mode(user)).wins for user in pair] == [2, 0]


def test_a_void_match_returns_what_it_took(raise_prices):
    mina = member("mina")
    match = tables.deal(mina, "easy", mode="duel")
    raise_prices()
    ending.void(match_id=match.pk, reason="test")
    assert (books.balance(mina), list(audit.findings())) == (500, [])


def test_each_reward_is_judged_by_the_tariff_that_paid_it(raise_prices):
    for name in ("mina", "jun"):
        gifts.claim_gift(user=(user := member(name)))
        set_balance(user, 17)
        gifts.claim_refill(user=user)
        raise_prices()

    rewards = Transfer.objects.exclude(kind="correction").order_by("pk").values_list("tariff", "amount")
    assert list(rewards) == [(1, 500), (1, 54), (1, 37), (2, 700), (2, 75), (2, 63)]
    assert list(audit.findings()) == []


def test_a_file_cannot_claim_another_price(raise_prices):
    mina = member("mina")
    record = json.loads(record_of(tables.play_to_the_end(tables.deal(mina, "easy", mode="duel")), mina))
    with pytest.raises(verify.Unreadable, match="tariff 2, which this program does not know"):
        verify.read(resealed(record | {"entry": 25, "tariff": 2}))
    raise_prices()
    with pytest.raises(verify.Differs, match="Tariff 1 has no entry of 25"):
        dearer = [each | {"score": each["score"] * 25 // 18} for each in record["result"]]
        verify.check(verify.read(resealed(record | {"entry": 25, "result": dearer})))
    with pytest.raises(verify.Differs, match="score"):
        verify.check(verify.read(resealed(record | {"entry": 25, "tariff": 2})))


def test_the_audit_notices_a_match_and_a_pot_with_different_prices():
    match = tables.play_to_the_end(tables.deal(member("mina"), "easy", mode="duel"))
    Match.objects.update(tariff=2)
    assert list(audit.findings()) == [
        f"Match {match.pk} has the entry and tariff (18, 2), but its pot has (18, 1)."
    ]


def test_a_referees_case_keeps_its_scores_unless_it_names_another_tariff(raise_prices):
    raise_prices()
    case = ["red-1", "red-2"], "1 0 play red-1"
    assert [played(*case)["scores"], played(*case, tariff=2)["scores"]] == [[36, 0], [50, 0]]
    with pytest.raises(BadCase, match="only 1, 2"):
        played(*case, tariff=3)


def test_no_page_quotes_an_amount_of_the_old_tariff(raise_prices, client):
    raise_prices()
    for page in (client.get("/"), client.get("/rules/gold/"), client_of(member("mina")).get("/")):
        words = re.sub(r"(?s)<tbody>.*?</tbody>|<[^>]*>", " ", page.text)
        # A series' target is in points.
        words = re.sub(r"\bto (200, 300, )?500\b", " ", words)
        assert re.findall(r"\b(?:18|54|72|500)\b", words) == []
        assert "700" in words
