"""What each code means, for `explain`. The texts and examples are in explanations.toml."""

import os
import tomllib
from functools import cache
from typing import NamedTuple

from casino_ref.vocabulary.codes import Code, kind_of


class Explanation(NamedTuple):
    kind: str  # "illegal", "unreadable" or "warning"
    title: str
    rule: str
    wrong: str
    right: str
    setup: str = ""  # the lines that both examples begin with
    runnable: bool = True  # false where the examples are described, not written out


@cache
def explanations() -> dict[str, Explanation]:
    with open(os.path.join(os.path.dirname(__file__), "explanations.toml"), "rb") as file:
        texts = tomllib.load(file)
    return {code: Explanation(kind_of(code), **texts[code]) for code in Code}
