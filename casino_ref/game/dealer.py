"""Running a live game: dealing and scoring as they fall due, all of it fed to the referee."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from random import Random
from typing import Any

from mypy_extensions import mypyc_attr

from casino_ref.engine.check import is_legal
from casino_ref.engine.grouping import regrouped, sets_as_written
from casino_ref.engine.legal_moves import legal_moves
from casino_ref.engine.position import Position
from casino_ref.engine.rules import Rules
from casino_ref.faults.fault import Fault, FaultError
from casino_ref.game.seen_record import SeenRecord
from casino_ref.notation.header import Seating
from casino_ref.notation.record import Record
from casino_ref.referee.referee import Referee, first_fault
from casino_ref.referee.turns import for_engine, with_names
from casino_ref.vocabulary import statements as st
from casino_ref.vocabulary.cards import Card
from casino_ref.vocabulary.move import Move


def shuffled(cards: Iterable[Card], random: Random) -> list[Card]:
    # Sorting on `random()` gives the same order in every Python; `shuffle` is not promised to.
    return sorted(cards, key=lambda _: random.random())


@mypyc_attr(serializable=True)
class Stock:
    """It runs on from one round's pack into the next, which is shuffled only when it is needed."""

    def __init__(self, pack: Sequence[Card], random: Random, top: Iterable[Card] = ()) -> None:
        self.pack, self.random = pack, random
        self.cards = tuple(top)

    def draw(self, count: int) -> tuple[Card, ...]:
        if len(self.cards) < count:
            self.cards += tuple(shuffled(self.pack, self.random))
        drawn, self.cards = self.cards[:count], self.cards[count:]
        return drawn

    def put_back(self, cards: tuple[Card, ...]) -> None:
        self.cards = cards + self.cards

    def copy(self) -> "Stock":
        random = Random(0)
        random.setstate(self.random.getstate())
        return Stock(self.pack, random, self.cards)


class Dealer:
    def __init__(
        self,
        seating: Seating,
        rules: Rules,
        stock: Stock,
        leader: int = 0,
        named: tuple[int, ...] | None = None,
    ) -> None:
        """`named` is as on a `Scorecard`."""
        self.seating, self.rules, self.stock, self.leader = seating, rules, stock, leader
        self.referee = Referee(seating, rules, leader, explains=False)
        self.seen: dict[str, SeenRecord] = {}  # by player
        self.referee.state.scorecard = self.referee.state.scorecard._replace(named=named)

    @property
    def statements(self) -> Sequence[st.Statement]:
        """They are fed in the canonical form, so they are the game's record."""
        return self.referee.statements

    @property
    def position(self) -> Position | None:
        """None once the game is over."""
        state = self.referee.state
        return None if state.scorecard.over else state.position

    @property
    def over(self) -> bool:
        if self.referee.game.is_position:
            return next(self.listed(legal_moves), None) is None
        return self.referee.state.scorecard.over

    def listed(self, listing: Callable[[Position], Iterable[Move]]) -> Iterator[Move]:
        """The moves that one of the engine's listings gives here, as they are written."""
        state = self.referee.state
        position = state.position
        if position is None or state.scorecard.over:
            return iter(())
        moves = iter(listing(position))
        if position.setup.shares_builds:
            return map(partial(with_names, self.seating, position), moves)
        return moves

    def feed(self, statements: list[st.Statement]) -> None:
        """Raises FaultError, without the faulty statement."""
        place = len(self.referee.statements)
        while found := self.referee.feed_on(statements, place):
            self._refuse_any(found)

    def _refuse_any(self, found: list[Fault]) -> None:
        if fault := first_fault(found):
            self.referee.undo()
            raise FaultError(fault)

    def catch_up(self, statements: Sequence[st.Statement]) -> None:
        """Feed a record's statements, whose earlier rounds may need the look-ahead."""
        self.referee.foresee(statements)
        self.feed(list(statements))
        self.referee.foresee(())

    def check(self, move: Move, player: str | None = None) -> None:
        """Raises FaultError."""
        self.referee.game.first_move_leads = False  # the dealer has dealt for one leader
        self.feed([st.Turn(None, player, move)])
        self.referee.undo()

    def play(self, move: Move, player: str | None = None) -> Move:
        """Returns the move with its cards spelled out. Raises FaultError."""
        state = self.referee.state
        position = state.position
        assert position
        turn = st.Turn(position.moves + 1, self.seating.players[position.turn], move)
        if player is not None and player != turn.player:
            self.check(move, player)
        draws = position.setup.draws > 0 and position.has_stock
        # Sets are searched for, and a card is drawn, only for a legal move. Most need neither.
        if move.is_one_step and not draws and (sets := sets_as_written(position, move)) is not None:
            turn.sets = (sets,) if len(move.cards) > 1 else None
        else:
            if not is_legal(position, for_engine(self.seating, position, move)):
                self.check(move, player)
            turn.move, turn.sets = regrouped(position, move)
            if draws and not self.referee.game.is_position:
                turn.draws = self.stock.draw(1)[0]
        if found := self.referee.feed(turn):
            self._refuse_any(found)
        after = state.position
        if after is None or not (after.hands[after.turn] or after.holds_cards):
            self.carry_on()
        return turn.move

    def undo(self) -> Move:
        """Take back the last move, and all that was dealt and scored after it."""
        while not isinstance(statement := self.referee.undo(), st.Turn):
            if isinstance(statement, st.TableCards | st.Deal):
                self.stock.put_back(statement.cards)
        if statement.draws:
            self.stock.put_back((statement.draws,))
        return statement.move

    def carry_on(self) -> None:
        """Score and deal whatever is due before the next move."""
        state, progress = self.referee.state, self.referee.game
        if progress.is_position or progress.ending:
            return
        scorecard = state.scorecard
        if progress.unclaimed and scorecard.last:
            self.feed([st.Score(scorecard.last.points)])
        if scorecard.over:
            self.feed([] if progress.closed else [st.GameResult(scorecard.totals)])
            return
        if not state.position:
            table = self.stock.draw(state.setup.table_size)
            self.feed([st.RoundLabel(scorecard.rounds + 1), st.TableCards(table)])
        if state.position and not state.position.holds_cards:
            seats, size = state.setup.seats_from(state.position.turn), state.setup.hand_size
            self.feed([st.Deal(self.seating.players[it], self.stock.draw(size)) for it in seats])

    def record(self, tags: dict[str, str]) -> Record:
        record = Record()
        record.sit(self.seating)
        record.all_tags, record.statements = tags, list(self.statements)
        record.is_position = self.referee.game.is_position
        if self.leader and not record.is_position:
            record.dealer = self.leader - 1
        return record

    def copy(self) -> "Dealer":
        other = Dealer(self.seating, self.rules, self.stock.copy(), self.leader)
        other.referee = self.referee.copy()
        return other

    def __reduce__(self) -> tuple[Any, ...]:
        # The statements are a fraction of the size of every position that they led through.
        named = self.referee.state.scorecard.named
        return Dealer, (self.seating, self.rules, self.stock, self.leader, named), self.statements

    def __setstate__(self, statements: list[st.Statement]) -> None:
        self.catch_up(statements)


def setup_tags(seating: Seating, rules: str) -> dict[str, str]:
    """The writer spells out the names; these keep their places."""
    return {"Players": ""} | ({"Teams": ""} if seating.has_teams else {}) | {"Rules": rules}
