"""The root of every error that the package raises on purpose."""

from collections.abc import Iterable
from difflib import get_close_matches


class CasinoError(Exception):
    """Something the caller gave cannot be used. The text says what, and what would work."""


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is most likely a slip for."""
    spellings = {each.casefold(): each for each in known}
    close = get_close_matches(word[:100].casefold(), spellings, n=1)
    return spellings[close[0]] if close else None


def with_nearest(word: str, known: Iterable[str], then: str = "", otherwise: str = "") -> str:
    """A "did you mean" and `then`; with nothing near, `then` or `otherwise` alone."""
    close = nearest(word, known)
    return f"did you mean `{close}`? {then}".rstrip() if close else then or otherwise
