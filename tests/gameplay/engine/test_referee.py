import json
import os
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from gameplay import case_files

CASE = {"name": "한 수", "hands": [["red-1", "red-2"], ["blue-1"]], "top": "red-5", "steps": []}


def wild_naming(color):
    step = {"at": 1, "seat": 0, "do": "play", "card": "wild", "color": color}
    return CASE | {"hands": [["wild", "red-2"], ["blue-1"]], "steps": [step]}


def run(tmp_path, *lines):
    path, out = tmp_path / "cases.jsonl", StringIO()
    path.write_bytes(
        b"\n".join(line if isinstance(line, bytes) else json.dumps(line).encode() for line in lines)
    )
    try:
        call_command("referee", str(path), stdout=out, stderr=StringIO())
        failed = False
    except CommandError:
        failed = True
    return [json.loads(line) for line in out.getvalue().splitlines()], failed


def test_a_case_gets_a_line_without_any_database(tmp_path):
    step = {"at": 5, "seat": 0, "do": "play", "card": "red-1"}
    position = {
        "color": "red",
        "turn": 1,
        "direction": 1,
        "pending": 0,
        "deadline": 10_005,
        "phase": "turn",
        "out": [],
    }
    verdict = {
        "name": "한 수",
        "refused": [],
        "hands": [["red-2"], ["blue-1"]],
        "top": "red-1",
        "over": False,
    }
    assert run(tmp_path, CASE | {"steps": [step]}) == ([verdict | position], False)


def test_a_byte_order_mark_blank_lines_and_windows_line_ends_are_fine(tmp_path):
    verdicts, failed = run(tmp_path, b"\xef\xbb\xbf" + json.dumps(CASE).encode() + b"\r", b"\r", CASE)
    assert (len(verdicts), failed) == (2, False)
    assert run(tmp_path, b"\r".join([json.dumps(CASE).encode()] * 2)) == (verdicts, False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("indent", [None, 0, 2])
def test_the_encoding_and_the_layout_make_no_difference(tmp_path, encoding, indent):
    case = CASE | {"name": '한 {"[', "steps": [{"at": 5, "seat": 0, "do": "draw"}]}
    text = json.dumps(case, indent=indent, ensure_ascii=False).replace("\n", "\r\n")
    verdicts, failed = run(tmp_path, f"{text}\r\n{text}".encode(encoding))
    assert (verdicts, failed) == run(tmp_path, case, case)
    assert (len(verdicts), failed) == (2, False)


def test_a_slip_in_a_case_of_many_lines_is_one_error(tmp_path):
    pretty = json.dumps(CASE, indent=2).encode()
    (error, verdict), failed = run(tmp_path, b"", pretty.replace(b'"top":', b'"top"'), pretty)
    assert (error["error"][:27], verdict["name"], failed) == (
        "line 2: not JSON at line 13",
        CASE["name"],
        True,
    )


def test_a_step_may_open_in_the_first_column(tmp_path):
    text = json.dumps(wild_naming("blue")).replace("[{", "[\n{").encode()
    verdicts, failed = run(tmp_path, text, text)
    assert ([verdict["color"] for verdict in verdicts], failed) == (["blue", "blue"], False)


@pytest.mark.parametrize("indent", [None, 0, 2])
def test_a_case_comes_while_its_pipe_is_still_open(indent):
    reading, writing = os.pipe()
    # So that waiting for more fails the test rather than hangs it.
    os.set_blocking(reading, False)
    with os.fdopen(reading, "rb") as source, os.fdopen(writing, "w") as pipe:
        cases = case_files.split(source)
        for name in ("first", "second"):
            case = {"name": name, "steps": [{"at": 1}, {"at": 2}]}
            print(json.dumps(case, indent=indent), file=pipe, flush=True)
            assert json.loads(next(cases)[1]) == case


def test_a_colour_that_does_not_exist_is_a_refused_step(tmp_path):
    [verdict], failed = run(tmp_path, wild_naming("mauve"))
    assert (verdict["refused"], failed) == ([0], False)


def test_a_senseless_command_is_refused_like_any_other(tmp_path):
    steps = [
        {"at": 1, "seat": 0, "do": "dance"},
        {"at": 1, "seat": 7, "do": "draw"},
        {"at": 1, "seat": 0, "do": "play"},
    ]
    assert run(tmp_path, CASE | {"steps": steps})[0][0]["refused"] == [0, 1, 2]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"{", "not JSON"),
        (b"\xff", "not UTF-8"),
        (b"[" * 100_000, "nested"),
        ([], "JSON object"),
        (CASE | {"top": "red-11"}, "not a card"),
        (CASE | {"top": "wild"}, "color"),
        (CASE | {"hands": [["red-1"]]}, "2 to 10 seats"),
        (CASE | {"hands": [["red-1"], []]}, "every hand"),
        (CASE | {"rules": ["teams"]}, "4 seats"),
        (CASE | {"rules": ["jump_out"]}, "rules"),
        (CASE | {"turn": 2}, "turn"),
        (CASE | {"start": 240_000}, "start"),
        (CASE | {"steps": [{"do": "tick"}]}, '"steps[0].at" is missing'),
        (CASE | {"steps": [{"at": 1, "do": "draw"}]}, '"steps[0].seat" is missing'),
        (CASE | {"steps": [{"at": "1", "do": "tick"}]}, '"steps[0].at" is "1"'),
        (CASE | {"steps": [7]}, "should be an object"),
        (CASE | {"deck": "tarot"}, '"deck" may hold only classic'),
        (wild_naming("Blue"), '"steps[0].color" is "Blue", which must be spelled "blue"'),
        (CASE | {"steps": [{"at": 1, "seat": 0, "do": "play", "card": "Red-1"}]}, 'spelled "red-1"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_is_named_and_the_rest_are_judged(tmp_path, line, cause):
    (first, error, last), failed = run(tmp_path, CASE, line, CASE)
    assert failed
    assert first == last
    assert error["error"].startswith("line 2: ")
    assert cause in error["error"]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("referee", str(tmp_path / "none"))
