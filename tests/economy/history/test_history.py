import csv
import io
from datetime import UTC, datetime

import pytest

from accounts.models import User
from bench.harness.people import client_of, guest, member
from core import spreadsheets
from economy.history import reading as history
from economy.ledger import books
from economy.rewards import gifts
from tests.economy.matches import play
from tests.economy.queries import own_queries


def amounts(response):
    return [transfer.amount for transfer in response.context["page"].transfers]


def rows_of(response):
    return list(csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig"), newline="")))


def test_every_line_has_its_balance_and_leads_to_its_match(mina, joon):
    match_id = play(mina, joon)
    response = client_of(mina).get("/gold/")
    lines = [(line.amount, line.balance) for line in response.context["page"].transfers]
    assert lines == [(6, 524), (36, 518), (-18, 482), (500, 500)]
    assert response.text.count(f'href="/matches/{match_id}/#gains-fold"') == 3
    assert "Balance: from 500 on Jan. 15, 2027 to 524" in response.text


def test_totals_go_by_kind(mina):
    play(mina, None)
    play(None, mina)
    totals = client_of(mina).get("/gold/").context["totals"]
    assert [(total.kind, total.count, total.amount) for total in totals] == [
        ("welcome", 1, 500),
        ("entry", 2, -36),
        ("score", 2, 36),
        ("going_out", 1, 6),
    ]


def test_the_page_and_the_file_filter_alike_by_kind_and_site_day(mina, clock, settings):
    settings.TIME_ZONE = "Asia/Seoul"
    clock.wall_seconds = datetime(2027, 3, 1, 14, 59, 59, tzinfo=UTC).timestamp()
    play(mina, None)
    clock.advance(1)
    gifts.claim_gift(user=mina)
    client = client_of(mina)
    for query, expected in [
        ("kind=score", [36]),
        ("since=2027-03-02", [54]),
        ("since=2027-03-01&until=2027-03-01", [6, 36, -18]),
        ("until=2027-03-01&kind=gift", []),
    ]:
        assert amounts(client.get(f"/gold/?{query}")) == expected
        assert [int(row["amount"]) for row in rows_of(client.get(f"/gold/history.csv?{query}"))] == expected


def test_pages_neither_skip_nor_repeat_when_lines_arrive_between_them(mina, monkeypatch):
    monkeypatch.setattr(history, "PAGE_LINES", 3)
    for amount in range(1, 7):
        books.correct(user=mina, amount=amount, reason="test", key=str(amount))
    client = client_of(mina)
    first = client.get("/gold/")
    gifts.claim_gift(user=mina)
    second = client.get("/gold/", {"before": first.context["page"].older})
    last = client.get("/gold/", {"before": second.context["page"].older})
    assert [amounts(page) for page in (first, second, last)] == [[6, 5, 4], [3, 2, 1], [500]]
    assert (first.context["page"].newer, last.context["page"].older) == (None, None)
    assert amounts(client.get("/gold/", {"after": second.context["page"].newer})) == [6, 5, 4]
    assert amounts(client.get("/gold/", {"after": 0})) == [2, 1, 500]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("kind=loot", "no such kind"),
        ("kind=%00", "no such kind"),
        ("kind=%ED%A0%80", "no such kind"),
        ("since=2027-02-30", "valid date"),
        ("since=%00", "valid date"),
        ("since=0001-01-01", "too far in the past"),
        ("until=9999-12-31", "too far in the future"),
        ("since=2027-02-02&until=2027-02-01", "before the first"),
        ("before=abc", "no such page"),
        ("before=-1", "no such page"),
        ("after=" + "9" * 5000, "no such page"),
    ],
    ids=lambda value: value[:20],
)
@pytest.mark.parametrize("path", ["/gold/", "/gold/history.csv"])
def test_a_bad_filter_gets_a_message(mina, path, query, message):
    response = client_of(mina).get(f"{path}?{query}")
    assert response.status_code == 400
    assert message in response.text


@pytest.mark.parametrize("query", ["before=0", "after=2147483647"])
def test_a_page_beyond_the_ends_is_empty(mina, query):
    assert "Nothing in your history fits" in client_of(mina).get(f"/gold/?{query}").text


@pytest.mark.parametrize("path", ["/gold/", "/gold/history.csv", "/gold/badge/", "/gold/offer/"])
def test_visitors_and_guests_have_no_history(db, client, path):
    assert client.get(path).url.startswith("/accounts/login/")
    assert client_of(guest("visitor")).get(path).status_code == 403


def test_nobody_can_ask_for_anothers_history(mina, joon):
    books.correct(user=joon, amount=777, reason="private", key="1")
    query = {"user": joon.pk, "user_id": joon.pk, "wallet": joon.pk, "before": 99}
    assert amounts(client_of(mina).get("/gold/", query)) == [500]
    assert b"private" not in client_of(mina).get("/gold/history.csv", query).getvalue()


def test_a_reason_stays_text_in_the_page(mina):
    books.correct(user=mina, amount=1, reason="<b>sorry</b>", key="1")
    assert "&lt;b&gt;sorry" in client_of(mina).get("/gold/").text


def test_the_file_is_marked_as_utf8_for_excel(db, clock):
    response = client_of(member("김민아")).get("/gold/history.csv")
    assert response.getvalue().decode() == (
        "\ufefftime,player,kind,match,amount,balance,reason,offset,description\r\n"
        "2027-01-15 08:00:00,김민아,welcome,,500,500,,UTC+00:00,Welcome gold\r\n"
    )


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1", " =1", "＝1", '"=1'])
def test_no_cell_can_become_a_formula(mina, text):
    books.correct(user=mina, amount=-5, reason=f"{text};{text}", key="1")
    User.objects.filter(pk=mina.pk).update(display_name=text)
    row = rows_of(client_of(mina).get("/gold/history.csv"))[0]
    assert (row["player"], row["reason"], row["amount"]) == (f"'{text}", f"'{text.strip()};'{text}", "-5")


@pytest.mark.parametrize("mark", "\t\r\n,")
def test_a_formula_cannot_hide_behind_a_mark_that_ends_a_cell(mark):
    assert spreadsheets.as_text(f"a{mark}=1") == f"a{mark}'=1"


@pytest.mark.parametrize(
    ("zone", "day", "time", "offset"),
    [
        ("Pacific/Honolulu", "2027-01-14", "22:00:00", "UTC-10:00"),
        ("Asia/Kolkata", "2027-01-15", "13:30:00", "UTC+05:30"),
    ],
)
def test_the_files_times_name_their_zone_and_lie_in_the_days_that_were_asked_for(
    mina, zone, day, time, offset
):
    (client := client_of(mina)).cookies["zone"] = zone
    (row,) = rows_of(client.get("/gold/history.csv", {"since": day, "until": day}))
    assert (row["time"], row["offset"]) == (f"{day} {time}", offset)


def test_the_file_says_what_each_line_was_for_in_the_readers_words(mina):
    (client := client_of(mina)).post("/shop/buy/", {"item": "avatar-otter"})
    english, korean = (
        rows_of(client.get("/gold/history.csv", headers={"Accept-Language": each}))[0]
        for each in ("en", "ko")
    )
    assert (english["reason"], english["description"]) == (
        "avatar-otter",
        "Bought in the shop · Avatars: Otter",
    )
    assert "수달" in korean["description"]


def test_a_long_history_takes_no_more_queries_than_a_short_one(mina):
    for _ in range(50):
        play(mina, None)
    client = client_of(mina)
    for query in ("", "after=0", "kind=score&since=2020-01-01"):
        with own_queries(5):
            response = client.get(f"/gold/?{query}")
    assert response.context["chart"].points.count(",") == history.CHARTED_BALANCES
