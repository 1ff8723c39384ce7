import gzip
import json
import os
import subprocess
import sys
import unicodedata
from io import StringIO

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command

from gameplay.verify import MAX_BYTES, Differs, Unreadable, read
from tests.gameplay.verify.records import interrupted, places, resealed, verified, with_value


def indented(indent):
    return json.dumps(json.loads(interrupted()), indent=indent, ensure_ascii=False)


FORMS = {
    "a byte-order mark": lambda: indented(None).encode("utf-8-sig"),
    "Windows line ends": lambda: (indented(2) + "\n").replace("\n", "\r\n").encode(),
    "tabs": lambda: indented("\t").encode(),
    "decomposed letters": lambda: unicodedata.normalize("NFD", indented(None)).encode(),
    "UTF-16": lambda: indented(4).encode("utf-16"),
    "sorted fields and escapes": lambda: json.dumps(json.loads(interrupted()), sort_keys=True).encode(),
}
UNREADABLE = {
    "found the end": lambda: b" \r\n",
    'found "<!doctype html': lambda: b"<!doctype html><title>Log in</title>",
    "no match file: not UTF-8": lambda: gzip.compress(interrupted()),
    'line 1, column 1 .*found "date,gold': lambda: b"date,gold\n",
    "JSON, but not a match file": lambda: b'[{"username": "mina"}]',
    "larger than 32 MiB": lambda: bytes(MAX_BYTES + 1),
    "has format 2": lambda: resealed(with_value(interrupted(), ["format"], 2)),
    "not UTF-8 or UTF-16 text": lambda: indented(None).encode("euc-kr"),
    "Extra data": lambda: interrupted() * 2,
    "not JSON at line 3": lambda: indented(1).replace('"format":', '"format"').encode(),
    "nested too deeply": lambda: b"[" * 100_000,
    "value has 5000 digits": lambda: b'{"match": ' + b"9" * 5000 + b"}",
    'the field "seed" twice': lambda: interrupted().replace(b'"seed":', b'"seed": "", "seed":'),
    '"seed" is missing': lambda: interrupted().replace(b'"seed":', b'"sead":'),
    '"winner" is 0 .Extra inputs are not permitted': lambda: resealed(
        with_value(interrupted(), ["winner"], 0)
    ),
    r'"steps\[1\].at" is "9" .Input should be a valid integer': lambda: resealed(
        with_value(interrupted(), ["steps", 1, "at"], "9")
    ),
    '"seed" is "abc" .String should match': lambda: resealed(with_value(interrupted(), ["seed"], "abc")),
    '"jump_out" is not a rule': lambda: resealed(with_value(interrupted(), ["rules"], ["jump_out"])),
    "teams need 4 seats, and it lists 2": lambda: resealed(with_value(interrupted(), ["rules"], ["teams"])),
}


@pytest.mark.parametrize("form", FORMS)
def test_the_same_file_in_another_form_verifies_alike(form):
    assert verified(FORMS[form]()) == verified(interrupted())


@pytest.mark.parametrize("cause", UNREADABLE)
def test_a_damaged_or_foreign_file_gets_its_cause_named(cause):
    with pytest.raises(Unreadable, match=cause):
        read(UNREADABLE[cause]())


@pytest.mark.parametrize("ensure_ascii", [True, False])
def test_a_file_cut_at_any_byte_is_called_cut_off(ensure_ascii):
    data = json.dumps(json.loads(interrupted()), ensure_ascii=ensure_ascii).encode()
    for length in range(1, len(data)):
        with pytest.raises(Unreadable, match="cut off"):
            read(data[:length])


@pytest.mark.parametrize(
    "nonsense",
    [None, True, -1, 10**400, 0.5, "\x1b[2J\0\ud800", [], [[]], {}, {"kind": {}}],
    ids=lambda value: ascii(value)[:12],
)
def test_nonsense_anywhere_gets_a_plain_message(nonsense):
    for path, value in places(json.loads(interrupted())):
        if value != nonsense:
            with pytest.raises((Unreadable, Differs)) as problem:
                verified(json.dumps(with_value(interrupted(), path, nonsense)).encode())
            assert str(problem.value).isprintable()
            assert len(str(problem.value)) < 300


def test_the_exit_status_tells_a_difference_from_an_unreadable_file(tmp_path):
    (tmp_path / "forged.json").write_bytes(resealed(with_value(interrupted(), ["result", 0, "score"], 1)))
    (tmp_path / "cut.json").write_bytes(interrupted()[:99])
    for name, status in {"forged.json": 1, "cut.json": 2, "missing.json": 2, ".": 2}.items():
        with pytest.raises(CommandError) as problem:
            call_command("verify", tmp_path / name, stdout=StringIO())
        assert problem.value.returncode == status


@pytest.mark.processes
def test_verify_needs_no_database_and_writes_nothing(tmp_path):
    environment = {"PATH": os.environ["PATH"], "UNO_DATA_DIR": str(tmp_path / "data")}
    command = [sys.executable, settings.ASSETS_DIR / "manage.py", "verify", "-"]
    done = subprocess.run(command, input=interrupted(), env=environment, capture_output=True, timeout=60)
    assert done.returncode == 0, done.stderr
    assert json.loads(interrupted())["seed_hash"] in done.stdout.decode()
    assert not list(tmp_path.iterdir())
