import json
import logging

from config.operating import logs


def record(name="gameplay.matches.commit", created=100.0, **extra):
    fields = {"name": name, "levelname": "ERROR", "msg": "It %s", "args": ("failed",), "created": created}
    return logging.makeLogRecord(fields | extra)


def test_a_text_line_names_its_match():
    line = logs.TextFormatter().format(record(match=7))

    assert line == "1970-01-01T00:01:40.000+00:00 ERROR gameplay.matches.commit match=7: It failed"


def test_a_json_record_is_one_line_with_its_match_and_traceback():
    line = logs.JsonFormatter().format(record(match=7, exc_info=(ValueError, ValueError("two\nlines"), None)))

    assert "\n" not in line
    assert (
        json.loads(line).items()
        >= {"match": 7, "message": "It failed", "traceback": "ValueError: two\nlines"}.items()
    )


def test_an_outage_is_reported_every_ten_seconds_but_a_failing_match_every_time():
    repeats, moments = logs.Repeats(), (100, 101, 109, 110)

    assert [repeats.filter(record("config.celery", at)) for at in moments] == [True, False, False, True]
    assert all(repeats.filter(record(created=at)) for at in moments)


def test_a_request_that_its_visitor_abandoned_is_no_error_but_a_fault_in_it_is(caplog):
    # The words of Python 3.14's asyncio.shield.
    for kind in ("CancelledError", "ValueError"):
        logging.getLogger("asyncio").error(f"{kind} exception in shielded future\nfuture: <Future finished>")

    assert [message.split()[0] for message in caplog.messages] == ["ValueError"]
