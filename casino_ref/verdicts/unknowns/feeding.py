"""Feeding written statements to a referee, with a round's unknowns filled in first."""

from collections.abc import Iterable, Iterator, Sequence

from casino_ref.faults import unknowns as faults
from casino_ref.faults.fault import Fault
from casino_ref.referee.referee import Referee
from casino_ref.verdicts.unknowns.budget import Budget
from casino_ref.verdicts.unknowns.readings import MOST_UNKNOWNS, read_round
from casino_ref.vocabulary import statements as st
from casino_ref.vocabulary.codes import WARNINGS, Code


def findings(
    referee: Referee,
    written: Sequence[st.Statement],
    has_unknowns: bool,
    budget: Budget | None = None,
    void: bool = False,
) -> Iterator[Fault]:
    """Feed on from where the referee has got to. The caller stops at the first fault.

    Without a `budget` to share, each round with unknowns has its own. `void` is as for `foresee`.
    """
    index = len(referee.statements)
    if not has_unknowns:
        referee.foresee(written, void)
        rest = list(written[index:])
        while found := referee.feed_on(rest, index):
            yield from found
        return
    filled = [*referee.statements, *written[index:]]
    referee.foresee(filled, void)
    while index < len(written):
        end = (
            st.end_of_round(written, index) if type(written[index]) is st.TableCards else index + 1
        )
        if type(written[index]) is st.TableCards and any(map(st.unknowns_in, written[index:end])):
            yield from _round_with_unknowns(referee, filled, end, budget, void)
        else:
            for statement in written[index:end]:
                yield from referee.feed(statement)
        index = end


def up_to_fault(found: Iterable[Fault]) -> tuple[list[Fault], Fault | None]:
    """The warnings before the first fault, and that fault. Nothing after it is fed."""
    warnings: list[Fault] = []
    for each in found:
        if each.code not in WARNINGS:
            return warnings, each
        warnings.append(each)
    return warnings, None


def _round_with_unknowns(
    referee: Referee, filled: list[st.Statement], end: int, budget: Budget | None, void: bool
) -> Iterator[Fault]:
    start = len(referee.statements)
    written = filled[start:end]
    reading = read_round(referee, written, budget, void and end == len(filled))
    filled[start : start + len(reading.statements)] = reading.statements
    read = faults.as_read(written, reading.statements)
    said = {
        "only": faults.filled_in(read),
        "several": faults.DISAGREEING if reading.disagree else faults.SEVERAL,
        "ambiguous": faults.AMBIGUOUS,
        "too many": faults.too_many(MOST_UNKNOWNS),
        "over budget": faults.OVER_BUDGET,
        "steps": faults.UNSEEN_STEPS,
    }.get(reading.kind)
    for index in range(start, end):
        guessed = filled[index] != written[index - start]
        if said and index == start + reading.at:
            yield referee.place(said, filled[index])
        for found in referee.feed(filled[index]):
            if reading.kind == "none" and read and found.code not in WARNINGS:
                found = faults.in_longest_reading(found, read)
            elif reading.kind == "several" and found.code is Code.STOOD and guessed:
                found = faults.in_one_reading(found, read)
            yield found
    if reading.disagree:
        yield from referee.forget_order()
