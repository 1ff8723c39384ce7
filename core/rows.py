"""A list on an open page, brought up to date row by row with htmx's out-of-band swaps."""

from collections.abc import Callable, Mapping
from difflib import SequenceMatcher

from django.utils.html import escape


def swaps(
    list_id: str, shown: Mapping[str, str], wanted: Mapping[str, str], draw: Callable[[str], str]
) -> str:
    """Both map the id of each row, in order, to a text that changes when the row does.

    `draw` gives the element that has an id. It is asked only for the rows that are sent.
    """
    staying = _staying(shown, wanted)
    sent = [f'<i id="{escape(row)}" hx-swap-oob="delete"></i>' for row in shown if row not in staying]
    place = f"afterbegin:#{list_id}"
    for row, text in wanted.items():
        if row not in staying:
            sent.append(f'<div hx-swap-oob="{place}">{draw(row)}</div>')
        elif text != shown[row]:
            sent.append(draw(row).strip().replace(" ", ' hx-swap-oob="outerHTML" ', 1))
        place = f"afterend:#{row}"
    return "".join(sent)


def _staying(shown: Mapping[str, str], wanted: Mapping[str, str]) -> set[str]:
    """The rows that need not move."""
    before, after = [row for row in shown if row in wanted], [row for row in wanted if row in shown]
    if before == after:
        return set(before)
    runs = SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks()
    return {row for start, _, length in runs for row in before[start : start + length]}
