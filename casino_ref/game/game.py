"""`Game`, as docs/api.md describes it."""

import os
from collections.abc import Hashable, Iterable, Iterator, Sequence
from copy import deepcopy
from typing import Any, Self

from casino_ref.engine.legal_moves import legal_moves
from casino_ref.engine.legal_turns import TurnListing
from casino_ref.engine.position import Position, before_deal
from casino_ref.engine.scorecard import Scorecard
from casino_ref.engine.scoring import score_so_far
from casino_ref.errors import CasinoError
from casino_ref.faults.fault import FaultError
from casino_ref.game import arguments
from casino_ref.game.dealer import Dealer, Stock, setup_tags
from casino_ref.game.game_rules import GameRules
from casino_ref.game.hidden_cards import Knowledge, knowledge_of, redealt, unseen_by
from casino_ref.game.position_key import position_key
from casino_ref.game.seen_record import SeenRecord
from casino_ref.notation.header import Seating
from casino_ref.notation.record import Record
from casino_ref.notation.text.writer import write_record
from casino_ref.rulebook.choices import rules_in_force
from casino_ref.rulebook.playable import playable
from casino_ref.verdicts.closing import closing, without_outcome
from casino_ref.vocabulary.cards import cards_in
from casino_ref.vocabulary.codes import Code
from casino_ref.vocabulary.move import Build, Move
from casino_ref.vocabulary.statements import Gap, Misdeal, Turn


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
    is the whole pack: the table's cards, then a hand at a time from the leader. Later rounds are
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
        seating, choice = arguments.seating(players, teams), arguments.rules(rules)
        in_force, text = rules_in_force(str(choice))
        pack = playable(in_force, seating.side_of).pack
        stock = Stock(pack, arguments.random(seed), arguments.stacked(packs, pack))
        self._tags = setup_tags(seating, text)
        self._dealer = Dealer(seating, in_force, stock)
        self._dealer.carry_on()

    @classmethod
    def from_record(
        cls, record: Record, seed: int | None = None, *, stop_at_fault: bool = False
    ) -> Self:
        """The game where a record or a position stops.

        Cards that the record does not give are dealt from `seed`. A fault raises IllegalMove if
        it is an illegal move, and otherwise CasinoError. With `stop_at_fault`, the game is the
        one just before the fault.
        """
        from casino_ref.game.resuming import resumed
        from casino_ref.verdicts.judge import judge

        random = arguments.random(seed)
        verdict = judge(arguments.record(record), moments=True)
        if fault := verdict.fault:
            said = f"line {fault.line}: " * bool(fault.line) + fault.message
            if not verdict.rules:
                raise CasinoError(f"this record holds no game to play: {fault.message}")
            if not stop_at_fault and verdict.verdict == "illegal" and fault.move:
                raise IllegalMove(said, fault.code)
            if not stop_at_fault:
                raise CasinoError(said)
        game = cls.__new__(cls)
        game._dealer = resumed(verdict, random)
        is_over = verdict.scorecard and verdict.scorecard.over
        game._tags = dict(record.all_tags) if is_over else without_outcome(record.all_tags)
        return game

    @property
    def players(self) -> tuple[str, ...]:
        return self._dealer.seating.players

    @property
    def sides(self) -> tuple[str, ...]:
        return self._dealer.seating.side_names

    @property
    def seating(self) -> Seating:
        """For this package's own use, like `knowledge`."""
        return self._dealer.seating

    @property
    def rules(self) -> GameRules:
        return GameRules(self._dealer.rules, rules_in_force(self._tags.get("Rules"))[1])

    @property
    def over(self) -> bool:
        """A game from a position is over when the player on turn has no move."""
        return self._dealer.over

    @property
    def turn(self) -> str | None:
        """The player to move; None once the game is over."""
        return None if self.over else self.players[self._position.turn]

    @property
    def table(self) -> tuple[str, ...]:
        """The loose cards."""
        return tuple(self._position.loose) if self._dealer.position else ()

    @property
    def builds(self) -> tuple[Build, ...]:
        return self._position.builds if self._dealer.position else ()

    @property
    def rounds(self) -> tuple[tuple[int, ...], ...]:
        """The points of each completed round, by side."""
        return tuple(score.points for score in self._scorecard.scores())

    @property
    def totals(self) -> tuple[int, ...]:
        return self._scorecard.totals

    @property
    def points(self) -> tuple[int, ...]:
        """By side, what the point cards and sweeps taken so far in this round are worth."""
        scorecard = self._scorecard
        before = scorecard if self._dealer.position else scorecard.before or scorecard
        return score_so_far(self._position, before.totals).points

    @property
    def key(self) -> Hashable:
        """Equal for two games that are in the same position, by whatever order of moves."""
        return position_key(self._dealer)

    @property
    def winner(self) -> str | None:
        side = self._scorecard.winner
        return None if side is None else self.sides[side]

    @property
    def history(self) -> tuple[Move, ...]:
        """The moves so far, as `play` returned them."""
        return tuple(each.move for each in self._dealer.statements if isinstance(each, Turn))

    @property
    def last_capture(self) -> str | None:
        """The side that captured last in this round."""
        side = self._position.last_to_capture
        return None if side is None else self.sides[side]

    def hand(self, player: str) -> tuple[str, ...]:
        return tuple(self._position.hand(arguments.seat(self._dealer.seating, player)))

    def pile(self, side: str) -> tuple[str, ...]:
        """A side's cards in this round, from the bottom up."""
        return tuple(self._position.pile(arguments.side(self._dealer.seating, side)))

    def unseen(self, player: str) -> tuple[str, ...]:
        """The cards in the other hands and the stock, in an order that tells nothing."""
        seat = arguments.seat(self._dealer.seating, player)
        return tuple(cards_in(unseen_by(self._position, seat)))

    def legal_moves(self) -> Iterator[Move]:
        """Every legal move of one step, each once. Lazy, since a table can offer billions."""
        return self._dealer.listed(legal_moves)

    def legal_turns(self) -> Iterator[Move]:
        """The same, and then the turns of several steps: one for each position that can result."""
        return self._dealer.listed(TurnListing)

    def knowledge(self) -> Knowledge | None:
        """All that the player on turn can know, for the analysis. None once the game is over."""
        return knowledge_of(self._dealer)

    def dealing(self) -> tuple[Dealer, dict[str, str]]:
        """The dealer and the tags, for one of this package's players to take a turn with."""
        return self._dealer, self._tags

    def is_legal(self, move: Move | str) -> bool:
        """Whether `play` would accept it. Raises CasinoError if it is no move at all."""
        player, move = arguments.turn(self._dealer.seating, move)
        try:
            self._dealer.check(move, player)
        except FaultError:
            return False
        return True

    def play(self, move: Move | str) -> Move:
        """Play a Move, or one in notation, and return it with every card spelled out.

        Raises IllegalMove, or CasinoError if it is no move at all; the game is then unchanged.
        """
        dealer = self._dealer
        player, move = arguments.turn(dealer.seating, move)
        if not dealer.position:
            raise IllegalMove("the game is over", Code.GAME_OVER)
        try:
            return dealer.play(move, player)
        except FaultError as error:
            raise IllegalMove(error.fault.message, error.code) from None

    def undo(self) -> Move:
        """Take back the last move, and return it. Playing on deals the same cards again."""
        earlier = reversed(self._dealer.statements)
        last = next((each for each in earlier if isinstance(each, Turn | Gap | Misdeal)), None)
        if last is None:
            raise CasinoError("there is no move to take back")
        if not isinstance(last, Turn):
            raise CasinoError("a move before a `...` or a `misdeal` cannot be taken back")
        return self._dealer.undo()

    def copy(self) -> Self:
        """An independent game, which will deal the same cards."""
        return self._with(self._dealer.copy())

    def redeal(self, player: str, seed: int | None) -> Self:
        """A copy in which the cards that the player cannot see are shuffled.

        Every build is still backed, and every move so far still legal. All the hands that fit
        are equally likely.
        """
        seat = arguments.seat(self._dealer.seating, player)
        return self._with(redealt(self._dealer, seat, arguments.random(seed)))

    def notation(self, *, seen_by: str | None = None) -> str:
        """The record of the game so far, in the canonical form.

        As `seen_by` a player, it has no other player's hand or draw, and no tag but those that
        set the game up.
        """
        if seen_by is not None:
            dealer = self._dealer
            player = self.players[arguments.seat(dealer.seating, seen_by)]
            if player not in dealer.seen:
                dealer.seen[player] = SeenRecord(dealer.record(self._tags), player)
            return dealer.seen[player].text(dealer.statements)
        record, scorecard = self._dealer.record(self._tags), self._scorecard
        if not scorecard.over or closing(record, self._dealer.referee.game, scorecard):
            record.all_tags = without_outcome(self._tags)  # moves were taken back
        return write_record(record)

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        other = memo[id(self)] = self.copy()
        own = {name: value for name, value in vars(self).items() if name != "_dealer"}
        vars(other).update(deepcopy(own, memo))  # what a subclass has added
        return other

    def _with(self, dealer: Dealer) -> Self:
        other = object.__new__(type(self))
        vars(other).update(vars(self), _dealer=dealer)
        return other

    @property
    def _scorecard(self) -> Scorecard:
        return self._dealer.referee.state.scorecard

    @property
    def _position(self) -> Position:
        """Once the game is over, as its last round ended."""
        state, last = self._dealer.referee.state, self._scorecard.last
        return state.position or (last and last.position) or before_deal(state.setup)
