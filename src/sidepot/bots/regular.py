"""A sound player who goes by rules, and remembers nothing from one hand to the next."""

from operator import add
from typing import NamedTuple

from sidepot.bots.base import SeededBot, check_or_call, check_or_fold, raise_near
from sidepot.bots.hand_quality import count_outs
from sidepot.bots.likely_equity import FLOP, RIVER, TURN, Spot, likely_equity, spot_at
from sidepot.cards.deck import Seed
from sidepot.engine import Action, Call, Check, RaiseTo, View
from sidepot.engine.view import pot_raise
from sidepot.errors import N_, InvalidSetup, quote
from sidepot.odds.holdings import NUMBER
from sidepot.strategy.options import Policy
from sidepot.strategy.preflop_play import play_at
from sidepot.strategy.rounds import Round, rounds_of


class Style(NamedTuple):
    slack: float
    """Before the flop, the share of the pot that it will lose to play a hand; or wants to win."""
    caution: float
    """After the flop, the equity that it wants beyond the price of a call."""
    daring: float
    """Scales its bluffs, and thins its value bets."""


STYLES = {
    "balanced": Style(0.0, 0.0, 1.0),
    "tight": Style(-0.02, 0.025, 0.7),
    "loose": Style(0.04, -0.035, 1.0),
    "aggressive": Style(0.015, 0.0, 1.6),
}

_CLOSE = 0.04  # of the pot: what a daring player gives up to raise, sooner than call
_COUNTLESS = 10**100  # chips, which a float still holds
_LAST_RAISE = 6  # ends a raising war where fixed-limit has no cap
_DRAW = 8  # outs


class Regular(SeededBot):
    """Plays the charts, then its equity and the price. It takes everyone else for sound too."""

    def __init__(self, seed: Seed | None = None, style: str = "balanced") -> None:
        super().__init__(seed)
        if style not in STYLES:
            raise InvalidSetup(
                "unknown-style",
                N_("there is no style {name}: choose from {names}"),
                name=quote(style),
                names=", ".join(STYLES),
            )
        self.style = STYLES[style]

    def choose_bet(self, view: View, seat: int) -> Action:
        if len(view.hole) < 2:  # a hand that was dealt as unknown
            return check_or_fold(view)
        rounds = rounds_of(view)
        if not view.board:
            return self._before_the_flop(view, rounds[0])
        spot = spot_at(rounds[-1], len(rounds[-1].turns))
        decide = self._face_bet if view.legal.call else self._bet_or_check
        return decide(view, spot, likely_equity(view, rounds, seat))

    def _before_the_flop(self, view: View, street: Round) -> Action:
        policy, holding = play_at(street).policy(), NUMBER[view.hole[0], view.hole[1]]
        moves, choice = policy.moves, self.draw(policy.chances[:, holding])
        if self.style != STYLES["balanced"]:
            choice = self._in_style(view, policy, holding, choice)
        move = moves[choice]
        if isinstance(move, RaiseTo) and move.amount not in map(add, view.bets, view.stacks):
            return raise_near(view, move.amount)
        return move

    def _in_style(self, view: View, policy: Policy, holding: int, choice: int) -> int:
        """A style changes the move of a hand that is near an edge, and never a size."""
        moves, chances, values = policy
        assert values is not None
        worth, stake = values[:, holding].tolist(), min(view.pot + view.legal.call, _COUNTLESS)
        usual = [n for n in range(1, len(moves)) if chances[n].any()]
        if view.legal.call and usual:
            entry = choice or max(usual, key=worth.__getitem__)
            choice = entry if worth[entry] > -self.style.slack * stake else 0
        raises = [n for n in usual if isinstance(moves[n], RaiseTo)]
        if raises and moves[choice] in (Call(), Check()):
            is_close = worth[raises[0]] > worth[choice] - _CLOSE * stake
            if is_close and 4 * self.roll() < self.style.daring - 1:
                return raises[0]
        return choice

    def _bet_or_check(self, view: View, spot: Spot, equity: float) -> Action:
        fixed = view.rules.limit == "fixed-limit"
        daring = self.style.daring
        against_one = equity ** (1 / spot.opponents)
        value = (
            (0.58 if fixed else 0.63) + 0.03 * spot.street + 0.02 * spot.opponents - 0.03 * daring
        )
        if against_one > value:
            urge = 0.3 if spot.before_aggressor and spot.street < RIVER else 0.9
        else:
            if spot.before_aggressor:
                urge = 0.03
            elif count_outs(view.hole, view.board) >= _DRAW:
                urge = 0.65
            elif spot.leads and spot.street == FLOP:
                urge = 0.8 if fixed else 0.55
            elif against_one < 0.3:  # too weak to win a showdown
                urge = 0.26 if spot.leads or spot.in_position else 0.14
            else:
                urge = 0.5 if fixed and spot.leads and spot.street == TURN else 0.0
            urge *= daring / spot.opponents**1.5
        if self.roll() >= urge:
            return check_or_call(view)
        percents = (33, 50, 66) if spot.street == FLOP else (50, 66, 75, 100)
        return _raise(view, spot, pot_raise(view, self.pick(percents)))

    def _face_bet(self, view: View, spot: Spot, equity: float) -> Action:
        fixed = view.rules.limit == "fixed-limit"
        daring = self.style.daring
        draws = count_outs(view.hole, view.board) >= _DRAW
        value = (0.67 if fixed else 0.76) + 0.025 * spot.street - 0.03 * daring
        if equity ** (1 / spot.opponents) > value:
            urge = 1.0 if spot.street == RIVER else 0.75
        elif spot.raises == 1 and spot.opponents == 1 and spot.commitment < 0.2:
            urge = daring * (0.2 if draws else 0.03 if equity < spot.odds else 0.0)
        else:
            urge = 0.0
        if spot.raises < _LAST_RAISE and self.roll() < urge:
            return _raise(view, spot, pot_raise(view, self.pick((60, 75, 100))))

        kept = 1.0
        if spot.street < RIVER:
            kept = 1.0 if draws else (0.92 if spot.in_position else 0.82) + 0.05 * fixed
            kept += (1 - kept) * spot.commitment
        needed = spot.odds + self.style.caution * 2 * spot.odds + 0.01 * spot.waiting
        return check_or_call(view) if equity * kept > needed else check_or_fold(view)


def _raise(view: View, spot: Spot, total: int) -> Action:
    """A raise that leaves too little to fold afterwards takes the rest too."""
    assert view.seat is not None
    totals = [*map(add, view.bets, view.stacks)]
    own, bet, most = totals[view.seat], view.bets[view.seat], view.legal.max_raise_to
    cover = max(t for seat, t in enumerate(totals) if view.live[seat] and seat != view.seat)
    if most and (total - bet) * 5 >= (min(own, cover) - bet) * (2 if spot.raises else 3):
        return RaiseTo(most)
    return raise_near(view, total)
