"""What must hold across results before they are ranked: one event, and no game twice."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import islice

from casino_ref.notation.names import name_key, partners_of
from casino_ref.tournament.results import Refusal, Result
from casino_ref.tournament.similar_names import similar_names
from casino_ref.wording import one_of, quoted

_MOST_SIMILAR = 20


def _one_spelling(texts: Iterable[str]) -> dict[str, str]:
    spelled: dict[str, str] = {}
    return {text: spelled.setdefault(name_key(text), text) for text in sorted(set(texts))}


def settle_events(results: Sequence[Result], all_events: bool) -> tuple[list[Result], list[str]]:
    """The results with one spelling for each event and round, and the events' names.

    Results that name no event belong to the only one. Raises Refusal.
    """
    events = _one_spelling(result.event for result in results)
    rounds = _one_spelling(result.round for result in results)
    names = sorted(set(events.values()) - {""})
    if len(names) > 1 and not all_events:
        firsts = {events[result.event]: result.place for result in reversed(results)}
        listed = one_of([f"{quoted(name)} ({firsts[name]})" for name in names[:10]], "and")
        help = "pick one with --event NAME, or add them up with --all-events"
        raise Refusal([f"these games are from {len(names)} events, {listed}; {help}"])
    if len(names) == 1:
        events[""] = names[0]
    settled = [
        result
        if (events[result.event], rounds[result.round]) == (result.event, result.round)
        else result._replace(event=events[result.event], round=rounds[result.round])
        for result in results
    ]
    return settled, names


def refuse_doubles(results: Sequence[Result]) -> None:
    reasons = {}  # one for each pair of places
    for first, again in _repeats(results, _identity):
        help = "if they are two games, give each its own round or `Id`"
        if first.id:
            help = f"both have the `Id` {quoted(first.id)}"
        message = f"{first.title} is given twice, at {first.place} and at {again.place}; {help}"
        reasons[first.place, again.place] = message
    playing: dict[tuple[str, str, str], Result] = {}
    for result in results:
        if len(set(result.sides)) < len(result.sides):
            reasons[result.place, ""] = f"{result.place}: {result.title} has one side twice"
        for side in result.sides if result.round else ():
            first = playing.setdefault((result.event, result.round, side), result)
            if first is not result:
                same = "is given twice" if first.pairing == result.pairing else ""
                what = (
                    f"{first.title} {same}"
                    if same
                    else f"{side} has two games in round {first.round}"
                )
                message = f"{what}, at {first.place} and at {result.place}"
                reasons[first.place, result.place] = message
    if reasons:
        raise Refusal(list(reasons.values()))


def _identity(result: Result) -> Hashable:
    """Equal for two copies of a game that the check on rounds would miss."""
    if result.id:
        return result.event, result.id, frozenset(result.sides)
    if result.round or result.how == "to play":
        return None
    winners = frozenset(result.sides[at] for at in result.winners)
    totals = frozenset(zip(result.sides, result.totals, strict=False))
    return result.pairing, result.how, result.date, result.moves, winners, totals


def _repeats(
    results: Sequence[Result], identity: Callable[[Result], Hashable]
) -> Iterable[tuple[Result, Result]]:
    seen: dict[Hashable, Result] = {}
    for result in results:
        if (key := identity(result)) and (first := seen.setdefault(key, result)) is not result:
            yield first, result


def doubts(results: Sequence[Result]) -> list[str]:
    """Warnings that do not stop a table."""
    pairs = sorted(islice(similar_names(results), _MOST_SIMILAR + 1))
    warnings = [
        f'"{one}" and "{other}" are a slip apart; if they are one side, add --alias "{one}={other}"'
        for one, other in pairs[:_MOST_SIMILAR]
    ]
    warnings += ["more names than these are a slip apart"] * (len(pairs) > _MOST_SIMILAR)
    for first, again in _repeats(
        results, lambda each: each.refereed and (each.moves, *sorted(each.sides))
    ):
        warnings.append(f"the games at {first.place} and {again.place} have the same moves")
    return warnings + _unplaced_twins(results) + _in_two_teams(results)


def _unplaced_twins(results: Sequence[Result]) -> list[str]:
    """A game with no round, or no event, that may be another copy of one that has it."""
    played = [each for each in results if each.how == "played"]
    named = any(each.event for each in played)

    def is_placed(result: Result) -> bool:
        return bool(result.round and (result.event or not named))

    def score(result: Result) -> Hashable:
        return frozenset(zip(result.sides, result.totals, strict=True))

    unplaced = {score(each): each for each in played if not is_placed(each)}
    return [
        f"{each.title} at {each.place} has the same score as the game at {twin.place}, which has "
        f"no {'event' if twin.round else 'round'}; both were counted"
        for each in (played if unplaced else ())
        if is_placed(each)
        and (twin := unplaced.get(score(each)))
        and twin.round in ("", each.round)
    ]


def _in_two_teams(results: Sequence[Result]) -> list[str]:
    warnings = []
    playing: dict[tuple[str, str, str], str] = {}
    for result in results:
        for team in (side for side in result.sides if result.round and " & " in side):
            for player in partners_of(team):
                first = playing.setdefault((result.event, result.round, name_key(player)), team)
                if first != team:
                    warnings.append(f"{player} plays for {first} and for {team} at {result.place}")
    return warnings
