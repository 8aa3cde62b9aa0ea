"""What the built-in bots share: a seed, the showdown, and the arithmetic of a bet."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from random import Random

from sidepot.cards.deck import Seed, random_number
from sidepot.engine import Action, Call, Check, Fold, Muck, RaiseTo, Show, View
from sidepot.errors import N_, IllegalAction


class SeededBot(ABC):
    """Leaves the betting to `choose_bet`; at a showdown it mucks whatever it may."""

    def __init__(self, seed: Seed | None = None) -> None:
        # Of all its methods, only `random` is promised to repeat on every version of Python.
        self.roll = Random(random_number(seed)).random

    def act(self, view: View) -> Action:
        legal = view.legal
        if legal.can_fold:
            assert view.seat is not None
            return self.choose_bet(view, view.seat)
        if legal.can_show:
            return Muck() if legal.can_muck else Show()
        raise IllegalAction(
            "not-the-actor", N_("this seat is not to act: give a bot the view of hand.actor")
        )

    @abstractmethod
    def choose_bet(self, view: View, seat: int) -> Action:
        """Fold, check, call or raise. `seat` is the view's own."""

    def draw(self, chances: Iterable[float]) -> int:
        """The number of one of these, by its chance."""
        totals = list(accumulate(chances))
        return bisect_right(totals, self.roll() * totals[-1])

    def pick(self, options: tuple[int, ...]) -> int:
        return options[int(self.roll() * len(options))]


def check_or_call(view: View) -> Action:
    return Call() if view.legal.call else Check()


def check_or_fold(view: View) -> Action:
    return Fold() if view.legal.call else Check()


def raise_near(view: View, total: int) -> Action:
    """The legal raise nearest to `total`, in round chips; a check or call where there is none."""
    least, most = view.legal.min_raise_to, view.legal.max_raise_to
    if least is None or most is None:
        return check_or_call(view)
    total = max(total, least)
    chip = _chip_for(total, view.rules.small_blind)
    total = (total + chip // 2) // chip * chip
    return RaiseTo(min(total if total >= least else total + chip, most))


def _chip_for(total: int, small_blind: int) -> int:
    """The largest of 1, 5, 10, 50... small blinds that goes into `total` five times or more."""
    chip = small_blind
    while 50 * chip <= total:
        chip *= 10
    return 5 * chip if 25 * chip <= total else chip
