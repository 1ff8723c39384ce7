"""Brings what earlier releases stored to today's shape, as it is read. No other code knows the old ones."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from economy.tariffs import TARIFFS
from gameplay.engine.cards import Color
from gameplay.engine.decks.classic import CLASSIC


def snapshot_from_format_1(stored: dict[str, Any], history: Iterable[Any]) -> dict[str, Any]:
    """1.0 stored none of the fields that are filled in here, and 1.1 neither a deck nor who is out."""
    game = {"deck": CLASSIC.name, "turns": None, "knocked_out": []} | stored["game"]
    game["went_out"] = [seat for seat, hand in enumerate(game["hands"]) if not hand]
    play = game.pop("draw_four")
    verdicts = [event for event in stored["step"][-1] if event["kind"] == "challenged"]
    # Reading the history costs a query, and few snapshots are of a challenge.
    color = complete_events(chain(history, verdicts)) if play or verdicts else None
    game["challengeable"] = play and [*play[:2], color]
    unset = {"wait": None, "was_cut_off": False, "pause": None, "starts": 0, "idle_since": 0}
    return unset | stored | {"format": 2, "game": game}


def complete_events(events: Iterable[Any]) -> Color | None:
    """1.0 did not note the colour that a challenge was about.

    Given a match's events from the deal on. Returns the colour that the latest card was played on.
    """
    before = in_force = None
    for event in events:
        match event:
            case {"kind": "dealt", "cards": [*_, str(top)]}:
                in_force = CLASSIC.color_of.get(top)
            case {"kind": "played", "color": color}:
                before, in_force = in_force, color
            case {"kind": "challenged"}:
                event.setdefault("color", before)
    return before


def complete_record(record: dict[str, Any]) -> None:
    """1.0 wrote no price: it knew one tariff, and that one's ordinary entry."""
    record.setdefault("tariff", 1)
    record.setdefault("entry", TARIFFS[1].entry if record["for_gold"] else 0)
    complete_events(event for step in record["steps"] for event in step["events"])
