"""Judging the cards as they are dealt: the table, the hands, and a position's builds."""

from collections.abc import Iterator, Sequence
from itertools import islice

from casino_ref.engine.building import given_build
from casino_ref.engine.effects import Foul
from casino_ref.engine.owning import Debt, unbacked_builds
from casino_ref.engine.position import Position
from casino_ref.faults import deals as faults
from casino_ref.faults import warnings
from casino_ref.faults.fault import Fault, FaultError
from casino_ref.referee.game_so_far import NEVER, GameSoFar
from casino_ref.referee.promises import promises_of
from casino_ref.referee.unwritten_hands import ALL_WRITTEN, UnwrittenHands, look_ahead
from casino_ref.vocabulary import statements as st
from casino_ref.vocabulary.cards import BIT, Bits, Card, cards_in


def begin_round(game: GameSoFar) -> None:
    """A position begins in the same way."""
    game.round_start, game.deal_ends = game.index, 0
    game.dealt, game.unwritten, game.odd_move = (), ALL_WRITTEN, None
    game.state.begin_round()


def begin_position(game: GameSoFar, label: st.PositionLabel) -> None:
    game.is_position = True
    begin_round(game)
    position, deal = game.state.position, 1 if label.deal is None else label.deal
    assert position
    if not 1 <= deal <= position.setup.deals:
        raise FaultError(faults.no_such_deal(deal, position.setup.deals))
    game.state.set(position.with_deal_given(deal))


def lay_table(game: GameSoFar, position: Position, cards: tuple[Card, ...]) -> None:
    _check_dealt(game, position, None, cards)
    game.state.set(position.with_loose(cards))


def deal_hand(game: GameSoFar, position: Position, hand: st.Deal) -> None:
    """It changes the position."""
    seat = game.seat_of(hand.player)
    position.add_to_hand(seat, hand.cards, _check_dealt(game, position, seat, hand.cards))


def place_build(game: GameSoFar, position: Position, given: st.StandingBuild) -> None:
    if not deal_is_due(game, position):
        raise FaultError(faults.LATE_SETUP)
    _check_in_stock(game, position, given.cards)
    build = given_build(position.setup.values, given.value, game.seat_of(given.player), given.cards)
    if isinstance(build, Foul):
        raise FaultError(faults.bad_build(given, build))
    game.state.set(position.with_build(build))


def place_pile(game: GameSoFar, position: Position, given: st.GivenPile) -> None:
    if not deal_is_due(game, position):
        raise FaultError(faults.LATE_SETUP)
    seat, pile_of = game.seat_of(given.player), position.setup.pile_of
    for index, other in enumerate(game.statements[:-1]):
        if isinstance(other, st.GivenPile) and pile_of[game.seat_of(other.player)] == pile_of[seat]:
            raise FaultError(faults.pile_given_twice(given.player, index))
    _check_in_stock(game, position, given.cards)
    game.state.set(position.with_pile(seat, given.cards))


def check_drawn(game: GameSoFar, position: Position, unwritten: UnwrittenHands, card: Card) -> None:
    player = game.players[position.turn]
    if not BIT[card] & position.stock:
        raise FaultError(faults.drawn_twice(card, player, game.evidence(position)))
    if unwritten.any_size and unwritten.are_broken_in(position.with_dealt(position.turn, (card,))):
        raise FaultError(faults.drawn_but_held(card, player))


def deal_is_due(game: GameSoFar, position: Position) -> bool:
    return position.moves == game.deal_ends


def holder(game: GameSoFar, position: Position, turn: st.Turn) -> str | None:
    """Where the lead is lost, the player whose written hand has the card that is played."""
    if game.lead_is_lost:
        for player, hand in zip(game.players, position.hands, strict=True):
            if hand & BIT.get(turn.move.card, 0):
                return player
    return None


def begin_deal(game: GameSoFar, position: Position, index: int, first: str | None) -> Position:
    """Start a deal's play, once its hands are given. The move at `index` names `first`."""
    setup = position.setup
    if game.first_move_leads and first is not None:
        position = position.with_turn(game.seat_of(first))
    game.unwritten = ALL_WRITTEN
    if game.is_position:
        not_given = UnwrittenHands(_not_dealt(game), any_size=True)
        credit = not_given.sure_credit(position)
        game.unwritten = not_given._replace(given=tuple(promises_of(credit, position.builds)))
        _warn_if_unreachable(game, position, credit)
    elif 0 in position.hands or setup.rules.draw:
        ahead = islice(_without_penalties(game.known, index), setup.deal_moves)
        position, game.unwritten = look_ahead(position, _not_dealt(game), ahead, game.seat_of)
    game.deal_start = index
    game.deal_ends = NEVER if game.is_position else position.moves + setup.deal_moves
    game.first_move_leads, game.dealt = False, ()
    if position is not game.state.position:
        game.state.set(position)
    game.keep_moment("deal", index)
    return position


def _not_dealt(game: GameSoFar) -> frozenset[int]:
    return frozenset(range(len(game.players))).difference(dict(game.dealt))


def _without_penalties(statements: Sequence[st.Statement], start: int) -> Iterator[st.Statement]:
    for at in range(start, len(statements)):
        if type(statements[at]) is not st.Penalty:
            yield statements[at]


def _check_dealt(
    game: GameSoFar, position: Position, seat: int | None, cards: tuple[Card, ...]
) -> Bits:
    """Check a hand or, with no seat, the table. Returns its cards as bits."""
    if position.moves != game.deal_ends:
        if game.is_position:
            raise FaultError(faults.LATE_SETUP)
        raise FaultError(faults.mid_deal(position, _name(game, seat)))
    for other, index in game.dealt:
        if other == seat:
            raise FaultError(faults.dealt_twice(_name(game, seat), index))
    size = position.setup.table_size if seat is None else position.setup.hand_size
    if len(cards) != size and not game.is_position and not game.will_be_void():
        raise FaultError(faults.wrong_size(_name(game, seat), len(cards), size))
    bits = _check_in_stock(game, position, cards)
    game.dealt += ((seat, len(game.statements) - 1),)
    return bits


def _name(game: GameSoFar, seat: int | None) -> str | None:
    return None if seat is None else game.players[seat]


def _check_in_stock(game: GameSoFar, position: Position, cards: tuple[Card, ...]) -> Bits:
    """Returns the cards as bits."""
    bits = 0
    for card in cards:
        bits += BIT[card]  # quicker than `|`, and a card given twice still leaves too few bits
    if bits & position.stock != bits or bits.bit_count() < len(cards):
        raise FaultError(_not_in_stock(game, position, cards))
    return bits


def _not_in_stock(game: GameSoFar, position: Position, cards: tuple[Card, ...]) -> Fault:
    if strays := cards_in(position.setup.left_out, cards):
        return faults.not_in_pack(strays[0])
    gone = [it for at, it in enumerate(cards) if not BIT[it] & position.stock or it in cards[:at]]
    return faults.card_repeated(gone[0], game.evidence(position))


def _warn_if_unreachable(game: GameSoFar, position: Position, credit: Sequence[Debt]) -> None:
    """The position is set up, and nobody has moved."""
    given = {it.cards: at for at, it in enumerate(game.statements) if type(it) is st.StandingBuild}
    must_join = position.setup.rules.join_builds == "must"
    for count, build in enumerate(position.builds):
        owner = build.owner
        assert owner is not None
        if len(build.cards) == 1:
            warning = warnings.ONE_CARD_BUILD
        elif build in unbacked_builds(position, owner, credit):
            warning = warnings.unbacked_build(game.players[owner], build.value)
        elif must_join and any(it.value == build.value for it in position.builds[:count]):
            warning = warnings.unjoined_builds(build.value)
        else:
            continue
        game.found.append(warning._replace(statement=given[build.cards]))
