"""A progress bar on standard error, for a long run on a terminal."""

import os
import sys
import time
from collections.abc import Sequence
from typing import Self

from casino_ref.cli import output

_QUIET = 1.0  # seconds before it first shows
_EVERY = 0.1
_BAR = 30


class Progress:
    def __init__(self, files: Sequence[str]) -> None:
        self.wanted = bool(sys.stderr) and sys.stderr.isatty()
        # How much a pipe or an archive holds is not known, so those get a count and no bar.
        known = self.wanted and all(os.path.isfile(f) and not f.endswith(".gz") for f in files)
        self.total = sum(map(os.path.getsize, files)) if known else 0
        self.done = 0
        self.due = time.monotonic() + _QUIET
        self.drawn = 0
        self.doing = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def begin(self, doing: str) -> None:
        """Another pass through the files."""
        self.done, self.doing = 0, f"{doing}: "

    def show(self, size: int, games: int) -> None:
        self.done += size
        if self._is_due():
            text = f"{self.doing}{games:,} games"
            if self.done <= self.total:
                share = self.done / self.total if self.total else 1
                text = f"[{'#' * round(share * _BAR):-<{_BAR}}] {share:4.0%}  {text}"
            self._draw(text)

    def say(self, doing: str) -> None:
        """For work whose length is not known."""
        if self._is_due():
            at = int(time.monotonic() / _EVERY) % (_BAR - 2)
            self._draw(f"[{'-' * at + '###':-<{_BAR}}]       {doing}")

    def _is_due(self) -> bool:
        return self.wanted and time.monotonic() >= self.due

    def _draw(self, text: str) -> None:
        self.due = time.monotonic() + _EVERY
        output.note(f"\r{text:<{self.drawn}}")
        self.drawn = len(text)

    def clear(self) -> None:
        if self.drawn:
            output.note(f"\r{' ' * self.drawn}\r")
            self.drawn = 0
