"""What every form of the standings says alike: the title, the columns and the notes."""

from fractions import Fraction

from casino_ref.tournament.ranking import Row, Value
from casino_ref.tournament.standings import Standings
from casino_ref.wording import counted

# The columns after the points: key, and heading. `scored` is also the name of its tie-break.
RECORD = {"played": "P", "won": "W", "drawn": "D", "lost": "L"}
RECORD |= {"scored": "scored", "conceded": "conceded"}
# The tie-breaks that are such a column already.
IN_RECORD = {"scored": "scored", "wins": "won"}


def number(value: Value) -> int | float | None:
    """Only for showing: every comparison was made on the exact value."""
    return None if value is None else int(value) if value == int(value) else float(value)


def shown(value: Value) -> str:
    return "" if value is None else f"{float(value):.4f}".rstrip("0").rstrip(".")


def title(table: Standings) -> str:
    return " + ".join(table.events) or "Standings"


def regulations(table: Standings) -> str:
    win, draw, loss, unit = table.season.points
    worth = "win {}, draw {}, loss {}".format(
        *(shown(Fraction(each, unit)) for each in (win, draw, loss))
    )
    system = "Swiss" if table.season.swiss else "Round-robin"
    return f"{system}; {worth}. Tie-breaks: {', '.join(table.tiebreaks) or 'none'}."


def record_of(row: Row) -> dict[str, int]:
    side = row.side
    counts = [side.played, side.count["won"], side.count["drawn"], side.count["lost"]]
    return dict(zip(RECORD, [*counts, side.scored, side.conceded], strict=True))


def extra_tiebreaks(table: Standings) -> list[str]:
    """Those that need a column of their own."""
    return [name for name in table.tiebreaks if name not in IN_RECORD]


def round_heading(table: Standings, event: str, round: str) -> str:
    return f"{event} " * bool(event and len(table.events) > 1) + "R" * round.isdigit() + round


def notes(table: Standings) -> list[str]:
    games = counted(table.refereed + table.on_trust, "game")
    trust = f"{games}: {table.refereed:,} refereed move by move, {table.on_trust:,} taken on trust."
    return [trust, *table.brief_notes]
