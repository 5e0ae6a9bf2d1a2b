"""The compiled build, chosen by CASINO_REF_COMPILE=1. Everything else is in pyproject.toml."""

import os
import sys
from pathlib import Path

from setuptools import setup

# Where the time goes. Not `Game`, which a program may subclass or add to.
COMPILED = [
    "vocabulary/cards.py",
    "vocabulary/move.py",
    "vocabulary/statements.py",
    "engine/[a-z]*.py",
    "files/lines.py",
    "notation/header.py",
    "notation/reader.py",
    "notation/record.py",
    "notation/rule_tags.py",
    "notation/json/moves.py",
    "notation/json/reader.py",
    "notation/json/values.py",
    "notation/text/line_cache.py",
    "notation/text/line_parser.py",
    "notation/text/reader.py",
    "notation/text/splitting.py",
    "notation/text/writer.py",
    "rulebook/playable.py",
    "referee/deals.py",
    "verdicts/unknowns/feeding.py",
    "verdicts/closing.py",
    "verdicts/judge.py",
    "verdicts/records.py",
    "verdicts/result_tag.py",
    "verdicts/winner_tag.py",
    "referee/game_so_far.py",
    "referee/promises.py",
    "referee/referee.py",
    "referee/rounds.py",
    "referee/turns.py",
    "referee/unwritten_hands.py",
    "analysis/lines.py",
    "analysis/distinct_moves.py",
    "analysis/outlook.py",
    "analysis/quick_play.py",
    "analysis/ranking.py",
    "analysis/solver.py",
    "analysis/worth.py",
    "game/arguments.py",
    "game/dealer.py",
    "game/generator.py",
]


def extensions():
    # An installer also runs this file to ask what the build needs, before mypy is there.
    if not {"bdist_wheel", "build_ext"} & set(sys.argv):
        return []
    from mypyc.build import mypycify

    files = sorted(str(path) for pattern in COMPILED for path in Path("casino_ref").glob(pattern))
    options = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    modules = mypycify([*options, *files], debug_level="0", group_name="casino_ref._all")
    for module in modules if sys.platform == "linux" else ():
        module.extra_compile_args.append("-fno-plt")  # nearly every step is a call into Python
    return modules


if __name__ == "__main__":
    if os.environ.get("CASINO_REF_COMPILE") == "1":
        setup(setup_requires=["mypy>=2.0", "lark>=1.2"], ext_modules=extensions())
    else:
        setup()
