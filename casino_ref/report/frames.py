"""A refereed game as the moments to show. The plain replay, `--step` and the page all use these."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from casino_ref.engine.cards import SPADES, Card, cards_in, deal_moves
from casino_ref.engine.scoring import Points, RoundScore, card_points
from casino_ref.engine.table import Table
from casino_ref.errors import CasinoError
from casino_ref.notation.fault import quoted
from casino_ref.notation.json_reader import EXTRA
from casino_ref.notation.record import Record
from casino_ref.notation.statements import Turn
from casino_ref.notation.writer import write_move, write_points
from casino_ref.referee.verdict import Step, Verdict
from casino_ref.report.outcome import outcome


class Frame(NamedTuple):
    kind: Literal["deal", "move", "score", "fault", "end"]
    round: int
    move: int  # the moves played so far; for an illegal move, its number
    table: Table | None
    totals: Points
    player: str = ""  # who moves
    text: str = ""  # the move in notation, without number or name; else a caption
    comments: Sequence[str] = ()
    inferred: frozenset[int] = frozenset()
    marked: Sequence[Card] = ()  # the cards of the move, the played one first
    taken: Sequence[Card] = ()  # those that have just left the table
    score: RoundScore | None = None

    @property
    def piles(self) -> list[list[Card]]:
        """Each side's cards, with the leftover ones once the round is scored."""
        played_out = bool(self.score and not self.score.stopped)
        return [cards_in(pile) for pile in self.table.piles(played_out)] if self.table else []

    @property
    def loose(self) -> list[Card]:
        cleared = self.score and not self.score.stopped and self.taken
        return self.table.loose if self.table and not cleared else []

    def point_cards(self, side: int) -> list[Card]:
        """A side's cards that score on their own, beyond being a spade."""
        assert self.table
        rules, pile = self.table.rules._replace(each_spade=0), self.piles[side]
        return [card for card in pile if card_points(rules, card)]

    def spades(self, side: int) -> int:
        return sum(card in SPADES for card in self.piles[side])

    def sweeps(self, side: int) -> int:
        return sum(each == side for _, each in self.table.sweeps()) if self.table else 0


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
    """From a verdict with its steps. The last frame is the fault, or else the outcome."""
    record, steps = verdict.record, verdict.steps
    frames = []
    shown = 0  # the first statement whose comments are still to show
    for step in steps:
        upto = step.statement + (step.kind != "deal")
        frames.append(_frame(record, step, _comments_on(record, range(shown, upto))))
        shown = max(shown, upto)
    last = frames[-1] if frames else Frame("end", 1, 0, None, verdict.totals)
    last = last._replace(player="", marked=(), totals=verdict.totals)
    if verdict.table:
        moves, round = verdict.table.moves, len(verdict.rounds) + 1
        last = last._replace(table=verdict.table, round=round, move=moves, taken=(), score=None)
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


def _frame(record: Record, step: Step, comments: list[str]) -> Frame:
    table = step.table
    moves = table.moves if table else 0
    frame = Frame(step.kind, step.round, moves, table, step.totals, "", "", comments, step.inferred)
    if step.turn:
        move = step.turn.move
        marked = (move.card, *move.cards)
        swept = (
            move.action == "take"
            and table is not None
            and not table.loose_bits
            and not table.builds
        )
        text = write_move(replace(move, sweep=swept), step.turn.sets)
        taken = marked if move.action == "take" else ()
        return frame._replace(player=step.turn.player or "", text=text, marked=marked, taken=taken)
    if step.score:
        text = f"round {step.round} scores {write_points(step.score.points)}"
        left = table.loose if table and table.captures and not step.score.stopped else ()
        return frame._replace(text=text, score=step.score, taken=left)
    if record.is_position:
        return frame._replace(text="the position")
    return frame._replace(text=f"deal {moves // deal_moves(len(record.players)) + 1}")


def find(frames: Sequence[Frame], at: str) -> int:
    """The frame just after ROUND.MOVE; move 0 is the first deal. Raises CasinoError."""
    places: dict[tuple[int, int], int] = {}
    for index, frame in enumerate(frames):
        if frame.table and (frame.kind in ("deal", "move") or frame.player):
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
