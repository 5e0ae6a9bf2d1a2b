"""`casino-ref follow`"""

import io
import sys

from casino_ref.cli import options, output
from casino_ref.cli.input_lines import input_lines


def follow(rules: options.RulesText = None, allow: options.Allow = None) -> None:
    """Referee another program's games as they are played.

    It reads one JSON request a line, and writes one reply a line:

    \b
      {"id": 1, "start": {"players": ["Ann", "Bob"]}}
      {"id": 1, "table": ["3H", "5C", "KD", "6S"]}
      {"id": 1, "line": "Ann: 8S takes 3H 5C", "ask": "position"}
      {"id": 1, "end": true}
    """
    from casino_ref.live.follower import Follower
    from casino_ref.live.requests import LONGEST_REQUEST

    follower = Follower(options.override(rules, allow))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)
    for line in input_lines(LONGEST_REQUEST):
        output.write(follower.reply(line) + "\n")
