"""The narrower shape that most games have, which msgspec decodes with less work.

Its moves and hands have canonical cards and no rare key, and nothing in it can nest. Whatever it
takes, `shape.py` takes too, and a test holds the two to the same record.
"""

from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

from casino_ref.notation.json.shape import GameObject, Listed, Number, Omittable, RoundObject
from casino_ref.vocabulary.cards import CARDS

if TYPE_CHECKING:
    _Card: TypeAlias = str
else:
    _Card = Literal[CARDS]  # msgspec then gives these very strings, and makes none
_Cards: TypeAlias = Annotated[tuple[_Card, ...], Meta(max_length=len(CARDS))]


class PlainMove(Struct, kw_only=True, gc=False, forbid_unknown_fields=True):
    """It can be read as a `MoveObject`."""

    player: Omittable[str] = UNSET
    card: _Card
    action: Literal["take", "build", "trail"]
    value: Omittable[Number] = UNSET
    cards: Omittable[_Cards] = UNSET
    sweep: Omittable[bool] = UNSET

    before: ClassVar[UnsetType] = UNSET
    after: ClassVar[UnsetType] = UNSET
    for_player: ClassVar[UnsetType] = UNSET
    shiya: ClassVar[UnsetType] = UNSET
    draws: ClassVar[UnsetType] = UNSET
    stands: ClassVar[UnsetType] = UNSET
    comments: ClassVar[UnsetType] = UNSET
    extra: ClassVar[UnsetType] = UNSET


class _PlainRound(RoundObject):
    deals: Omittable[Listed[dict[str, _Cards]]] = UNSET
    moves: Omittable[Listed[PlainMove]] = UNSET  # type: ignore[assignment]
    penalties: UnsetType = UNSET
    extra: UnsetType = UNSET


class PlainGame(GameObject, kw_only=True):
    tags: Omittable[dict[str, str]] = UNSET
    rounds: Omittable[Listed[_PlainRound]] = UNSET
    position: UnsetType = UNSET
    extra: UnsetType = UNSET
