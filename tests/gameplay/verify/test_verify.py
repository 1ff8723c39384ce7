import json
import re

import pytest

from gameplay import engine
from gameplay.engine import Rules, shuffle
from gameplay.engine.commands import DRAW
from gameplay.engine.decks.classic import CLASSIC
from gameplay.verify import Differs, Unreadable
from tests.gameplay.bots.tables import EVERY_RULE_SET
from tests.gameplay.verify.records import dealt, interrupted, places, played, resealed, verified, with_value

EVERY_KIND = (
    "dealt decision played drew kept accepted skipped timed_out uno exposed reversed rotated challenged "
    "caught swapped reshuffled ended autopilot back resumed left"
)


def another(value):
    """A value of the same type that would make as much sense."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value + 1
    if value in CLASSIC.face_of:
        return "red-1" if value != "red-1" else "red-2"
    if value in (colors := list(CLASSIC.suits)):
        return colors[colors.index(value) - 1]
    return 0 if value is None else f"{value}s"


def with_kept_card():
    recorder = dealt()
    while not recorder.game.over:
        game = recorder.game
        if game.decision % 3 == 0 and game.phase == "turn" and game.now + 1 < game.deadline:
            recorder.add(
                *engine.apply(game, game.turn, DRAW, game.now + 1), seat=game.turn, command=DRAW.dump()
            )
        else:
            recorder.expire()
    return recorder.file()


@pytest.mark.parametrize("rules", EVERY_RULE_SET, ids=lambda rules: "+".join(rules.names) or "plain")
def test_an_untouched_match_verifies(rules):
    assert verified(played(4, rules)).over


def test_time_outs_notes_outages_and_leaving_verify():
    assert verified(interrupted()).now == 12_000
    assert verified(with_kept_card()).now == 240_000


def test_every_kind_of_fact_is_caught_at_the_step_where_it_was_altered():
    tried = set()
    for data in (
        interrupted(),
        with_kept_card(),
        *(played(10, Rules(True, True), number) for number in range(4)),
    ):
        steps = json.loads(data)["steps"]
        for path, value in places(steps):
            if isinstance(value, dict | list):
                continue
            step, field, *inner = path
            kind = steps[step]["events"][inner[0] if field == "events" else 0]["kind"]
            fact = (kind, *(key for key in path if isinstance(key, str)))
            # A move's time is altered below. Who went on autopilot has no bearing on the cards.
            timing = field == "at" and steps[step]["seat"] is not None
            if fact in tried or timing or (kind, path[-1]) == ("autopilot", "seat"):
                continue
            tried.add(fact)
            with pytest.raises((Differs, Unreadable), match=rf"Step {step}\b|steps\[{step}\]"):
                verified(resealed(with_value(data, ("steps", *path), another(value))))
    assert {kind for kind, *_fields in tried} == set(EVERY_KIND.split())


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["seed"], "0" * 64, "The seed does not fit its hash"),
        (["seed_hash"], "0" * 64, "The seed does not fit its hash"),
        (
            ["steps", 0, "events", 0, "hands", 1, 2],
            "blue-0",
            r"Step 0 \(the deal\) differs at events\[0\].hands\[1\]\[2\]",
        ),
        (
            ["steps", 1, "at"],
            2001,
            "Step 1 differs at events.*deadline: the file has 12000, the replay gives 12001",
        ),
        (["steps", 2, "at"], 1999, "Step 2: time runs backwards"),
        (["steps", 1, "at"], 10_000, "Step 1: .* nothing happened at the deadline of 10000 ms"),
        (["steps", 1, "command"], {"do": "challenge"}, r"Step 1: the rules refuse .*\(cannot_challenge\)"),
        (["steps", 1, "command"], {"do": "leave"}, r"Step 1: the rules refuse .*\(unknown_command\)"),
        (["clocks", "decision"], 20_000, r"Step 0 differs at events\[1\].deadline"),
        (["rules"], ["teams"], r"The result differs at result\[\d\]"),
        (["for_gold"], False, r"The result differs at result\[\d\].score"),
        (["result", 3, "rank"], 9, r"result\[3\].rank: the file has 9"),
        (["result", 2, "points"], 999, r"result\[2\].points: the file has 999"),
        (["result", 1, "score"], 999, r"result\[1\].score: the file has 999"),
        (["result"], [], r"result\[0\]: the file has nothing"),
        (["seats"], [{"name": "", "bot": False}] * 3, r"Step 0 \(the deal\)"),
    ],
)
def test_a_forged_fact_is_named(path, value, message):
    with pytest.raises(Differs, match=message):
        verified(resealed(with_value(played(4, Rules()), path, value)))


def test_another_seed_with_its_own_hash_gives_another_deal():
    forged = json.loads(played(4, Rules())) | {"seed": "00" * 32, "seed_hash": shuffle.seed_hash(bytes(32))}
    with pytest.raises(Differs, match=re.escape("Step 0 (the deal)")):
        verified(resealed(forged))


@pytest.mark.parametrize(
    ("kept", "message"),
    [
        ([0, 1, 4, 5, 6], "Step 2: it comes at 15000 ms, and nothing happened at the deadline of 10900 ms"),
        ([0, 1, 2], "the match is not over after the 3 in the file"),
        ([], "the match is not over after the 0 in the file"),
        ([0, 1, 2, 3, 4, 5, 6, 6], "Step 7: the match had already ended"),
    ],
)
def test_steps_taken_out_or_added_are_noticed_even_when_renumbered(kept, message):
    forged = json.loads(interrupted())
    forged["steps"] = [forged["steps"][old] | {"version": new} for new, old in enumerate(kept)]
    with pytest.raises(Differs, match=message):
        verified(resealed(forged))


@pytest.mark.parametrize(
    ("path", "value"),
    [(["match"], 8), (["mode"], "duel"), (["seats", 0, "name"], "joon"), (["seats", 1, "bot"], False)],
)
def test_the_checksum_covers_what_no_replay_can(path, value):
    with pytest.raises(Differs, match="The checksum does not fit"):
        verified(json.dumps(with_value(played(4, Rules()), path, value)).encode())
