"""The one legality check. Rules are tried in the order of the fault table in docs/rules.md."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from casino_ref.engine.cards import ACES, HIGH_ACE, Bits, Card, bits_of, cards_in, rank
from casino_ref.engine.move import NO_CARD, Build, Move, is_shorthand, shorthand
from casino_ref.engine.sums import choices, count_sets, pile
from casino_ref.engine.table import Change, Table

_FACE_COUNTS = {"one": (1,), "one-or-three": (1, 3), "all": (1, 2, 3)}


class Foul(Exception):
    """The first rule that a move breaks, with the cards and builds that break it."""

    def __init__(self, code: str, cards: Sequence[Card] = (), builds: Sequence[Build] = ()) -> None:
        self.code = code
        self.cards = cards
        self.builds = builds


def play(table: Table, moves: Iterable[Move], dry_run: bool = False) -> None:
    """Play the moves in turn, up to the first illegal one, which raises Foul and changes nothing.

    With `dry_run`, only check the first. Checking and playing share one loop because this is
    where a referee spends its time; all that is unusual is a call out of it.
    """
    hands, pairs, must_capture = table.hand_bits, table.values.pairs, table.rules.must_capture
    change: Change | None
    for move in moves:
        seat, played, picked = table.turn, move.played, move.picked
        held = played & hands[seat]
        if not held and (not table.hidden[seat] or played & table.seen):
            raise Foul("not-in-hand", [move.card])
        # Most moves are a plain trail or a plain pair, with no build standing.
        if table.builds or move.sweep:
            change = _check_fully(table, move)
        elif move.action == "trail":
            change = _check_fully(table, move) if must_capture else None
        elif (
            picked in pairs[move.card]
            and picked & table.loose_bits
            and move.action == "take"
            and len(move.cards) == 1
        ):
            change = None
        else:
            change = _check_fully(table, move)
        if dry_run:
            return

        if held:
            hands[seat] ^= played
        else:
            table.reveal(played)
        table.moves += 1
        table.turn = table.next_seat[seat]
        if change:
            picked = table.change_builds(seat, change)
        if not picked:
            table.loose_bits |= played
            table.laid.append(move.card)
        else:
            table.loose_bits &= ~picked
            if move.action == "take":
                sweep = not table.loose_bits and not table.builds
                table.captures.append((table.moves, table.side_of[seat], picked | played, sweep))


def is_legal(table: Table, move: Move) -> bool:
    """Whether the player on turn may make the move."""
    try:
        play(table, (move,), dry_run=True)
    except Foul:
        return False
    return True


def _check_fully(table: Table, move: Move) -> Change:
    """Every rule after `not-in-hand`."""
    if move.action == "trail":
        _check_trail(table, move.card)
        return 0, (), None, _check_duties(table, move, None)
    loose, picked = move.cards, move.picked
    builds: Sequence[Build] = ()
    if (picked & table.loose_bits).bit_count() != len(loose):
        if picked >= NO_CARD:
            return _check_fully(table, _spelled_out(table, move))
        loose, builds = _find_builds(table, move)
    if move.action == "build":
        made = _check_build(table, move, loose, builds)
        return picked, builds, made, _check_duties(table, move, made)
    _check_capture(table, move.card, loose, builds)
    left_standing = len(builds) < len(table.builds)
    trusted = _check_duties(table, move, None) if left_standing else ()
    if move.sweep and (left_standing or table.loose_bits & ~picked):
        left = cards_in(~picked, table.loose)
        raise Foul("false-sweep", left, [each for each in table.builds if each not in builds])
    return picked, builds, None, trusted


def standing_build(table: Table, value: int, owner: int, cards: Sequence[Card]) -> Build:
    """A build as a position states it. Raises Foul if the cards do not make the value."""
    sets = count_sets(_worth(table, cards), value, table.values.high_ace)
    if not sets:
        raise Foul("bad-sum", cards)
    return Build(value, owner, tuple(cards), sets > 1, bits_of(cards))


def spell_out(table: Table, cards: Sequence[Card]) -> list[Card]:
    """The cards, with each shorthand that fits exactly one build replaced by that build."""
    spelled: list[Card] = []
    for card in cards:
        fitting = _fitting(table, card) if is_shorthand(card) else ()
        spelled += fitting[0].cards if len(fitting) == 1 else (card,)
    return spelled


def _fitting(table: Table, short: str) -> list[Build]:
    return [build for build in table.builds if shorthand(build.value) == short]


def _spelled_out(table: Table, move: Move) -> Move:
    cards = spell_out(table, move.cards)
    if any(map(is_shorthand, cards)):
        raise _misnamed(table, move.card, cards)
    return replace(move, cards=tuple(cards))


def _find_builds(table: Table, move: Move) -> tuple[tuple[Card, ...], list[Build]]:
    """The named cards, sorted into loose cards and whole builds."""
    loose = found = move.picked & table.loose_bits
    builds = []
    for build in table.builds:
        if move.picked & build.bits == build.bits:
            builds.append(build)
            found |= build.bits
    if found.bit_count() != len(move.cards):
        raise _misnamed(table, move.card, move.cards)
    return tuple(cards_in(loose, move.cards)) if loose else (), builds


def _misnamed(table: Table, played: Card, cards: Sequence[Card]) -> Foul:
    """Why the cards are not just loose cards and whole builds."""
    named = {played}
    for card in cards:
        if card in named and not is_shorthand(card):
            return Foul("card-repeated", [card])
        named.add(card)
    on_table = set(table.loose).union(*(build.cards for build in table.builds))
    for card in cards:
        if card not in on_table:
            fitting = _fitting(table, card)
            return Foul("ambiguous" if fitting else "not-on-table", [card], fitting)
    split = next(each for each in table.builds if 0 < len(named & {*each.cards}) < len(each.cards))
    return Foul("build-split", [card for card in cards if card in split.cards], [split])


def _check_trail(table: Table, card: Card) -> None:
    if not table.rules.trail_with_build:
        for build in table.builds:
            if build.owner == table.turn:
                raise Foul("trail-with-build", builds=[build])
    if table.rules.must_capture and _could_capture(table, card):
        raise Foul("must-capture")


def _could_capture(table: Table, card: Card) -> bool:
    on_table, in_hand, high_ace = table.values.on_table, table.values.in_hand, table.values.high_ace
    if not in_hand[card]:
        return any(rank(each) == rank(card) for each in table.loose)
    spare = [on_table[each] for each in table.loose if on_table[each]]
    if table.rules.build_in_sum:
        spare += [build.value for build in table.builds if not build.multiple]
    return any(
        any(build.value == target for build in table.builds)
        or any(choices(pile(spare), (), target, high_ace))
        for target in in_hand[card]
    )


def _check_capture(
    table: Table, card: Card, loose: Sequence[Card], builds: Sequence[Build]
) -> None:
    values = table.values
    targets = values.in_hand[card]
    if not targets:
        _check_face_capture(table, card, loose, builds)
        return
    worth = _worth(table, loose) if loose else []
    for target in targets:
        parts = worth
        for build in builds:
            if build.value != target:
                if build.multiple or not table.rules.build_in_sum:
                    break
                parts = [*parts, build.value]
        else:
            if count_sets(parts, target, values.high_ace) if parts else builds:
                return
    raise _miscaptured(table, targets, loose, builds)


def _check_face_capture(
    table: Table, card: Card, loose: Sequence[Card], builds: Sequence[Build]
) -> None:
    strangers = [each for each in loose if rank(each) != rank(card)]
    if strangers or builds or len(loose) not in _FACE_COUNTS[table.rules.face_capture]:
        raise Foul("face-capture", strangers or (() if builds else loose), builds)


def _miscaptured(
    table: Table, targets: Sequence[int], loose: Sequence[Card], builds: Sequence[Build]
) -> Foul:
    """A royal ace has two values. Blame the sum only where the builds fit one of them."""
    readings = []
    for target in reversed(targets):
        others = [build for build in builds if build.value != target]
        misfits = [build for build in others if build.multiple or not table.rules.build_in_sum]
        readings.append((misfits, others))
    misfits, others = min(readings, key=lambda reading: len(reading[0]))
    return Foul("build-value", builds=misfits) if misfits else Foul("bad-sum", loose, others)


def _check_build(table: Table, move: Move, loose: Sequence[Card], builds: Sequence[Build]) -> Build:
    card, value = move.card, move.value or 0
    if not table.rules.building:
        raise Foul("no-building")
    worth = _worth(table, (card, *loose))
    raised = [build for build in builds if build.value != value] if builds else ()
    if raised:
        _check_raisable(table, raised)
        if table.rules.build_in_sum:
            worth += [build.value for build in raised]
        else:
            worth[0] = _check_raise(table, card, value, raised)
    sets = count_sets(worth, value, table.values.high_ace)
    if not sets or not (loose or builds):
        raise Foul("bad-sum", loose, raised)
    multiple = sets > 1 or len(raised) < len(builds)
    return Build(value, table.turn, (*move.cards, card), multiple, move.picked | move.played)


def _check_raisable(table: Table, raised: Sequence[Build]) -> None:
    for build in raised:
        if build.multiple:
            raise Foul("multiple-raised", builds=[build])
    for build in raised:
        if build.owner == table.turn and not table.rules.raise_own:
            raise Foul("own-raise", builds=[build])


def _check_raise(table: Table, card: Card, value: int, raised: Sequence[Build]) -> int:
    """What the raised build and the played card are worth together."""
    if table.values.high_ace and card in ACES and raised[0].value + HIGH_ACE == value:
        lifted = value
    else:
        lifted = raised[0].value + table.values.on_table[card]
    if len(raised) > 1 or lifted > value or (lifted < value and not table.rules.raise_with_table):
        raise Foul("bad-raise", builds=raised)
    return lifted


def _worth(table: Table, cards: Sequence[Card]) -> list[int]:
    on_table = table.values.on_table
    worth = []
    for card in cards:
        worth.append(on_table[card])
    if 0 in worth:
        raise Foul("face-in-sum", [card for card in cards if not table.values.on_table[card]])
    return worth


def _check_duties(table: Table, move: Move, made: Build | None) -> Sequence[int]:
    """Check the builds that the move leaves. Returns the values that only a hidden card backs."""
    owed = [made.value] if made else []  # the new build has first call on a card
    for build in table.builds:
        if build.owner == table.turn and not build.bits & move.picked and build.value not in owed:
            owed.append(build.value)
    trusted, lacking = _back(table, move.played, owed) if owed else ((), ())
    if lacking or table.rules.join_builds == "must":
        _refuse_standing(table, move.picked, made, lacking)
    return trusted


def _refuse_standing(
    table: Table, picked: Bits, made: Build | None, lacking: Sequence[int]
) -> None:
    standing = [build for build in table.builds if not build.bits & picked]
    if made and made.value in lacking:
        raise Foul("no-capturing-card", builds=[made])
    for build in standing if table.rules.join_builds == "must" else ():
        equal = [other for other in standing if other.value == build.value]
        if equal[1:] or (made and made.value == build.value):
            raise Foul("equal-builds", builds=equal)
    if lacking:
        own = [each for each in standing if each.owner == table.turn and each.value in lacking]
        raise Foul("build-abandoned", builds=own)


def _back(table: Table, played: Bits, owed: list[int]) -> tuple[Sequence[int], Sequence[int]]:
    """Give each value a card of its own. Returns those backed on trust, and those not backed."""
    seat, free = table.turn, ~played
    trusted: tuple[int, ...] = ()
    lacking: tuple[int, ...] = ()
    for value in owed:
        takers = table.values.takers.get(value, 0)
        cards = takers & free & table.hand_bits[seat]
        if not cards:
            if takers and table.holds_anything(seat):
                continue
            hidden = table.hidden[seat] - (not played & table.hand_bits[seat])
            cards = takers & free & ~table.seen if len(trusted) < hidden else 0
            if cards:
                trusted += (value,)
            else:
                lacking += (value,)
        free ^= cards & -cards  # the lowest of them is spent
    return trusted, lacking
