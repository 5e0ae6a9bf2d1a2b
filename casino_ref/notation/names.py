"""Players' names: when two are the same, and which need quotes."""

import re
import unicodedata
from functools import lru_cache

_SPACES = re.compile(r"[\s\u200b\u2060\ufeff]+")
_PUNCTUATION = " .-_'’\u200c\u200d"  # with the joiners that some scripts need inside a word


def single_spaced(name: str) -> str:
    return _SPACES.sub(" ", name).strip()


@lru_cache(maxsize=1 << 14)
def name_key(name: str) -> str:
    """Equal for names that differ only in case, Unicode form, white space or apostrophe."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return single_spaced(folded).replace("’", "'")


def team_name(partners: tuple[str, ...]) -> str:
    return " & ".join(partners)


def partners_of(side: str) -> list[str]:
    partners = [single_spaced(each) for each in side.split("&")]
    return partners if len(partners) == 2 and all(partners) else [side]


def side_key(side: str) -> str:
    """Equal for all the ways to write one player or team."""
    return team_name(tuple(sorted(map(name_key, partners_of(side)))))


def needs_quotes_at(name: str) -> int | None:
    """Where a name has a character that only a quoted name may hold."""
    for at, char in enumerate(name):
        allowed = char in _PUNCTUATION or unicodedata.category(char)[0] in "LMN"
        if not allowed and not _SPACES.match(char):
            return at
    return None


def is_printable(name: str) -> bool:
    unprintable = ("Cc", "Cs", "Zl", "Zp")
    return bool(single_spaced(name)) and (
        name.isprintable()
        or not any(char != "\t" and unicodedata.category(char) in unprintable for char in name)
    )


def unquote(text: str) -> str:
    inside = text[1:-1]
    return re.sub(r'\\(["\\])', r"\1", inside) if "\\" in inside else inside
