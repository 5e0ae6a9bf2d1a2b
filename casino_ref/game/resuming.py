"""A live game that takes up where a record stops."""

from collections.abc import Sequence
from copy import copy
from random import Random

from casino_ref.engine.position import Position
from casino_ref.errors import CasinoError
from casino_ref.faults.fault import FaultError
from casino_ref.game.dealer import Dealer
from casino_ref.game.hidden_cards import make_up_hands, play_of
from casino_ref.game.stock import Stock, shuffled
from casino_ref.notation.record import Record
from casino_ref.referee.canonical import canonical
from casino_ref.referee.judge import judge, named_leader
from casino_ref.referee.moments import Moment
from casino_ref.referee.referee import Referee
from casino_ref.referee.verdict import Verdict
from casino_ref.rulebook import rules_in_force
from casino_ref.vocabulary import statements as st
from casino_ref.vocabulary.cards import Card, cards_in


def resumed(record: Record, random: Random) -> Dealer:
    """After the record's legal statements, with every hand written out. Raises CasinoError."""
    verdict = judge(record, moments=True)
    if not verdict.rules or len(record.sides) < 2:
        why = verdict.fault.message if verdict.fault else "it is a bye"
        raise CasinoError(f"this record holds no game to play: {why}")
    rules, leader = rules_in_force(record.all_tags.get("Rules"))[0], _leader(verdict)
    legal = list(verdict.as_read[: verdict.stopped_at])
    while legal and isinstance(legal[-1], st.RoundLabel):
        legal.pop()  # the dealer announces that round itself
    referee = Referee(record.seating, rules, leader, foreseen=legal, keeps_moments=True)
    for statement in legal:
        referee.feed(statement)
    referee.finish(whole=False)
    if referee.progress.gap:
        raise CasinoError("this record stops at `...`, so give the round's `score` to play on")

    whole = copy(record)
    whole.has_unknowns = False
    whole.statements, stock = _with_whole_hands(record, legal, referee.moments, random)
    if not referee.state.position:
        stock = []  # what a gap or a misdeal left of its pack
    whole.source, whole.fault, whole.dealer = (), None, (leader - 1) % len(record.players)
    dealer = Dealer(record.seating, rules, Stock(referee.state.setup.pack, random, stock), leader)
    try:
        dealer.catch_up(_penalties_first(canonical(judge(whole, moments=True)).statements))
    except FaultError as error:
        raise CasinoError(f"no cards can be dealt that fit this record: {error}") from None
    dealer.carry_on()
    return dealer


def _leader(verdict: Verdict) -> int:
    """Of the first round."""
    # A void round with no move in it may not show who was to lead.
    for moment in sorted(verdict.moments, key=lambda each: each.void):
        if moment.position:
            earlier = verdict.record.statements[: moment.statement]
            passed = sum(isinstance(each, st.Misdeal) and each.passes for each in earlier)
            leader = moment.position.leader - moment.round + 1 - passed
            return leader % moment.position.setup.players
    return named_leader(verdict.record) or 0


def _penalties_first(statements: Sequence[st.Statement]) -> list[st.Statement]:
    """Each straight after its round's `table` line, so that no undo or redeal meets one."""
    result: list[st.Statement] = []
    place = 0
    for statement in statements:
        result.insert(place if isinstance(statement, st.Penalty) else len(result), statement)
        if not isinstance(statement, st.Turn | st.Deal):
            place = place + 1 if isinstance(statement, st.Penalty) else len(result)
    return result


def _with_whole_hands(
    record: Record, legal: Sequence[st.Statement], moments: Sequence[Moment], random: Random
) -> tuple[list[st.Statement], list[Card]]:
    """The statements with a line for every hand, from the leader's on; and the stock left."""
    deals = {each.statement: each for each in moments if each.kind == "deal"}
    if not deals:
        return list(legal), []
    made_up, stock = _rest_of_last_deal(moments[moments.index(deals[max(deals)]) :], random)
    statements: list[st.Statement] = []
    for index, statement in enumerate([*legal, None]):
        if (deal := deals.get(index)) and (position := deal.position):
            size = position.setup.hand_size
            for seat in position.setup.seats_from(position.turn):
                more = made_up.get(seat, []) if index == max(deals) else []
                hand = (*position.hand(seat), *more)
                # A hand that a gap or a misdeal cut short stays unwritten.
                if seat not in deal.unwritten.seats or index == max(deals) or len(hand) == size:
                    statements.append(st.Deal(record.players[seat], hand))
        if statement is not None and not isinstance(statement, st.Deal):
            statements.append(statement)
    return statements, stock


def _rest_of_last_deal(
    moments: Sequence[Moment], random: Random
) -> tuple[dict[int, list[Card]], list[Card]]:
    """What each unwritten hand holds beyond the cards known at the deal, and the stock left."""
    dealt, unwritten = moments[0].position, moments[0].unwritten
    moves = [(each.position, each.turn) for each in moments if each.position and each.turn]
    plays = [play_of(position, turn) for position, turn in moves]
    assert dealt
    now = moves[-1][0] if moves else dealt
    pool = shuffled(cards_in(now.stock), random)
    if not unwritten.any_size:
        sizes = {seat: unwritten.unknown[seat] for seat in sorted(unwritten.seats)}
        return make_up_hands(now, plays, sizes, pool), shuffled(pool, random)
    # In a position nothing was looked ahead for, and a hand is as large as the largest given.
    played = {
        seat: [it.card for it in plays if it.seat == seat] for seat in sorted(unwritten.seats)
    }
    size = max(map(int.bit_count, dealt.hands)) or dealt.setup.hand_size
    positions = [dealt, *(position for position, _ in moves)]
    sizes = {seat: max(size - len(played[seat]), _most_owed(positions, seat)) for seat in played}
    hands = make_up_hands(now, plays, sizes, pool)
    return {seat: played[seat] + hands[seat] for seat in played}, []


def _most_owed(positions: Sequence[Position], seat: int) -> int:
    """How many cards a hand could need for its builds, where its size is not given."""
    return len({it.value for position in positions for it in position.builds if it.owner == seat})
