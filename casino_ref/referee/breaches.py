"""Faults of the record other than an illegal move: of the deal, the order, the score."""

from collections.abc import Sequence

from casino_ref.engine.cards import HAND_SIZE, ROUND_MOVES, TABLE_SIZE, Card, cards_in, deal_moves
from casino_ref.engine.legality import Foul
from casino_ref.engine.scorecard import Scorecard
from casino_ref.engine.scoring import Points, RoundScore, sweeps_score
from casino_ref.engine.table import Table
from casino_ref.notation import statements as st
from casino_ref.notation.fault import Excerpt, one_of
from casino_ref.notation.writer import write_points
from casino_ref.referee import advice
from casino_ref.referee.places import Breach, Round
from casino_ref.referee.words import counted, score_words


def game_over(card: Scorecard, sides: Sequence[str], end: Excerpt) -> Breach:
    won = "it was drawn" if card.winner is None else f"{sides[card.winner]} has won"
    totals = f", {write_points(card.totals)}" if card.rounds else ""
    message = (
        f"the record goes on after the end of the game{f': {won}{totals}' if sides[1:] else ''}"
    )
    return Breach("game-over", message, causes=[end], help=["a new game begins with its tags"])


def round_incomplete(table: Table, number: int, statement: st.Statement) -> Breach:
    played = f"round {number} has had only {table.moves} of its {ROUND_MOVES} moves"
    if isinstance(statement, st.Score | st.Result):
        what = "score" if isinstance(statement, st.Score) else "result"
        help = "a game called early ends with the completed rounds' totals: `result 15-9 time`"
        return Breach("round-incomplete", f"a {what} is given, but {played}", help=[help])
    help = "after the first deal no more cards go to the table; are moves missing?"
    return Breach("round-incomplete", f"a new round begins, but {played}", help=[help])


def no_round(statement: st.Statement, just_ended: bool) -> Breach:
    what = "a hand is dealt" if isinstance(statement, st.Deal) else "a move is played"
    when = "after the pack has run out" if just_ended else "with no round under way"
    return Breach("bad-deal", f"{what} {when}", help=["a round begins with its `table` line"])


def wrong_size(cards: Sequence[Card], player: str | None) -> Breach:
    who, size = (player, HAND_SIZE) if player else ("the table", TABLE_SIZE)
    help = ["leave the line out if the whole hand is not known"] if player else []
    message = f"{who} is dealt {counted(len(cards), 'card')}, not {size}"
    return Breach("bad-deal", message, "listed", help=help)


def mid_deal(table: Table, player: str | None) -> Breach:
    length = deal_moves(table.players)
    message = f"{player} is dealt a hand after {table.moves % length} of this deal's {length} moves"
    help = "a `deal` line stands before the first move of its deal; is a move missing?"
    return Breach("bad-deal", message, help=[help])


def dealt_twice(player: str | None, first: Excerpt) -> Breach:
    what = f"{player}'s hand" if player else "the table"
    return Breach("bad-deal", f"{what} is dealt twice", causes=[first])


def late_setup() -> Breach:
    help = "give the table, builds and hands before the first move"
    return Breach("bad-deal", "the position is changed after play has begun", help=[help])


def card_repeated(table: Table, cards: Sequence[Card], round: Round) -> Breach:
    seen = cards_in(table.seen)
    card = next(card for at, card in enumerate(cards) if card in seen or card in cards[:at])
    causes = round.sighting(card)
    help = ["a card is in the pack once, so either line may be the slip"] if causes else []
    return Breach("card-repeated", f"{card} is dealt twice", [card], causes, help, cards=[card])


def bad_build(build: st.StandingBuild, foul: Foul) -> Breach:
    if foul.code == "face-in-sum":
        message = f"this build holds {one_of(list(foul.cards), 'and')}; a face card is never built"
    else:
        message = f"{' '.join(build.cards)} cannot be split into sets of {build.value}"
    return Breach(foul.code, message, list(foul.cards), cards=foul.cards)


def miscounted(code: str, claim: Points, sides: Sequence[str]) -> Breach:
    message = f"{counted(len(claim), 'number')} are given for {counted(len(sides), 'side')}"
    return Breach(code, message, "points", help=[f"give them in the order {', '.join(sides)}"])


def wrong_score(
    claim: Points, score: RoundScore, card: Scorecard, table: Table, sides: Sequence[str]
) -> Breach:
    number, points = len(card.rounds), score.points
    message = f"round {number} is scored {write_points(claim)}, but the count is"
    facts = [f"{side} {points[at]}: {score_words(score, at)}" for at, side in enumerate(sides)]
    help = _order_help(claim, points, sides)
    if claim == card.totals and number > 1:
        help.append("`score` gives one round's points, not the running totals")
    if not help and not score.stopped:
        before = tuple(total - won for total, won in zip(card.totals, points, strict=True))
        help = advice.rules_for_score(table, before, claim)
    return Breach("wrong-score", f"{message} {write_points(points)}", "points", (), help, facts)


def impossible_score(claim: Points, card: Scorecard) -> Breach:
    rules = card.rules
    message = f"no round under these rules can be scored {write_points(claim)}"
    singles = rules.big_casino + rules.little_casino + 4 * rules.ace + 13 * rules.each_spade
    whole = rules.cards + rules.spades + singles + rules.jack_of_spades + rules.last_capture
    help = f"a round is worth {whole} points, less any tie for most"
    if carried := max(map(sum, card.carries)):
        help += f", plus up to {carried} carried from earlier ties"
    if not rules.sweep:
        help += (
            ""
            if carried or sum(claim) <= whole
            else "; if sweeps score, add `sweep=1` to the rules"
        )
    elif sweeps_score(rules, card.totals):
        help += ", plus sweeps"
    else:
        help += f"; no sweep scores, since a side has reached {rules.sweep_limit}"
    facts = [f"this score adds up to {sum(claim)}"]
    return Breach("wrong-score", message, "points", help=[help], facts=facts)


def wrong_result(claim: Points, card: Scorecard, sides: Sequence[str]) -> Breach:
    totals, rules = write_points(card.totals), card.rules
    facts = [f"rounds: {', '.join(write_points(each.points) for each in card.rounds) or 'none'}"]
    if claim != card.totals:
        message = f"the result is given as {write_points(claim)}, but the totals are {totals}"
        help = _order_help(claim, card.totals, sides)
        return Breach("wrong-result", message, "points", help=help, facts=facts)
    goal = (
        counted(rules.rounds, "round")
        if rules.rounds
        else f"until one side leads with {rules.target}"
    )
    message = f"a result is given, but the game is not over at {totals}: it lasts {goal}"
    help = [f"if it was called early, write `result {totals} time`"]
    return Breach("wrong-result", message, help=help, facts=facts)


def _order_help(claim: Points, points: Points, sides: Sequence[str]) -> list[str]:
    swapped = sorted(claim) == sorted(points)
    return [f"the numbers go in the order {', '.join(sides)}"] if swapped else []
