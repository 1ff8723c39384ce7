"""Pages show the reader's own time, and waits are in time that really passes."""

import re
from datetime import UTC, datetime

import pytest

from bench.harness import tables
from bench.harness.people import client_of, member

pytestmark = pytest.mark.django_db


@pytest.fixture
def reader(clock):
    clock.wall_seconds = datetime(2027, 1, 15, 20, 5, tzinfo=UTC).timestamp()
    mina = member("mina")
    tables.play_to_the_end(tables.deal(mina, "easy", mode="duel"))
    return client_of(mina)


def times(client, path):
    return set(re.findall(r"<time[^>]*>(.*?)</time>", client.get(path).text))


@pytest.mark.parametrize(
    ("zone", "shown"),
    [("Asia/Seoul", "5:05 a.m."), ("", "8:05 p.m. UTC"), ("../../etc/passwd", "8:05 p.m. UTC")],
)
def test_every_page_shows_one_format_and_labels_a_time_that_is_not_the_readers(reader, zone, shown):
    reader.cookies["zone"] = zone
    assert (
        times(reader, "/matches/recent/")
        == times(reader, "/gold/")
        == times(reader, "/players/mina/")
        == {shown}
    )


def test_the_historys_days_are_the_readers_and_so_are_the_csvs(reader):
    reader.cookies["zone"] = "Asia/Seoul"
    assert "Jan. 16, 2027" in reader.get("/gold/?since=2027-01-16").text
    assert b"2027-01-16 05:05:00" in reader.get("/gold/history.csv?since=2027-01-16").getvalue()


def test_the_wait_for_the_gift_is_right_on_the_day_that_the_clocks_change(reader, clock, settings):
    settings.TIME_ZONE = "America/New_York"
    clock.wall_seconds = datetime(2027, 3, 14, 5, 30, tzinfo=UTC).timestamp()
    reader.post("/gold/gift/")
    assert f'data-expires-in="{(22 * 60 + 30) * 60 + 1}"' in reader.get("/gold/").text


def test_a_bad_filter_offers_no_download(reader):
    assert "history.csv" in reader.get("/gold/").text
    assert "history.csv" not in reader.get("/gold/?since=2027-02-01&until=2027-01-01").text
