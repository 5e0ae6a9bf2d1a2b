"""`casino-ref rules`"""

from enum import StrEnum
from typing import Annotated

import typer

from casino_ref.cli import options, output
from casino_ref.report import rules as report
from casino_ref.rulebook import preset_names
from casino_ref.rulebook.playable import CANNOT_BE_PLAYED, clash
from casino_ref.rulebook.switches import BadRules


class Format(StrEnum):
    text = "text"
    toml = "toml"


def rules(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="[NAME]",
            help="A preset, with any switches, or a TOML file.",
            autocompletion=preset_names,
        ),
    ] = None,
    format: Annotated[Format, typer.Option(help="toml is a file to start from.")] = Format.text,
) -> None:
    """List the presets and switches, or show one set of rules."""
    choice = options.chosen_rules(name or "")
    if reason := clash(choice.rules()):
        raise BadRules(f"{CANNOT_BE_PLAYED}: {reason}")
    if format is Format.toml:
        output.write_lines(report.as_toml(choice))
    elif name is None:
        output.write_lines(report.overview(output.style()))
    else:
        output.write_lines(report.as_text(choice, output.style()))
