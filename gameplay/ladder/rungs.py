"""Whom a climber meets, from the bottom up."""

from typing import NamedTuple

from gameplay.bots.characters import CHARACTERS, Character
from gameplay.presets import PRESETS, Preset


class Rung(NamedTuple):
    number: int  # It is stored, so a rung keeps its place.
    level: str
    preset: Preset
    rivals: tuple[Character, ...]


_FROM_THE_BOTTOM = (
    ("easy", "together", "Juno"),
    ("easy", "together", "Pixel"),
    ("easy", "together", "Comet Tango"),
    ("normal", "together", "Bolt"),
    ("normal", "together", "Mochi"),
    ("normal", "flip", "Orbit"),
    ("normal", "wild", "Widget Pixel"),
    ("normal", "no_mercy", "Comet Bolt"),
    ("hard", "together", "Pepper"),
    ("hard", "flip", "Nova"),
    ("hard", "flip", "Tango Mochi Orbit"),
    ("hard", "no_mercy", "Pepper Nova Bolt"),
)
RUNGS = {
    number: Rung(number, level, PRESETS[preset], tuple(CHARACTERS[name] for name in rivals.split()))
    for number, (level, preset, rivals) in enumerate(_FROM_THE_BOTTOM, 1)
}
TOP = max(RUNGS)
