"""Reading lines fast, by remembering what Lark has said. It gives what `parse_line` gives.

A line is cut after its colon into a head (`12. Ann`) and a body (`8S takes 3H+5C`). Remembered,
within bounds, are:

- how Lark's lexer reads each head, and each word of a body;
- the rule that Lark's parser finds for each *shape*, a sequence of terminals;
- what the two halves of a move or a deal came to;
- whole lines of the kinds that come again and again: trails, and those with no card.

Nothing here knows what a valid line is. One with a word that does not lex, or with a new shape,
goes to Lark whole, so every syntax error is Lark's.
"""

from collections.abc import Iterable
from typing import TypeVar

from lark import UnexpectedInput

from casino_ref.faults.fault import FaultError
from casino_ref.notation.text.line_parser import MAKERS, Words, commented, decode, parse, parse_line
from casino_ref.notation.text.parser import lex
from casino_ref.vocabulary.cards import Card
from casino_ref.vocabulary.move import Move
from casino_ref.vocabulary.statements import Deal, Line, Turn

T = TypeVar("T")
_Lexed = tuple[str, tuple[Card, ...], Words]  # a Lexed, as the plain tuple that unpacks fastest

_MOST_ENTRIES = 1 << 14
_MOST_MOVES = 1 << 16
_LONGEST_LINE = 160  # of which anything is remembered

_heads: dict[str, _Lexed] = {}
_words: dict[str, _Lexed] = {}
_rules: dict[str, str] = {}
_movers: dict[str, tuple[int | None, str | None]] = {}
_moves: dict[str, Move] = {}
_dealt: dict[str, tuple[str, int]] = {}
_cards: dict[str, Card] = {}
_lines: dict[str, Line] = {}


def read_lines(lines: Iterable[str]) -> tuple[list[Line], FaultError | None]:
    """The lines up to the first that cannot be read, and what is wrong with that one."""
    read: list[Line] = []
    try:
        for text in lines:
            if text in _lines:
                read.append(_lines[text])
                continue
            head, _, body = text.partition(": ")
            if head in _movers and (move := _moves.get(body)):
                number, player = _movers[head]
                read.append(Turn(number, player, move))
                if not move.picked and move.is_one_step:
                    _remember(_lines, text, read[-1])
            elif head in _dealt and (deal := _read_deal(head, body)):
                read.append(deal)
            else:
                read.append(_read_by_shape(text, head, body))
    except FaultError as error:
        return read, error
    return read, None


def read_line(text: str) -> Line:
    """Raises FaultError."""
    read, error = read_lines([text])
    if error:
        raise error
    return read[0]


def _read_by_shape(text: str, head: str, body: str) -> Line:
    if len(text) > _LONGEST_LINE:
        return parse_line(text)
    if "#" in text:
        return _read_commented(text)
    # Only a name or a tag's value holds spaces, so all else is cut into words.
    if text[:1] == "[":
        shape, cards, words = _lex(text)
    else:
        shape, cards, words = (_heads.get(head) or _lex_head(head)) if body else ("", (), ())
        for word in (body or text).replace("+", "+ ").split(" "):
            terminals, card, meaning = _words.get(word) or _lex_word(word)
            shape += terminals
            if card:
                cards += card
            if meaning:
                words += meaning
    rule = _rules.get(shape)
    if rule is None:
        rule, (shape, cards, words), _ = parse(text.rstrip("\r\n"))
        _remember(_rules, shape, rule)
    line = MAKERS[rule](shape, cards, words)
    if not cards:
        _remember(_lines, text, line)
    elif ":" in body or '"' in body or not body:  # the cut may not have been after the name
        pass
    elif type(line) is Turn and not line.stands and not line.draws:
        _remember(_moves, body, line.move, _MOST_MOVES)
        if head not in _movers:
            _remember(_movers, head, (line.number, line.player))
    elif type(line) is Deal:
        spellings = body.split(" ")
        if all(_lex_word(word)[0] == "CARD " for word in spellings):
            _remember(_dealt, head, (line.player, len(cards)))
            for word, each in zip(spellings, cards, strict=True):
                _remember(_cards, word, each)
    return line


def _read_deal(head: str, body: str) -> Deal | None:
    """A deal of nothing but cards, as many as Lark has already read after this head."""
    player, size = _dealt[head]
    cards = []
    for word in body.split(" "):
        if word not in _cards:
            return None
        cards.append(_cards[word])
    return Deal(player, tuple(cards)) if len(cards) == size else None


def _read_commented(text: str) -> Line:
    code, _, comment = text.partition("#")
    try:
        return commented(read_line(code), comment)
    except FaultError:  # the line is wrong, or the `#` was inside quotes
        return parse_line(text)


def _lex_head(head: str) -> _Lexed:
    """A number is lexed apart from the name after it, so that a new name costs Lark one call."""
    number, _, name = head.partition(" ")
    if not (name and number.rstrip(".)").isdigit()):
        return _remember(_heads, head, _lex(head + ":"))
    first = _lex_word(number)
    second = _heads.get(name) or _lex_head(name)
    return _remember(_heads, head, (first[0] + second[0], second[1], first[2] + second[2]))


def _lex_word(word: str) -> _Lexed:
    return _words.get(word) or _remember(_words, word, _lex(word))


def _lex(piece: str) -> _Lexed:
    try:
        shape, cards, words = decode(lex(piece.rstrip("\r\n")))
    except (UnexpectedInput, FaultError):
        return "! ", (), ()
    return shape, cards, words


def _remember(memory: dict[str, T], key: str, value: T, most: int = _MOST_ENTRIES) -> T:
    if len(memory) >= most:
        memory.clear()
    memory[key] = value
    return value
