"""Small turns of English that every kind of message needs."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches


def quoted(text: object) -> str:
    """A user's text inside a message, cut to a length that leaves the message readable."""
    text = str(text)
    return f"`{text}`" if len(text) <= 40 else f"`{text[:37]}...`"


def one_of(words: Sequence[str], joint: str = "or") -> str:
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"


def a_number(value: int) -> str:
    return f"an {value}" if value in (8, 11, 18) else f"a {value}"


def dashed(points: Sequence[int]) -> str:
    """A score, as in 7-4."""
    return "-".join(map(str, points))


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The known word that `word` is most likely a slip for. A `likeness` of 1 is sameness."""
    spellings = {each.casefold(): each for each in known}
    close = get_close_matches(word[:100].casefold(), spellings, 1, likeness)
    return spellings[close[0]] if close else None


def with_nearest(word: str, known: Iterable[str], then: str = "", otherwise: str = "") -> str:
    """A "did you mean" and `then`; with nothing near, `then` or `otherwise` alone."""
    close = nearest(word, known)
    return f"did you mean `{close}`? {then}".rstrip() if close else then or otherwise
