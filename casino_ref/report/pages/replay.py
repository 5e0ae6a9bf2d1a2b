"""One game as a page. Every position is computed here; the page's script only draws them."""

import json
from collections.abc import Sequence
from typing import Any

from casino_ref.engine.grouping import stack
from casino_ref.engine.position import Position
from casino_ref.referee.verdict import Verdict
from casino_ref.report import scores
from casino_ref.report.frames import Frame, game_comments
from casino_ref.report.outcome import outcome
from casino_ref.report.pages import render
from casino_ref.report.pages.chart import chart
from casino_ref.report.terminal import safe_lines, short_names

_LONGEST_NAME = 16  # at the table and in the move list; the heading has them whole


def replay_page(verdict: Verdict, frames: Sequence[Frame], start: int | None) -> str:
    record = verdict.record
    if start is None:
        start = len(frames) - 1 if verdict.fault else 0
    rounds = list(scores.rounds_of(verdict))
    series = [(side, [totals[at] for *_, totals in rounds]) for at, side in enumerate(record.sides)]
    game = {
        "players": short_names(record.players, _LONGEST_NAME),
        "sides": short_names(record.sides, _LONGEST_NAME * (1 + record.seating.has_teams)),
        "scored": not record.is_position,
        "start": start,
        **_packed([_frame(verdict, frame) for frame in frames]),
    }
    return render(
        "replay",
        scripted=True,
        title=" v ".join(record.sides),
        verdict=verdict,
        outcome=outcome(verdict),
        tags=record.tags | {"Rules": verdict.rules},
        comments=game_comments(record),
        rounds=[(number, scores.score_rows(score, totals)) for number, score, totals in rounds],
        chart=chart([f"R{number}" for number, *_ in rounds], series) if rounds else None,
        game=game,
    )


def _packed(frames: list[dict[str, Any]]) -> dict[str, Any]:
    """Little changes from move to move, so each value is stored once and frames refer to it."""
    values: dict[str, int] = {}
    packed = [
        [values.setdefault(json.dumps(value), len(values)) for value in frame.values()]
        for frame in frames
    ]
    return {"keys": list(frames[0]), "values": list(map(json.loads, values)), "frames": packed}


def _frame(verdict: Verdict, frame: Frame) -> dict[str, Any]:
    position, players = frame.position, verdict.record.players
    took = frame.position.last_to_capture if frame.position and frame.taken else None
    return {
        "id": _fragment(frame),
        "kind": frame.kind,
        "round": frame.round,
        "move": frame.move,
        "seat": players.index(frame.player) if frame.player else None,
        "text": safe_lines(frame.text),
        "comments": [safe_lines(text) for text in frame.comments],
        "marked": " ".join(frame.marked),
        "taken": " ".join(frame.taken),
        "takenBy": took,
        "loose": " ".join(frame.loose) if position else None,
        "builds": _builds(position) if position else [],
        "hands": _hands(frame),
        "turn": position.turn if position and not frame.score else None,
        "piles": _piles(frame),
        "totals": frame.totals,
    }


def _fragment(frame: Frame) -> str:
    """A move's is the same as for `--at`."""
    if frame.player or (frame.kind == "deal" and not frame.move):
        return f"{frame.round}.{frame.move}"
    if frame.kind in ("deal", "score"):
        return f"{frame.round}.{frame.text.replace(' ', '') if frame.kind == 'deal' else 'score'}"
    return frame.kind


def _builds(position: Position) -> list[Any]:
    return [
        [
            it.value,
            it.owner,
            it.multiple,
            list(map(" ".join, stack(position.setup.values, it.cards, it.value))),
        ]
        for it in position.builds
    ]


def _hands(frame: Frame) -> list[Any]:
    """For each seat its known cards, how many more it holds, and how that is known."""
    return [
        [" ".join(hand.cards), hand.unknown, "inferred" * (hand.inferred and not frame.score)]
        if hand.given
        else ["", 0, "not given"]
        for hand in frame.hands
    ]


def _piles(frame: Frame) -> list[Any]:
    return [
        [
            len(pile),
            frame.spades(side),
            frame.sweeps(side),
            " ".join(frame.point_cards(side)),
        ]
        for side, pile in enumerate(frame.piles)
    ]
