"""`casino-ref replay`"""

from typing import Annotated

import typer

from casino_ref.cli import options, output, writing
from casino_ref.errors import CasinoError
from casino_ref.report import faults
from casino_ref.report.terminal import safe


def replay(
    file: options.File,
    game: options.GameNumber = None,
    at: options.At = None,
    step: Annotated[bool, typer.Option("--step", help="Step through it with the keys.")] = False,
    html: Annotated[
        str | None,
        typer.Option(metavar="OUT", help="Write one self-contained page; - is standard output."),
    ] = None,
    rules: options.RulesText = None,
    allow: options.Allow = None,
    strict: options.Strict = False,
) -> None:
    """Show one game move by move, up to its first fault."""
    from casino_ref.cli.keyboard import browse, has_keyboard
    from casino_ref.report.frames import find, frames_of
    from casino_ref.report.replay import one_position, plain_replay

    if step and html is not None:
        raise CasinoError("--step and --html do not go together")
    verdict, style = options.one_game(file, game, options.override(rules, allow)), output.style()
    if not verdict.rules:  # not even its tags could be read
        output.write(faults.as_text(verdict, style))
        raise options.finish(verdict)
    frames = frames_of(verdict)
    start = None if at is None else find(frames, at)
    if html is not None:
        from casino_ref.report.pages.replay import replay_page

        _save(replay_page(verdict, frames, start), html, [verdict.record.file, rules or ""])
        output.note(faults.as_concise(verdict))
    elif step and has_keyboard():
        from casino_ref.report.screen import Screen

        browse(Screen(verdict, frames, style), start or 0)
        output.write(faults.as_text(verdict, style))
    elif start is None:
        output.write_lines(plain_replay(verdict, frames, style))
    else:
        output.write_lines(one_position(verdict, frames[start], style))
        if frames[start].kind != "fault" and (verdict.fault or strict):
            output.note(faults.as_concise(verdict))
    raise options.finish(verdict, strict)


def _save(page: str, path: str, inputs: list[str]) -> None:
    if path == "-":
        output.write_data(page)
        return
    writing.write_page(path, page, inputs)
    output.note(f"wrote {safe(path)}\n")
