import json
from collections import Counter
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from gameplay import verify
from tests.gameplay.verify import records
from tests.guards import junk

CASE = {
    "name": "a bit of everything",
    "rules": ["stacking", "seven_zero", "forced_play"],
    "hands": [["red-7", "wild-draw4", "red-0"], ["blue-draw2", "wild"], ["red-draw2", "green-1"]],
    "top": "red-5",
    "color": "red",
    "draw": ["wild", "blue-7"],
    "discards": ["green-2"],
    "turn": 0,
    "start": 170_000,
    "steps": [
        {"at": 170_100, "seat": 0, "do": "play", "card": "wild-draw4", "color": "blue"},
        {"at": 170_200, "seat": 1, "do": "challenge"},
        {"at": 170_300, "seat": 1, "do": "play", "card": "blue-draw2"},
        {"at": 170_400, "seat": 0, "do": "catch", "target": 1},
        {"at": 200_000, "do": "tick"},
    ],
}


def test_the_cap_stops_what_runs_away():
    with junk.capped(), pytest.raises(MemoryError):
        bytearray(2 * junk.EXTRA_MEMORY)
    with pytest.raises(pytest.fail.Exception, match="cap on time"), junk.capped(cpu_seconds=0.01):
        for _ in range(10**9):
            pass


def test_the_referee_answers_every_fuzzed_line(rng, tmp_path):
    lines = [json.dumps(junk.spoiled(rng, CASE)).encode() for _ in range(1000)]
    lines += [b"{" + junk.garbled(rng, line[1:]).replace(b"\n", b"") for line in lines[:300]]
    (cases := tmp_path / "cases.jsonl").write_bytes(b"\n".join(lines))
    out, errors = StringIO(), StringIO()
    with pytest.raises(CommandError, match="could not be judged"):
        call_command("referee", cases, stdout=out, stderr=errors)
    judged = Counter("error" not in json.loads(line) for line in out.getvalue().splitlines())
    assert judged.total() == len(lines)
    assert min(judged.values()) > 100
    assert max(map(len, errors.getvalue().encode().splitlines())) < 200


def test_verify_gives_every_fuzzed_file_a_verdict(rng):
    good, verdicts = records.interrupted(), Counter()
    files = [records.resealed(junk.spoiled(rng, json.loads(good))) for _ in range(600)]
    for data in files + [junk.garbled(rng, good) for _ in range(200)]:
        try:
            records.verified(data)
        except (verify.Unreadable, verify.Differs) as verdict:
            assert len(str(verdict).encode()) < 1000
            verdicts[type(verdict)] += 1
    assert min(verdicts[verify.Unreadable], verdicts[verify.Differs]) > 100
