"""Fouls against the rules on steps, piles, partners and forced captures, in a player's words."""

from casino_ref.engine.piles import pile_with
from casino_ref.faults.descriptions import bracketed, pile_names, top_words
from casino_ref.faults.foul_context import FoulContext, Said
from casino_ref.vocabulary.move import PARTNER
from casino_ref.wording import a_number, counted, one_of


class TraditionFouls(FoulContext):
    def _not_in_pack(self) -> Said:
        return f"{self.who} names {self.cards}, but a pack of 40 has no face cards", self.offending

    def _bad_turn(self) -> Said:
        why = self.foul.why
        if why == "cards":
            played = f"{counted(len(self.foul.cards), 'card')} from the hand"
            return f"{self.who} plays {played} in one turn; a turn plays exactly one", "all"
        if why == "no free steps":
            return (
                f"{self.who} builds without a hand card, but these rules have no free steps",
                "all",
            )
        if why == "trailed":
            return f"{self.who} trails {self.cards} and builds with it in one turn", self.offending
        if why == "raise":
            message = (
                f"{self.who} changes {self._builds()} to {self.move.value} without a hand card"
            )
            return f"{message}; a free step never raises", self._in_builds()
        if why == "new build":
            message = f"{self.who} makes a new build without a hand card"
            return f"{message}, but under these rules a free step may only add to one", "verb"
        message = f"{self.who}'s free step neither adds a set to a build"
        return f"{message} nor makes one of two cards or more", "listed"

    def _not_your_build(self) -> Said:
        message = f"{self.who} adds to {self._builds()}"
        if self.position.setup.rules.adding == "side":
            return f"{message}, but only its owner's side may", self._in_builds()
        return f"{message} without a hand card, but only its owner's side may", self._in_builds()

    def _not_on_top(self) -> Said:
        why = self.foul.why
        if why == "one to a set":
            message = (
                f"{self.who} uses {self.cards} from the piles, but they cannot come off in order"
            )
            return f"{message} with at most one card of a pile in each set", self.offending
        found = pile_with(self.position, self.foul.cards[0])
        assert found
        seat, pile = found
        whose = f"{self._pile_name(seat)} pile"
        if why == "own pile":
            message = f"{self.who} uses {self.cards} from {whose}"
            return f"{message}; only an opponent's pile may be robbed", self.offending
        if why == "second card":
            message = f"{self.who} uses {self.cards} as a second card from {whose}"
            return f"{message}; a turn takes one card from a pile at most", self.offending
        covering = next(
            it for group in pile if (it := [x for x in group if x not in self.move.cards])
        )
        message = f"{self.who} uses {self.cards} from {whose}, where it lies under"
        under = one_of(covering, "and")
        top = "" if covering == list(pile[0]) else f"; the top card is {top_words(pile)}"
        return f"{message} {under}{top}", self.offending

    def _no_base(self) -> Said:
        message = f"{self.who} uses {self.cards} from a pile"
        if self.foul.why == "raise":
            return (
                f"{message} to raise a build, which a pile card never helps to do",
                self.offending,
            )
        if self.foul.why == "set":
            return f"{message} with no base: one whole set must be there without it", self.offending
        if self.foul.builds:
            return f"{message} but leaves {self._builds('or')}, which is the base", self.offending
        message += f" in a build, but may only add it to a build of {self.move.value} of their own"
        return message, self.offending

    def _capture_incomplete(self) -> Said:
        left = [*self.foul.cards, *(bracketed(self.position, each) for each in self.foul.builds)]
        message = f"{self.who} captures with {self.card} but leaves {' '.join(left)}"
        return f"{message}, which these rules say it must take too", "verb"

    def _partner_unproven(self) -> Said:
        move, why, seat = self.move, self.foul.why, self.position.partner
        partner = "a partner" if seat is None else self.players[seat]
        named = partner if move.for_player in (None, PARTNER) else move.for_player
        does = (
            f"hands a build to {named} by shiya"
            if move.shiya
            else f"builds {move.value} for {named}"
        )
        if why == "off":
            but = "these rules do not allow that"
        elif why == "no partner":
            but = "has no partner" if seat is None else f"their partner is {partner}"
        elif why == "unmarked":
            but = f"nothing has shown that {partner} holds {a_number(move.value or 0)}"
        elif move.shiya:
            but = "that is only for one card added to a build of their own side"
        else:
            but = "a raise is never made for the partner"
        return f"{self.who} {does}, but {but}", "owner"

    def _too_many_builds(self) -> Said:
        owner, values = self.foul.builds[0].owner, [str(it.value) for it in self.foul.builds]
        whom = (
            "ends the turn" if owner in (None, self.seat) else f"leaves {self.players[owner or 0]}"
        )
        return (
            f"{self.who} {whom} with builds of {one_of(values, 'and')}; a player may own only one",
            "all",
        )

    def _pile_name(self, seat: int) -> str:
        setup = self.position.setup
        own = setup.pile_of[self.seat] == seat
        return "their own" if own else f"{pile_names(setup, self.players)[seat]}'s"
