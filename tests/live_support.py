"""What the tests of `record`, `follow` and `lsp` share."""

import os
import re
import shlex

from support import PROGRAM, ROOT

from casino_ref.notation.text.line_cache import read_line
from casino_ref.vocabulary import statements as st
from casino_ref.vocabulary.cards import rank


def documented(language):
    """The one block of docs/live.md in this language."""
    page = (ROOT / "docs" / "live.md").read_text("utf-8")
    (block,) = re.findall(rf"(?ms)^```{language}\n(.*?)^```", page)
    return block


def with_program_on_path(folder):
    """An environment in which `casino-ref` is the code under test."""
    script = folder / "casino-ref"
    script.write_text(f'#!/bin/sh\nexec {shlex.join(PROGRAM)} "$@"\n')
    script.chmod(0o755)
    return os.environ | {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}


def body_of(text):
    """A game's lines after its tags."""
    return [line for line in text.splitlines() if line and not line.startswith("[")]


def shortened(line, suits=False):
    """A canonical table or move as a scorer would type it; any other line as it is."""
    statement = read_line(line)
    if isinstance(statement, st.TableCards):
        return " ".join(statement.cards).lower() or "table"
    if not isinstance(statement, st.Turn):
        return line
    steps = []
    for step in line.partition(": ")[2].split("; "):
        played, rest = re.fullmatch(r"(\w+ (?=takes|trails|builds)|)(.*)", step).groups()
        rest, *ending = re.split(r"( draws .*)", re.sub(r"takes|trails|builds|with", "", rest))
        rest = re.sub(r"\[[^]]*\]", lambda it: it[0].lower(), rest)  # a build's cards keep suits
        if not suits:
            rest = re.sub(r"\b(10|[2-9AJQK])[SHDC]\b", lambda it: rank(it[0]), rest)
        steps.append(" ".join(re.sub(r"[][+,]", " ", played + rest + "".join(ending)).split()))
    return "; ".join(steps).lower()
