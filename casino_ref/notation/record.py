"""One game as its file gives it, whether in text or in JSON."""

from typing import Final, Literal, NamedTuple, TypeAlias

from mypy_extensions import mypyc_attr

from casino_ref.faults import header as header_faults
from casino_ref.faults import syntax
from casino_ref.faults.fault import Fault, FaultError
from casino_ref.files.lines import split_lines
from casino_ref.notation.header import (
    PLAYER_COUNTS,
    SETUP_TAGS,
    USUAL_TAGS,
    Seating,
    says_nothing,
    seats_of,
)
from casino_ref.notation.text.line_parser import is_bare_name
from casino_ref.vocabulary import statements as st
from casino_ref.vocabulary.move import quote

EXTRA = "extra: "  # begins the comment that carries a JSON program's own data
MOST_FAULTS = 100  # that are reported of one game
Path: TypeAlias = tuple[str | int, ...]  # the keys and indexes that lead to a value in JSON


_NOBODY: Final = Seating()


class Comment(NamedTuple):
    text: str
    # On the line of its statement, on a line of its own, or set apart by a blank line.
    place: Literal["beside", "below", "apart"] = "below"


@mypyc_attr(serializable=True)
class Record:
    """A game as written down, not yet judged.

    `file`, `number` (of the game in its file), `line`, `players`, `sides` and `tags` are public.
    A record that cannot be read to its end holds what came before, and the reason in `fault`.
    """

    def __init__(self, file: str = "", number: int = 1, line: int = 1) -> None:
        self.file = file
        self.number = number
        self.line = line
        self.seating = _NOBODY
        self.dealer: int | None = None
        self.all_tags: dict[str, str] = {}  # in the order written
        # Those that are read as `Rules` or `start`, and so are not written out again.
        self.replaced_tags: tuple[str, ...] = ()
        self.statements: list[st.Statement] = []
        self.seats: dict[str, int] = {}  # by each spelling that the statements use
        self.is_position = False
        self.has_unknowns = False
        # By the statement that they follow, or by the tag's name; "" is above the first tag.
        self.comments: dict[int | str, list[Comment]] = {}
        self.warnings: list[Fault] = []
        self.fault: Fault | None = None
        self.void_past_fault = False  # further on, a misdeal voids the round that it is in
        # If it is read on past its faults: by statement, what is wrong where it is `Unreadable`.
        self.unread: dict[int, Fault] | None = None
        # JSON lists deals and moves apart: the moves in a deal and in a round that were assumed,
        # and the text, to read again if the rules in force say otherwise.
        self.lengths: tuple[int, int] | None = None
        self.json = ""
        self.column = 1  # where that text begins in its line
        self.paths: list[Path] = []  # by statement
        self.rules_path: Path = ("rules",)  # or that of the tag which gives them
        # Only for a record in text.
        self._source: list[str] | str = ""  # whole until its lines are asked for
        self.source_line = line
        self.lines: list[int] = []  # by statement
        self.tag_lines: dict[str, int] = {}

    def __repr__(self) -> str:
        return f"<Record {self.file}:{self.line}, {' v '.join(self.sides)}>"

    @property
    def players(self) -> tuple[str, ...]:
        return self.seating.players

    @property
    def sides(self) -> tuple[str, ...]:
        return self.seating.side_names

    @property
    def tags(self) -> dict[str, str]:
        """The tags that describe the game, without those that set it up, such as `Players`."""
        return {name: value for name, value in self.all_tags.items() if name not in SETUP_TAGS}

    def tag(self, name: str) -> str:
        """Empty if it is absent, or says nothing."""
        value = self.all_tags.get(name, "")
        return "" if says_nothing(value) else value

    def tags_called(self, *lower_case: str) -> list[str]:
        """The unusual tags with these names that say something, as they are spelled."""
        tags = self.all_tags
        if USUAL_TAGS.issuperset(tags):
            return []
        return [it for it in tags if it.casefold() in lower_case and not says_nothing(tags[it])]

    @property
    def source(self) -> list[str]:
        """The lines of a record in text, with their ends."""
        if isinstance(self._source, str):
            self._source = split_lines(self._source)
        return self._source

    @source.setter
    def source(self, lines: list[str]) -> None:
        self._source = lines

    def keep_text(self, text: str) -> None:
        self._source = text

    def source_of(self, line: int) -> str:
        return self.source[line - self.source_line].rstrip("\r\n")

    def sit(self, seating: Seating) -> None:
        self.seating = seating
        self.seats = seats_of(seating.players).copy()

    def add_comment(self, comment: Comment) -> None:
        """Add a comment after what has been read so far."""
        last = len(self.statements) - 1 if self.statements else next(reversed(self.all_tags), "")
        self.comments.setdefault(last, []).append(comment)

    def add(self, statement: st.Statement) -> None:
        """Add a statement, if a game with these players can hold it. Raises FaultError."""
        kind, sides = type(statement), len(self.seating.sides)
        if not self.statements:
            self.is_position = kind is st.PositionLabel
            if (kind is st.Bye) != (sides == 1):
                raise _bye_or_not(sides)
        elif kind in _ONLY_NUMBERS and not self.is_position:
            self.statements.append(statement)
            return
        elif kind is st.PositionLabel:
            raise FaultError(syntax.LATE_POSITION)
        elif kind is st.Bye and sides > 1:
            raise _bye_or_not(sides)
        elif kind is st.Start and not self.is_position:
            raise FaultError(syntax.LATE_START)
        player = getattr(statement, "player", None)
        if player is not None and player not in self.seats:
            self.seats[player] = self.seating.seat(player)
        if isinstance(statement, st.Turn):
            for step in statement.move.steps:
                if step.for_player is not None:
                    self.seats[step.for_player] = self.seating.seat(step.for_player)
        unknowns = st.unknowns_in(statement)
        if self.is_position:
            if kind in _ONLY_IN_ROUNDS:
                raise FaultError(syntax.ROUND_IN_POSITION)
            if unknowns:
                raise FaultError(syntax.UNKNOWN_IN_POSITION)
            if isinstance(statement, st.TableCards) and statement.bracketed:
                raise FaultError(syntax.brackets_on_table(statement.bracketed, self._last_player()))
        elif isinstance(statement, st.Penalty) and statement.to is not None:
            self._check_gainer(statement.player, statement.to)
        elif kind is st.StandingBuild:
            raise FaultError(syntax.BUILD_LINE_IN_ROUND)
        elif kind is st.GivenPile:
            raise FaultError(syntax.PILE_LINE_IN_ROUND)
        elif kind is st.Forfeit and sides > 2:
            raise FaultError(header_faults.forfeit_among(sides))
        self.statements.append(statement)
        self.has_unknowns |= unknowns > 0

    def add_unreadable(self, fault: Fault) -> None:
        assert self.unread is not None
        self.unread[len(self.statements)] = fault
        self.statements.append(st.Unreadable())

    def _last_player(self) -> str:
        name = self.players[-1]
        return name if is_bare_name(name) else quote(name)

    def _check_gainer(self, offender: str, gainer: str) -> None:
        seat = self.seats[gainer] = self.seating.seat(gainer)
        if self.seating.side_of[seat] == self.seating.side_of[self.seats[offender]]:
            raise FaultError(syntax.PENALTY_TO_OWN_SIDE)

    def close(self) -> None:
        """Raises FaultError if the record cannot end here."""
        if not self.statements and len(self.seating.sides) < min(PLAYER_COUNTS):
            raise _bye_or_not(1)


_ONLY_NUMBERS: Final = frozenset([st.RoundLabel, st.Score, st.GameResult])
_ONLY_IN_ROUNDS: Final = (
    *(st.RoundLabel, st.Score, st.GameResult, st.Forfeit),
    *(st.Gap, st.Misdeal, st.Penalty, st.Start),
)


def _bye_or_not(sides: int) -> FaultError:
    return FaultError(
        header_faults.bye_with_opponent(sides) if sides > 1 else header_faults.ONE_SIDE
    )
