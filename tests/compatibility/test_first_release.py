"""Every later version prints what the first release printed, apart from wording and new JSON keys.

A failure here is a fault in the program. Never mend it by rewriting expected.json or corpus/.
"""

import json
import re

import pytest
from compatibility.observations import EXPECTED, OBSERVATIONS, PRESETS

FROZEN = json.loads(EXPECTED.read_bytes())
RELEASED_CODES = """
    game-over round-incomplete bad-deal out-of-turn not-in-hand card-repeated not-on-table
    build-split trail-with-build must-capture no-building face-capture face-in-sum build-value
    multiple-raised own-raise bad-raise bad-sum no-capturing-card equal-builds build-abandoned
    false-sweep wrong-score wrong-result
    syntax bad-header unknown-player ambiguous too-large bad-file
    unverified numbering ignored-tag ignored-text encoding unplayed-deal
"""


@pytest.mark.parametrize("command", FROZEN)
def test_the_output_is_as_released(command):
    then, now = FROZEN[command], OBSERVATIONS[command]()
    differences = [
        f"  {game}: was {then.get(game)}, is now {now.get(game)}"
        for game in then | now
        if then.get(game) != now.get(game)
    ]
    if differences:
        heading = f"`{command}` differs in {len(differences)} places (a game goes by its Id):"
        pytest.fail("\n".join([heading, *differences[:20]]), pytrace=False)
    assert list(now) == list(then), f"`{command}` gives its games in another order"


def test_every_observation_is_frozen():
    assert set(OBSERVATIONS) == set(FROZEN)
    assert PRESETS == ["standard", "royal", "spade", "swedish", "finnish"]


def test_the_corpus_has_every_released_fault_and_warning():
    assert set(re.findall(r"([a-z-]+)@\d", json.dumps(FROZEN))) == set(RELEASED_CODES.split())
