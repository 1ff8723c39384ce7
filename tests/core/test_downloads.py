import asyncio
import gzip
import json

import pytest
from asgiref.sync import async_to_sync
from django.test import AsyncClient, AsyncRequestFactory

from accounts.models import User
from bench.harness import people
from core import downloads
from tests.economy.matches import play


@pytest.mark.parametrize("path", ["/gold/history.csv", "/settings/download/"])
def test_a_file_that_is_made_in_many_steps_and_packed_is_the_same_file(transactional_db, monkeypatch, path):
    mina = people.member("민아")
    for _match in range(3):
        play(mina, None)
    korean = {"Accept-Language": "ko"}
    (client := AsyncClient()).force_login(mina)
    whole = people.client_of(User.objects.get(pk=mina.pk)).get(path, headers=korean).getvalue()
    monkeypatch.setattr(downloads, "ROWS_AT_ONCE", 2)
    monkeypatch.setattr(downloads, "STEP_BYTES", 100)

    async def download():
        response = await client.get(path, headers=korean | {"Accept-Encoding": "gzip"})
        return [step async for step in response.streaming_content]

    steps = async_to_sync(download)()
    assert len(steps) > 5
    assert gzip.decompress(b"".join(steps)) == whole


def test_json_is_written_as_it_is_read():
    rows = iter([{"a": "한"}, {"a": None}])
    pieces = downloads.as_json({"first": {"list": [1], "none": iter([]), "empty": {}}, "rows": rows})
    start = "".join(next(pieces) for _piece in range(3))
    assert rows.__length_hint__() == 2

    assert json.loads(start + "".join(pieces)) == {
        "first": {"list": [1], "none": [], "empty": {}},
        "rows": [{"a": "한"}, {"a": None}],
    }


async def test_downloads_take_turns_and_rest_for_three_quarters_of_the_time(db, clock, monkeypatch):
    done = []

    async def rest(seconds):
        done.append(seconds)

    def pieces(name):
        for _step in range(2):
            clock.advance(1)
            done.append(name)
            yield "x" * downloads.STEP_BYTES

    async def download(name):
        response = downloads.response(
            AsyncRequestFactory().get("/"), pieces(name), name=name, kind="text/plain"
        )
        return [step async for step in response.streaming_content]

    monkeypatch.setattr(downloads.asyncio, "sleep", rest)
    await asyncio.gather(download("a"), download("b"))

    assert done[:8] == ["a", 3, "b", 3, "a", 3, "b", 3]
