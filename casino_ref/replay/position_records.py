"""One moment of a game as a `position` record that stands alone.

A position says less than a game: it has whole hands or none, piles in one exact order, and no
marks. So a faulty move is tried in ever fuller positions, until the referee gives it the same code.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, permutations
from typing import NamedTuple

from casino_ref.display.terminal import safe
from casino_ref.engine.building import given_build
from casino_ref.engine.effects import Foul
from casino_ref.engine.owning import unbacked_builds
from casino_ref.engine.piles import piles_of
from casino_ref.engine.position import Position
from casino_ref.errors import CasinoError
from casino_ref.faults.descriptions import build_name
from casino_ref.notation.header import seat_players, seat_teams
from casino_ref.notation.record import Comment, Record
from casino_ref.referee.turns import for_engine
from casino_ref.referee.unwritten_hands import ALL_WRITTEN, UnwrittenHands
from casino_ref.replay.frames import Frame, next_to_play
from casino_ref.verdicts.judge import judge
from casino_ref.verdicts.output.findings import game_name, safe_message
from casino_ref.verdicts.verdict import Verdict
from casino_ref.vocabulary import statements as st
from casino_ref.vocabulary.cards import Card, cards_in
from casino_ref.vocabulary.codes import Code, codes_from

_OF_A_MOVE = codes_from(Code.NOT_IN_HAND, Code.FALSE_SWEEP)
_MOST_ORDERS = 120  # of the cards that a move takes from piles


class _Draft(NamedTuple):
    position: Position
    unwritten: UnwrittenHands  # a hand with an unknown card is left out
    turns: Sequence[st.Turn] = ()
    piles: bool = False  # to be given even where they cannot be robbed
    uppermost: Sequence[Card] = ()  # where a pile's order is open, these lie highest
    notes: Sequence[str] = ()


def position_record(verdict: Verdict, frames: Sequence[Frame], index: int) -> Record:
    """At one of the verdict's frames. Raises CasinoError if no position can give it."""
    frame, fault = next_to_play(frames, index), verdict.fault
    if frame.position:
        _check_builds(verdict.record, frame.position)
    if frame.kind != "fault" or not fault:
        assert frame.position
        where = f"round {frame.round}, after move {frame.move}"
        record = _record(verdict, _Draft(frame.position, frame.unwritten), where)
        named = {card for each in record.statements for card in st.cards_named(each)}
        if guessed := sorted(named & frame.guessed):
            record.add_comment(Comment(f"Guessed from the game's unknowns: {' '.join(guessed)}."))
        return record
    where = ", ".join(
        f"{name} {it}" for name, it in (("round", fault.round), ("move", fault.move)) if it
    )
    said = Comment(f"{fault.code}: {safe_message(fault.message)}")
    turn = verdict.as_read[verdict.stopped_at] if fault.code in _OF_A_MOVE else None
    if not (frame.position and isinstance(turn, st.Turn)):
        before = _Draft(frame.position, frame.unwritten) if frame.position else None
        record = _record(verdict, before, where)
        if fault.excerpt:
            record.add_comment(Comment(safe_message(fault.excerpt.text.strip())))
        record.add_comment(said)
        return record
    turn = replace(turn, player=fault.player)
    for draft in () if st.unknowns_in(turn) else _drafts(verdict, frame.position, turn):
        record = _record(verdict, draft, where)
        found = judge(record).fault
        if found and (found.code, found.statement) == (fault.code, len(record.statements) - 1):
            record.add_comment(said)
            return record
    raise CasinoError(f"no position can show this `{fault.code}`, which rests on earlier play")


def _check_builds(record: Record, position: Position) -> None:
    for build in position.builds:
        given = given_build(position.setup.values, build.value, build.owner or 0, build.cards)
        if build.owner is None or isinstance(given, Foul) or given.multiple != build.multiple:
            name = safe(build_name(record.players, build))
            raise CasinoError(
                f"no position can give this table: {name} comes of an illegal move that stood"
            )


def _drafts(verdict: Verdict, position: Position, turn: st.Turn) -> Iterator[_Draft]:
    """The positions in which to try a faulty turn, the plainest first."""
    plain = _Draft(position, verdict.unwritten, [turn])
    piles = chain.from_iterable(chain.from_iterable(piles_of(position).values()))
    robbed = cards_in(turn.move.picked if turn.move.is_one_step else -1, tuple(piles))
    robbed = [card for card in dict.fromkeys(st.cards_named(turn)) if card in robbed]
    for draft in (plain, _with_known_hands(verdict.record, plain)):
        yield draft._replace(uppermost=robbed)
        for order in islice(permutations(robbed), _MOST_ORDERS):
            yield draft._replace(piles=True, uppermost=order)
    # Only play can mark a partner, so begin earlier in the deal.
    turns = [turn]
    moments = [it for it in verdict.moments if it.kind in ("deal", "move")]
    while moments and (played := moments.pop().turn) and (before := moments[-1].position):
        turns = [played, *turns]
        if all(build.owner is not None for build in before.builds):
            earlier = _Draft(before, moments[-1].unwritten, turns)
            yield from (earlier, _with_known_hands(verdict.record, earlier))


def _with_known_hands(record: Record, draft: _Draft) -> _Draft:
    """Each hand as far as it is known, and with cards for the builds that unknown ones back."""
    position, unwritten = draft.position, draft.unwritten
    partial = [seat for seat in range(len(record.players)) if unwritten.has_unknown(seat)]
    if not partial:
        return draft
    move = for_engine(record.seating, position, draft.turns[0].move)
    position, hands = unwritten.revealing(position, move)
    debts = {(it.seat, it.value) for it in hands.check(position, move)[1]}
    notes = [f"Not all is known of the hand of {safe(record.players[seat])}." for seat in partial]
    for seat in partial:
        if seat != position.turn:
            debts |= {(seat, build.value) for build in unbacked_builds(position, seat)}
    for seat, value in sorted(debts):
        takers = position.setup.values.takers.get(value, 0) & position.stock
        for card in cards_in(takers)[:1]:
            position = position.with_dealt(seat, (card,))
            notes.append(f"{card} stands for the unknown card that backs the build of {value}.")
    return draft._replace(position=position, unwritten=ALL_WRITTEN, notes=notes)


def _record(verdict: Verdict, draft: _Draft | None, where: str) -> Record:
    """With no `draft`, the record has only its tags and the word `position`."""
    source, record = verdict.record, Record()
    first = draft.position.turn if draft else 0
    # In a position, the first player named is on turn.
    seating = seat_players(source.players[first:] + source.players[:first])
    record.sit(seat_teams(seating, source.seating.sides) if source.seating.has_teams else seating)
    origin = ", ".join(filter(None, [safe(source.file), game_name(source), where]))
    record.add_comment(Comment(f"From {origin}"))
    record.all_tags = {"Players": ""} | ({"Teams": ""} if source.seating.has_teams else {})
    record.all_tags["Rules"] = verdict.rules
    if not draft:
        record.add(st.PositionLabel())
        return record
    position = draft.position
    deal = min(position.deal, position.setup.deals)
    record.add(st.PositionLabel(deal if deal > 1 else None))
    for line in _lines(source.players, draft):
        if isinstance(line, str):
            record.add_comment(Comment(line))
        else:
            record.add(line)
    return record


def _lines(players: Sequence[str], draft: _Draft) -> Iterator[st.Statement | str]:
    """Statements, and comments on what they cannot say."""
    position, rules = draft.position, draft.position.setup.rules
    yield from draft.notes
    yield st.TableCards(tuple(position.loose))
    for build in position.builds:
        yield st.StandingBuild(build.value, players[build.owner or 0], build.cards)
    height = {card: -at for at, card in enumerate(draft.uppermost)}
    piles = piles_of(position) if draft.piles or rules.steal != "off" else {}
    for seat, pile in piles.items():
        groups = [sorted(it, key=lambda card: height.get(card, -len(height))) for it in pile]
        yield st.GivenPile(players[seat], tuple(chain.from_iterable(groups[::-1])))
    if rules.steal != "off" and any(len(it) > 1 for pile in piles.values() for it in pile):
        yield "Cards that were taken together may lie in another order."
    for seat in position.setup.seats_from(position.turn):
        cards, name = position.hand(seat), players[seat]
        if not draft.unwritten.has_unknown(seat):
            yield st.Deal(name, tuple(cards))
        elif cards:
            yield f"{safe(name)} holds {' '.join(cards)}, and more that is not known."
    for seat, value in sorted(position.marks) if rules.for_partner and not draft.turns else ():
        yield f"{safe(players[seat])} is marked for {value}, which a position cannot say."
    yield from (replace(turn, number=None) for turn in draft.turns)
