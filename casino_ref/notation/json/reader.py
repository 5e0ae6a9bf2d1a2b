"""One game in JSON to a Record, as the statements that its text would have."""

from typing import Any

from casino_ref.faults import json_shape, warnings
from casino_ref.faults.fault import FaultError, Span
from casino_ref.notation.json import values as js
from casino_ref.notation.json.cursor import Cursor
from casino_ref.notation.json.deals import lengths_of
from casino_ref.notation.json.errors import BadValue
from casino_ref.notation.json.header import read_header
from casino_ref.notation.json.moves import MOVE_KEYS, plain_move, read_move
from casino_ref.notation.json.places import place_at
from casino_ref.notation.record import MOST_FAULTS, Comment, Record
from casino_ref.notation.text.line_cache import read_line
from casino_ref.notation.text.writer import write_statement
from casino_ref.vocabulary import statements as st
from casino_ref.vocabulary.codes import Code

_ROUND = js.ANYWHERE | {"table", "deals", "moves", "score"}
_ROUND |= {"gap", "score_stands", "misdeal", "penalties"}
_PENALTY = js.ANYWHERE | {"player", "points", "to"}
_POSITION = js.ANYWHERE | {"table", "builds", "hands", "moves", "piles", "deal"}
_BUILD = js.ANYWHERE | {"value", "owner", "cards"}


def read_json(record: Record, text: str, only_header: bool = False) -> None:
    """Fill in the record, up to the first thing that cannot be read."""
    reader, record.json = _JsonReader(record), text
    try:
        data = js.load(text)
        read_header(reader, data)
        if not only_header:
            reader.game(data)
    except FaultError as error:
        focus = error.fault.focus
        if isinstance(focus, Span) and reader.round is None and not record.players:
            at = place_at(record, min(focus.start, len(text.rstrip("\r\n"))))
            record.fault = error.fault.on_line(record.line, text)._replace(at=at)
        else:
            record.fault = reader.placed(error)


def read_again(record: Record, lengths: tuple[int, int]) -> Record:
    """With so many moves in a deal and in a round."""
    again = Record(record.file, record.number, record.line)
    again.lengths, again.unread = lengths, None if record.unread is None else {}
    again.column = record.column
    again.warnings = [each for each in record.warnings if each.code is Code.ENCODING]
    read_json(again, record.json)
    return again


class _JsonReader(Cursor):
    def game(self, data: dict[str, Any]) -> None:
        if "bye" in data:
            self.add(st.Bye(js.field(data, "bye", _either, "full", "half") == "half"), "bye")
        if totals := js.field(data, "start", js.some_points):
            self.add(st.Start(totals), "start")
        if "position" in data:
            with self.within("position"):
                self._position(js.an_object(data["position"], "a position", _POSITION))
        self._rounds(js.field(data, "rounds", js.a_list) or [])
        self._ending(data)
        self.record.close()

    def _rounds(self, rounds: list[Any]) -> None:
        record, self.round = self.record, 1
        for at, data in enumerate(rounds):
            self.path = ("rounds", at)
            self.add(st.RoundLabel(self.round))
            for read in (self._play, self._close):
                try:
                    read(js.an_object(data, "a round", _ROUND))
                except FaultError as error:
                    record.void_past_fault = isinstance(data, dict) and "misdeal" in data
                    if record.unread is None or len(record.unread) > MOST_FAULTS:
                        raise
                    fault = self.placed(error)
                    if fault not in record.unread.values():
                        record.add_unreadable(fault)
                        record.paths.append(self.path)
                    self.path, self.move = ("rounds", at), None
            self.round += _takes_a_number(data)
        self.path, self.round = (), None

    def _play(self, data: dict[str, Any]) -> None:
        """A round's cards and moves."""
        self.notes(data)
        self._table(data)
        deals = js.field(data, "deals", js.a_list) or []
        moves = js.field(data, "moves", js.a_list) or []
        length, round_length = lengths_of(self.record) if deals else (0, 0)
        for at, deal in enumerate(deals):
            start = at * length
            # Deals past the end of the pack are a fault, which the referee will name.
            reached = start <= len(moves) or len(moves) >= round_length
            with self.within("deals", at):
                if reached:
                    self._hands(deal, "a deal")
                else:
                    self._unplayed(deal, at + 1)
            self._moves(moves[start : start + length], start)
        self._moves(moves[len(deals) * length :], len(deals) * length)
        if js.field(data, "gap", js.a_flag):
            self.add(st.Gap(), "gap")

    def _close(self, data: dict[str, Any]) -> None:
        """What follows a round's moves."""
        for at, each in enumerate(js.field(data, "penalties", js.a_list) or ()):
            with self.within("penalties", at):
                penalty = js.an_object(each, "a penalty", _PENALTY)
                player = js.needed(penalty, "player", js.a_text, "a penalty")
                points = js.needed(penalty, "points", js.a_number, "a penalty")
                self.add(st.Penalty(player, points, js.field(penalty, "to", js.a_text)))
                self.notes(penalty, beside=True)
        stands = bool(js.field(data, "score_stands", js.a_flag))
        if misdeal := js.field(data, "misdeal", _either, "again", "passes"):
            if "score" in data or stands:
                raise BadValue(json_shape.SCORE_IN_MISDEAL, "score")
            self.add(st.Misdeal(misdeal == "passes"), "misdeal")
        elif "score" in data or stands:
            score = js.needed(data, "score", js.some_points, "a round with `score_stands`")
            self.add(st.Score(score, stands), "score")

    def _table(self, data: dict[str, Any]) -> None:
        if (cards := js.field(data, "table", js.some_cards)) is not None:
            self.add(st.TableCards(cards), "table")

    def _position(self, data: dict[str, Any]) -> None:
        self.add(st.PositionLabel(js.field(data, "deal", js.a_number)), "deal")
        self.notes(data)
        self._table(data)
        for at, each in enumerate(js.field(data, "builds", js.a_list) or ()):
            with self.within("builds", at):
                build = js.an_object(each, "a build", _BUILD)
                value = js.needed(build, "value", js.a_number, "a build")
                owner = js.needed(build, "owner", js.a_text, "a build")
                cards = js.needed(build, "cards", js.some_cards, "a build")
                if not cards:
                    raise BadValue(json_shape.EMPTY_BUILD, "cards")
                self.add(st.StandingBuild(value, owner, cards))
                self.notes(build)
        with self.within("piles"):
            piles, notes = self._split_hands(data.get("piles", {}), "`piles`")
            for pile in piles:
                self.add(st.GivenPile(pile.player, pile.cards), pile.player)
            self.notes(notes)
        with self.within("hands"):
            self._hands(data.get("hands", {}), "`hands`")
        self._moves(js.field(data, "moves", js.a_list) or [], 0)

    def _split_hands(self, value: Any, what: str) -> tuple[list[st.Deal], dict[str, Any]]:
        """The hands of a deal, and its `comments` and `extra` unless a player is called so."""
        hands, notes = [], {}
        for key, cards in js.an_object(value, what).items():
            if key in js.ANYWHERE and key not in self.record.players:
                notes[key] = cards
            else:
                hands.append(st.Deal(key, js.under(key, js.some_cards, cards, "a hand")))
        return hands, notes

    def _hands(self, value: Any, what: str) -> None:
        hands, notes = self._split_hands(value, what)
        for hand in hands:
            self.add(hand, hand.player)
        self.notes(notes)

    def _unplayed(self, value: Any, number: int) -> None:
        """A deal that the moves stop short of. Text has no place for it but a comment."""
        record = self.record
        hands, notes = self._split_hands(value, "a deal")
        for hand in hands:
            js.under(hand.player, record.seating.seat, hand.player)
            record.add_comment(Comment(f"not reached: {write_statement(hand)}"))
        self.notes(notes)
        if hands and not any(each.code is Code.UNPLAYED_DEAL for each in record.warnings[-1:]):
            self.warn(warnings.unplayed_deal(number))

    def _moves(self, moves: list[Any], before: int) -> None:
        record, outer = self.record, self.path
        for at, data in enumerate(moves, before):
            move, path = plain_move(data), (*outer, "moves", at)
            if move and data["player"] in record.seats:
                record.statements.append(st.Turn(at + 1, data["player"], move))
                record.paths.append(path)
            else:
                self.path, self.move = path, at + 1
                self._move(js.an_object(data, "a move", MOVE_KEYS))
                self.path, self.move = outer, None

    def _move(self, data: dict[str, Any]) -> None:
        player = js.field(data, "player", js.a_text)
        stands = bool(js.field(data, "stands", js.a_flag))
        draws = js.field(data, "draws", js.a_card)
        turn = st.Turn(self.move, player, read_move(data), None, stands, draws)
        if player is not None and player not in self.record.seats:
            js.under("player", self.record.seating.seat, player)
        self.add(turn)
        for key in ("before", "after"):
            if key in data:
                js.under(key, js.entries, data[key], self.notes)
        self.notes(data, beside=True)

    def _ending(self, data: dict[str, Any]) -> None:
        if (player := js.field(data, "forfeit", js.a_text)) is not None:
            self.add(st.Forfeit(player), "forfeit")
        time = bool(js.field(data, "time", js.a_flag))
        if time or "result" in data:
            totals = js.needed(data, "result", js.some_points, "a game called on `time`")
            self.add(st.Result(totals, time), "result")
        for at, text in enumerate(js.field(data, "rest", js.a_list) or ()):
            with self.within("rest", at):
                self._line(js.a_text(text, "each entry of `rest`"))

    def _line(self, text: str) -> None:
        line = read_line(" ".join(text.splitlines()))
        statement = st.without_comment(line)
        if isinstance(statement, st.Tag):
            raise FaultError(json_shape.TAG_IN_REST)
        if statement is not None:
            self.add(statement)
        if isinstance(line, st.Commented):
            comment = Comment(line.comment, "below" if statement is None else "beside")
            self.record.add_comment(comment)


def _either(value: Any, what: str, one: str, other: str) -> str:
    if value not in (one, other):
        raise js.wrong(what, f'"{one}" or "{other}"', value)
    return str(value)


def _takes_a_number(round: Any) -> bool:
    """A void round takes none, nor do the penalties of one that has not begun."""
    keys = round.keys() - js.ANYWHERE if isinstance(round, dict) else set()
    return "misdeal" not in keys and keys != {"penalties"}
