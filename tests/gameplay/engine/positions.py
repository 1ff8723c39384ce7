from gameplay.engine.decks import with_color
from gameplay.referee import judge

FILLER = ["yellow-1 yellow-2 yellow-3", "green-7 green-8 green-9"]
BLUES = "blue-1 blue-2 blue-3 blue-4 blue-6 blue-8 blue-9 blue-1 blue-2 blue-3 blue-4 blue-6"


def played(hands, *steps, top="red-5", draw=BLUES, rules="", **fields):
    """Hands are names with spaces between.

    A step is "AT SEAT DO [CARD] [COLOUR] [TARGET] [LAST] [uno]" or "AT tick".
    """
    case = {"name": "", "hands": [hand.split() for hand in hands], "top": top, "draw": draw.split()}
    verdict = judge(case | {"rules": rules.split(), "steps": [_step(each) for each in steps]} | fields)
    return verdict | {"counts": [len(hand) for hand in verdict["hands"]]}


def _step(text):
    at, *words = text.split()
    if words == ["tick"]:
        return {"at": int(at), "do": "tick"}
    seat, do, *details = words
    step = {"at": int(at), "seat": int(seat), "do": do}
    if do == "play":
        step["card"] = details.pop(0)
    for detail in details:
        step |= _detail(detail)
    return step


def _detail(word):
    if word == "uno":
        return {"uno": True}
    return {"target": int(word)} if word.isdigit() else {"color" if with_color(word) else "last": word}


def holds(verdict, **expected):
    assert {name: verdict[name] for name in ("refused", *expected)} == {"refused": [], **expected}
