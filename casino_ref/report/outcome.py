"""How a game stands, in one sentence."""

from casino_ref.referee.verdict import Verdict
from casino_ref.wording import dashed


def outcome(verdict: Verdict) -> str:
    """May hold players' names as they were written."""
    record, totals = verdict.record, dashed(verdict.totals)
    if verdict.fault:
        return verdict.fault.message
    if record.is_position:
        return "the position is legal"
    if verdict.verdict == "unfinished":
        done = len(verdict.rounds)
        if verdict.position:
            moves = verdict.position.moves
            when = f"after move {moves}" if moves else "before the first move"
            return f"the record stops {when} of round {done + 1}, at {totals}"
        return f"the record stops after round {done}, at {totals}" if done else "nothing is played"
    if verdict.ending in ("bye", "half bye"):
        return f"{record.sides[0]} has a {verdict.ending}"
    if verdict.winner is None:
        result = f"the game is drawn, {totals}"
    else:
        result = f"{verdict.winner} {'win' if record.seating.has_teams else 'wins'}, {totals}"
        if (
            verdict.ending == ""
            and sorted(verdict.totals)[-2] >= verdict.totals[record.sides.index(verdict.winner)]
        ):
            result += ", as the first to reach the target"
    how = {"time": ", on time", "forfeit": ", by forfeit", "result only": ", as reported"}
    return result + how.get(verdict.ending, "")
