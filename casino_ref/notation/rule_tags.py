"""Tags that people write in place of `Rules` and `start`, read as those."""

import re

from casino_ref.faults import header as faults
from casino_ref.faults.fault import BadTag, FaultError
from casino_ref.notation.header import PLAYER_COUNTS
from casino_ref.notation.names import name_key, single_spaced
from casino_ref.notation.record import Record
from casino_ref.notation.text.line_cache import read_line
from casino_ref.rulebook.choices import Choice, parse_rules, preset_names
from casino_ref.rulebook.switches import SWITCHES, BadRules, read_switch
from casino_ref.vocabulary import statements as st
from casino_ref.wording import nearest

RULE_TAGS = ("variant", "rule", "ruleset", "target")
_NAMES_OF_THE_GAME = ("casino", "cassino", "kasino", "rules")  # as in "Royal Casino"
_LONGEST_TOTALS = 100
_SLIP = 0.8  # `Royl` is so like a preset, and `Swiss` is not


def read_rule_tags(record: Record) -> None:
    """Make the record's `Rules` say all that its tags say of the rules. Raises BadTag."""
    _check_team(record)
    names = record.tags_called(*RULE_TAGS)
    given = {name: choice for name in names if (choice := _read(record, name))}
    if not given:
        return
    try:
        chosen = {"Rules": parse_rules(record.all_tags.get("Rules", ""))}
    except BadRules:
        return  # the judge reports it, unless other rules take its place
    for name, choice in given.items():
        for earlier, other in chosen.items():
            if clash := _clash(other, choice):
                raise BadTag(faults.tags_disagree(name, earlier, *clash), name)
        chosen[name] = choice
    preset = next((each.preset for each in chosen.values() if each.preset), None)
    settings = dict(setting for each in chosen.values() for setting in each.settings)
    tags = list(record.all_tags.items())
    at = list(record.all_tags).index(next(iter(given)))
    record.all_tags = dict(
        [*tags[:at], *[("Rules", "")] * ("Rules" not in record.all_tags), *tags[at:]]
    )
    record.all_tags["Rules"] = str(Choice(preset, tuple(settings.items())))
    record.replaced_tags += tuple(given)
    # Rules that these players cannot play are blamed on the line that names them.
    for name in given:
        if name in record.tag_lines and name.casefold() != "target":
            record.tag_lines.setdefault("Rules", record.tag_lines[name])


def handicap(record: Record, first: st.Statement | None) -> tuple[str, st.Start] | None:
    """The tag, and the `start` that it puts before the `first` statement. Raises BadTag."""
    if isinstance(first, st.PositionLabel) or len(record.seating.sides) < min(PLAYER_COUNTS):
        return None  # a position and a bye have no totals
    start, added = first if isinstance(first, st.Start) else None, None
    for name in record.tags_called("handicap"):
        value = record.all_tags[name]
        totals = totals_in(value)
        if len(totals) != len(record.sides):
            raise BadTag(faults.bad_handicap(value, record.sides), name)
        if start is None:
            start = st.Start(totals, is_handicap=True)
            added = name, start
        elif start.totals != totals:
            raise BadTag(faults.handicap_against_start(totals, start.totals), name)
        record.replaced_tags += (name,)
    return added


def totals_in(value: str) -> tuple[int, ...]:
    """Empty unless a tag's value is totals, as a `start` line would give them."""
    try:
        line = len(value) < _LONGEST_TOTALS and read_line(f"start {single_spaced(value)}")
    except FaultError:
        return ()
    return line.totals if isinstance(line, st.Start) else ()


def _read(record: Record, name: str) -> Choice | None:
    """None for a `Variant` that names no rules, nor nearly does."""
    value = single_spaced(record.all_tags[name])
    try:
        if name.casefold() == "target":
            return Choice(None, (read_switch("target", value),))
        first, *switches = value.split(",")
        words = _words_of(first)
        preset = called if (called := "-".join(words)) in preset_names() else None
        if not preset and (meant := _slip_for(words)):
            raise BadRules(f"there is no preset `{first}`: did you mean `{meant}`?")
        sets = (part.partition("=") for part in (first, *switches))
        sets_a_switch = any(sign and it.strip().lower() in SWITCHES for it, sign, _ in sets)
        if name.casefold() == "variant" and not preset and not sets_a_switch:
            return None
        return parse_rules(",".join([preset or first, *switches]))
    except BadRules as error:
        raise BadTag(faults.bad_rules_in(name, str(error)), name) from None


def _words_of(text: str) -> list[str]:
    words = re.findall(r"[^\W_]+|=", text.casefold())
    return [word for word in words if word not in _NAMES_OF_THE_GAME]


def _slip_for(words: list[str]) -> str | None:
    """The preset whose name is nearly these words, one by one."""
    for preset in preset_names():
        own = preset.split("-")
        pairs = zip(words, own, strict=False)
        if len(words) == len(own) and all(nearest(word, [it], _SLIP) for word, it in pairs):
            return preset
    return None


def _clash(earlier: Choice, later: Choice) -> tuple[str, str] | None:
    """What the later says, and what the earlier says in its place."""
    if earlier.preset and later.preset and earlier.preset != later.preset:
        return later.preset, earlier.preset
    settings = dict(earlier.settings)
    for name, value in later.settings:
        if settings.get(name, value) != value:
            return f"{name}={value}", f"{name}={settings[name]}"
    return None


def _check_team(record: Record) -> None:
    """Partners in a `Team` or `Partners` tag would be scored each for themselves."""
    if len(record.seating.sides) == max(PLAYER_COUNTS):
        for name in record.tags_called("team", "partners"):
            value = name_key(record.all_tags[name])
            names = (rf"(?<!\w){re.escape(name_key(each))}(?!\w)" for each in record.players)
            if sum(bool(re.search(each, value)) for each in names) > 1:
                raise BadTag(faults.TEAM_FOR_TEAMS, name)
