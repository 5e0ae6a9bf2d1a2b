"""A refereed game as the frames to show, in the plain replay, with `--step` or on a page."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from casino_ref.engine.position import Position
from casino_ref.engine.scoring import Points, RoundScore, card_points
from casino_ref.errors import CasinoError
from casino_ref.faults.descriptions import KnownHand
from casino_ref.notation.json.reader import EXTRA
from casino_ref.notation.record import Record
from casino_ref.referee.moments import Moment
from casino_ref.referee.unwritten_hands import ALL_WRITTEN, UnwrittenHands
from casino_ref.referee.verdict import Verdict
from casino_ref.report.outcome import outcome
from casino_ref.vocabulary.cards import SPADES, Card, bits_of, cards_in
from casino_ref.vocabulary.move import write_move
from casino_ref.vocabulary.statements import Turn
from casino_ref.wording import dashed, quoted


class Frame(NamedTuple):
    kind: Literal["deal", "move", "score", "fault", "end"]
    round: int
    move: int  # the moves played so far; for an illegal move, its number
    position: Position | None
    totals: Points
    player: str = ""  # who moves
    text: str = ""  # the move in notation, without number or name; else a caption
    comments: Sequence[str] = ()
    unwritten: UnwrittenHands = ALL_WRITTEN
    marked: Sequence[Card] = ()  # the cards of the move, the played one first
    taken: Sequence[Card] = ()  # those that have just left the table
    score: RoundScore | None = None

    @property
    def piles(self) -> list[list[Card]]:
        """Each side's cards, with the leftover ones once the round is scored."""
        if not self.position:
            return []
        piles = [self.position.pile(side) for side in range(self.position.setup.sides)]
        if self.score and self.position.last_to_capture is not None:
            piles[self.position.last_to_capture] += self.taken
        return [cards_in(bits_of(pile)) for pile in piles]

    @property
    def hands(self) -> list[KnownHand]:
        position = self.position
        if not position:
            return []
        return [self.unwritten.hand(position, seat) for seat in range(position.setup.players)]

    @property
    def loose(self) -> list[Card]:
        cleared = self.score and not self.score.stopped and self.taken
        return self.position.loose if self.position and not cleared else []

    def point_cards(self, side: int) -> list[Card]:
        """A side's cards that score on their own, beyond being a spade."""
        assert self.position
        rules, pile = self.position.setup.rules._replace(each_spade=0), self.piles[side]
        return [card for card in pile if card_points(rules, card)]

    def spades(self, side: int) -> int:
        return sum(card in SPADES for card in self.piles[side])

    def sweeps(self, side: int) -> int:
        if not self.position:
            return 0
        side_of = self.position.setup.side_of
        return sum(each.sweep and side_of[each.seat] == side for each in self.position.captures)


def _comments_on(record: Record, keys: range) -> list[str]:
    found = (comment.text for key in keys for comment in record.comments.get(key, ()))
    return list(filter(_is_prose, found))


def _is_prose(comment: str) -> bool:
    return bool(comment) and not comment.startswith(EXTRA)


def game_comments(record: Record) -> list[str]:
    """One beside a tag is about that tag, so it says which."""
    return [
        f"{name}: {comment.text}" if comment.place == "beside" else comment.text
        for name in ("", *record.all_tags)
        for comment in record.comments.get(name, ())
        if _is_prose(comment.text)
    ]


def frames_of(verdict: Verdict) -> list[Frame]:
    """From a verdict with its moments. The last frame is the fault, or else the outcome."""
    record, moments = verdict.record, verdict.moments
    frames = []
    shown = 0  # the first statement whose comments are still to show
    for moment in moments:
        upto = moment.statement + (moment.kind != "deal")
        frames.append(_frame(record, moment, _comments_on(record, range(shown, upto))))
        shown = max(shown, upto)
    last = frames[-1] if frames else Frame("end", 1, 0, None, verdict.totals)
    last = last._replace(player="", marked=(), totals=verdict.totals)
    if verdict.position:
        moves, round = verdict.position.moves, len(verdict.rounds) + 1
        last = last._replace(
            position=verdict.position,
            unwritten=verdict.unwritten,
            round=round,
            move=moves,
            taken=(),
            score=None,
        )
    if fault := verdict.fault:
        at = verdict.stopped_at
        turn = record.statements[at] if at < len(record.statements) else None
        played = isinstance(turn, Turn) and fault.move is not None
        last = last._replace(
            kind="fault",
            move=fault.move or last.move,
            player=(fault.player or "") if played else "",
            text=write_move(turn.move) if played and isinstance(turn, Turn) else fault.code,
            comments=_comments_on(record, range(shown, at + 1)),
            marked=fault.cards,
        )
    else:
        comments = _comments_on(record, range(shown, len(record.statements)))
        last = last._replace(kind="end", text=outcome(verdict), comments=comments)
    return [*frames, last]


def _frame(record: Record, moment: Moment, comments: list[str]) -> Frame:
    position, turn, score = moment.position, moment.turn, moment.score
    frame = Frame(
        moment.kind, moment.round, position.moves if position else 0, position, moment.totals
    )
    frame = frame._replace(comments=comments, unwritten=moment.unwritten)
    if score:
        left = position.leftovers() if position and not score.stopped else ()
        text = f"round {moment.round} scores {dashed(score.points)}"
        return frame._replace(text=text, score=score, taken=left)
    assert position
    if turn:
        move, marked = turn.move, (turn.move.card, *turn.move.cards)
        took = move.action == "take"
        text = write_move(replace(move, sweep=took and position.captures[-1].sweep), turn.sets)
        taken = marked if took else ()
        return frame._replace(player=turn.player or "", text=text, marked=marked, taken=taken)
    if record.is_position:
        return frame._replace(text="the position")
    return frame._replace(text=f"deal {position.moves // position.setup.deal_moves + 1}")


def find(frames: Sequence[Frame], at: str) -> int:
    """The frame just after ROUND.MOVE; move 0 is the first deal. Raises CasinoError."""
    places: dict[tuple[int, int], int] = {}
    for index, frame in enumerate(frames):
        if frame.position and (frame.kind in ("deal", "move") or frame.player):
            places.setdefault((frame.round, frame.move), index)
    match = re.fullmatch(r"([0-9]{1,9})(?:\.([0-9]{1,9}))?", at.strip())
    if match and (place := (int(match[1]), int(match[2] or 0))) in places:
        return places[place]
    ends = list(dict(list(places)).items())
    spans = [f"{round}.0 to {round}.{move}" for round, move in ends]
    spans = spans if len(spans) < 6 else [*spans[:2], "...", spans[-1]]
    has = f"it has {', '.join(spans)}" if spans else "it has no notated round"
    stop = ", where it stops at a fault" if spans and frames[-1].kind == "fault" else ""
    raise CasinoError(f"this game has no ROUND.MOVE {quoted(at)}: {has}{stop}")
