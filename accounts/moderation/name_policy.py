"""Names that are well formed, but that pass for the staff's or hold a word that the club bars."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.club import site
from accounts.identity import names

# Written as the operator's list is.
STAFF_WORDS = """
*admin
*admins
*administrator*
*moderator*
mod
mods
official
operator
staff
support
sysop
관리자
운영자
운영진
운영팀
管理员
管理員
版主
站长
客服
官方*
"""

_DIGITS_AS_LETTERS = [str.maketrans("013457@$", letters) for letters in ("oieastas", "oleastas")]
_CHUNKS = re.compile(r"(?:[^\W_]|[@$])+")
_ONE_SCRIPT = re.compile(r"[가-힣]+|[\u3400-\u9fff]+|[^\W\d_가-힣\u3400-\u9fff]+")
_UNSPACED = re.compile(r"[가-힣\u3400-\u9fff]+")
_CAMEL_HUMPS = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


def validate(name: str) -> None:
    readings = set(_readings(name))
    if _WordList.of(STAFF_WORDS).bars(readings):
        raise ValidationError(_("That name could be taken for the staff’s. Please choose another."))
    if _WordList.of(site.current().barred_words).bars(readings):
        raise ValidationError(_("This site does not allow that name. Please choose another."))


def require_allowed(name: str) -> None:
    names.require(name, validate)


class _WordList:
    """A line matches whole words. A star at either end lets more stand there; "!" marks an innocent word."""

    def __init__(self, text: str) -> None:
        lines = [(_starred(line), _words(names.as_seen(names.tidy(line)))) for line in text.splitlines()]
        self.innocent = ["".join(words) for line, words in lines if words and line.startswith("!")]
        self.patterns = [
            ("" if line.startswith("*") else " ", " ".join(words), "" if line.endswith("*") else " ")
            for line, words in lines
            if words and not line.startswith("!")
        ]

    @staticmethod
    @lru_cache(maxsize=4)
    def of(text: str) -> "_WordList":
        return _WordList(text)

    def bars(self, readings: set[str]) -> bool:
        for reading in readings:
            for word in self.innocent:
                reading = reading.replace(word, "-")
            for before, words, after in self.patterns:
                if any(before + each + after in f" {reading} " for each in (words, words.replace(" ", ""))):
                    return True
        return False


def _starred(line: str) -> str:
    """Korean and Chinese put no space around a word, so one of theirs may stand anywhere."""
    return f"*{line.strip()}*" if _UNSPACED.fullmatch(line.strip()) else line.strip()


def _readings(name: str) -> Iterator[str]:
    """The words that a reader may find in a name: "Club_Admin", "ClubAdm1n" and "a.d.m.i.n" hold "admin"."""
    seen = names.as_seen(names.tidy(name))
    for spelling in (seen, *(_spelt_out(seen, digits) for digits in _DIGITS_AS_LETTERS)):
        for words in (_words(spelling), _words(_CAMEL_HUMPS.sub(" ", spelling))):
            runs = groupby(words, key=lambda word: len(word) == 1)
            yield " ".join(words)
            yield " ".join(("" if are_letters else " ").join(run) for are_letters, run in runs)


def _spelt_out(name: str, digits: dict[int, int]) -> str:
    """A number by itself or at a word's end stays a number, as in "Bob_455" and "Bob1"."""

    def spell(chunk: re.Match[str]) -> str:
        return chunk[0].rstrip("0123456789").translate(digits)

    return _CHUNKS.sub(spell, name)


def _words(text: str) -> list[str]:
    return [word.casefold() for word in _ONE_SCRIPT.findall(text)]
