"""Who is who: one spelling for each side, aliases, and names that are only a slip apart."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from casino_ref.errors import CasinoError
from casino_ref.notation.names import partners_of, side_key, single_spaced, team_name
from casino_ref.tournament.results import Result
from casino_ref.wording import quoted

_SHORTEST, _LONGEST = 2, 80  # names in which a slip is looked for


def read_aliases(texts: Iterable[str]) -> dict[str, str]:
    """From the key of each wrong name to the right name. Raises CasinoError."""
    aliases: dict[str, str] = {}
    for text in texts:
        wrong, _, right = map(single_spaced, text.partition("="))
        if not wrong or not right:
            raise CasinoError(f'--alias {quoted(text)} is not of the form "Jon Moss=John Moss"')
        if side_key(aliases.setdefault(side_key(wrong), right)) != side_key(right):
            raise CasinoError(f"--alias gives {quoted(wrong)} two different names")
    for wrong in aliases:
        passed = [wrong]
        while (key := side_key(aliases[wrong])) in aliases and key != passed[-1]:
            if key in passed:
                raise CasinoError(f"--alias goes in a circle through {quoted(aliases[wrong])}")
            passed.append(key)
            aliases[wrong] = aliases[key]
    return aliases


def unify(results: Sequence[Result], aliases: dict[str, str]) -> tuple[list[Result], list[str]]:
    """The results with each side in its commonest spelling, and the aliases that met no name."""
    written = Counter(side for result in results for side in result.sides)
    unused = dict(aliases)

    def aliased(name: str) -> str:
        unused.pop(side_key(name), None)
        return aliases.get(side_key(name), name)

    def with_partners_aliased(side: str) -> str:
        partners = partners_of(side)
        renamed = list(map(aliased, partners))
        return side if renamed == partners else team_name(tuple(renamed))

    meant = {name: with_partners_aliased(aliased(name)) for name in written}
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for name, count in written.items():
        spellings[side_key(meant[name])][meant[name]] += count
    # A draw between spellings goes to mixed case, then to the alphabet; never to the input's order.
    best = {
        key: min(counts, key=lambda name: (-counts[name], name.isupper() or name.islower(), name))
        for key, counts in spellings.items()
    }
    shown = {name: best[side_key(meant[name])] for name in written}
    changed = {name for name in written if shown[name] != name}
    unified = [
        result
        if changed.isdisjoint(result.sides)
        else result._replace(sides=tuple(shown[side] for side in result.sides))
        for result in results
    ]
    return unified, sorted(unused)


def similar_names(results: Sequence[Result]) -> Iterator[tuple[str, str]]:
    """Pairs of names that one wrong, missing or swapped letter would turn into each other, the
    rarer first.

    Sides that met, or played in the same two rounds, are plainly two. So are `Bot 1` and `Bot 2`.
    """
    games: dict[str, list[Result]] = defaultdict(list)
    for result in results:
        for side in result.sides:
            games[side].append(result)
    keys = {side: side_key(side) for side in games}
    near: dict[str, list[str]] = defaultdict(list)  # by the name with at most one letter dropped
    for side, key in sorted(keys.items()):
        if _SHORTEST <= len(key) <= _LONGEST:
            drops = {key[:at] + key[at + 1 :] for at in range(len(key)) if not key[at].isdigit()}
            for shorter in drops | {key}:
                near[shorter].append(side)
    pairs = {pair for sides in near.values() for pair in combinations(sides, 2)}
    for one, other in sorted(pairs):
        if _one_slip(keys[one], keys[other]) and not _plainly_two(games[one], games[other], other):
            yield (one, other) if len(games[one]) <= len(games[other]) else (other, one)


def _one_slip(one: str, other: str) -> bool:
    if re.findall(r"\d+", one) != re.findall(r"\d+", other):
        return False
    if len(one) != len(other):
        return True
    if len(one) == _SHORTEST:  # half of such a name is no slip
        return False
    differ = [
        at for at, letters in enumerate(zip(one, other, strict=True)) if len(set(letters)) > 1
    ]
    return len(differ) == 1 or (differ[-1] == differ[0] + 1 and sorted(one) == sorted(other))


def _plainly_two(ones: list[Result], others: list[Result], other: str) -> bool:
    rounds = [{(game.event, game.round) for game in each if game.round} for each in (ones, others)]
    return len(rounds[0] & rounds[1]) > 1 or any(other in game.sides for game in ones)
