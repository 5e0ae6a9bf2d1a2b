"""The one replay loop: every command gets its verdict here."""

from casino_ref.engine.rules import Rules
from casino_ref.engine.scorecard import Scorecard, highest
from casino_ref.engine.table import Table
from casino_ref.notation import statements as st
from casino_ref.notation.fault import UNREADABLE, Fault, Unreadable
from casino_ref.notation.record import Record
from casino_ref.referee import breaches
from casino_ref.referee.notebook import Notebook
from casino_ref.referee.places import Breach, excerpt, where
from casino_ref.referee.play import Play
from casino_ref.referee.verdict import Ending, Kind, Verdict
from casino_ref.rulebook import Choice, rules_in_force
from casino_ref.rulebook.switches import BadRules


def judge(record: Record, override: Choice | None = None, steps: bool = False) -> Verdict:
    """Referee a game up to its first fault. With `steps`, keep every position."""
    fault = record.fault
    try:
        rules, text = rules_in_force(record.all_tags.get("Rules"), override)
    except BadRules as error:
        bad_rules = _bad_rules(record, error)
        fault = fault if fault and fault.line < bad_rules.line else bad_rules
    else:
        if record.players and (record.statements or not fault or fault.code != "bad-header"):
            return _Referee(record, rules, steps).verdict(text)
    totals = (0,) * len(record.sides)
    return Verdict(record, "unreadable", fault, tuple(record.warnings), totals=totals)


def _bad_rules(record: Record, error: BadRules) -> Fault:
    if not record.source:
        return Fault("bad-header", str(error), record.line)
    line = record.tag_lines["Rules"]
    return Unreadable("bad-header", str(error)).on_line(line, record.source_of(line))


class _Referee:
    """The order of rounds, their scores and the end of the game. `Play` has the cards."""

    def __init__(self, record: Record, rules: Rules, keep_steps: bool) -> None:
        self.record = record
        dealer = None if record.is_position else record.dealer
        self.leader_known = dealer is not None
        self.card = Scorecard(rules, record.seating.side_of, 0 if dealer is None else dealer + 1)
        self.notes = Notebook(record, self.card, keep_steps)
        self.play: Play | None = None  # the round under way
        self.called: Table | None = None  # the round in which a forfeit or time ended the game
        self.unclaimed: Table | None = None  # the round just ended, until it has its `score`
        self.moves = 0  # in earlier rounds
        self.ending: Ending = ""
        self.ended_at = 0  # the statement
        self.closed = False  # by a `result`

    def verdict(self, rules: str) -> Verdict:
        record, card, notes = self.record, self.card, self.notes
        try:
            while notes.index < len(record.statements):
                self._statement(record.statements[notes.index])
                notes.index += 1
            fault = self._run_out()
        except Breach as breach:
            on_turn = (self.play.table.moves + 1, self.play.table.turn) if self.play else None
            fault = notes.placed(breach, on_turn)
        table = self.play.table if self.play else self.called
        return Verdict(
            record,
            self._kind(fault),
            fault,
            tuple(notes.warnings),
            self.moves + (table.moves if table else 0),
            tuple([each.points for each in card.rounds]),
            card.totals,
            None if fault or card.winner is None else record.sides[card.winner],
            rules,
            self.ending,
            card.rounds,
            self.play.offender if self.play else None,
            table,
            notes.index,
            notes.steps or (),
        )

    def _kind(self, fault: Fault | None) -> Kind:
        if fault:
            return "unreadable" if fault.code in UNREADABLE else "illegal"
        if not self.card.over:
            return "legal" if self.record.is_position else "unfinished"
        trusted = self.ending not in ("", "time") or any(r.reported for r in self.card.rounds)
        return "reported" if trusted else "legal"

    def _statement(self, statement: st.Statement) -> None:
        seats = self.record.seats
        match statement:
            case st.Turn() | st.Deal():
                play = self._under_way()
                play.run()
                if play.table.moves == play.round_ends:
                    self._played_out(play.table)
            case st.TableCards():
                if not self.record.is_position:
                    self._next_round(statement)
                    self.play = Play(self.notes, not self.leader_known)
                self._under_way().deal(None, statement.cards)
            case st.RoundLabel():
                self._next_round(statement)
                self.notes.numbered("round", statement.number, len(self.card.rounds) + 1)
            case st.Score():
                self._score(statement)
            case st.Result():
                self._result(statement)
            case st.Position():
                self.play = Play(self.notes, first_move_leads=True)
            case st.StandingBuild():
                self._under_way().stand(statement)
            case st.Forfeit():
                self._check_not_over()
                self._end("forfeit", 1 - self.card.side_of[seats[statement.player]])
            case st.Bye():
                self._check_not_over()
                self._end("half bye" if statement.half else "bye", None if statement.half else 0)

    def _under_way(self) -> Play:
        if self.play:
            return self.play
        self._check_not_over()
        raise breaches.no_round(self.record.statements[self.notes.index], bool(self.unclaimed))

    def _next_round(self, statement: st.Statement) -> None:
        self._check_not_over()
        if self.play:
            raise breaches.round_incomplete(self.play.table, len(self.card.rounds) + 1, statement)
        self.unclaimed, self.notes.round = None, len(self.card.rounds) + 1

    def _check_not_over(self) -> None:
        self._stop_if_won()
        if self.card.over:
            self.notes.round = None
            won_earlier = self.card.rounds and self.card.rounds[-1].stopped
            label = (
                "the game was already won when play stopped" if won_earlier else "the game ended"
            )
            label += where(self.record, self.ended_at)
            end = excerpt(self.record, self.ended_at, label=label)
            raise breaches.game_over(self.card, self.record.sides, end)

    def _played_out(self, table: Table) -> None:
        scores = self.card.scores_for(table)
        if len(scores) > 1:
            following = self.record.statements[self.notes.index + 1 :][:1]
            scores = [each for each in scores if st.Score(each.points) in following] or scores
            if len({each.points for each in scores}) > 1:
                message = "the reported scores do not show what a tie carried into this round"
                help = "the least was counted; give this round's `score`"
                self.notes.warn("unverified", message, help)
        self.card.enter(table, scores[0])
        self._scored(table, self.notes.index)

    def _stop_if_won(self) -> None:
        """Under `finish=as-taken` a record may leave a round in the middle, once it is won."""
        if self.play and not self.record.is_position and self.card.stop_if_won(self.play.table):
            self._scored(self.play.table, self.notes.index - 1)

    def _scored(self, table: Table | None, last_statement: int) -> None:
        self.play, self.unclaimed, self.ended_at = None, table, last_statement
        if table:
            self.moves += table.moves
            self.leader_known = True
        self.notes.step("score", table, score=self.card.rounds[-1])

    def _score(self, statement: st.Score) -> None:
        claim, card, sides = statement.points, self.card, self.record.sides
        self._stop_if_won()
        played = self.unclaimed
        if not played:
            self._next_round(statement)
        if len(claim) != len(sides):
            raise breaches.miscounted("wrong-score", claim, sides)
        if played:
            if claim != card.rounds[-1].points:
                raise breaches.wrong_score(claim, card.rounds[-1], card, played, sides)
            self.unclaimed = None
        elif card.report(claim):
            self._scored(None, self.notes.index)
            rules = card.rules
            order_decides = rules.finish != "highest" and not rules.rounds
            if order_decides and sorted(card.totals)[-2] >= rules.target:
                message = f"two sides reach {rules.target}, and a score does not show which first"
                self.notes.warn("unverified", message, "the higher total was taken to win")
        else:
            raise breaches.impossible_score(claim, card)

    def _result(self, statement: st.Result) -> None:
        (claim, time), card, sides = statement, self.card, self.record.sides
        self._stop_if_won()
        if self.closed or len(sides) == 1:
            self._check_not_over()
        if self.play and not time:
            raise breaches.round_incomplete(self.play.table, len(card.rounds) + 1, statement)
        self.notes.round = None
        if len(claim) != len(sides):
            raise breaches.miscounted("wrong-result", claim, sides)
        if not (card.rounds or card.over or self.play):
            card.totals = claim
            if not time and not card.rules.rounds and not card.would_end():
                message = f"no side is alone on top with {card.rules.target}; taken as given"
                self.notes.warn("unverified", message, "if the game was called early, add `time`")
            self._end("result only", highest(claim))
        elif claim != card.totals or not (card.over or time):
            raise breaches.wrong_result(claim, card, sides)
        elif not card.over:
            self._end("time", highest(claim))
        self.closed = True

    def _end(self, ending: Ending, winner: int | None) -> None:
        self._show_last_deal()
        self.card.end(winner)
        self.play, self.called = None, self.play.table if self.play else None
        self.ending, self.ended_at = ending, self.notes.index

    def _run_out(self) -> Fault | None:
        """The statements have run out, at the record's end or at something unreadable."""
        fault = self.record.fault
        if not fault:
            self._stop_if_won()
        self._show_last_deal()
        if fault and self.record.source and self.play:
            fault = fault._replace(round=self.notes.round)
        return fault

    def _show_last_deal(self) -> None:
        """A deal with no move yet is still a position to show."""
        if self.notes.steps is not None and self.play and not self.play.in_mid_deal:
            self.play.begin_deal()
