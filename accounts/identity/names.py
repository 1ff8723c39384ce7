"""Which names people may take, and when two of them are the same name."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from core.refusals import Refusal

MAX_LENGTH = 30
HOUSE_BOTS = ("Pixel", "Comet", "Mochi", "Bolt", "Juno", "Pepper", "Orbit", "Tango", "Nova", "Widget")
DELETED = _("Deleted player")
TAKEN = _("That name is taken. Please choose another.")

# Unicode files these under letters, marks and symbols, but they draw nothing.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\ufffc"
    "\U0001d159\U000e0100-\U000e01ef]"
)
_MAX_STACKED_MARKS = 3
_ALIKE_SCRIPTS = {"LATIN", "CYRILLIC", "GREEK"}
_GENERATED = re.compile(r"(guest|deleted)-[0-9a-f]+")
_LOOK_ALIKES = str.maketrans("ВвЬьΒβʙᏴОоΟοᴏՕօ〇ТтΤτᴛᎢЕеΕАаΑРрΡУуΥ", "BBbbBbBBOoOooOoOTtTttTEeEAaAPpPYyY")
_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# 로봇 is the everyday word "robot"; 봇 alone is the marker.
_BOT_MARKER = re.compile("(?<!로)봇|[机機]器人|\N{ROBOT FACE}")


def fold(name: str) -> str:
    """Equal for names that differ only in case, spacing or the width of their letters."""
    return tidy(tidy(name).casefold())


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def told_apart(names: Iterable[str]) -> Iterator[str]:
    """For a list in which a name may recur, as a guest who leaves frees theirs for the next."""
    seen: Counter[str] = Counter()
    for name in names:
        seen[name] += 1
        yield f"{name} ({seen[name]})" if seen[name] > 1 else name


def clean_display_name(name: str) -> str:
    """A guest's name as it will be shown. It may hold spaces, punctuation and emoji."""
    # Phones add this selector to emoji without being asked.
    name = tidy(name.replace("\N{VARIATION SELECTOR-16}", ""))
    require(name, _validate_readable, _validate_human)
    return name


def require(name: str, *validators: Callable[[str], None]) -> None:
    """For where there is no form to show a validator's objection."""
    try:
        for validate in validators:
            validate(name)
    except ValidationError as error:
        raise Refusal("bad_name", error.messages[0]) from None


def validate_username(name: str) -> None:
    _validate_account_name(name)
    _validate_human(tidy(name))


def validate_bot_name(name: str) -> None:
    _validate_account_name(name)
    name = tidy(name)
    if _BOT_MARKER.match(name) or _words(name)[:1] == ["bot"]:
        raise ValidationError(_("Only the site's own bots have names that start like that."))


def _validate_account_name(name: str) -> None:
    _validate_readable(tidy(name))
    if not all(unicodedata.category(each)[0] in "LMN" or each in "_-.@+" for each in name):
        raise ValidationError(_("Use only letters, digits and _ - . @ + in a name, with no spaces."))
    if not any(each.isalnum() for each in name):
        raise ValidationError(_("A name needs at least one letter or digit."))
    if _GENERATED.fullmatch(fold(name)):
        raise ValidationError(TAKEN)


def _validate_readable(name: str) -> None:
    if not name:
        raise ValidationError(_("Please type a name."))
    if len(name) > MAX_LENGTH:
        raise ValidationError(_("A name has at most %(most)d characters."), params={"most": MAX_LENGTH})
    kinds = "".join(unicodedata.category(each)[0] for each in name)
    if "C" in kinds or _BLANKS.search(name):
        raise ValidationError(_("A name cannot hold invisible characters."))
    if kinds.startswith("M") or "M" * (_MAX_STACKED_MARKS + 1) in kinds:
        raise ValidationError(_("That name has accents with no letter to sit on."))
    if len(_ALIKE_SCRIPTS & {unicodedata.name(each, "").partition(" ")[0] for each in name}) > 1:
        raise ValidationError(_("A name cannot mix Latin, Cyrillic and Greek letters."))
    if _letters(name) in _reserved():
        raise ValidationError(_("The site keeps that name for itself. Please choose another."))


def _validate_human(name: str) -> None:
    if "bot" in _words(name) or _BOT_MARKER.search(name) or _BOT_MARKER.search(_letters(name)):
        raise ValidationError(_("That name could be taken for a bot's. Please choose another."))


def as_seen(name: str) -> str:
    """With no accents, and with Latin letters in the place of their look-alikes."""
    bare = (each for each in unicodedata.normalize("NFD", name) if not unicodedata.combining(each))
    return unicodedata.normalize("NFC", "".join(bare)).translate(_LOOK_ALIKES)


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, as_seen(name))).casefold()


def _words(name: str) -> list[str]:
    """The Latin words that a reader finds: "BotPixel", "b0t_1" and "B.O.T" each start with "bot"."""
    seen = re.sub(r"(?<![A-Za-z])[Bb][\W_]*[Oo0][\W_]*[Tt](?![a-z]|[A-Z](?![a-z]))", " bot ", as_seen(name))
    return [word.lower() for word in _WORDS.findall(seen)]


def _reserved() -> set[str]:
    names = {_letters(f"Bot {name}") for name in HOUSE_BOTS}
    for language, _label in settings.LANGUAGES:
        with translation.override(language):
            names.add(_letters(str(DELETED)))
    return names
