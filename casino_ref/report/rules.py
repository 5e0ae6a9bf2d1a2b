"""The presets and switches, as text or as a file for a club to edit."""

from casino_ref.engine.rules import Rules
from casino_ref.report.terminal import Style, grid
from casino_ref.rulebook import DEFAULT_PRESET, Choice, preset, preset_names
from casino_ref.rulebook.switches import SWITCHES


def overview(style: Style) -> list[str]:
    presets = [[f"  {name}", preset(name).about] for name in preset_names()]
    lines = [style.paint("Presets", "bold"), *grid(presets, "<"), ""]
    lines.append(style.paint("Switches, with their standard setting", "bold"))
    for switch in SWITCHES.values():
        setting = f"{switch.name}={switch.setting(Rules())}"
        lines.append(f"  {setting:<22}{switch.meaning}")
        if isinstance(switch.choices, tuple) and "on" not in switch.choices:
            lines.append(f"  {'':<22}({switch.allowed})")
    return [
        *lines,
        "",
        'Use them in a tag, [Rules "royal, sweep=1"], or with --rules "royal, sweep=1".',
        "`casino-ref rules royal --format toml` prints a file for a club to edit.",
    ]


def as_text(choice: Choice, style: Style) -> list[str]:
    base, rules = preset(choice.preset or DEFAULT_PRESET), choice.rules()
    rows = []
    for switch in SWITCHES.values():
        changed = switch.setting(rules) != switch.setting(Rules())
        setting = f"{'*' if changed else ' '} {switch.name}={switch.setting(rules)}"
        rows.append([style.paint(setting, *["bold"] * changed), switch.meaning])
    lines = [style.paint(str(choice), "bold"), base.about, f"Source: {base.source}", ""]
    return lines + grid(rows, "<") + ["", "* differs from standard"] * (rules != Rules())


def as_toml(choice: Choice) -> list[str]:
    rules = choice.rules()
    lines = [
        "# Casino rules, for `casino-ref validate --rules club.toml GAMES`.",
        "# With `preset` they replace each record's own rules. Without it, the switches",
        "# below are set on top of those; delete any that you do not need.",
        f'preset = "{choice.preset or DEFAULT_PRESET}"',
    ]
    for switch in SWITCHES.values():
        setting = switch.setting(rules)
        allowed = f": {switch.allowed}" if isinstance(setting, str) else ""
        value = f'"{setting}"' if isinstance(setting, str) else setting
        lines += ["", f"# {switch.meaning}{allowed}", f"{switch.name} = {value}"]
    return lines
