"""The one legality check. Rules are tried in the order of the fault table in docs/rules.md."""

from collections.abc import Sequence

from casino_ref.engine.cards import ACES, HIGH_ACE, PACK, Card, rank
from casino_ref.engine.move import Build, Move, is_shorthand, shorthand
from casino_ref.engine.sums import choices, count_sets, pile
from casino_ref.engine.table import Named, Table

_NOTHING = Named()
_FACE_COUNTS = {"one": (1,), "one-or-three": (1, 3), "all": (1, 2, 3)}


class Foul(Exception):
    """The first rule that a move breaks, with the cards and builds that break it."""

    def __init__(self, code: str, cards: Sequence[Card] = (), builds: Sequence[Build] = ()) -> None:
        self.code = code
        self.cards = cards
        self.builds = builds


def check(table: Table, seat: int, move: Move) -> Named:
    """What the move picks up, ready for `Table.apply`. Raises Foul, and changes nothing."""
    card, action, cards, value, sweep = move
    if seat != table.turn:
        raise Foul("out-of-turn")
    if card not in table.hands[seat] and (not table.hidden[seat] or card in table.seen):
        raise Foul("not-in-hand", [card])
    if action == "trail":
        if not table.builds and not table.rules.must_capture:
            return _NOTHING
        _check_trail(table, card)
        return Named(trusted=_check_duties(table, card, (), None))
    loose, builds = _find(table, card, cards)
    if action == "build":
        made = _check_build(table, card, value or 0, loose, builds)
        return Named(loose, builds, made, _check_duties(table, card, builds, made))
    _check_capture(table, card, loose, builds)
    left_standing = len(builds) < len(table.builds)
    trusted = _check_duties(table, card, builds, None) if left_standing else ()
    if sweep and (left_standing or len(loose) < len(table.loose)):
        left = [each for each in table.loose if each not in loose]
        raise Foul("false-sweep", left, [each for each in table.builds if each not in builds])
    return Named(loose, builds, None, trusted)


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
    named = set(cards)
    if len(named) == len(cards) and named.issubset(table.loose):
        return cards, ()
    cards = spell_out(table, cards)
    named = {played}
    for card in cards:
        if card in named and not is_shorthand(card):
            raise Foul("card-repeated", [card])
        named.add(card)
    builds = [build for build in table.builds if not named.isdisjoint(build.cards)]
    built = [card for build in builds for card in build.cards]
    loose = [card for card in cards if card not in built]
    for card in loose:
        if card not in table.loose:
            fitting = _fitting(table, card)
            raise Foul("ambiguous" if fitting else "not-on-table", [card], fitting)
    for build in builds:
        if not named.issuperset(build.cards):
            raise Foul("build-split", [card for card in cards if card in build.cards], [build])
    return loose, builds


def _check_trail(table: Table, card: Card) -> None:
    if not table.rules.trail_with_build:
        for build in table.builds:
            if build.owner == table.turn:
                raise Foul("trail-with-build", builds=[build])
    if table.rules.must_capture and _could_capture(table, card):
        raise Foul("must-capture")


def _could_capture(table: Table, card: Card) -> bool:
    on_table, in_hand, high_ace = table.values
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
    on_table, in_hand, high_ace = table.values
    if not in_hand[card]:
        strangers = [each for each in loose if each[0] != card[0]]
        if strangers or builds or len(loose) not in _FACE_COUNTS[table.rules.face_capture]:
            raise Foul("face-capture", strangers or (() if builds else loose), builds)
        return
    worth = [on_table[each] for each in loose]
    if 0 in worth:
        _refuse_faces(table, loose)
    if not builds:
        for target in in_hand[card]:
            if count_sets(worth, target, high_ace):
                return
        raise Foul("bad-sum", loose)
    # A royal ace has two values. Blame the sum only where the builds fit one of them.
    misfits = []
    for target in in_hand[card]:
        others = [build for build in builds if build.value != target]
        misfit = [build for build in others if build.multiple or not table.rules.build_in_sum]
        parts = worth + [build.value for build in others]
        if not misfit and (not parts or count_sets(parts, target, high_ace)):
            return
        misfits.append((misfit, others))
    misfit, others = min(reversed(misfits), key=lambda each: len(each[0]))
    raise Foul("build-value", builds=misfit) if misfit else Foul("bad-sum", loose, others)


def _check_build(
    table: Table, card: Card, value: int, loose: Sequence[Card], builds: Sequence[Build]
) -> Build:
    rules, (on_table, _, high_ace) = table.rules, table.values
    if not rules.building:
        raise Foul("no-building")
    cards = (*loose, card)
    worth = [on_table[each] for each in cards]
    if 0 in worth:
        _refuse_faces(table, (card, *loose))
    raised = [build for build in builds if build.value != value]
    for build in raised:
        if build.multiple:
            raise Foul("multiple-raised", builds=[build])
    for build in raised:
        if build.owner == table.turn and not rules.raise_own:
            raise Foul("own-raise", builds=[build])
    if rules.build_in_sum:
        worth += [build.value for build in raised]
    elif raised:
        worth[-1] = _check_raise(table, card, value, raised)
    sets = count_sets(worth, value, high_ace)
    if not sets or not (loose or builds):
        raise Foul("bad-sum", loose, raised)
    for build in builds:
        cards = build.cards + cards
    return Build(value, table.turn, cards, sets > 1 or len(raised) < len(builds))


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
    standing = [build for build in table.builds if build not in lifted]
    if made:
        standing.insert(0, made)  # first, so that it has first call on a card
    owed = [build.value for build in standing if build.owner == table.turn]
    trusted, lacking = _back(table, played, owed) if owed else ((), ())
    if made and made.value in lacking:
        raise Foul("no-capturing-card", builds=[made])
    if table.rules.join_builds == "must":
        for build in standing:
            equal = [other for other in standing if other.value == build.value]
            if len(equal) > 1:
                raise Foul("equal-builds", builds=[each for each in equal if each is not made])
    if lacking:
        own = [each for each in standing if each.owner == table.turn and each.value in lacking]
        raise Foul("build-abandoned", builds=own)
    return trusted


def _back(table: Table, played: Card, owed: list[int]) -> tuple[list[int], list[int]]:
    """Give each value a card of its own. Returns those backed on trust, and those not backed."""
    in_hand = table.values.in_hand
    hand = table.hands[table.turn]
    hidden = table.hidden[table.turn] - (played not in hand)
    if table.holds_anything(table.turn):
        return [], [value for value in owed if all(value not in in_hand[card] for card in PACK)]
    spent = {played}
    trusted: list[int] = []
    lacking: list[int] = []
    for value in dict.fromkeys(owed):
        cards = [card for card in hand if value in in_hand[card] and card not in spent]
        if not cards and len(trusted) < hidden:
            unseen = (card for card in PACK if card not in table.seen and card not in spent)
            cards = [card for card in unseen if value in in_hand[card]]
            if cards:
                trusted.append(value)
        if cards:
            spent.add(cards[0])
        else:
            lacking.append(value)
    return trusted, lacking
