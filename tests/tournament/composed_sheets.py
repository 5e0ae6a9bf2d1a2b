"""Results sheets of a given shape, for the tests of the standings."""

from random import Random

from support import run

HEADER = "Round,Player 1,Score 1,Player 2,Score 2\n"
LONG_NAMES = [
    "Bartholomew Featherstonehaugh",
    "Hannah Montgomery & Isabella Richardson",
    "Konstantinos Papadopoulos",
    "李小龍",
]


def standings(text, *options):
    return run("standings", "-", *options, stdin=text)


def sheet(*games):
    """Each game, as `Ann,21,Bob,14`, in a round of its own."""
    return HEADER + "".join(f"{round},{game}\n" for round, game in enumerate(games, 1))


def round_robin(count, played=None, listed=None):
    """Only the first `listed` rounds have rows, and only the first `played` have scores."""
    chance = Random(count)
    names = [*LONG_NAMES, *(f"Side {at}" for at in range(count))][:count] + ["bye"] * (count % 2)
    rows = []
    for round in range(1, (listed or len(names) - 1) + 1):
        for one, other in zip(names[: len(names) // 2], reversed(names), strict=False):
            scores = chance.sample([21, chance.randrange(8, 22)], 2)
            if "bye" in (one, other) or (played is not None and round > played):
                scores = ["", ""]
            rows.append(f"{round},{one},{scores[0]},{other},{scores[1]}\n")
        names = [names[0], names[-1], *names[1:-1]]
    return HEADER + "".join(rows)


def own_rounds(games):
    """As many rounds as games, and twice as many sides."""
    return sheet(*(f"A{at},21,B{at},{at % 20}" for at in range(games)))
