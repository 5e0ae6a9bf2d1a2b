"""The public functions, and `Game`. docs/api.md describes them."""

import io
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from random import Random

from casino_ref.engine.cards import PACK, PLAYER_COUNTS
from casino_ref.engine.legality import Foul
from casino_ref.engine.listing import legal_moves
from casino_ref.engine.move import Build, Move
from casino_ref.errors import CasinoError
from casino_ref.notation.decoding import open_text
from casino_ref.notation.fault import Unreadable, quoted
from casino_ref.notation.header import seat_players, seat_teams
from casino_ref.notation.reader import read_game
from casino_ref.notation.record import Record
from casino_ref.notation.shapes import read_line
from casino_ref.notation.sources import (
    FILE_ERRORS,
    find_files,
    games_in_files,
    games_in_text,
    unopened,
)
from casino_ref.notation.statements import Turn, without_comment
from casino_ref.notation.writer import write_record
from casino_ref.referee.dealer import Dealer, shuffled_packs
from casino_ref.referee.replay import judge
from casino_ref.referee.verdict import Verdict
from casino_ref.rulebook import read_rules

_NO_FILE = "<text>"


def read_records(path: str | os.PathLike[str]) -> Iterator[Record]:
    """The games of a file or folder, in notation or JSON, one at a time.

    Bad input raises nothing: it gives a record that `validate` finds `unreadable`.
    """
    return map(read_game, games_in_files(find_files([os.fspath(path)])))


def parse_records(text: str | bytes) -> Iterator[Record]:
    """Like `read_records`, for the contents of a file."""
    data = text.encode("utf-8", "surrogatepass") if isinstance(text, str) else text
    try:
        return map(read_game, games_in_text(open_text(io.BytesIO(data)), _NO_FILE))
    except FILE_ERRORS as error:
        return iter([read_game(unopened(_NO_FILE, error))])


def validate(record: Record, *, rules: str | os.PathLike[str] | None = None) -> Verdict:
    """Referee a game up to its first fault.

    `rules` works as `--rules` does, and raises CasinoError if there are no such rules.
    """
    return judge(record, None if rules is None else read_rules(rules))


class IllegalMove(CasinoError):
    """A move that the rules forbid. `code` is its fault code."""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message, code)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[0])


class Game:
    """A game played move by move. It deals and scores by itself; the first player leads.

    With `teams`, four players play as partners opposite. `packs` stacks the first rounds: each
    is 52 cards, the table's four and then four at a time from the leader. Later rounds are
    shuffled from `seed`.
    """

    def __init__(
        self,
        players: Sequence[str],
        *,
        teams: bool = False,
        rules: str | os.PathLike[str] = "standard",
        seed: int | None = None,
        packs: Iterable[Sequence[str]] = (),
    ) -> None:
        if isinstance(players, str) or len(players) not in PLAYER_COUNTS:
            raise CasinoError("Casino needs a list of two to four players")
        stacked = [list(pack) for pack in packs]
        if any(sorted(pack) != sorted(PACK) for pack in stacked):
            raise CasinoError('a pack is each of the 52 cards once, written as "AS" or "10D"')
        seating = seat_players(tuple(players))
        if teams:
            seating = seat_teams(seating, [players[::2], players[1::2]])
        dealt = chain(stacked, shuffled_packs(Random(seed)))
        self._dealer = Dealer(seating, read_rules(rules), dealt)

    @property
    def players(self) -> tuple[str, ...]:
        return self._dealer.record.players

    @property
    def sides(self) -> tuple[str, ...]:
        return self._dealer.record.sides

    @property
    def over(self) -> bool:
        return self._dealer.card.over

    @property
    def turn(self) -> str | None:
        """The player to move; None once the game is over."""
        return None if self.over else self.players[self._dealer.table.turn]

    @property
    def table(self) -> tuple[str, ...]:
        """The loose cards."""
        return () if self.over else tuple(self._dealer.table.loose)

    @property
    def builds(self) -> tuple[Build, ...]:
        return tuple(self._dealer.table.builds)

    @property
    def rounds(self) -> tuple[tuple[int, ...], ...]:
        """The points of each completed round, by side."""
        return tuple(score.points for score in self._dealer.card.rounds)

    @property
    def totals(self) -> tuple[int, ...]:
        return self._dealer.card.totals

    @property
    def winner(self) -> str | None:
        side = self._dealer.card.winner
        return None if side is None else self.sides[side]

    def hand(self, player: str) -> tuple[str, ...]:
        return tuple(self._dealer.table.hand(self._dealer.record.seating.seat(player)))

    def legal_moves(self) -> Iterator[Move]:
        """Every legal move, each once. Lazy, since a crowded table can offer billions."""
        return legal_moves(self._dealer.table.copy())

    def play(self, move: Move | str) -> Move:
        """Play a Move, or one in notation, and return it with every card spelled out.

        Raises IllegalMove, or CasinoError if it is no move at all; the game is then unchanged.
        """
        from casino_ref.referee.fouls import Accusation

        player, move = _read_turn(move)
        if self.over:
            raise IllegalMove("the game is over", "game-over")
        table = self._dealer.table
        seat = table.turn if player is None else self._dealer.record.seating.seat(player)
        try:
            if seat != table.turn:
                raise Foul("out-of-turn")
            return self._dealer.play(move)
        except Foul as foul:
            message, _ = Accusation(table, self.players, seat, move, foul).said()
            raise IllegalMove(message, foul.code) from None

    def notation(self) -> str:
        """The record of the game so far, in the canonical form."""
        return write_record(self._dealer.record)


def _read_turn(move: Move | str) -> tuple[str | None, Move]:
    from casino_ref.notation.json_reader import read_move
    from casino_ref.notation.json_writer import move_as_json

    if isinstance(move, Move):
        return None, read_move(move_as_json(None, move))
    turn = without_comment(read_line(move))
    if not isinstance(turn, Turn):
        raise Unreadable("syntax", f"{quoted(move)} is not a move")
    return turn.player, turn.move
