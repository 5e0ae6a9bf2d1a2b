"""One game in JSON to a Record, as the statements that its text would have.

Keys are read in the order of those statements, since reading a faulty one raises its fault.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Final, TypeVar, cast

from msgspec import UNSET, UnsetType

from casino_ref.faults import header as header_faults
from casino_ref.faults import json_shape, syntax, warnings
from casino_ref.faults.fault import BadTag, Fault, FaultError, Span
from casino_ref.notation import header
from casino_ref.notation.json import shape
from casino_ref.notation.json.deals import lengths_of
from casino_ref.notation.json.decoding import decode_game, decoded, keys_of
from casino_ref.notation.json.places import BadValue, place_at, place_of, second_use
from casino_ref.notation.json.plain_shape import PlainMove
from casino_ref.notation.json.shape import GameObject, MoveObject, PositionObject, RoundObject
from casino_ref.notation.json.values import NOTE_KEYS, dump
from casino_ref.notation.record import EXTRA, MOST_FAULTS, Comment, Path, Record
from casino_ref.notation.rule_tags import handicap, read_rule_tags
from casino_ref.notation.text.line_cache import read_line
from casino_ref.notation.text.line_parser import read_card
from casino_ref.notation.text.writer import write_statement
from casino_ref.vocabulary import statements as st
from casino_ref.vocabulary.cards import CARDS, Card
from casino_ref.vocabulary.codes import Code
from casino_ref.vocabulary.move import NO_CARD, UNSEEN, Move, is_shorthand, of_fields
from casino_ref.vocabulary.statements import Turn

T = TypeVar("T")
# These need no lexing, so most games are read without the grammar.
_SPELLINGS: Final = {text: card for card in CARDS for text in (card, card.replace("10", "T"))}
_MOST_CARDS: Final = 1  # named by a move that is remembered
_MOST_MOVES: Final = 1 << 14
_plain_moves: Final[dict[tuple[object, ...], Move]] = {}
_lexed_card = lru_cache(maxsize=1024)(read_card)


def read_json(record: Record, text: str, only_header: bool = False) -> None:
    """Fill in the record, up to the first thing that cannot be read."""
    reader, record.json = _JsonReader(record), text
    game = None
    try:
        game = decode_game(text)
        reader.header(game)
        if not only_header:
            reader.play(game)
    except FaultError as error:
        fault = error.fault
        if game is None and isinstance(fault.focus, Span):
            at = place_at(record, min(fault.focus.start, len(text.rstrip("\r\n"))))
            record.fault = fault.on_line(record.line, text)._replace(at=at)
        elif game is None and fault.name is not None:
            at = place_at(record, second_use(text, fault.name))
            record.fault = fault._replace(line=record.line, at=at)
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


class _JsonReader:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.path: Path = ()  # of the value to blame for a fault that has no path of its own
        self.round: int | None = None
        self.move: int | None = None

    def placed(self, error: FaultError) -> Fault:
        path = ("tags", error.tag) if isinstance(error, BadTag) else self.path
        at = place_of(self.record, error.path if isinstance(error, BadValue) else path)
        return error.fault._replace(line=self.record.line, round=self.round, move=self.move, at=at)

    def _add(self, statement: st.Statement, *path: str | int) -> None:
        self.path = path
        self.record.add(statement)
        self.record.paths.append(path)

    def _warn(self, warning: Fault, *path: str | int) -> None:
        self.record.warnings.append(self.placed(BadValue(warning, *path)))

    def _notes(self, data: shape.Notes, beside: bool = False) -> None:
        texts = list(data.comments or ())
        if data.extra is not UNSET:
            texts.append(EXTRA + dump(data.extra))
        for at, text in enumerate(texts):
            self.record.add_comment(Comment(text, "beside" if beside and not at else "below"))

    def _notes_among(self, notes: dict[str, Any], path: Path) -> None:
        if notes:
            self._notes(decoded(notes, shape.Notes, path))

    def header(self, game: GameObject) -> None:
        record, tags = self.record, game.tags or {}
        notes = {key: tags[key] for key in NOTE_KEYS if not isinstance(tags.get(key, ""), str)}
        for name, value in tags.items():
            if name not in notes:
                self._tag(name, value)
        self._seat(game)
        if (winner := game.winner) is not UNSET:
            if any(name.casefold() == "winner" for name in record.all_tags):
                raise BadValue(header_faults.tag_twice("Winner"), "winner")
            record.all_tags["Winner"] = winner
        if (rules := game.rules) is not UNSET:
            record.all_tags["Rules"] = rules
        read_rule_tags(record)
        if rules is UNSET and record.replaced_tags:
            record.rules_path = ("tags", record.replaced_tags[0])
        self._notes(game)
        self._notes_among(notes, ("tags",))

    def _tag(self, written: str, value: Any) -> None:
        self.path = path = ("tags", written)
        tags, name = self.record.all_tags, header.tag_name(decoded(written, str, path))
        if name in header.SETUP_TAGS:
            raise FaultError(header_faults.tag_with_own_key(written, name))
        if name in tags:
            raise FaultError(header_faults.tag_twice(name))
        tags[name] = decoded(value, str, path, Code.BAD_HEADER)
        if warning := warnings.ignored_tag(name, in_json=True):
            self._warn(warning, *path)

    def _seat(self, game: GameObject) -> None:
        record, self.path = self.record, ("players",)
        if "players" not in keys_of(game):
            raise BadValue(header_faults.NO_PLAYERS_IN_JSON)
        record.sit(header.seat_players(tuple(game.players)))
        record.all_tags["Players"] = ""  # keeps its place; the writer spells the names
        if (teams := game.teams) is not UNSET:
            self.path = ("teams",)
            record.sit(header.seat_teams(record.seating, [tuple(team) for team in teams]))
            record.all_tags["Teams"] = ""
        if (dealer := game.dealer) is not UNSET:
            record.all_tags["Dealer"], self.path = dealer, ("dealer",)
            if record.seating.find(dealer) is not None or not header.says_nothing(dealer):
                record.dealer = record.seating.seat(dealer, Code.BAD_HEADER)

    def play(self, game: GameObject) -> None:
        if game.bye:
            self._add(st.Bye(game.bye == "half"), "bye")
        start = None if game.start is UNSET else st.Start(_points(game.start, "start"))
        if game.position is UNSET and (given := handicap(self.record, start)):
            self._add(given[1], "tags", given[0])
        if start is not None:
            self._add(start, "start")
        if game.position is not UNSET:
            self._position(game.position, ("position",))
        self._rounds(game.rounds or ())
        if game.forfeit is not UNSET:
            self._add(st.Forfeit(game.forfeit), "forfeit")
        time = bool(game.time)
        if game.result is not UNSET:
            self._add(st.GameResult(_points(game.result, "result"), time), "result")
        elif time:
            raise BadValue(json_shape.missing_key("a game called on `time`", "result"))
        for at, text in enumerate(game.rest or ()):
            self._line(text, ("rest", at))
        self.path = ()
        self.record.close()

    def _rounds(self, rounds: Sequence[RoundObject]) -> None:
        record, self.round = self.record, 1
        for at, data in enumerate(rounds):
            path, keys = ("rounds", at), set(keys_of(data)) - NOTE_KEYS
            self._add(st.RoundLabel(self.round), *path)
            for read in (self._cards_and_moves, self._end_of_round):
                try:
                    read(data, path)
                except FaultError as error:
                    record.void_past_fault = "misdeal" in keys
                    if record.unread is None or len(record.unread) > MOST_FAULTS:
                        raise
                    if (fault := self.placed(error)) not in record.unread.values():
                        record.add_unreadable(fault)
                        record.paths.append(path)
                    self.move = None
            # A void round takes no number, nor do the penalties of one that has not begun.
            self.round += "misdeal" not in keys and keys != {"penalties"}
        self.round = None

    def _cards_and_moves(self, data: RoundObject, path: Path) -> None:
        self._notes_and_table(data, path)
        deals, moves = data.deals or (), data.moves or ()
        length, round_length = lengths_of(self.record) if deals else (0, 0)
        for at, deal in enumerate(deals):
            start = at * length
            # Deals past the end of the pack are a fault, which the referee will name.
            if start <= len(moves) or len(moves) >= round_length:
                self._hands(deal, (*path, "deals", at))
            elif start - length < len(moves) and self._may_be_one_deal(deals[at - 1], deal):
                raise BadValue(json_shape.SPLIT_DEAL, *path, "deals", at)
            else:
                self._unplayed(deal, (*path, "deals", at), at + 1)
            self._moves(moves, start, start + length, path)
        self._moves(moves, len(deals) * length, len(moves), path)
        if data.gap:
            self._add(st.Gap(), *path, "gap")

    def _may_be_one_deal(self, one: dict[str, Any], other: dict[str, Any]) -> bool:
        """Whether each has hands, and only those that the other lacks."""
        first, second = (set(map(self.record.seating.find, it)) - {None} for it in (one, other))
        return bool(first and second) and not first & second

    def _end_of_round(self, data: RoundObject, path: Path) -> None:
        for at, each in enumerate(data.penalties or ()):
            self._add(st.Penalty(each.player, each.points, _given(each.to)), *path, "penalties", at)
            self._notes(each, beside=True)
        stands = bool(data.score_stands)
        if data.misdeal:
            if stands or "score" in keys_of(data):
                raise BadValue(json_shape.SCORE_IN_MISDEAL, *path, "score")
            self._add(st.Misdeal(data.misdeal == "passes"), *path, "misdeal")
        elif data.score is not UNSET:
            self._add(st.Score(_points(data.score, *path, "score"), stands), *path, "score")
        elif stands:
            raise BadValue(json_shape.missing_key("a round with `score_stands`", "score"), *path)

    def _notes_and_table(self, data: RoundObject | PositionObject, path: Path) -> None:
        self._notes(data)
        if data.table is not UNSET:
            self._add(st.TableCards(_cards(data.table, (*path, "table"))), *path, "table")

    def _position(self, data: PositionObject, path: Path) -> None:
        self._add(st.PositionLabel(_given(data.deal)), *path, "deal")
        self._notes_and_table(data, path)
        for at, build in enumerate(data.builds or ()):
            value, owner = build.value, build.owner
            cards = _cards_of_build(build.cards, (*path, "builds", at, "cards"))
            self._add(st.StandingBuild(value, owner, cards), *path, "builds", at)
            self._notes(build)
        self._hands(data.piles or {}, (*path, "piles"), as_piles=True)
        self._hands(data.hands or {}, (*path, "hands"))
        moves = data.moves or ()
        self._moves(moves, 0, len(moves), path)

    def _split_hands(
        self, deal: dict[str, Any], path: Path
    ) -> tuple[list[st.Deal], dict[str, Any]]:
        """The hands of a deal, and its `comments` and `extra` unless a player is called so."""
        hands, notes = [], {}
        for key, cards in deal.items():
            if key in NOTE_KEYS and key not in self.record.players:
                notes[key] = cards
            else:
                hands.append(st.Deal(key, _hand(cards, (*path, key))))
        return hands, notes

    def _hands(self, deal: dict[str, Any], path: Path, as_piles: bool = False) -> None:
        record = self.record
        if not as_piles and (plain := _plain_hands(deal, record.seating.players)):
            record.statements += plain
            for player in deal:
                record.paths.append((*path, player))
            return
        hands, notes = self._split_hands(deal, path)
        for hand in hands:
            self._add(
                st.GivenPile(hand.player, hand.cards) if as_piles else hand, *path, hand.player
            )
        self._notes_among(notes, path)

    def _unplayed(self, deal: dict[str, Any], path: Path, number: int) -> None:
        """A deal that the moves stop short of. Text has no place for it but a comment."""
        record = self.record
        hands, notes = self._split_hands(deal, path)
        for hand in hands:
            self.path = (*path, hand.player)
            record.seating.seat(hand.player)
            record.add_comment(Comment(f"not reached: {write_statement(hand)}"))
        self._notes_among(notes, path)
        if hands and not any(each.code is Code.UNPLAYED_DEAL for each in record.warnings[-1:]):
            self._warn(warnings.unplayed_deal(number), *path)

    def _moves(self, moves: Sequence[MoveObject], start: int, end: int, outer: Path) -> None:
        seats, statements, paths = self.record.seats, self.record.statements, self.record.paths
        outer = (*outer, "moves")
        for at in range(start, min(end, len(moves))):
            data, path = moves[at], outer + (at,)  # noqa: RUF005 (twice as quick)
            move = plain_move(data)
            if move is not None and (player := data.player) and player in seats:
                statements.append(Turn(at + 1, player, move))
                paths.append(path)
            else:
                self.move = at + 1
                self._turn(data, path)
                self.move = None

    def _turn(self, data: MoveObject, path: Path) -> None:
        player, stands = _given(data.player), bool(data.stands)
        draws = None if data.draws is UNSET else _card(data.draws, (*path, "draws"))
        turn = Turn(self.move, player, move_of(data, path), None, stands, draws)
        if player is not None and player not in self.record.seats:
            self.path = (*path, "player")
            self.record.seating.seat(player)
        self._add(turn, *path)
        for step in (*(data.before or ()), *(data.after or ())):
            self._notes(step)
        self._notes(data, beside=True)

    def _line(self, text: str, path: Path) -> None:
        self.path = path
        line = read_line(" ".join(text.splitlines()))
        statement = st.without_comment(line)
        if isinstance(statement, st.Tag):
            raise FaultError(json_shape.TAG_IN_REST)
        if statement is not None:
            self._add(statement, *path)
        if isinstance(line, st.Commented):
            comment = Comment(line.comment, "below" if statement is None else "beside")
            self.record.add_comment(comment)


def plain_move(data: MoveObject) -> Move | None:
    """A well-formed move of known cards and no rare key."""
    kind: object = type(data)
    if kind is not PlainMove and (kind is not MoveObject or _has_rare_key(data)):
        return None
    card, listed = data.card, data.cards
    if listed is UNSET or len(listed) <= _MOST_CARDS:  # these come again and again
        key = (data.action, data.value, data.sweep, card, listed[0] if listed else None)
        return _plain_moves.get(key) or _read_plain(data, key)
    # Whether a move is well formed does not depend on which canonical cards it has.
    outline = (data.action, data.value, data.sweep) if kind is PlainMove else None
    if outline and (like := _plain_moves.get(outline)):
        cards = cast(tuple[Card, ...], listed)
        return of_fields(cast(Card, card), like.action, cards, like.value, like.sweep)
    return _read_plain(data, outline)


def _has_rare_key(data: MoveObject) -> bool:
    return data != MoveObject(data.action, data.card, data.value, data.cards, data.player)


def _read_plain(data: MoveObject, key: tuple[object, ...] | None) -> Move | None:
    """It is remembered if it has a `key`."""
    try:
        move = move_of(data, ())
    except FaultError:
        return None
    if (move.played | move.picked) & NO_CARD:
        return None
    if key:
        if len(_plain_moves) == _MOST_MOVES:
            _plain_moves.clear()
        _plain_moves[key] = move
    return move


def move_of(data: MoveObject, path: Path) -> Move:
    """Raises BadValue."""
    action = data.action
    if action == "unseen":
        for key in keys_of(data):
            if key not in shape.UNSEEN_KEYS:
                fault = json_shape.unknown_key("a move that nobody saw", key, shape.UNSEEN_KEYS)
                raise BadValue(fault, *path, key)
        return UNSEEN
    if data.card is UNSET:
        raise BadValue(json_shape.missing_key("a move", "card"), *path)
    card = _card(data.card, (*path, "card"))
    cards, sweep = _cards(data.cards or (), (*path, "cards"), builds=True), bool(data.sweep)
    if bool(cards) == (action == "trail"):
        raise BadValue(json_shape.cards_against_action(card, action), *path, "cards")
    if sweep and action != "take":
        raise BadValue(json_shape.SWEEP_WITHOUT_CAPTURE, *path, "sweep")
    value = _given(data.value)
    if action != "build" and value is not None:
        raise BadValue(json_shape.VALUE_WITHOUT_BUILD, *path, "value")
    if action == "build" and value is None:
        raise BadValue(json_shape.missing_key("a build", "value"), *path)
    owner, shiya = _given(data.for_player), bool(data.shiya)
    if (owner is not None) + shiya > (action == "build"):
        raise BadValue(json_shape.HANDED_OVER, *path, "shiya" if shiya else "for")
    before = _free_steps(data.before, (*path, "before")) if data.before else ()
    after = _free_steps(data.after, (*path, "after")) if data.after else ()
    return of_fields(card, action, cards, value, sweep, before, after, owner, shiya)


def _free_steps(listed: Sequence[shape.StepObject], path: Path) -> tuple[Move, ...]:
    steps = []
    for at, step in enumerate(listed):
        value, cards = step.value, _cards_of_build(step.cards, (*path, at, "cards"), builds=True)
        steps.append(Move("", "build", cards, value, for_player=_given(step.for_player)))
    return tuple(steps)


def _plain_hands(deal: dict[str, Any], players: tuple[str, ...]) -> list[st.Deal]:
    """None at all, unless the deal has only the players' names, each with known cards."""
    hands = []
    for player, cards in deal.items():
        # The hands of a `PlainGame` are tuples of canonical cards already.
        if type(cards) is list and len(cards) <= len(CARDS):
            try:
                cards = tuple(map(_SPELLINGS.__getitem__, cards))
            except (KeyError, TypeError):
                return []
        if player not in players or type(cards) is not tuple:
            return []
        hands.append(st.Deal(player, cards))
    return hands


def _hand(cards: Any, path: Path) -> tuple[Card, ...]:
    """The decoder leaves a hand as it is, since `extra` may stand beside it."""
    return _cards(decoded(cards, shape.Listed[shape.CardText], path), path)


def _cards_of_build(texts: Sequence[str], path: Path, builds: bool = False) -> tuple[Card, ...]:
    if not texts:
        raise BadValue(json_shape.EMPTY_BUILD, *path)
    return _cards(texts, path, builds)


def _cards(texts: Sequence[str], path: Path, builds: bool = False) -> tuple[Card, ...]:
    """With `builds`, "[9]" may stand among them."""
    try:
        return tuple(map(_SPELLINGS.__getitem__, texts))
    except KeyError:
        return tuple(_card(text, (*path, at), builds) for at, text in enumerate(texts))


def _card(text: str, path: Path, builds: bool = False) -> Card:
    card = _SPELLINGS.get(text) or (len(text) <= shape.LONGEST_CARD and _lexed_card(text))
    if not card or (is_shorthand(card) and not builds):
        raise BadValue(syntax.no_card(text), *path)
    return card


def _points(points: Sequence[int], *path: str | int) -> tuple[int, ...]:
    if len(points) < 2:
        raise BadValue(json_shape.too_few_points(path), *path)
    return tuple(points)


def _given(value: T | UnsetType) -> T | None:
    return None if value is UNSET else value
