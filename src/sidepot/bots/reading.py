"""What the expert's rivals hold in one hand: as sound players would, and as their habits say."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sidepot.bots.habits import Habits, Seen, choices_before
from sidepot.engine import Fold, Mucked, View
from sidepot.odds.holdings import HOLDINGS, NUMBER, Floats
from sidepot.strategy.playing import Play
from sidepot.strategy.showdown import glance, without

_ANY = np.ones((2, HOLDINGS))
_ODD_MUCK = 0.001  # a winner may be thrown away


class _Step(NamedTuple):
    line: tuple[object, object]
    """The point at which a rival moved, and the move."""
    seen: Seen
    ranges: Floats


class Reading:
    """`habits` are by seat, and None for the expert's own. It keeps its work as a hand goes on."""

    def __init__(self, habits: Sequence[Habits | None]) -> None:
        self.habits, self._steps = habits, dict[int, list[_Step]]()

    def ranges(self, plays: Sequence[Play], seat: int) -> Floats:
        """A row for a sound player, and one for this player. No cards are taken out."""
        steps = self._follow(plays, seat)
        return steps[-1].ranges if steps else _ANY

    def teach(self, plays: Sequence[Play], view: View) -> None:
        """The habits learn from a hand that is over, and then this reading is out of date."""
        moves = {
            seat: [step.seen for step in self._follow(plays, seat)]
            for seat, habits in enumerate(self.habits)
            if habits
        }
        is_free = without(view.hole + view.board)
        for seat, seen in moves.items():
            if seen and (habits := self.habits[seat]):
                held = self._steps[seat][-1].ranges[1] * is_free
                habits.learn(seen, _after_the_showdown(held, view, seat))

    def _follow(self, plays: Sequence[Play], seat: int) -> list[_Step]:
        known, steps, habits = self._steps.get(seat, []), list[_Step](), self.habits[seat]
        assert habits
        for play, later in pairwise(plays):
            if play.seat != seat or not later.street.turns:  # a bomb pot has no first round
                continue
            move, number = later.street.turns[-1].move, len(steps)
            if move == Fold() and not play.street.now.legal(seat).call:  # they have left the table
                continue
            if number < len(known) and known[number].line == (play.identity, move):
                steps.append(known[number])
                continue
            (choices, kind), before = (
                choices_before(play, move),
                steps[-1].ranges if steps else _ANY,
            )
            chances, known = habits.chances(choices), []
            ranges = np.array([choices.chances[kind], chances[kind]]).take(choices.kinds.of, axis=1)
            ranges *= before
            ranges /= ranges.max(axis=1, keepdims=True)
            steps.append(
                _Step((play.identity, move), Seen(choices, chances, kind, before[1]), ranges)
            )
        self._steps[seat] = steps
        return steps


def _after_the_showdown(held: Floats, view: View, seat: int) -> Floats:
    if len(cards := view.shown[seat] or ()) == 2:
        return np.where(np.arange(HOLDINGS) == NUMBER[cards], 1.0, 0.0)
    shown = [NUMBER[cards] for cards in view.shown if cards and len(cards) == 2]
    if shown and Mucked(seat) in view.events:
        ranks = glance(view.board)
        return held * ((ranks < ranks[shown].max()) + _ODD_MUCK)  # type: ignore[no-any-return]
    return held
