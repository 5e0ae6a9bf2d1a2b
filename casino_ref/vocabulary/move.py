"""A move and a build, and how they are spelled."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Final, Literal, Never, Protocol, TypeAlias

from mypy_extensions import mypyc_attr

from casino_ref.errors import CasinoError
from casino_ref.vocabulary.cards import BIT, CARDS, Bits, Card

Action: TypeAlias = Literal["trail", "take", "build", "unseen"]
ACTIONS: Final[tuple[Action, ...]] = ("take", "build", "trail")

# For showing: the sets of a build, and the sets of a move, in which a build counts as one item.
Stack: TypeAlias = tuple[tuple[Card, ...], ...]
Sets: TypeAlias = tuple[tuple[Card | Stack, ...], ...]

NO_CARD: Final = 1 << len(CARDS)  # any other word in a list of cards, such as a shorthand
# The engine knows no names, so to it a build is for this, or for some stranger.
PARTNER: Final = "\0"


class _Wrong(Protocol):
    """No value has this type. With it in an annotation, compiled code lets any argument through,
    so that `Move` refuses a wrong one in the same words on both builds."""

    def wrong(self) -> Never: ...


@mypyc_attr(allow_interpreted_subclasses=True, acyclic=True)
@dataclass(frozen=True, slots=True, init=False, repr=False, eq=False)
class Move:
    """One card played from the hand. Moves are equal whatever the order of their `cards`.

    `cards` are the table cards taken or built with, in any order; "[9]" among them stands for
    the whole build worth 9. `value` is the value announced for a build, and `sweep` claims that
    a capture empties the table.

    Where the rules allow, `before` and `after` are free steps: builds whose `card` is "". A build
    may be declared `for_player`, or handed to the partner by `shiya`.
    """

    card: Card
    action: Action
    cards: tuple[Card, ...]
    value: int | None
    sweep: bool
    before: "tuple[Move, ...]"
    after: "tuple[Move, ...]"
    for_player: str | None
    shiya: bool
    # These follow from the fields, and are worked out once, since a move is checked many times.
    is_one_step: bool = field(init=False)
    is_handed_over: bool = field(init=False)
    played: Bits = field(init=False)  # `card`
    picked: Bits = field(init=False)  # `cards`

    def __init__(
        self,
        card: Card | _Wrong,
        action: Action | _Wrong,
        cards: Iterable[Card] = (),
        value: int | _Wrong | None = None,
        sweep: bool | _Wrong = False,
        *,
        before: "Iterable[Move]" = (),
        after: "Iterable[Move]" = (),
        for_player: str | _Wrong | None = None,
        shiya: bool | _Wrong = False,
    ) -> None:
        if not isinstance(card, str) or not isinstance(action, str):
            raise _wrong_move('a card such as "8S", and an action')
        if for_player is not None and not isinstance(for_player, str):
            raise _wrong_move("a name, if any, for `for_player`")
        try:
            listed: tuple[Any, ...] = tuple(cards)
        except TypeError:
            raise _wrong_move("a card and a tuple of cards") from None
        picked = 0
        for each in listed:
            if not isinstance(each, str):
                raise _wrong_move('a card such as "3H" for each of its `cards`')
            picked |= BIT.get(each, NO_CARD)
        object.__setattr__(self, "card", card)
        object.__setattr__(self, "action", action)
        object.__setattr__(self, "cards", listed)
        object.__setattr__(
            self, "value", value if value is None or type(value) is int else _whole(value)
        )
        object.__setattr__(self, "sweep", sweep is not False and _flag(sweep))
        object.__setattr__(self, "before", _free_steps(before) if before else ())
        object.__setattr__(self, "after", _free_steps(after) if after else ())
        object.__setattr__(self, "for_player", for_player)
        object.__setattr__(self, "shiya", shiya is not False and _flag(shiya))
        object.__setattr__(self, "is_one_step", card != "" and not self.before and not self.after)
        object.__setattr__(self, "is_handed_over", self.shiya or for_player is not None)
        object.__setattr__(self, "played", BIT.get(card, NO_CARD) if card else 0)
        object.__setattr__(self, "picked", picked)

    @property
    def steps(self) -> "tuple[Move, ...]":
        """In order, each with none before or after it."""
        if not self.before and not self.after:
            return (self,)
        return (*self.before, _between((), self, ()), *self.after)

    @property
    def cards_played(self) -> list[Card]:
        """From the hand. A legal turn has one."""
        return [step.card for step in (*self.before, self, *self.after) if step.card]

    @property
    def names_owner(self) -> bool:
        """Whether any of its steps has a `for`."""
        for step in self.before + self.after:
            if step.for_player is not None:
                return True
        return self.for_player is not None

    def __str__(self) -> str:
        return write_move(self)

    def __repr__(self) -> str:
        named = [f", {name}={it!r}" for name, it in self._by_name().items() if it]
        first = f"card={self.card!r}, action={self.action!r}, cards={self.cards!r}"
        return f"Move({first}, value={self.value!r}, sweep={self.sweep!r}{''.join(named)})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and self._meaning() == other._meaning()

    def __hash__(self) -> int:
        return hash((self.card, self.action, self.picked, self.value))

    def __reduce__(self) -> tuple[Any, ...]:
        make = partial(type(self), **self._by_name())
        return make, (self.card, self.action, self.cards, self.value, self.sweep)

    def _by_name(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("before", "after", "for_player", "shiya")}

    def _meaning(self) -> tuple[object, ...]:
        main = self.card, self.action, sorted(self.cards), self.value, self.sweep
        return main, self.before, self.after, self.for_player, self.shiya


def _draft_of(frozen: type) -> Any:
    """A subclass that is not frozen, to fill an object in before it is given its true class.

    Plain Python takes four times as long to fill a frozen one. Compiled code has no need.
    """
    thawed = {it: vars(object)[it] for it in ("__init__", "__setattr__", "__delattr__")}
    return type("Draft", (frozen,), {"__slots__": (), **thawed})


_BIT: Final = BIT  # Python is slower to call a method of an imported name
_DraftMove: Final = _draft_of(Move)
_IS_COMPILED: Final = not hasattr(Move.__init__, "__code__")


def of_fields(
    card: Card,
    action: Action,
    cards: tuple[Card, ...],
    value: int | None,
    sweep: bool = False,
    before: tuple[Move, ...] = (),
    after: tuple[Move, ...] = (),
    owner: str | None = None,
    shiya: bool = False,
) -> Move:
    """The same as `Move`, for a caller whose arguments are sure to be of the right types."""
    if _IS_COMPILED:
        return Move(
            card,
            action,
            cards,
            value,
            sweep,
            before=before,
            after=after,
            for_player=owner,
            shiya=shiya,
        )
    move, picked = _DraftMove(), 0
    for each in cards:
        picked |= _BIT.get(each, NO_CARD)
    move.card, move.action, move.cards = card, action, cards
    move.value, move.sweep, move.shiya = value, sweep, shiya
    move.before, move.after, move.for_player = before, after, owner
    move.is_one_step = card != "" and not before and not after
    move.is_handed_over = shiya or owner is not None
    move.played, move.picked = _BIT.get(card, NO_CARD) if card else 0, picked
    move.__class__ = Move
    return move  # type: ignore[no-any-return]


def _wrong_move(has: str) -> CasinoError:
    return CasinoError(f'a Move has {has}, as in Move("8S", "build", ("AH",), 9)')


def _whole(value: object) -> int:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    raise _wrong_move("a whole number, if any, for its `value`")


def _flag(value: object) -> bool:
    if value and value is not True:
        raise _wrong_move("True or False for `sweep` and `shiya`")
    return value is True


def _free_steps(given: object) -> tuple[Move, ...]:
    steps: tuple[Any, ...] = tuple(given) if isinstance(given, Iterable) else (None,)
    for step in steps:
        if not isinstance(step, Move):
            raise _wrong_move("a Move for each step of `before` and `after`")
    return steps


def of_steps(steps: Sequence[Move]) -> Move:
    """The one move that has these steps."""
    if len(steps) == 1:
        return steps[0]
    at = next((at for at, step in enumerate(steps) if step.card), 0)
    return _between(steps[:at], steps[at], steps[at + 1 :])


def _between(before: Sequence[Move], step: Move, after: Sequence[Move]) -> Move:
    """With these free steps in place of its own."""
    return of_fields(
        step.card,
        step.action,
        step.cards,
        step.value,
        step.sweep,
        tuple(before),
        tuple(after),
        step.for_player,
        step.shiya,
    )


def with_owners(move: Move, owner: Callable[[str], str]) -> Move:
    """With each name after `for` changed."""
    if not move.names_owner:
        return move
    return of_steps(
        [
            step if step.for_player is None else replace(step, for_player=owner(step.for_player))
            for step in move.steps
        ]
    )


UNSEEN: Final = Move("?", "unseen")  # the move that nobody saw


@mypyc_attr(allow_interpreted_subclasses=True, acyclic=True)
@dataclass(frozen=True, slots=True, init=False)
class Build:
    """A build on the table."""

    value: int
    owner: int | None  # a seat: an index into the players. An orphaned build has none
    cards: tuple[Card, ...]  # the card played into it last comes last
    multiple: bool
    bits: Bits = field(repr=False)  # the same cards; not public
    stood: bool = field(repr=False)  # made by an illegal move; not public

    def __init__(
        self,
        value: int,
        owner: int | None,
        cards: tuple[Card, ...],
        multiple: bool,
        bits: Bits,
        stood: bool = False,
    ) -> None:
        object.__setattr__(self, "value", value)
        object.__setattr__(self, "owner", owner)
        object.__setattr__(self, "cards", cards)
        object.__setattr__(self, "multiple", multiple)
        object.__setattr__(self, "bits", bits)
        object.__setattr__(self, "stood", stood)

    def __reduce__(self) -> tuple[Any, ...]:
        return Build, (self.value, self.owner, self.cards, self.multiple, self.bits, self.stood)


_DraftBuild: Final = _draft_of(Build)


def new_build(value: int, owner: int, cards: tuple[Card, ...], multiple: bool, bits: Bits) -> Build:
    """The same as `Build`, and quicker."""
    if _IS_COMPILED:
        return Build(value, owner, cards, multiple, bits)
    build = _DraftBuild()
    build.value, build.owner, build.cards = value, owner, cards
    build.multiple, build.bits, build.stood = multiple, bits, False
    build.__class__ = Build
    return build  # type: ignore[no-any-return]


def cards_of(sets: Sets) -> tuple[Card, ...]:
    cards: list[Card] = []
    for items in sets:
        for item in items:
            if isinstance(item, str):
                cards.append(item)
            else:
                cards += cards_of(item)
    return tuple(cards)


def shorthand(value: int) -> str:
    """What a move may name in place of all the cards of the build worth `value`."""
    return f"[{value}]"


def is_shorthand(card: str) -> bool:
    return card.startswith("[")


def write_sets(sets: Sets) -> str:
    written = []
    for items in sets:
        words = [item if isinstance(item, str) else f"[{write_sets(item)}]" for item in items]
        written.append("+".join(words))
    return ", ".join(written)


def write_move(
    move: Move, sets: Sequence[Sets] | None = None, name: Callable[[str], str] | None = None
) -> str:
    """A move without its number and name. `sets` are by step; without them, lists are flat."""
    if move.is_one_step:
        return _write_step(move, None if sets is None else sets[0], name)
    return "; ".join(write_steps(move, sets, name))


def write_steps(
    move: Move, sets: Sequence[Sets] | None = None, name: Callable[[str], str] | None = None
) -> list[str]:
    """`name` spells the name after `for`; by default it is quoted unless it is one word."""
    return [
        _write_step(step, None if sets is None else sets[at], name)
        for at, step in enumerate(move.steps)
    ]


def _write_step(step: Move, sets: Sets | None, name: Callable[[str], str] | None) -> str:
    if step.action == "unseen":
        return "?"
    if step.action == "trail":
        return f"{step.card} trails"
    cards = " ".join(step.cards) if sets is None else write_sets(sets)
    if step.action == "take":
        return f"{step.card} takes {cards}{' sweep' * step.sweep}"
    owner = " shiya" * step.shiya
    if step.for_player is not None:
        owner = f" for {(name or _plain)(step.for_player)}"
    return f"{step.card} builds {step.value} with {cards}{owner}".lstrip()


def _plain(name: str) -> str:
    if name == PARTNER:
        return "the partner"
    return name if name.isalpha() else quote(name)


def quote(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
