"""The strongest bot: charts, a blueprint, search on the last streets, and a lean on habits."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from threading import Thread

import numpy as np

from sidepot.bots.base import SeededBot
from sidepot.bots.bot import Table
from sidepot.bots.habits import Habits
from sidepot.bots.leaning import lean
from sidepot.bots.reading import Reading
from sidepot.bots.regular import Regular
from sidepot.cards.deck import Seed
from sidepot.engine import Action, BoardDealt, Fold, Folded, View
from sidepot.errors import IllegalAction, InvalidSetup
from sidepot.odds.holdings import NUMBER, Floats
from sidepot.solver.array_files import SHIPPED
from sidepot.solver.spot import MOST_CHIPS
from sidepot.strategy.advising import compile_kernels
from sidepot.strategy.estimate import estimated_policy
from sidepot.strategy.options import Policy, Prizes
from sidepot.strategy.playing import Play, open_strategies, plays_of
from sidepot.strategy.rounds import Round, as_legal, bets_to_weigh
from sidepot.strategy.search import Searcher
from sidepot.strategy.showdown import glance

_MOST_PLAYERS = 200  # that it remembers


class Expert(SeededBot):
    """`search` may be switched between decisions. `folder` holds what `sidepot train` made."""

    def __init__(
        self,
        seed: Seed | None = None,
        *,
        search: bool = False,
        adapts: bool = True,
        folder: Path = SHIPPED,
        wait: bool = True,
    ) -> None:
        super().__init__(seed)
        self.search, self._wait = search, wait
        self.policy_is_rough = self._adapts = adapts
        self._strategies, self._searcher = open_strategies(folder), Searcher()
        self._stand_in = Regular(None if seed is None else f"{seed}/stand-in")
        self._table: Table | None = None
        self._habits: dict[str, Habits] = {}
        self._field, self._reading = Habits(), Reading([])
        if search:
            self._has_kernels()  # now, and not on a decision's clock

    def hand_starts(self, table: Table) -> None:
        prizes = table.prizes and Prizes((*table.prizes[0],), (*table.prizes[1],))  # not lists
        self._table = Table(table.players, prizes)

    def choose_bet(self, view: View, seat: int) -> Action:
        if len(view.hole) < 2 or max(view.starting_stacks) > MOST_CHIPS:
            return self._stand_in.act(view)
        plays = self._plays(view)
        play = plays[-1]
        policy = self._solved(plays) or estimated_policy(play.street, play.ranges, view.hole)
        # Its lean counts chips, and they are not what a tournament is played for.
        if not self._adapts or (not view.board and self._table and self._table.prizes):
            return policy.moves[self.draw(policy.chances[:, NUMBER[view.hole]])]
        return lean(plays, self._read(view), view.hole, policy, self.draw)

    def hand_over(self, view: View) -> None:
        if self._adapts and max(view.starting_stacks) <= MOST_CHIPS:
            self._read(view).teach(self._plays(_worth_watching(view)), view)
        self._table, self._reading = None, Reading([])

    def policy(self, view: View) -> tuple[list[Action], Floats] | None:
        """The solution's actions and each holding's chances, before any lean; None if unsolved."""
        is_measurable = max(view.starting_stacks) <= MOST_CHIPS
        policy = self._solved(self._plays(view)) if is_measurable else None
        return None if policy is None else (list(policy.moves), policy.chances.T)

    def _plays(self, view: View) -> list[Play]:
        prizes = self._table and self._table.prizes
        return plays_of(view, self._strategies, prizes if prizes and self._has_kernels() else None)

    def _solved(self, plays: list[Play]) -> Policy | None:
        policy, play = None, plays[-1]
        if self.search and self._has_kernels():
            # A house rule may have allowed what the solver does not.
            with suppress(IllegalAction, InvalidSetup):
                policy = self._searcher.policy(plays)
        policy = policy or (play.policy if play.is_solved else None)
        return _pressing_the_nuts(policy, play.street) if policy else None

    def _read(self, view: View) -> Reading:
        if (rivals := self._rivals(view)) != self._reading.habits:
            self._reading = Reading(rivals)
        return self._reading

    def _rivals(self, view: View) -> list[Habits | None]:
        """By seat. Where nobody has said who they are, it goes by where they sit from its own."""
        seats, own = len(view.stacks), view.seat or 0
        if self._table and len(self._table.players) == seats:
            names = self._table.players
        else:
            names = tuple(f"{(seat - own) % seats} of {seats}" for seat in range(seats))
        for name in names:  # the last to be seen go last
            self._habits[name] = (
                self._habits.pop(name) if name in self._habits else Habits(self._field)
            )
        while len(self._habits) > _MOST_PLAYERS:
            del self._habits[next(iter(self._habits))]
        return [self._habits[name] if seat != own else None for seat, name in enumerate(names)]

    def _has_kernels(self) -> bool:
        """Whether the solvers are compiled. Unless it may wait, that goes on in the background."""
        if self._wait:
            _compiling().join()
        return not _compiling().is_alive()


def _pressing_the_nuts(policy: Policy, street: Round) -> Policy:
    """A solved rival may never pay a last raise, but a real one may, and the nuts risk nothing."""
    if len(street.board) < 5 or not street.turns:
        return policy
    now, (moves, chances, values) = street.now, policy
    is_nuts, first = glance(street.board) == glance(street.board).max(), 1 + (moves[0] == Fold())
    if first == len(moves) and (bets := bets_to_weigh(now, now.rotation[0], [1], None)):
        # After a long war of raises the blueprint has no more, and no values for them.
        moves += (as_legal(now, now.rotation[0], bets[0]),)
        chances, values = np.vstack([chances, 0 * chances[0]]), None
    first, chances = min(first, len(moves) - 1), chances.copy()
    chances[first, is_nuts] += chances[:first, is_nuts].sum(axis=0)
    chances[:first, is_nuts] = 0
    return Policy(moves, chances, values)


def _worth_watching(view: View) -> View:
    """Once it has folded it follows the ranges no further than the flop, to save the time."""
    dealt = [n for n, event in enumerate(view.events) if isinstance(event, BoardDealt)]
    has_left = len(dealt) > 1 and Folded(view.seat or 0) in view.events[: dealt[1]]
    return replace(view, events=view.events[: dealt[1]]) if has_left else view


@cache
def _compiling() -> Thread:
    thread = Thread(target=compile_kernels, name="sidepot-compile", daemon=True)
    thread.start()
    return thread
