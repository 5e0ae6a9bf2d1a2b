"""Pointing into a record: at a statement, at words in it, at where a card was last seen."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from casino_ref.engine.cards import Card
from casino_ref.engine.move import Build
from casino_ref.notation import statements as st
from casino_ref.notation.fault import Excerpt, Fault
from casino_ref.notation.record import Record
from casino_ref.notation.syntax import decode, span, tokens
from casino_ref.notation.writer import write_statement

# A part of a statement, or a list of its cards.
Focus: TypeAlias = (
    Literal["all", "number", "player", "played", "verb", "listed", "sweep", "points"] | list[Card]
)
_TERMINALS = {
    "number": ("NUMBER",),
    "player": ("NAME", "QUOTED"),
    "played": ("CARD",),
    "verb": ("TRAILS", "TAKES", "BUILD", "BUILDS"),
    "sweep": ("SWEEP",),
}


def excerpt(record: Record, index: int, focus: Focus = "all", label: str = "") -> Excerpt:
    statement = record.statements[index]
    line = record.lines[index] if record.source else None
    text = record.source_of(line) if line else write_statement(statement, record.is_position)
    found = [token for token in tokens(text) if token.type != "COMMENT"]
    cards = [token for token in found if token.type in ("CARD", "STANDING")]
    listed = cards[1:] if isinstance(statement, st.Turn) else cards
    if isinstance(focus, list):
        # From the end, so that a card named twice is marked where it is repeated.
        last = {decode([token]).cards[0]: token for token in cards}
        chosen = [token for card, token in last.items() if card in focus] or listed
    elif focus == "listed":
        chosen = listed
    elif focus == "points":
        chosen = [token for token in found if token.type == "NUMBER"]
    else:
        chosen = [token for token in found if token.type in _TERMINALS.get(focus, ())][:1]
        if focus == "verb" and chosen[0].type.startswith("BUILD"):
            chosen += [token for token in found if span(token) > span(chosen[0])][:1]
    spans = [span(token) for token in chosen or found]
    return Excerpt(line, text, min(spans)[0], max(spans)[1], label)


def where(record: Record, index: int) -> str:
    """A phrase to end a sentence with, with its leading space."""
    if record.source:
        return f" on line {record.lines[index]}"
    statement = record.statements[index]
    return f" at move {statement.number}" if type(statement) is st.Turn and statement.number else ""


class Round:
    """The statements of the round, or position, in which something went wrong."""

    def __init__(self, record: Record, start: int, now: int, leader: int) -> None:
        self.record, self.now = record, now
        self.movers: dict[int, str] = {}  # who made each move, named or not
        self.indexes = range(start, len(record.statements))
        for index in self.indexes:
            statement = record.statements[index]
            if isinstance(statement, st.Turn):
                seat = (leader + len(self.movers)) % len(record.players)
                self.movers[index] = record.players[record.seats.get(statement.player or "", seat)]
            elif index > now:
                self.indexes = range(start, index)
                break

    def point(self, index: int, focus: Focus, label: str) -> Excerpt:
        return excerpt(self.record, index, focus, label + where(self.record, index))

    def sighting(self, card: Card, ahead: bool = False) -> list[Excerpt]:
        """Where a card was last seen; failing that and with `ahead`, where it is next played."""
        for index in reversed(range(self.indexes.start, self.now)):
            if said := self._about(index, card):
                return [self.point(index, [card], f"{card} {said}")]
        for index in self.indexes if ahead else ():
            if index > self.now and self.played(index) == card:
                return [self.point(index, "played", f"{self.movers[index]} plays {card}")]
        return []

    def played(self, index: int) -> Card | None:
        statement = self.record.statements[index]
        return statement.move.card if isinstance(statement, st.Turn) else None

    def making(self, build: Build) -> list[Excerpt]:
        """Where a build was last played into."""
        owner = self.record.players[build.owner]
        for index in reversed(range(self.indexes.start, self.now)):
            statement = self.record.statements[index]
            if self.played(index) == build.cards[-1]:
                return [self.point(index, "verb", f"{owner} made this build")]
            if isinstance(statement, st.StandingBuild) and statement.cards == build.cards:
                return [self.point(index, "all", f"{owner}'s build is given")]
        return []

    def _about(self, index: int, card: Card) -> str:
        record, statement = self.record, self.record.statements[index]
        match statement:
            case st.TableCards(cards) if card in cards:
                return "was laid on the table"
            case st.Deal(player, cards) if card in cards:
                return f"was dealt to {record.players[record.seats[player]]}"
            case st.StandingBuild(cards=cards) if card in cards:
                return "is in the build"
            case st.Turn(move=move) if card == move.card:
                return f"was played by {self.movers[index]}"
            case st.Turn(move=move) if card in move.cards:
                return (
                    f"was {'taken' if move.action == 'take' else 'built'} by {self.movers[index]}"
                )
        return ""


class Breach(Exception):
    """A fault at the statement being read. The referee adds where that is."""

    def __init__(
        self,
        code: str,
        message: str,
        focus: Focus = "all",
        causes: Sequence[Excerpt] = (),
        help: Sequence[str] = (),
        facts: Sequence[str] = (),
        cards: Sequence[Card] = (),
    ) -> None:
        self.focus = focus
        self.fault = Fault(
            code,
            message,
            help=tuple(help),
            causes=tuple(causes),
            facts=tuple(facts),
            cards=tuple(cards),
        )

    def at(self, record: Record, index: int) -> Fault:
        shown = excerpt(record, index, self.focus)
        line, column = (shown.line, shown.start + 1) if shown.line else (record.line, 1)
        return self.fault._replace(line=line, column=column, excerpt=shown)
