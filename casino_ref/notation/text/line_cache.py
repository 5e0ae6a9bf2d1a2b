"""Reading lines fast, by remembering what Lark has said. It gives what `parse_line` gives.

A line is cut after its colon into a head (`12. Ann`) and a body (`8S takes 3H+5C`). Remembered,
within bounds, are:

- how Lark's lexer reads each head, and each word of a body;
- the rule that Lark's parser finds for each *shape*, a sequence of terminals;
- what the two halves of a move, a deal or a table came to;
- what each *outline* came to: a move less its cards, or a tag less its plain value;
- whole lines that have no card.

Nothing here knows what a valid line is. One with a word that does not lex, or with a new shape,
goes to Lark whole, so every syntax error is Lark's.
"""

import re
from typing import Final, TypeVar

from lark import UnexpectedInput

from casino_ref.faults.fault import FaultError
from casino_ref.notation.text.line_parser import MAKERS, Words, commented, decode, parse, parse_line
from casino_ref.notation.text.parser import lex
from casino_ref.vocabulary.cards import CARDS, Card
from casino_ref.vocabulary.move import Move, of_fields
from casino_ref.vocabulary.statements import Deal, Line, TableCards, Tag, Turn

K = TypeVar("K")
T = TypeVar("T")
_Lexed = tuple[str, tuple[Card, ...], Words]  # a Lexed, as the plain tuple that unpacks fastest

_MOST_ENTRIES: Final = 1 << 14
_LONGEST_LINE: Final = 160  # of which anything is remembered
_MOST_VALUES: Final = 16  # of builds with one outline
_MOST_CARDS: Final = 1  # named by a move that is likely to come again
_SAME_CARD: Final = {card: card for card in CARDS}  # one object a card is quicker to look up
# With these, every canonical card becomes "AS" or "10S", and so `8H takes 3H+5C` has an outline.
_BLANKS: Final = bytes.maketrans(b"23456789JQKHDC", b"AAAAAAAAAAASSS")
_BLANKED: Final = re.compile(b"(AS|10S)|[AS]")
_BY_BYTES: Final = [""] * 128 * 128  # each card, by its last two
for _card in CARDS:
    _BY_BYTES[ord(_card[-2]) * 128 + ord(_card[-1])] = _card


class _Mover:
    """The head of a move."""

    __slots__ = ("next", "number", "player", "written")

    def __init__(self, written: str, number: int | None, player: str | None) -> None:
        self.written, self.number, self.player = written, number, player
        self.next = self  # the last one to follow it, which is tried first


_NO_MOVER: Final = _Mover("\n", None, None)


class _Outline:
    """Where the bytes are in which moves of one outline differ."""

    __slots__ = ("cards", "moves", "others")

    def __init__(self, outline: bytes) -> None:
        blanked = list(_BLANKED.finditer(outline))
        self.cards = [it.end() - 1 for it in blanked if it[1]]  # the place of each suit
        self.others = [it.start() for it in blanked if not it[1]]  # such as a build's value
        self.moves: dict[int, Move] = {}  # one for each spelling of the others

    def cards_in(self, body: bytes) -> list[Card]:
        cards = []
        for at in self.cards:
            cards.append(_BY_BYTES[body[at - 1] * 128 + body[at]])
        return cards

    def others_in(self, body: bytes) -> int:
        others = 0
        for at in self.others:
            others = others * 256 + body[at]
        return others


_heads: Final[dict[str, _Lexed]] = {}
_words: Final[dict[str, _Lexed]] = {}
_rules: Final[dict[str, str]] = {}
_movers: Final[dict[str, _Mover]] = {}
_moves: Final[dict[str, Move]] = {}
_move_outlines: Final[dict[bytes, _Outline]] = {}
_tag_outlines: Final[dict[str, str]] = {}
_dealt: Final[dict[str, Deal]] = {}
_laid: Final[dict[str, TableCards]] = {}
_cards: Final[dict[str, Card]] = {}
_lines: Final[dict[str, Line]] = {}


def read_lines(lines: list[str]) -> tuple[list[Line], list[int], FaultError | None]:
    """Read lines that have no ends.

    Returns the lines up to the first that cannot be read, the indexes of those that may be
    something other than a move or a deal, and what is wrong with the unreadable one.
    """
    read: list[Line] = []
    others: list[int] = []
    last = _NO_MOVER
    try:
        for text in lines:
            mover = last.next
            body = text.removeprefix(mover.written)
            if body == text:
                head, _, body = text.partition(": ")
                if (deal := _dealt.get(head)) and (cards := _read_cards(body, len(deal.cards))):
                    read.append(Deal(deal.player, cards))
                    continue
                if (mover := _movers.get(head, _NO_MOVER)) is not _NO_MOVER:
                    last.next = mover
            if mover is not _NO_MOVER and (move := _moves.get(body) or _read_move(body)):
                read.append(Turn(mover.number, mover.player, move))
                last = mover
            else:
                line = _read_other(text)
                if type(line) is not Turn:
                    others.append(len(read))
                read.append(line)
    except FaultError as error:
        return read, others, error
    return read, others, None


def read_line(text: str) -> Line:
    """Raises FaultError."""
    text = text.rstrip("\r\n")
    if "\n" in text or "\r" in text:
        return parse_line(text)
    read, _, error = read_lines([text])
    if error:
        raise error
    return read[0]


def _read_move(body: str) -> Move | None:
    if not body.isascii():
        return None
    data = body.encode()
    outline = _move_outlines.get(data.translate(_BLANKS))
    if outline is None or (like := outline.moves.get(outline.others_in(data))) is None:
        return None
    cards = outline.cards_in(data)
    move = of_fields(cards.pop(0), like.action, tuple(cards), like.value, like.sweep)
    return move if len(cards) > _MOST_CARDS else _remember(_moves, body, move)


def _learn_move(body: str, move: Move, shape: str) -> None:
    if not move.is_one_step:
        return
    _remember(_moves, body, move)
    if move.is_handed_over or "PLURAL" in shape or not body.isascii():
        return  # a name, or a value such as `9S`, may look like a card
    data = body.encode()
    blanked = data.translate(_BLANKS)
    outline = _move_outlines.get(blanked) or _Outline(blanked)
    if outline.cards_in(data) == [move.card, *move.cards] and len(outline.moves) < _MOST_VALUES:
        outline.moves[outline.others_in(data)] = move
        _remember(_move_outlines, blanked, outline)


def _read_other(text: str) -> Line:
    if (known := _lines.get(text)) is not None or not text:
        return known
    pieces = text.split('"')
    if len(pieces) != 3 or "\\" in text or len(text) > _LONGEST_LINE:
        return _read_table(text) or _read_by_shape(text)
    outline, value = f'{pieces[0]}"{pieces[2]}', pieces[1]
    if name := _tag_outlines.get(outline):
        return Tag(name, value)
    line = _read_by_shape(text)
    if isinstance(line, Tag) and line.value == value:
        _remember(_tag_outlines, outline, line.name)
    return line


def _read_by_shape(text: str) -> Line:
    if len(text) > _LONGEST_LINE:
        return parse_line(text)
    if "#" in text:
        return _read_commented(text)
    head, _, body = text.partition(": ")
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
        rule, (shape, cards, words), _ = parse(text)
        _remember(_rules, shape, rule)
    line = MAKERS[rule](shape, cards, words)
    if not cards:
        _remember(_lines, text, line)
    elif type(line) is TableCards and not body:
        first, _, rest = text.partition(" ")
        if not line.bracketed and _learn_cards(rest, cards):
            _remember(_laid, first, line)
    elif ":" in body or '"' in body or not body:  # the cut may not have been after the name
        pass
    elif type(line) is Turn and not line.stands and not line.draws:
        _learn_move(body, line.move, shape)
        if head not in _movers:
            _remember(_movers, head, _Mover(f"{head}: ", line.number, line.player))
    elif type(line) is Deal and _learn_cards(body, cards):
        _remember(_dealt, head, line)
    return line


def _learn_cards(text: str, cards: tuple[Card, ...]) -> bool:
    """False unless the text is these cards and nothing else."""
    spellings = text.split(" ")
    if len(spellings) != len(cards) or any(_lex_word(word)[0] != "CARD " for word in spellings):
        return False
    for word, each in zip(spellings, cards, strict=True):
        _remember(_cards, word, _SAME_CARD.get(each, each))
    return True


def _read_cards(text: str, count: int) -> tuple[Card, ...]:
    """Empty unless it is nothing but cards, as many as Lark has already read in this place."""
    cards = []
    try:
        for word in text.split(" "):
            cards.append(_cards[word])
    except KeyError:
        return ()
    return tuple(cards) if len(cards) == count else ()


def _read_table(text: str) -> TableCards | None:
    first, _, rest = text.partition(" ")
    like = _laid.get(first)
    if like is not None and (cards := _read_cards(rest, len(like.cards))):
        return TableCards(cards)
    return None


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
        shape, cards, words = decode(lex(piece))
    except (UnexpectedInput, FaultError):
        return "! ", (), ()
    return shape, cards, words


def _remember(memory: dict[K, T], key: K, value: T) -> T:
    if len(memory) >= _MOST_ENTRIES:
        memory.clear()
    memory[key] = value
    return value
