"""The one legality check. Rules are tried in the order of the fault table in docs/rules.md."""

from collections.abc import Sequence

from casino_ref.engine.cards import ACES, HIGH_ACE, PACK, Card, rank
from casino_ref.engine.move import Build, Move, is_shorthand, new, shorthand
from casino_ref.engine.sums import choices, count_sets, pile
from casino_ref.engine.table import Named, Table

_NOTHING: Named = ((), (), None, ())
_FACE_COUNTS = {"one": (1,), "one-or-three": (1, 3), "all": (1, 2, 3)}


class Foul(Exception):
    """The first rule that a move breaks, with the cards and builds that break it."""

    def __init__(self, code: str, cards: Sequence[Card] = (), builds: Sequence[Build] = ()) -> None:
        self.code = code
        self.cards = cards
        self.builds = builds


def check(table: Table, seat: int, move: Move) -> Named:
    """What the move picks up, ready for `Table.apply`. Raises Foul, and changes nothing."""
    card, action = move.card, move.action
    if seat != table.turn:
        raise Foul("out-of-turn")
    if card not in table.hands[seat] and (not table.hidden[seat] or card in table.seen):
        raise Foul("not-in-hand", [card])
    if action == "trail":
        if not table.builds and not table.rules.must_capture:
            return _NOTHING
        _check_trail(table, card)
        return (), (), None, _check_duties(table, card, (), None)
    loose, builds = _find(table, card, move.cards)
    if action == "build":
        made = _check_build(table, card, move.value or 0, loose, builds)
        return loose, builds, made, _check_duties(table, card, builds, made)
    _check_capture(table, card, loose, builds)
    left_standing = len(builds) < len(table.builds)
    trusted = _check_duties(table, card, builds, None) if left_standing else ()
    if move.sweep and (left_standing or len(loose) < len(table.loose)):
        left = [each for each in table.loose if each not in loose]
        raise Foul("false-sweep", left, [each for each in table.builds if each not in builds])
    return loose, builds, None, trusted


def is_legal(table: Table, move: Move) -> bool:
    """Whether the player on turn may make the move."""
    try:
        check(table, table.turn, move)
    except Foul:
        return False
    return True


def standing_build(table: Table, value: int, owner: int, cards: Sequence[Card]) -> Build:
    """A build as a position states it. Raises Foul if the cards do not make the value."""
    _refuse_faces(table, cards)
    worth = [table.values.on_table[card] for card in cards]
    sets = count_sets(worth, value, table.values.high_ace)
    if not sets:
        raise Foul("bad-sum", cards)
    return Build(value, owner, tuple(cards), sets > 1)


def spell_out(table: Table, cards: Sequence[Card]) -> list[Card]:
    """The cards, with each shorthand that fits exactly one build replaced by that build."""
    spelled: list[Card] = []
    for card in cards:
        fitting = _fitting(table, card) if is_shorthand(card) else ()
        spelled += fitting[0].cards if len(fitting) == 1 else (card,)
    return spelled


def _fitting(table: Table, short: str) -> list[Build]:
    return [build for build in table.builds if shorthand(build.value) == short]


def _find(
    table: Table, played: Card, cards: Sequence[Card]
) -> tuple[Sequence[Card], Sequence[Build]]:
    """The named cards, sorted into loose cards and whole builds."""
    loose = []
    for card in cards:
        if card in table.loose and card not in loose:
            loose.append(card)
    unplaced = len(cards) - len(loose)
    if not unplaced:
        return loose, ()
    builds = []
    for build in table.builds:
        for card in build.cards:
            if card not in cards:
                break
        else:
            builds.append(build)
            unplaced -= len(build.cards)
    if not unplaced:
        return loose, builds
    spelled = spell_out(table, cards)
    if spelled != list(cards):
        return _find(table, played, spelled)
    raise _misnamed(table, played, cards)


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
    worth = []
    for each in loose:
        worth.append(values.on_table[each])
    if 0 in worth:
        _refuse_faces(table, loose)
    for target in targets:
        parts = worth[:]
        for build in builds:
            if build.value != target:
                if build.multiple or not table.rules.build_in_sum:
                    break
                parts.append(build.value)
        else:
            if count_sets(parts, target, values.high_ace) or (builds and not parts):
                return
    raise _miscaptured(table, targets, loose, builds)


def _check_face_capture(
    table: Table, card: Card, loose: Sequence[Card], builds: Sequence[Build]
) -> None:
    strangers = []
    for each in loose:
        if each[0] != card[0]:
            strangers.append(each)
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


def _check_build(
    table: Table, card: Card, value: int, loose: Sequence[Card], builds: Sequence[Build]
) -> Build:
    rules, values = table.rules, table.values
    if not rules.building:
        raise Foul("no-building")
    cards = (*loose, card)
    worth = []
    for each in cards:
        worth.append(values.on_table[each])
    if 0 in worth:
        _refuse_faces(table, (card, *loose))
    raised = [build for build in builds if build.value != value] if builds else ()
    if raised:
        _check_raisable(table, raised)
        if rules.build_in_sum:
            worth += [build.value for build in raised]
        else:
            worth[-1] = _check_raise(table, card, value, raised)
    sets = count_sets(worth, value, values.high_ace)
    if not sets or not (loose or builds):
        raise Foul("bad-sum", loose, raised)
    for build in builds:
        cards = build.cards + cards
    return new(Build, (value, table.turn, cards, sets > 1 or len(raised) < len(builds)))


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


def _refuse_faces(table: Table, cards: Sequence[Card]) -> None:
    faces = [card for card in cards if not table.values.on_table[card]]
    if faces:
        raise Foul("face-in-sum", faces)


def _check_duties(
    table: Table, played: Card, lifted: Sequence[Build], made: Build | None
) -> Sequence[int]:
    """Check the builds that the move leaves. Returns the values that only a hidden card backs."""
    owed = [made.value] if made else []  # the new build has first call on a card
    for build in table.builds:
        if build.owner == table.turn and build.value not in owed and build not in lifted:
            owed.append(build.value)
    trusted, lacking = _back(table, played, owed) if owed else ((), ())
    if lacking or table.rules.join_builds == "must":
        standing = [build for build in table.builds if build not in lifted]
        _refuse_standing(table, standing, made, lacking)
    return trusted


def _refuse_standing(
    table: Table, standing: list[Build], made: Build | None, lacking: Sequence[int]
) -> None:
    if made and made.value in lacking:
        raise Foul("no-capturing-card", builds=[made])
    for build in standing if table.rules.join_builds == "must" else ():
        equal = [other for other in standing if other.value == build.value]
        if equal[1:] or (made and made.value == build.value):
            raise Foul("equal-builds", builds=equal)
    if lacking:
        own = [each for each in standing if each.owner == table.turn and each.value in lacking]
        raise Foul("build-abandoned", builds=own)


def _back(table: Table, played: Card, owed: list[int]) -> tuple[list[int], list[int]]:
    """Give each value a card of its own. Returns those backed on trust, and those not backed."""
    in_hand, hand = table.values.in_hand, table.hands[table.turn]
    spent = [played]
    trusted: list[int] = []
    lacking: list[int] = []
    for value in owed:
        for card in hand:
            if value in in_hand[card] and card not in spent:
                spent.append(card)
                break
        else:
            takers = [card for card in PACK if value in in_hand[card]]
            unseen = [card for card in takers if card not in table.seen and card not in spent]
            if table.holds_anything(table.turn):
                lacking += [] if takers else [value]
            elif unseen and len(trusted) < table.hidden[table.turn] - (played not in hand):
                spent.append(unseen[0])
                trusted.append(value)
            else:
                lacking.append(value)
    return trusted, lacking
