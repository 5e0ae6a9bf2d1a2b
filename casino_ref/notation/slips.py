"""Putting a syntax error into words: what was found, what was expected, the nearest right word."""

import re

from lark import Token, UnexpectedCharacters, UnexpectedToken

from casino_ref.errors import nearest
from casino_ref.notation.fault import Unreadable, one_of, quoted
from casino_ref.notation.parser import lex, parser

_KEYWORDS = {
    "TAKES": "takes",
    "BUILDS": "builds",
    "TRAILS": "trails",
    "WITH": "with",
    "SWEEP": "sweep",
    "FORFEITS": "forfeits",
    "TIME": "time",
    "HALF": "half",
    "ROUND": "round",
    "TABLE": "table",
    "DEAL": "deal",
    "SCORE": "score",
    "RESULT": "result",
    "BYE": "bye",
    "POSITION": "position",
}
_EXPECTED = {
    "CARD": "a card",
    "NAME": "a name and a colon",
    "CURLY": "a value in double quotes",
    "NUMBER": "a number",
    "DASH": "`-`",
    "CLOSE": "`]`",
    **{terminal: f"`{word}`" for terminal, word in _KEYWORDS.items()},
    "$END": "the end of the line",
}
_WORD = re.compile(r"[\w♠-♧\ufe0f]+|.", re.DOTALL)
CARD_HELP = "a card is a rank (A, 2 to 10, J, Q, K) and a suit (S, H, D, C), as in 10D"


def explain_slip(text: str) -> Unreadable:
    """Why Lark refuses a line."""
    start, token, accepted, read = _stop(text)
    if text.lstrip(" \t\ufeff").startswith("[") and len(read) < 3:
        message = "this tag is not closed" if len(read) == 2 else "this is not a well-formed tag"
        help = 'a tag looks like [Event "Winter League"]; write \\" for a quote inside it'
        return Unreadable("syntax", message, help, (start, max(len(text), start + 1)))
    match = _WORD.match(text, start)
    word = token.strip() if token else match.group() if match else ""
    ended = not word or word.startswith("#")
    if not read:
        expected = "a move, a tag, or a word such as `table`, `deal` or `score`"
    else:
        expected = one_of([said for name, said in _EXPECTED.items() if name in accepted]) or "`:`"
    message = f"found {'the end of the line' if ended else quoted(word)}, expected {expected}"
    help = _help(text, "" if ended else word, start, accepted, read)
    return Unreadable("syntax", message, help, (start, start + (1 if ended else len(word))))


def _stop(text: str) -> tuple[int, Token | None, set[str], list[Token]]:
    """Where the parser stops, at which token, what it would accept, and what it has read."""
    steps = parser().parse_interactive("")
    read: list[Token] = []
    accepting = parser().parse_interactive("")
    start, token = len(text.rstrip()), None
    try:
        for each in lex(text):
            if each.type == "COMMENT":
                start = each.start_pos or 0
                break
            steps.feed_token(each)
            read.append(each)
    except UnexpectedCharacters as error:
        start = error.pos_in_stream or 0
    except UnexpectedToken as error:
        start, token = error.token.start_pos or 0, error.token
    # A refused token may already have changed the state, so ask a parser that never saw it.
    for each in read:
        accepting.feed_token(each)
    return start, token, accepting.accepts(), read  # type: ignore[no-untyped-call]


def _help(text: str, word: str, start: int, accepted: set[str], read: list[Token]) -> str:
    if word == ":" and len(read) == 1 and read[0].type in _KEYWORDS:
        return f"no colon follows `{read[0]}`; a player of that name needs double quotes"
    close = nearest(word, [said for name, said in _KEYWORDS.items() if name in accepted])
    if not read and ":" in text:  # a misspelled keyword and the name after it lex as one name
        close = close or nearest(text.split()[0], _KEYWORDS.values())
    if close and close != word.lower():
        return f"did you mean `{close}`?"
    if "NAME" in accepted and ":" in text[start:].partition("#")[0]:
        return (
            "a name that is not letters, digits and spaces, or starts with a keyword, needs quotes"
        )
    if "CARD" in accepted and re.fullmatch(r"(?i)(?:(?:10|[2-9AJQKT])[SHDC♠-♧]){2,}", word):
        return "put a space or `+` between cards"
    if "NAME" in accepted and word[:1].isalpha() and len(word) > 2:
        return "a name is followed by a colon, as in `Ann: 8S takes 3H+5C`"
    if "CARD" in accepted and word[:1].isalnum():
        return card_help(word)
    return ""


def card_help(word: str) -> str:
    rank, suit = word[:-1].upper(), word[-1:].upper()
    meant = {"1": "A", "11": "J", "12": "Q", "13": "K", "0": "10", "1O": "10", "IO": "10"}.get(rank)
    return f"did you mean `{meant}{suit}`?" if meant and suit in tuple("SHDC") else CARD_HELP
