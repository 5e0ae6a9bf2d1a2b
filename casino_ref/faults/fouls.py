"""An illegal move in a player's words. One method for each code that a foul can have."""

from collections.abc import Sequence
from typing import TypeAlias

from casino_ref.engine.effects import Foul
from casino_ref.engine.legal_moves import Allows
from casino_ref.engine.position import Position
from casino_ref.faults.descriptions import (
    KnownHand,
    bracketed,
    hand_words,
    owned_build,
    table_words,
)
from casino_ref.faults.evidence import EITHER_LINE, Evidence
from casino_ref.faults.fault import Cause, Fault, Focus
from casino_ref.faults.hints import OtherRules, could_play, with_other_rules
from casino_ref.vocabulary.cards import BIT, rank
from casino_ref.vocabulary.codes import Code
from casino_ref.vocabulary.move import Move, is_shorthand, shorthand
from casino_ref.wording import a_number, one_of

_Said: TypeAlias = tuple[str, Focus]  # a message, and the part of the move that it is about
_FACES = {"J": "jack", "Q": "queen", "K": "king"}
_FACE_TAKES = {"one": "exactly one {}", "one-or-three": "one {0} or three", "all": "only {}s"}


class FoulWords:
    def __init__(
        self,
        position: Position,
        players: Sequence[str],
        seat: int,
        hand: KnownHand,
        move: Move,
        foul: Foul,
    ) -> None:
        self.position, self.players, self.seat, self.hand = position, players, seat, hand
        self.move, self.foul = move, foul
        self.values = position.setup.values
        self.who = players[seat]
        self.card = move.card
        self.cards = one_of(foul.cards, "and")
        self.offending = frozenset(foul.cards)

    def brief(self) -> Fault:
        """What can be said from the position alone."""
        said: _Said = getattr(self, f"_{self.foul.code.name.lower()}")()
        built = [card for build in self.foul.builds for card in build.cards]
        cards = (self.card, *self.foul.cards, *built)
        return Fault(self.foul.code, said[0], focus=said[1], cards=cards)

    def in_full(self, evidence: Evidence, allows: Allows, other_rules: OtherRules) -> Fault:
        """With the position, the statements that explain it, and what would have been legal."""
        causes = self._causes(evidence)
        facts = (
            f"table: {table_words(self.position, self.players)}",
            f"{self.who}'s hand: {hand_words(self.hand)}",
        )
        help = self._help(bool(causes)) or [
            *could_play(self.position, self.who, self.card, allows),
            *with_other_rules("legal", other_rules),
        ]
        return self.brief()._replace(causes=tuple(causes), facts=facts, help=tuple(help))

    def _causes(self, evidence: Evidence) -> list[Cause]:
        position, foul = self.position, self.foul
        if foul.code is Code.OUT_OF_TURN:
            return evidence.last_move()
        if foul.code in (Code.NOT_IN_HAND, Code.NOT_ON_TABLE):
            card = foul.cards[0]
            causes = evidence.sighting(card, ahead=not BIT.get(card, 0) & position.stock)
            if foul.code is Code.NOT_IN_HAND and self.hand.is_whole:
                causes += evidence.hand_line(self.seat)
            return causes
        standing = [build for build in foul.builds if build in position.builds]
        causes = [cause for build in standing for cause in evidence.making(build)]
        if foul.code in (Code.NO_CAPTURING_CARD, Code.BUILD_ABANDONED) and self.hand.inferred:
            value, within = foul.builds[0].value, position.setup.deal_moves
            causes += evidence.later_plays(self.hand.cards, value, within)
        return causes

    def _help(self, has_cause: bool) -> list[str]:
        """For the fouls where listing other moves would not help."""
        order = f"play goes clockwise: {', '.join(self.players)}"
        match self.foul.code:
            case Code.OUT_OF_TURN if has_cause:
                return [f"{order}; a move may be missing"]
            case Code.OUT_OF_TURN:
                dealer = self.players[self.position.turn - 1]
                return [f"{dealer} deals this round, and the next player leads; {order}"]
            case Code.NOT_IN_HAND if not self.hand.is_whole:
                return [EITHER_LINE]
            case Code.NOT_IN_HAND:
                held = one_of(self.hand.cards)
                return [f"{self.who} could play {held}" if held else f"{self.who} has no card left"]
            case Code.AMBIGUOUS:
                example = bracketed(self.position, self.foul.builds[0])
                return [f"name the build by its cards, as in {example}"]
            case Code.FALSE_SWEEP:
                return ["the capture is legal without the word `sweep`"]
        return []

    def _builds(self, joint: str = "and") -> str:
        builds = [owned_build(self.position, self.players, each) for each in self.foul.builds]
        return one_of(builds, joint)

    def _in_builds(self) -> Focus:
        builds = self.foul.builds
        return frozenset(card for it in builds for card in (*it.cards, shorthand(it.value)))

    def _worth(self) -> str:
        return one_of([str(value) for value in self.values.in_hand[self.card]])

    def _out_of_turn(self) -> _Said:
        return f"{self.who} plays, but it is {self.players[self.position.turn]}'s turn", "player"

    def _not_in_hand(self) -> _Said:
        if not self.hand.is_whole:
            return f"{self.who} plays {self.card}, which has already turned up elsewhere", "played"
        return f"{self.who} plays {self.card} but does not hold it", "played"

    def _card_repeated(self) -> _Said:
        if self.cards == self.card:
            return f"{self.who} plays {self.card} and also names it as a table card", self.offending
        return f"{self.who} names {self.cards} twice in one move", self.offending

    def _not_on_table(self) -> _Said:
        if is_shorthand(self.cards):
            message = f"{self.who} names {self.cards}, but no build is worth {self.cards[1:-1]}"
            return message, self.offending
        verb = "takes" if self.move.action == "take" else "builds with"
        return f"{self.who} {verb} {self.cards}, which is not on the table", self.offending

    def _ambiguous(self) -> _Said:
        builds = self._builds("or")
        return f"{self.who} names {self.cards}, which could be {builds}", self.offending

    def _build_split(self) -> _Said:
        message = f"{self.who} names only {self.cards} of {self._builds()}; a build stays whole"
        return message, self.offending

    def _trail_with_build(self) -> _Said:
        value = self.foul.builds[0].value
        return f"{self.who} trails {self.card} while owning a build of {value}", "verb"

    def _must_capture(self) -> _Said:
        return f"{self.who} trails {self.card}, but a card that can capture may not trail", "verb"

    def _no_building(self) -> _Said:
        return f"{self.who} builds, but these rules have no building", "verb"

    def _face_capture(self) -> _Said:
        face = _FACES[rank(self.card)]
        taken = one_of([*self.foul.cards, *filter(None, [self._builds()])], "and")
        rule = _FACE_TAKES[self.position.setup.rules.face_capture].format(face)
        message = f"{self.who} takes {taken} with {self.card}, but a {face} takes {rule}"
        return message, self.offending or self._in_builds()

    def _face_in_sum(self) -> _Said:
        if self.move.action == "take":
            message = f"{self.who} takes {self.cards} with {self.card}, but only a face card can"
            return f"{message} take a face card", self.offending
        message = f"{self.who} builds with {self.cards}, but a face card has no value to build on"
        return message, self.offending

    def _build_value(self) -> _Said:
        message = f"{self.who} takes {self._builds()} with {self.card}, which takes {self._worth()}"
        return f"{message}; a build is taken at its own value", self._in_builds()

    def _multiple_raised(self) -> _Said:
        message = f"{self.who} changes {self._builds()} to {self.move.value}"
        return f"{message}, but a multiple build keeps its value", self._in_builds()

    def _own_raise(self) -> _Said:
        message = f"{self.who} raises their own build of {self.foul.builds[0].value}"
        return f"{message}, which these rules forbid", self._in_builds()

    def _bad_raise(self) -> _Said:
        first, *others = self.foul.builds
        if others:
            return f"{self.who} raises {self._builds()}; a move raises one build", self._in_builds()
        total = first.value + self.values.on_table[self.card]
        message = f"{self.who} announces {self.move.value}, but {self.card} raises {first.value}"
        helped = total < (self.move.value or 0) and set(self.move.cards) & set(self.position.loose)
        return f"{message} to {total}{'; loose cards do not help' if helped else ''}", "verb"

    def _bad_sum(self) -> _Said:
        building = self.move.action == "build"
        cards = [self.card] * building + list(self.foul.cards)
        names = cards + [bracketed(self.position, build) for build in self.foul.builds]
        worth = [self.values.on_table[card] for card in cards]
        worth += [build.value for build in self.foul.builds]
        value = self.move.value if building else self._worth()
        rules = self.position.setup.rules
        if building and self.foul.builds and not (rules.build_in_sum or rules.raise_with_table):
            names, worth = names[1:-1], worth[1:-1]  # the raise itself is right
        does = f"builds {value}" if building else f"captures with {self.card}"
        if not self.move.cards:
            return f"{self.who} {does} but names no table card", "verb"
        if len(names) == 1:
            return f"{self.who} {does}, but {names[0]} is worth {worth[0]}, not {value}", "listed"
        message = f"{self.who} {does}, but {' '.join(names)} ({sum(worth)} in all)"
        return f"{message} cannot be split into sets of {value}", "listed"

    def _no_capturing_card(self) -> _Said:
        value, in_hand = self.foul.builds[0].value, self.values.in_hand
        takers = [card for card, values in in_hand.items() if value in values]
        if not takers:
            return f"{self.who} builds {value}, but no card captures {a_number(value)}", "verb"
        other = "other " * (self.card in takers)
        plain = takers == [card for card in in_hand if rank(card) == str(value)]
        needed = str(value) if plain else f"card that takes {value}"
        return f"{self.who} builds {value} but holds no {other}{needed}", "verb"

    def _equal_builds(self) -> _Said:
        value = self.foul.builds[0].value
        return f"{self.who} leaves two builds of {value}, which these rules say must join", "verb"

    def _build_abandoned(self) -> _Said:
        value = self.foul.builds[0].value
        if not self.hand.is_whole and self._may_be_hidden(value):
            message = f"{self.who} plays {self.card} and has too few cards left to take every build"
            return f"{message} they own, one of them worth {value}", "played"
        message = f"{self.who} plays {self.card} and is left with no card to take their build"
        return f"{message} of {value}", "played"

    def _may_be_hidden(self, value: int) -> bool:
        return bool(self.values.takers.get(value, 0) & self.position.stock)

    def _false_sweep(self) -> _Said:
        left = [*self.foul.cards, *(bracketed(self.position, each) for each in self.foul.builds)]
        return f"{self.who} claims a sweep but leaves {' '.join(left)} on the table", "sweep"
