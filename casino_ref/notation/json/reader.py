"""One game in JSON to a Record, as the statements that its text would have."""

from typing import Any

from casino_ref.faults import header as header_faults
from casino_ref.faults import json_shape, warnings
from casino_ref.faults.fault import Fault, FaultError, Span
from casino_ref.notation import header
from casino_ref.notation.json import values as js
from casino_ref.notation.json.deals import lengths_of
from casino_ref.notation.json.moves import MOVE_KEYS, plain_move, read_move
from casino_ref.notation.record import MOST_FAULTS, Comment, Record
from casino_ref.notation.text.line_cache import read_line
from casino_ref.notation.text.writer import write_statement
from casino_ref.vocabulary import statements as st
from casino_ref.vocabulary.codes import Code
from casino_ref.wording import quoted

EXTRA = "extra: "  # how a program's own data is carried in a comment

_GAME = js.ANYWHERE | {"notation", "players", "teams", "dealer", "rules", "tags"}
_GAME |= {"rounds", "position", "forfeit", "result", "time", "bye", "rest", "start", "winner"}
_ROUND = js.ANYWHERE | {"table", "deals", "moves", "score"}
_ROUND |= {"gap", "score_stands", "misdeal", "penalties"}
_PENALTY = js.ANYWHERE | {"player", "points", "to"}
_POSITION = js.ANYWHERE | {"table", "builds", "hands", "moves", "piles", "deal"}
_BUILD = js.ANYWHERE | {"value", "owner", "cards"}


def read_json(record: Record, text: str) -> None:
    """Fill in the record, up to the first thing that cannot be read."""
    reader, record.json = _JsonReader(record), text
    try:
        reader.game(js.load(text))
    except FaultError as error:
        if isinstance(error.fault.focus, Span) and reader.round is None and not record.players:
            record.fault = error.fault.on_line(record.line, text)
        else:
            record.fault = reader.placed(error.fault)


def read_again(record: Record, lengths: tuple[int, int]) -> Record:
    """With so many moves in a deal and in a round."""
    again = Record(record.file, record.number, record.line)
    again.lengths, again.unread = lengths, None if record.unread is None else {}
    again.warnings = [each for each in record.warnings if each.code is Code.ENCODING]
    read_json(again, record.json)
    return again


class _JsonReader:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.round: int | None = None
        self.move: int | None = None

    def game(self, data: Any) -> None:
        record = self.record
        if isinstance(data, dict) and "notation" in data:
            if type(data["notation"]) not in (int, float):
                raise js.wrong("`notation`", "a number", data["notation"], Code.BAD_HEADER)
            header.check_version(str(data["notation"]).removesuffix(".0"))
        self._header(js.an_object(data, "a game", _GAME))
        if "bye" in data:
            if data["bye"] not in ("full", "half"):
                raise js.wrong("`bye`", '"full" or "half"', data["bye"])
            record.add(st.Bye(data["bye"] == "half"))
        if "start" in data:
            record.add(st.Start(js.some_points(data["start"], "`start`")))
        if "position" in data:
            self._position(js.an_object(data["position"], "a position", _POSITION))
        self._rounds(js.a_list(data.get("rounds", []), "`rounds`"))
        self._ending(data)
        record.close()

    def _header(self, data: dict[str, Any]) -> None:
        record = self.record
        tags = js.an_object(data.get("tags", {}), "`tags`")
        notes = {key: tags[key] for key in js.ANYWHERE if not isinstance(tags.get(key, ""), str)}
        for name, value in tags.items():
            if name not in notes:
                self._tag(js.a_text(name, "a tag's name"), value)
        if "players" not in data:
            raise FaultError(header_faults.NO_PLAYERS_IN_JSON)
        record.sit(header.seat_players(self._names(data["players"], "`players`")))
        record.all_tags["Players"] = ""  # keeps its place; the writer spells the names
        if "teams" in data:
            teams = js.a_list(data["teams"], "`teams`", Code.BAD_HEADER)
            record.sit(header.seat_teams(record.seating, [self._names(t, "a team") for t in teams]))
            record.all_tags["Teams"] = ""
        if "dealer" in data:
            dealer = record.all_tags["Dealer"] = js.a_text(
                data["dealer"], "`dealer`", Code.BAD_HEADER
            )
            if record.seating.find(dealer) is not None or not header.says_nothing(dealer):
                record.dealer = record.seating.seat(dealer, Code.BAD_HEADER)
        if "winner" in data:
            if any(name.casefold() == "winner" for name in record.all_tags):
                raise FaultError(header_faults.tag_twice("Winner"))
            record.all_tags["Winner"] = js.a_text(data["winner"], "`winner`")
        if "rules" in data:
            record.all_tags["Rules"] = js.a_text(data["rules"], "`rules`", Code.BAD_HEADER)
        self._notes(data)
        self._notes(notes)

    def _tag(self, written: str, value: Any) -> None:
        record, name = self.record, header.tag_name(written)
        if name in header.SETUP_TAGS:
            raise FaultError(header_faults.tag_with_own_key(written, name))
        if name in record.all_tags:
            raise FaultError(header_faults.tag_twice(name))
        record.all_tags[name] = js.a_text(value, f"the tag {quoted(name)}", Code.BAD_HEADER)
        if warning := warnings.ignored_tag(name, in_json=True):
            record.warnings.append(warning._replace(line=record.line))

    @staticmethod
    def _names(value: Any, what: str) -> tuple[str, ...]:
        names = js.a_list(value, what, Code.BAD_HEADER)
        return tuple(js.a_text(name, f"each name in {what}", Code.BAD_HEADER) for name in names)

    def _rounds(self, rounds: list[Any]) -> None:
        record, self.round = self.record, 1
        for data in rounds:
            record.add(st.RoundLabel(self.round))
            for read in (self._play, self._close):
                try:
                    read(js.an_object(data, "a round", _ROUND))
                except FaultError as error:
                    record.void_past_fault = isinstance(data, dict) and "misdeal" in data
                    if record.unread is None or len(record.unread) > MOST_FAULTS:
                        raise
                    fault = self.placed(error.fault)
                    if fault not in record.unread.values():
                        record.add_unreadable(fault)
                    self.move = None
            self.round += _takes_a_number(data)
        self.round = None

    def placed(self, fault: Fault) -> Fault:
        return fault._replace(line=self.record.line, round=self.round, move=self.move)

    def _play(self, data: dict[str, Any]) -> None:
        """A round's cards and moves."""
        record = self.record
        self._notes(data)
        if "table" in data:
            record.add(st.TableCards(js.some_cards(data["table"], "`table`")))
        deals = js.a_list(data.get("deals", []), "`deals`")
        moves = js.a_list(data.get("moves", []), "`moves`")
        length, round_length = lengths_of(record) if deals else (0, 0)
        for at, deal in enumerate(deals):
            start = at * length
            # Deals past the end of the pack are a fault, which the referee will name.
            if start <= len(moves) or len(moves) >= round_length:
                self._hands(deal, "a deal")
                self._moves(moves[start : start + length], start)
            else:
                self._unplayed(deal, at + 1)
        self._moves(moves[len(deals) * length :], len(deals) * length)
        if js.a_flag(data.get("gap", False), "`gap`"):
            record.add(st.Gap())

    def _close(self, data: dict[str, Any]) -> None:
        """What follows a round's moves."""
        record = self.record
        for each in js.a_list(data.get("penalties", []), "`penalties`"):
            penalty = js.an_object(each, "a penalty", _PENALTY)
            player = js.a_text(js.needed(penalty, "player", "a penalty"), "`player`")
            points = js.a_number(js.needed(penalty, "points", "a penalty"), "`points`")
            to = js.a_text(penalty["to"], "`to`") if "to" in penalty else None
            record.add(st.Penalty(player, points, to))
            self._notes(penalty, beside=True)
        stands = js.a_flag(data.get("score_stands", False), "`score_stands`")
        if "misdeal" in data:
            if data["misdeal"] not in ("again", "passes"):
                raise js.wrong("`misdeal`", '"again" or "passes"', data["misdeal"])
            if "score" in data or stands:
                raise FaultError(json_shape.SCORE_IN_MISDEAL)
            record.add(st.Misdeal(data["misdeal"] == "passes"))
        elif "score" in data or stands:
            score = js.needed(data, "score", "a round with `score_stands`")
            record.add(st.Score(js.some_points(score, "`score`"), stands))

    def _position(self, data: dict[str, Any]) -> None:
        record = self.record
        record.add(
            st.PositionLabel(js.a_number(data["deal"], "`deal`") if "deal" in data else None)
        )
        self._notes(data)
        if "table" in data:
            record.add(st.TableCards(js.some_cards(data["table"], "`table`")))
        for each in js.a_list(data.get("builds", []), "`builds`"):
            build = js.an_object(each, "a build", _BUILD)
            value = js.a_number(js.needed(build, "value", "a build"), "`value`")
            owner = js.a_text(js.needed(build, "owner", "a build"), "`owner`")
            cards = js.some_cards(js.needed(build, "cards", "a build"), "`cards`")
            if not cards:
                raise FaultError(json_shape.EMPTY_BUILD)
            record.add(st.StandingBuild(value, owner, cards))
            self._notes(build)
        piles, notes = self._split_hands(data.get("piles", {}), "`piles`")
        for pile in piles:
            record.add(st.GivenPile(pile.player, pile.cards))
        self._notes(notes)
        self._hands(data.get("hands", {}), "`hands`")
        self._moves(js.a_list(data.get("moves", []), "`moves`"), 0)

    def _split_hands(self, value: Any, what: str) -> tuple[list[st.Deal], dict[str, Any]]:
        """The hands of a deal, and its `comments` and `extra` unless a player is called so."""
        hands, notes = [], {}
        for key, cards in js.an_object(value, what).items():
            if key in js.ANYWHERE and key not in self.record.players:
                notes[key] = cards
            else:
                hands.append(st.Deal(key, js.some_cards(cards, "a hand")))
        return hands, notes

    def _hands(self, value: Any, what: str) -> None:
        hands, notes = self._split_hands(value, what)
        for hand in hands:
            self.record.add(hand)
        if notes:
            self._notes(notes)

    def _unplayed(self, value: Any, number: int) -> None:
        """A deal that the moves stop short of. Text has no place for it but a comment."""
        record = self.record
        hands, notes = self._split_hands(value, "a deal")
        for hand in hands:
            record.seating.seat(hand.player)
            record.add_comment(Comment(f"not reached: {write_statement(hand)}"))
        self._notes(notes)
        if hands and not any(each.code is Code.UNPLAYED_DEAL for each in record.warnings[-1:]):
            warning = warnings.unplayed_deal(number)
            record.warnings.append(warning._replace(line=record.line, round=self.round))

    def _moves(self, moves: list[Any], before: int) -> None:
        record = self.record
        for number, data in enumerate(moves, before + 1):
            move = plain_move(data)
            if move and data["player"] in record.seats:
                record.statements.append(st.Turn(number, data["player"], move))
            else:
                self.move = number
                js.an_object(data, "a move", MOVE_KEYS)
                player = js.a_text(data["player"], "`player`") if "player" in data else None
                stands = js.a_flag(data.get("stands", False), "`stands`")
                draws = js.a_card(data["draws"], "`draws`") if "draws" in data else None
                record.add(st.Turn(number, player, read_move(data), None, stands, draws))
                for step in (*data.get("before", ()), *data.get("after", ())):
                    self._notes(step)
                self._notes(data, beside=True)
                self.move = None

    def _ending(self, data: dict[str, Any]) -> None:
        record = self.record
        if "forfeit" in data:
            record.add(st.Forfeit(js.a_text(data["forfeit"], "`forfeit`")))
        time = js.a_flag(data.get("time", False), "`time`")
        if time or "result" in data:
            totals = js.needed(data, "result", "a game called on `time`")
            record.add(st.Result(js.some_points(totals, "`result`"), time))
        for text in js.a_list(data.get("rest", []), "`rest`"):
            line = read_line(" ".join(js.a_text(text, "each entry of `rest`").splitlines()))
            statement = st.without_comment(line)
            if isinstance(statement, st.Tag):
                raise FaultError(json_shape.TAG_IN_REST)
            if statement is not None:
                record.add(statement)
            if isinstance(line, st.Commented):
                record.add_comment(
                    Comment(line.comment, "below" if statement is None else "beside")
                )

    def _notes(self, data: dict[str, Any], beside: bool = False) -> None:
        texts = []
        if "comments" in data:
            texts = [
                js.a_text(each, "a comment") for each in js.a_list(data["comments"], "`comments`")
            ]
        if "extra" in data:
            texts.append(EXTRA + js.dump(data["extra"]))
        for at, text in enumerate(texts):
            self.record.add_comment(Comment(text, "beside" if beside and not at else "below"))


def _takes_a_number(round: Any) -> bool:
    """A void round takes none, nor do the penalties of one that has not begun."""
    keys = round.keys() - js.ANYWHERE if isinstance(round, dict) else set()
    return "misdeal" not in keys and keys != {"penalties"}
