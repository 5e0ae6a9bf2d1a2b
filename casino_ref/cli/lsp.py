"""`casino-ref lsp`"""

import gc
import os
import signal
import sys
from importlib.util import find_spec
from typing import Annotated

import typer

from casino_ref.cli import options
from casino_ref.errors import CasinoError


def lsp(
    rules: options.RulesText = None,
    allow: options.Allow = None,
    # Some editors pass it to every server.
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True,
) -> None:
    """Referee records as they are typed in an editor.

    This is a language server, on standard input and output. It needs the extra [lsp].
    """
    if not find_spec("pygls"):
        raise CasinoError(
            "the language server needs the extra [lsp]: install casino-ref[lsp], "
            'in a clone with `pip install ".[lsp]"`'
        )
    if not sys.stdin or not sys.stdout:
        raise CasinoError("standard input or output is closed")
    from casino_ref.editor.server import serve

    override = options.override(rules, allow)
    # The other commands' rare, long collections would be felt as a pause in typing.
    gc.freeze()
    gc.set_threshold(2_000, 5, 100)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # pygls would first wait for another line
    # Copies, since pygls closes what it is given.
    reader, writer = (os.dup(stream.fileno()) for stream in (sys.stdin, sys.stdout))
    raise typer.Exit(serve(override, os.fdopen(reader, "rb"), os.fdopen(writer, "wb")))
