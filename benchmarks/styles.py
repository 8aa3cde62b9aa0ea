"""Simple styles of play to measure a bot against. Each is an entrant: `styles.py:Shover`."""

from random import Random

from sidepot import Action, Call, Category, Check, Fold, RaiseTo, View, evaluate
from sidepot.bots import pot_raise
from sidepot.bots.expert import Expert
from sidepot.bots.likely_equity import likely_equity
from sidepot.bots.regular import Regular
from sidepot.strategy.rounds import rounds_of


def _passive(view: View) -> Action:
    return Call() if view.legal.call else Check()


def _raise(view: View, total: int) -> Action:
    least, most = view.legal.min_raise_to, view.legal.max_raise_to
    if least is None or most is None:
        return _passive(view)
    return RaiseTo(max(least, min(total, most)))


class Raiser:
    """Always the least raise."""

    def act(self, view: View) -> Action:
        return _raise(view, 0)


class Shover:
    """Always the greatest."""

    def act(self, view: View) -> Action:
        return _raise(view, sum(view.starting_stacks))


class Nuts:
    """Bets the pot with tens or better, ace-king, or two pair of its own; else checks or folds."""

    def act(self, view: View) -> Action:
        low, high = sorted(card.rank for card in view.hole)
        if view.board:
            value = evaluate(view.hole + view.board)
            is_strong = value.category >= Category.TWO_PAIR and value.ranks[0] in (low, high)
        else:
            is_strong = low == high >= 8 or low == 11
        if is_strong:
            return _raise(view, pot_raise(view, 100))
        return Fold() if view.legal.call else Check()


class OddSizes:
    """Whatever its cards, it bets half the time: from a twentieth of the pot to five pots."""

    def __init__(self, seed: int | str | None = None) -> None:
        self._chance = Random(seed)

    def act(self, view: View) -> Action:
        roll = self._chance.random()
        if roll < 0.5:
            return _raise(view, pot_raise(view, self._chance.choice([5, 13, 57, 137, 290, 500])))
        return Fold() if view.legal.call and roll > 0.8 else _passive(view)


class Exploiter(Regular):
    """Written against the expert's weak point, that it bluffs hard at those who fold.

    For 75 hands it gives up small pots on the turn and river. For the next 75 it checks every hand
    there, calls with any that beats a bluff, and raises the river with the best.
    """

    def __init__(self, seed: int | str | None = None) -> None:
        super().__init__(seed)
        self._hands = 0

    def hand_over(self, view: View) -> None:
        self._hands += 1

    def choose_bet(self, view: View, seat: int) -> Action:
        if len(view.board) < 4:
            return super().choose_bet(view, seat)
        equity, call = likely_equity(view, rounds_of(view), seat), view.legal.call
        if self._hands // 75 % 2 == 0:
            is_bait = call and equity < 0.6 and view.pot < 20 * view.rules.big_blind
            return Fold() if is_bait else super().choose_bet(view, seat)
        if len(view.board) == 5 and equity > 0.8 and (call or view.button == seat):
            return _raise(view, pot_raise(view, 100))
        return Fold() if call and equity < 0.25 else _passive(view)


class Searching(Expert):
    """The same as `Blueprint`, with search."""

    def __init__(self, seed: int | str | None = None) -> None:
        super().__init__(seed, adapts=False, search=True)


class Blueprint(Expert):
    """The expert's solved strategies as they stand, with no leaning toward an opponent."""

    def __init__(self, seed: int | str | None = None) -> None:
        super().__init__(seed, adapts=False)
