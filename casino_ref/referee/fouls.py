"""An illegal move in a player's words. One method for each of the engine's fault codes."""

from collections.abc import Collection, Sequence

from casino_ref.engine.cards import cards_in, deal_moves, rank
from casino_ref.engine.legality import Foul
from casino_ref.engine.move import Build, Move, is_shorthand
from casino_ref.engine.table import Table
from casino_ref.notation import statements as st
from casino_ref.notation.fault import Excerpt, one_of
from casino_ref.referee import advice
from casino_ref.referee.places import Breach, Focus, Round
from casino_ref.referee.words import (
    a_number,
    bracketed,
    hand_words,
    owned_build,
    table_words,
)

_FACES = {"J": "jack", "Q": "queen", "K": "king"}
_FACE_TAKES = {"one": "exactly one {}", "one-or-three": "one {0} or three", "all": "only {}s"}
_EITHER = "a card is in the pack once, so either line may be the slip"


class Accusation:
    """What can be said about a foul from the table alone."""

    def __init__(
        self, table: Table, players: Sequence[str], seat: int, move: Move, foul: Foul
    ) -> None:
        self.table, self.players, self.seat, self.move, self.foul = table, players, seat, move, foul
        self.who = players[seat]
        self.card = move.card
        self.cards = one_of(list(foul.cards), "and")

    def said(self) -> tuple[str, Focus]:
        """The message, and the part of the move that it is about."""
        said: tuple[str, Focus] = getattr(self, "_" + self.foul.code.replace("-", "_"))()
        return said

    def _builds(self) -> str:
        builds = [owned_build(self.table, self.players, each) for each in self.foul.builds]
        return one_of(builds, "and")

    def _in_builds(self) -> Focus:
        return [card for build in self.foul.builds for card in (*build.cards, f"[{build.value}]")]

    def _worth(self) -> str:
        return one_of([str(value) for value in self.table.values.in_hand[self.card]])

    def _out_of_turn(self) -> tuple[str, Focus]:
        return f"{self.who} plays, but it is {self.players[self.table.turn]}'s turn", "player"

    def _not_in_hand(self) -> tuple[str, Focus]:
        if self.table.hidden[self.seat]:
            return f"{self.who} plays {self.card}, which has already turned up elsewhere", "played"
        return f"{self.who} plays {self.card} but does not hold it", "played"

    def _card_repeated(self) -> tuple[str, Focus]:
        if self.cards == self.card:
            return f"{self.who} plays {self.card} and also names it as a table card", [self.card]
        return f"{self.who} names {self.cards} twice in one move", [self.cards]

    def _not_on_table(self) -> tuple[str, Focus]:
        if is_shorthand(self.cards):
            message = f"{self.who} names {self.cards}, but no build is worth {self.cards[1:-1]}"
            return message, [self.cards]
        verb = "takes" if self.move.action == "take" else "builds with"
        return f"{self.who} {verb} {self.cards}, which is not on the table", [self.cards]

    def _ambiguous(self) -> tuple[str, Focus]:
        builds = one_of([owned_build(self.table, self.players, each) for each in self.foul.builds])
        return f"{self.who} names {self.cards}, which could be {builds}", [self.cards]

    def _build_split(self) -> tuple[str, Focus]:
        message = f"{self.who} names only {self.cards} of {self._builds()}; a build stays whole"
        return message, list(self.foul.cards)

    def _trail_with_build(self) -> tuple[str, Focus]:
        value = self.foul.builds[0].value
        return f"{self.who} trails {self.card} while owning a build of {value}", "verb"

    def _must_capture(self) -> tuple[str, Focus]:
        return f"{self.who} trails {self.card}, but a card that can capture may not trail", "verb"

    def _no_building(self) -> tuple[str, Focus]:
        return f"{self.who} builds, but these rules have no building", "verb"

    def _face_capture(self) -> tuple[str, Focus]:
        face = _FACES[rank(self.card)]
        taken = one_of([*self.foul.cards, *filter(None, [self._builds()])], "and")
        rule = _FACE_TAKES[self.table.rules.face_capture].format(face)
        message = f"{self.who} takes {taken} with {self.card}, but a {face} takes {rule}"
        return message, list(self.foul.cards) or self._in_builds()

    def _face_in_sum(self) -> tuple[str, Focus]:
        if self.move.action == "take":
            message = f"{self.who} takes {self.cards} with {self.card}, but only a face card can"
            return f"{message} take a face card", list(self.foul.cards)
        message = f"{self.who} builds with {self.cards}, but a face card has no value to build on"
        return message, list(self.foul.cards)

    def _build_value(self) -> tuple[str, Focus]:
        message = f"{self.who} takes {self._builds()} with {self.card}, which takes {self._worth()}"
        return f"{message}; a build is taken at its own value", self._in_builds()

    def _multiple_raised(self) -> tuple[str, Focus]:
        message = f"{self.who} changes {self._builds()} to {self.move.value}"
        return f"{message}, but a multiple build keeps its value", self._in_builds()

    def _own_raise(self) -> tuple[str, Focus]:
        message = f"{self.who} raises their own build of {self.foul.builds[0].value}"
        return f"{message}, which these rules forbid", self._in_builds()

    def _bad_raise(self) -> tuple[str, Focus]:
        first, *others = self.foul.builds
        if others:
            return f"{self.who} raises {self._builds()}; a move raises one build", self._in_builds()
        total = first.value + self.table.values.on_table[self.card]
        message = f"{self.who} announces {self.move.value}, but {self.card} raises {first.value}"
        helped = total < (self.move.value or 0) and set(self.move.cards) & set(self.table.loose)
        return f"{message} to {total}{'; loose cards do not help' if helped else ''}", "verb"

    def _bad_sum(self) -> tuple[str, Focus]:
        building = self.move.action == "build"
        cards = [self.card] * building + list(self.foul.cards)
        names = cards + [bracketed(self.table, build) for build in self.foul.builds]
        worth = [self.table.values.on_table[card] for card in cards]
        worth += [build.value for build in self.foul.builds]
        value = self.move.value if building else self._worth()
        rules = self.table.rules
        if building and self.foul.builds and not (rules.build_in_sum or rules.raise_with_table):
            names, worth = names[1:-1], worth[1:-1]  # the raise itself is right
        does = f"builds {value}" if building else f"captures with {self.card}"
        if not self.move.cards:
            return f"{self.who} {does} but names no table card", "verb"
        if len(names) == 1:
            return f"{self.who} {does}, but {names[0]} is worth {worth[0]}, not {value}", "listed"
        message = f"{self.who} {does}, but {' '.join(names)} ({sum(worth)} in all)"
        return f"{message} cannot be split into sets of {value}", "listed"

    def _no_capturing_card(self) -> tuple[str, Focus]:
        value, in_hand = self.foul.builds[0].value, self.table.values.in_hand
        takers = [card for card, values in in_hand.items() if value in values]
        if not takers:
            return f"{self.who} builds {value}, but no card captures {a_number(value)}", "verb"
        other = "other " * (self.card in takers)
        plain = takers == [card for card in in_hand if rank(card) == str(value)]
        needed = str(value) if plain else f"card that takes {value}"
        return f"{self.who} builds {value} but holds no {other}{needed}", "verb"

    def _equal_builds(self) -> tuple[str, Focus]:
        value = self.foul.builds[0].value
        return f"{self.who} leaves two builds of {value}, which these rules say must join", "verb"

    def _build_abandoned(self) -> tuple[str, Focus]:
        value = self.foul.builds[0].value
        if self.table.hidden[self.seat] and self._may_be_hidden(value):
            message = f"{self.who} plays {self.card} and has too few cards left to take every build"
            return f"{message} they own, one of them worth {value}", "played"
        message = f"{self.who} plays {self.card} and is left with no card to take their build"
        return f"{message} of {value}", "played"

    def _may_be_hidden(self, value: int) -> bool:
        return bool(self.table.values.takers.get(value, 0) & ~self.table.seen)

    def _false_sweep(self) -> tuple[str, Focus]:
        left = [*self.foul.cards, *(bracketed(self.table, each) for each in self.foul.builds)]
        return f"{self.who} claims a sweep but leaves {' '.join(left)} on the table", "sweep"

    def help(self) -> list[str]:
        code = self.foul.code
        if code in ("out-of-turn", "not-in-hand"):
            return []
        if code == "ambiguous":
            return [
                f"name the build by its cards, as in {bracketed(self.table, self.foul.builds[0])}"
            ]
        if code == "false-sweep":
            return ["the capture is legal without the word `sweep`"]
        could = advice.could_play(self.table, self.who, self.move)
        return could + advice.rules_for_move(self.table, self.move)


def explain_foul(accusation: Accusation, round: Round, inferred: Collection[int]) -> Breach:
    """The whole fault, with the other statements that explain it."""
    table, foul, seat, who = accusation.table, accusation.foul, accusation.seat, accusation.who
    message, focus = accusation.said()
    causes: list[Excerpt] = []
    help = accusation.help()
    if foul.code == "out-of-turn":
        causes, help = _turn_order(accusation, round)
    elif foul.code in ("not-in-hand", "not-on-table"):
        card = foul.cards[0]
        causes = round.sighting(card, ahead=card in cards_in(table.seen))
        if foul.code == "not-in-hand" and table.hidden[seat]:
            help = [_EITHER]
        elif foul.code == "not-in-hand":
            causes = list(dict.fromkeys(causes + _hand_line(round, table, seat, who)))
            held = one_of(table.hand(seat))
            help = [f"{who} could play {held}" if held else f"{who} has no card left"]
    else:
        causes = [
            cause for build in foul.builds if build in table.builds for cause in round.making(build)
        ]
    if foul.code in ("no-capturing-card", "build-abandoned") and seat in inferred:
        causes += _later_plays(round, table, seat, foul.builds[0])
    source = " (from the plays that follow)" if seat in inferred else ""
    facts = [
        f"table: {table_words(table, accusation.players)}",
        f"{who}'s hand: {hand_words(table, seat)}{source}",
    ]
    marked = [card for build in foul.builds for card in build.cards]
    return Breach(
        foul.code, message, focus, causes, help, facts, [accusation.card, *foul.cards, *marked]
    )


def _turn_order(accusation: Accusation, round: Round) -> tuple[list[Excerpt], list[str]]:
    order = f"play goes clockwise: {', '.join(accusation.players)}"
    earlier = [index for index in round.movers if index < round.now]
    if earlier:
        cause = round.point(earlier[-1], "all", f"{round.movers[earlier[-1]]} played last")
        return [cause], [f"{order}; a move may be missing"]
    dealer = accusation.players[accusation.table.turn - 1]
    return [], [f"{dealer} deals this round, and the next player leads; {order}"]


def _hand_line(round: Round, table: Table, seat: int, who: str) -> list[Excerpt]:
    for index in reversed(range(round.indexes.start, round.now)):
        statement = round.record.statements[index]
        if isinstance(statement, st.Deal) and round.record.seats[statement.player] == seat:
            return [round.point(index, "listed", f"{who} was dealt these")]
    return []


def _later_plays(round: Round, table: Table, seat: int, build: Build) -> list[Excerpt]:
    """The plays that show what else an unrecorded hand held."""
    end = round.now + deal_moves(table.players)
    rest = [card for card in table.hand(seat) if card != round.played(round.now)]
    causes = []
    for index, who in round.movers.items():
        card = round.played(index)
        if round.now < index < end and card in rest:
            rest.remove(card)
            label = f"{who} plays {card}, not {a_number(build.value)},"
            causes.append(round.point(index, "played", label))
    return causes
