import re

from hypothesis import given
from hypothesis import strategies as st

from core import rows

LISTS = st.dictionaries(st.sampled_from("abcdefg"), st.sampled_from("xy"))
SWAP = re.compile(
    r'<i id="(?P<gone>\w)" hx-swap-oob="delete">'
    r'|(?:"after(?:begin|end):#(?P<place>\w+)">)?'
    r'<li(?: hx-swap-oob="outerHTML")? id="(?P<row>\w)">(?P<text>\w)'
)


@given(LISTS, LISTS)
def test_the_swaps_take_any_list_to_any_other(shown, wanted):
    page = list(shown.items())
    for swap in SWAP.finditer(rows.swaps("list", shown, wanted, lambda row: f'<li id="{row}">{wanted[row]}')):
        ids = [row for row, _text in page]
        if swap["gone"]:
            del page[ids.index(swap["gone"])]
        elif swap["place"]:
            page.insert(["list", *ids].index(swap["place"]), (swap["row"], swap["text"]))
        else:
            page[ids.index(swap["row"])] = swap["row"], swap["text"]
    assert page == list(wanted.items())
