"""Making a record, and a referee for it, ready for judging."""

import json
from copy import copy

from casino_ref.engine.setup import Setup
from casino_ref.files.reading import STRAY_BYTE
from casino_ref.notation.record import Record
from casino_ref.referee.referee import Referee
from casino_ref.rulebook.choices import Choice, rules_in_force
from casino_ref.verdicts.winner_tag import named_winners
from casino_ref.vocabulary import statements as st
from casino_ref.vocabulary.codes import Code


def laid_out(record: Record, setup: Setup) -> Record:
    """A JSON record's deals fall among its moves as the rules in force say."""
    lengths = setup.deal_moves, setup.round_moves
    if not record.json or record.lengths in (None, lengths):
        return record
    from casino_ref.notation.json.reader import read_again

    return read_again(record, lengths)


def readable_part(whole: Record) -> Record:
    """The record as it would be, had the reading stopped at the first unreadable statement."""
    if not whole.unread:
        return whole
    count, fault = next(iter(whole.unread.items()))
    part = copy(whole)
    part.statements, part.unread = whole.statements[:count], None
    part.lines, part.paths = whole.lines[:count], whole.paths[:count]
    part.has_unknowns = any(map(st.unknowns_in, part.statements))
    part.comments = {
        at: it for at, it in whole.comments.items() if isinstance(at, str) or at < count
    }
    if not (whole.fault and STRAY_BYTE.search(whole.all_tags["Players"])):  # that fault comes first
        part.fault = fault
    if whole.json:
        _cut_json(part, whole.paths[count][1])
    else:
        part.warnings = [
            it for it in whole.warnings if it.line < fault.line or it.code is Code.ENCODING
        ]
        end = next(filter(st.ends_round, whole.statements[count:]), None)
        part.void_past_fault = whole.void_past_fault if end is None else isinstance(end, st.Misdeal)
    return part


def _cut_json(part: Record, index: int | str) -> None:
    """Forget what was found after the round with this index."""
    from casino_ref.notation.json.places import place_of

    round, *later = json.loads(part.json)["rounds"][index:]
    part.void_past_fault = isinstance(round, dict) and "misdeal" in round
    if later:
        end = place_of(part, ("rounds", int(index) + 1))
        part.warnings = [
            it for it in part.warnings if it.code is not Code.UNPLAYED_DEAL or (it.at or end) < end
        ]


def named_leader(record: Record) -> int | None:
    """The seat that leads the first round, if the tags say."""
    if record.dealer is None or record.is_position:
        return None
    return (record.dealer + 1) % len(record.players)


def referee_for(record: Record, override: Choice | None, moments: bool = False) -> Referee:
    """Raises BadRules."""
    rules = rules_in_force(record.all_tags.get("Rules"), override)[0]
    allowed = override.allowed if override else frozenset()
    leader = named_leader(record)
    referee = Referee(record.seating, rules, leader, allowed=allowed, keeps_moments=moments)
    return told_winner(referee, record)


def told_winner(referee: Referee, record: Record) -> Referee:
    """Tell a referee that has been fed nothing whom the record's `Winner` tag names."""
    if (named := named_winners(record)) is not None:
        referee.state.scorecard = referee.state.scorecard._replace(named=named)
    return referee
