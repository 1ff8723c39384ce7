"""From a file's bytes to a record of today's shape, or to the reason why not."""

import json
from collections import Counter
from typing import Annotated, Any

from pydantic import Field

from economy.tariffs import TARIFFS
from gameplay import json_input, upgrades
from gameplay.engine import RULE_NAMES
from gameplay.engine.decks import DECKS, DEFAULT_DECK
from gameplay.engine.steps import check_table
from gameplay.json_input import StrictModel, quote
from gameplay.records import FORMAT, KIND, Record, checksum, rules_of

MAX_BYTES = 32 * 2**20

Digest = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
Length = Annotated[int, Field(ge=0, lt=2**31)]


class Unreadable(Exception):
    pass


class _Clocks(StrictModel, extra="forbid"):
    match: Length | None
    decision: Length | None
    last_minute_from: Length | None
    last_minute_decision: Length | None
    after_draw: Length | None
    untimed: list[int] = []


class _Seat(StrictModel, extra="forbid"):
    name: str
    bot: bool


class _Step(StrictModel, extra="forbid"):
    version: int
    at: int
    seat: int | None
    command: dict[str, Any] | None
    events: list[dict[str, Any]]


class _Result(StrictModel, extra="forbid"):
    rank: int
    points: int
    score: int


class _File(StrictModel, extra="forbid"):
    kind: str
    format: int
    match: int
    mode: str
    for_gold: bool
    entry: int = 0
    tariff: int = 1
    deck: str = DEFAULT_DECK.name
    rules: list[str]
    clocks: _Clocks
    seed_hash: Digest
    seed: Digest
    seats: list[_Seat]
    steps: list[_Step]
    result: list[_Result]
    checksum: str


def read(data: bytes) -> Record:
    if len(data) > MAX_BYTES:
        raise Unreadable(f"This is not a match file: it is larger than {MAX_BYTES // 2**20} MiB.")
    try:
        record = json.loads(data, object_pairs_hook=_without_repeats)
    except json_input.ERRORS as error:
        raise Unreadable(
            f"The file is cut off, damaged or no match file: {json_input.cause_of(error)}. Download it again."
        ) from None
    if not isinstance(record, dict) or record.get("kind") != KIND:
        raise Unreadable(f'This is JSON, but not a match file: it lacks "kind": "{KIND}".')
    if (version := record.get("format", FORMAT)) != FORMAT:
        raise Unreadable(f"The file has format {quote(version)}, and this program reads format {FORMAT}.")
    try:
        _check_settings(_File.model_validate(record), record)
        was_whole = checksum(record) == record["checksum"]
    except json_input.ERRORS as error:
        raise Unreadable(f"The file is damaged: {json_input.cause_of(error)}.") from None
    upgrades.complete_record(record)
    return record | {"checksum": checksum(record) if was_whole else ""}


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # Readers disagree on which of the two counts, so a person could be shown what was never checked.
    if len(fields := dict(pairs)) < len(pairs):
        [(repeated, _times)] = Counter(name for name, _value in pairs).most_common(1)
        raise ValueError(f"an object has the field {quote(repeated)} twice")
    return fields


def _check_settings(file: _File, record: Record) -> None:
    for field, value, known in (("tariff", file.tariff, TARIFFS), ("deck", file.deck, DECKS)):
        if value not in known:
            raise Unreadable(
                f"The file has {field} {quote(value)}, which this program does not know. Upgrade it."
            )
    if unknown := set(file.rules) - set(RULE_NAMES):
        raise ValueError(f"{quote(min(unknown))} is not a rule")
    try:
        check_table(len(file.seats), rules_of(record))
    except ValueError as problem:
        raise ValueError(f"{problem}, and it lists {len(file.seats)} seat(s)") from None
