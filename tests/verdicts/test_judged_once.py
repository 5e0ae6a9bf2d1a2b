"""One reading and one judging of a faulty record serve the verdict, later faults and repairs."""

import inspect
import json
import re
from random import Random
from unittest import mock

import pytest
from hypothesis import given
from support import OPENING, PLAYERS, TUTORIAL, generated, run, seeds, spoiled

from casino_ref.files.reading import Opener
from casino_ref.notation import reader
from casino_ref.notation.sources import games_in_files
from casino_ref.referee.referee import Referee
from casino_ref.verdicts import validating
from casino_ref.verdicts.judge import judge

JUNK = ["what?", "Zed: 8S trails", "position", "start 1-1", "8S takes", '[Rules "royal"]']
LATER = ["misdeal", "table [3H 4C] 5D 9S", "# a comment", "?? trails", "score 7-4"]
SHORT_HAND = PLAYERS + "table 3H 5C KD 6S\ndeal Ann: 8S 2D\nwhat?\n"


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("once") / "game"


def all_of(verdict):
    record = verdict.record
    read = record.statements, record.lines, record.paths, record.comments, record.warnings
    known = record.fault, record.has_unknowns, record.is_position, record.all_tags
    return verdict._replace(record=None, whole=None, referee=None), read, known


def judged_both_ways(file, text):
    """The first game's verdict, once each game's has been seen to be the same both ways."""
    file.write_text(text)
    verdicts = []
    for game in games_in_files([str(file)], Opener()):
        short = judge(reader.read_game(game, past_faults=False), moments=True)
        assert all_of(judge(reader.read_game(game, past_faults=True), moments=True)) == all_of(
            short
        )
        verdicts.append(short)
    return verdicts[0]


@given(seeds)
def test_lines_after_an_unreadable_one_do_not_change_the_verdict(file, seed):
    chance, lines = Random(seed), spoiled(generated(seed), seed).splitlines()
    for line in chance.sample(JUNK, 2) + chance.sample(LATER, 2):
        lines.insert(chance.randint(1, len(lines)), line)
    judged_both_ways(file, "\n".join(lines))


@given(seeds)
def test_nor_do_rounds_after_an_unreadable_one_in_json(file, seed):
    chance = Random(seed)
    game = run("convert", "--to", "json", "-", stdin=generated(seed % 5)).objects[0]
    for round in game["rounds"]:
        if chance.random() < 0.4:
            round["deals"][0]["Ann"] = ["AS"]
        if chance.random() < 0.5:
            round["misdeal"] = chance.choice(["again", "never"])
            del round["score"]
        if chance.random() < 0.5:
            del round["moves"][chance.randint(9, 30) :]
        if chance.random() < 0.5:
            chance.choice(round["moves"])["card"] = "ZZ"
    judged_both_ways(file, json.dumps(game))


@pytest.mark.parametrize(
    ("rest", "code"), [("misdeal", "syntax"), ("score 7-4\nmisdeal", "bad-deal"), ("", "bad-deal")]
)
def test_a_misdeal_after_an_unreadable_line_excuses_a_short_hand(file, rest, code):
    assert judged_both_ways(file, SHORT_HAND + rest).fault.code == code


def test_an_unreadable_line_among_the_tags_hides_those_below_it(file):
    judged_both_ways(file, PLAYERS + 'what?\n[Rules "nonsense"]\n[Result "1-0"]\ntable 3H 5C KD 6S')


@pytest.mark.skipif(not inspect.isfunction(Referee.feed_on), reason="compiled code takes no patch")
@pytest.mark.parametrize("command", ["validate", "validate --keep-going", "repair"])
def test_a_faulty_game_is_read_once_and_its_sound_rounds_are_refereed_once(file, command, snapshot):
    first, label, rest = generated(1).partition("round 2\n")
    file.write_text(first + label + re.sub(r"score \d+", "score 99", rest, count=1))
    first_table = re.search(r"table (.*)", first)[1].split()
    fed, feed_on = [], Referee.feed_on

    def noting(referee, *given):
        before = len(referee.statements)
        found = feed_on(referee, *given)
        fed.extend(list(getattr(each, "cards", ())) for each in referee.statements[before:])
        return found

    with (
        mock.patch.object(reader, "read_text", wraps=reader.read_text) as read,
        mock.patch.object(Referee, "feed_on", noting),
    ):
        ran = run(*command.split(), file)
    assert ran.status == 1
    snapshot(ran.out.replace(str(file), "game"))
    assert (read.call_count, fed.count(first_table)) == (1, 1)


def test_the_same_faults_get_hints_however_many_jobs_there_are(file):
    faulty = OPENING + "8S takes 3H 5D\n\n"
    file.write_text((TUTORIAL.read_text() + "\n" + faulty) * 30)
    with mock.patch("casino_ref.cli.jobs._BATCH", 5000):
        alone, shared = (run("validate", "--jobs", jobs, file) for jobs in (1, 2))
    assert alone == shared
    assert alone.out.count("if the scorer slipped") == validating.MOST_HINTS
