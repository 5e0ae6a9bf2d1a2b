"""The replay page, driven in Chromium."""

import json

import pytest
from support import SAMPLES, TUTORIAL, fits_its_width, generated, run, serious_findings

from casino_ref.vocabulary.cards import CARDS

GAME = TUTORIAL.read_text()
FAULTY = GAME.replace("AD builds 8 with [3C+4D]", "AD builds 9 with [3C+4D]")
TEAMS = (SAMPLES / "teams.casino").read_text()
LONG = "Wolfeschlegelsteinhausen" * 8
CROWDED = f'[Players "{LONG}, B{LONG}"]\n[Site "{LONG}"]\nposition\ntable {" ".join(CARDS[:40])}\n'
CROWDED += f"build 9 {LONG}: 9C, 5C+4C\nhand {LONG}: 10C KC # {LONG}\n10C takes 10S 10H 9S AS\n"


def html(text, *options):
    return run("replay", "-", "--html", "-", *options, stdin=text).out


def at(page):
    return page.get_attribute("#moves [aria-current]", "data-at")


def cards(page, selector):
    return page.eval_on_selector_all(selector, "all => all.map(card => card.dataset.card)")


def test_a_long_game_is_one_small_file(tmp_path):
    out = tmp_path / "game.html"
    assert run("replay", "-", "--html", out, stdin=generated(1, "spade", 4)).status == 0
    assert 20_000 < out.stat().st_size < 400_000


def test_the_page_never_replaces_its_record(tmp_path):
    file = tmp_path / "game.casino"
    file.write_text(GAME)
    assert run("replay", file, "--html", file).status == 2
    assert run("replay", file, "--html", tmp_path / "no" / "page.html").status == 2
    assert file.read_text() == GAME


def test_keys_and_clicks(visit):
    page = visit(html(GAME))
    assert cards(page, "#table .card") == ["9H", "5C", "2D", "5H"]
    for key, place in [
        ("ArrowLeft", "1.0"),
        ("ArrowRight", "1.1"),
        ("ArrowDown", "1.deal2"),
        ("ArrowLeft", "1.8"),
        ("ArrowUp", "1.0"),
        ("End", "end"),
        ("ArrowLeft", "3.score"),
        ("Home", "1.0"),
    ]:
        page.keyboard.press(key)
        assert (at(page), page.url.partition("#")[2]) == (place, place)
    page.click("[data-at='1.3']")
    page.click("#forward")
    assert cards(page, "#taken .marked") == ["7S", "5H", "2D"]
    assert "Bob: 7 of spades takes 5 of hearts+2 of diamonds" in page.text_content("[aria-live]")


def test_the_fragment_links_to_a_move(visit):
    page = visit(html(GAME), "#1.35")
    assert cards(page, ".build .marked") == ["7D", "6H", "AS", "7H"]
    assert page.inner_text(".build .label").split() == ["7", "Ann", "multiple"]
    assert " ".join(page.inner_text(".pile p >> nth=0").split()) == "12 cards, 1 spade, 1 sweep"
    assert "a multiple build" in page.inner_text("#remarks")
    page.evaluate("location.hash = '2.1'")
    page.wait_for_selector("[data-at='2.1'][aria-current]")
    assert at(visit(html(GAME), "#nonsense")) == "1.0"
    assert at(visit(html(GAME, "--at", "2.5"))) == "2.5"


def test_autoplay_runs_until_it_is_stopped(visit):
    page = visit(html(GAME))
    page.click("#play")
    page.wait_for_selector("[data-at='1.2'][aria-current]")
    page.keyboard.press("Home")
    assert page.get_attribute("#play", "aria-pressed") == "false"
    page.click("[data-at='3.48']")
    page.click("#play")
    page.wait_for_selector("#play[aria-pressed=false]")
    assert at(page) == "end"


def test_inferred_hands_are_marked_and_hands_can_be_hidden(visit):
    page = visit(html((SAMPLES / "from-the-side.casino").read_text()))
    assert page.locator(".seat.inferred .card:not(.back)").count() == 8
    page.check("#hide")
    assert cards(page, ".seat .card") == [None] * 8


def test_a_faulty_game_opens_at_its_fault(visit):
    page = visit(html(FAULTY))
    assert at(page) == "1.27"
    assert sorted(cards(page, ".at-fault .marked")) == ["3C", "4D", "AD"]
    assert "AD raises 7 to 8" in page.inner_text("#fault")
    page.keyboard.press("ArrowLeft")
    assert not page.is_visible("#fault")


def test_every_frame_of_every_kind_of_record_draws(visit):
    texts = [path.read_text() for path in sorted(SAMPLES.glob("faults/[cgnsw]*"))]
    for text in [*texts, '[Players "Ann"]\nbye', (SAMPLES / "three-players.casino").read_text()]:
        page = visit(html(text))
        captions = page.evaluate("buttons.map(it => (it.click(), byId('caption').textContent))")
        assert all(captions)
        assert not any(word in page.inner_text("main") for word in ("undefined", "null", "NaN"))


def test_users_text_stays_text(visit):
    name = "</script><img src=x onerror=alert(1)>{{7*7}}<!--"
    move = {"player": name, "card": "8S", "action": "take", "cards": ["3H"], "comments": [name]}
    game = {"players": [name, "Bob"], "tags": {name: name}, "comments": [name]}
    page = visit(
        html(
            json.dumps(
                game | {"rounds": [{"score": [7, 4]}, {"table": CARDS[14:18], "moves": [move]}]}
            )
        )
    )
    assert page.locator("img").count() == 0
    for part in ("h1", "#fault h2", "#remarks", "dd >> nth=0"):
        assert name in page.text_content(part)
    assert "</script><img" in page.text_content("#caption")


@pytest.mark.parametrize(("width", "scheme"), [(1200, "light"), (340, "dark")])
@pytest.mark.parametrize(
    ("text", "fragment"),
    [(GAME, "#1.35"), (TEAMS, "#1.21"), (FAULTY, ""), (CROWDED, "#1.1")],
    ids=["build", "teams", "fault", "crowded"],
)
def test_it_fits_and_is_accessible(visit, text, fragment, width, scheme):
    page = visit(html(text), fragment, width, scheme)
    assert fits_its_width(page)
    assert serious_findings(page) == []
