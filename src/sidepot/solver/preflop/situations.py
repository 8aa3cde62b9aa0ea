"""A table before the flop as the charts see it. Training and looking up both go through here.

Every table is taken for one of ten seats whose first few have folded, but for heads-up, where the
small blind has position. Lines that differ in little share a situation, and so a strategy.
"""

from functools import cache
from itertools import compress
from math import log
from operator import add, mul
from typing import NamedTuple

import numpy as np

from sidepot.engine.actions import Call, Check, Fold, RaiseTo
from sidepot.engine.betting import Betting
from sidepot.engine.events import Posted
from sidepot.engine.posts import Post, standard_posts
from sidepot.engine.rules import Limit, Rules
from sidepot.odds.holdings import Floats, Ints
from sidepot.odds.preflop import class_places
from sidepot.solver.postflop.lines import Move
from sidepot.solver.preflop.nodes import after, next_actor

BUTTON, SMALL_BLIND, BIG_BLIND = 7, 8, 9
FOLD, CALL, RAISE, ALL_IN, LARGE_OPEN = range(5)
"""The kinds of action. A check is a call."""
USUAL, LARGE, WHOLE_STACK = range(3)
"""The kinds of raise to face."""
ANTES = (1.0, 0.5)
"""All of them, in big blinds: at a full table, and heads-up."""
LARGE_OPEN_FROM, LARGE_OPEN_SIZE = 3.6, 5  # big blinds
SHORTEST = 7  # big blinds: the charts say nothing of fewer
PUSH_OR_FOLD = 10.5  # big blinds, up to which a bot raises only all-in
COMMITTING = 0.37  # a raise of more of a stack than this might as well be all of it

# The seats that stand for others: the rarer a line, the fewer it tells apart. In the common lines
# none does, since the later of two seats that got the same answer would open too many hands.
_FINE = tuple(range(10))
_MIDDLING = (2, 2, 2, 2, 5, 5, 7, 7, 8, 9)
_COARSE = (4, 4, 4, 4, 4, 4, 7, 7, 8, 9)
_COARSEST = (4, 4, 4, 4, 4, 4, 7, 7, 9, 9)


class Situation(NamedTuple):
    is_heads_up: int
    raises: int
    seat: int
    role: int
    """0 before any action, 1 after a call, 2 after a raise."""
    raiser: int
    opener: int
    """Of a pot that is raised twice."""
    in_position: int
    callers: int
    """Of the last raise, or of the big blind."""
    is_limped: int
    is_large: int
    """Whether the pot was opened for far more than usual, and raised again."""
    is_sandwiched: int
    """Whether an earlier raiser is still to answer the last."""
    facing: int


class Table(NamedTuple):
    betting: Betting
    places: tuple[int, ...]
    """Each seat's among ten, in the order of acting."""
    unit: int
    """The big blind, or a straddle."""
    antes: float
    """All that was posted beyond the two blinds, in units."""
    roles: tuple[int, ...]
    raisers: tuple[int, ...] = ()
    callers: int = 0
    limpers: int = 0
    is_large: bool = False
    rise: float = 0.0
    """The logarithm of the last raise over the price before it."""

    def after(self, seat: int, action: Move) -> "Table":
        betting = after(self.betting, seat, action)
        if isinstance(action, Fold | Check):
            return Table(betting, *self[1:])
        # An all-in for little more than the price tells no more than a call.
        is_raise = isinstance(action, RaiseTo) and 5 * action.amount >= 6 * self.betting.price
        roles = (*self.roles[:seat], max(self.roles[seat], 1 + is_raise), *self.roles[seat + 1 :])
        if not is_raise:
            limpers = self.limpers + (not self.raisers)
            return self._replace(
                betting=betting, roles=roles, callers=self.callers + 1, limpers=limpers
            )
        is_large = (
            not (self.raisers or self.limpers) and betting.price > LARGE_OPEN_FROM * self.unit
        )
        rise = log(betting.price) - log(self.betting.price or 1)  # there may be no blinds
        return Table(
            betting, self.places, self.unit, self.antes, roles, (*self.raisers, seat), 0,
            self.limpers, self.is_large or is_large, rise,
        )  # fmt: skip

    def actor(self) -> int | None:
        return next_actor(self.betting)

    @property
    def last_bettor(self) -> int:
        """The last to make a real raise, unless they have folded to a small one on top of it."""
        raiser, aggressor = self.raisers[-1], self.betting.aggressor
        return raiser if self.betting.live[raiser] or aggressor is None else aggressor

    def total(self, seat: int) -> int:
        return self.betting.bets[seat] + self.betting.stacks[seat]

    def stack_at_stake(self, seat: int) -> int:
        """Against those who are in; but anyone may matter before a raise, or after a short one."""
        totals = [*map(mul, map(add, self.betting.bets, self.betting.stacks), self.betting.live)]
        own, totals[seat] = totals[seat], 0
        entered = max(compress(totals, self.roles), default=0) if self.raisers else 0
        return min(own, max(totals) if entered < SHORTEST * self.unit else entered)

    def rivals(self, seat: int) -> list[int]:
        return [other for other, live in enumerate(self.betting.live) if live and other != seat]

    def pot_within_reach(self, seat: int) -> int:
        own = self.total(seat)
        return self.betting.pot - sum([bet - own for bet in self.betting.bets if bet > own])

    def acts_after(self, seat: int, other: int) -> bool:
        """After the flop."""
        if len(self.places) == 2:
            return self.places[seat] < self.places[other]
        return (self.places[seat] + 2) % 10 > (self.places[other] + 2) % 10

    def situation(self, seat: int, facing: int) -> Situation:
        raises, place, live = len(self.raisers), self.places[seat], self.betting.live
        is_heads_up = len(self.places) == 2
        if not raises:
            return Situation(
                is_heads_up, 0, place, 0, 0, 0, 0, min(self.callers, 3), 0, 0, 0, USUAL
            )
        raiser, role = self.raisers[-1], self.roles[seat]
        is_large = self.is_large and raises > 1
        is_sandwiched = any(live[other] and other not in (seat, raiser) for other in self.raisers)
        is_odd = bool(self.limpers or is_large)
        is_duel = not (is_odd or self.callers or is_sandwiched) and role == 2 * (raises > 1)
        if is_duel:
            seats = raisers = _FINE if raises < 4 else _MIDDLING
        elif raises == 1:
            seats, raisers = (_COARSE, _COARSE) if is_odd else (_MIDDLING, _FINE)
        else:
            seats = raisers = _COARSEST if raises > 2 or is_large else _COARSE
        opener = _FINE[self.places[self.raisers[0]]] if raises == 2 and not is_odd else 0
        return Situation(
            is_heads_up,
            min(raises, 4),
            seats[place],
            role,
            raisers[self.places[raiser]],
            opener,
            self.acts_after(seat, raiser),
            min(self.callers, 2 if raises == 1 and not self.limpers else 1),
            self.limpers > 0,
            is_large,
            is_sandwiched,
            facing,
        )

    def actions(self, seat: int, stack: int) -> dict[int, Move]:
        """By kind, for an effective `stack`. Every hand raises by the same size."""
        legal = self.betting.legal(seat)
        moves: dict[int, Move] = {FOLD: Fold(), CALL: Call()} if legal.call else {CALL: Check()}
        least, most = legal.min_raise_to, legal.max_raise_to
        if least is None or most is None or stack <= self.betting.price:
            return moves
        usual, all_in = self.usual_raise(seat, stack), max(stack, least)
        if most < all_in or (usual <= COMMITTING * stack and len(self.raisers) < 3):
            moves[RAISE] = RaiseTo(usual)
        if most >= all_in:
            moves[ALL_IN] = RaiseTo(all_in)
        return moves

    def usual_raise(self, seat: int, stack: int) -> int:
        """For a seat that may raise."""
        _, least, most, *_ = self.betting.legal(seat)
        assert least is not None and most is not None
        return min(max(self._wanted_raise(seat, stack), least), most)

    def _wanted_raise(self, seat: int, stack: int) -> int:
        is_short = stack <= 27 * self.unit
        if not self.raisers:
            is_first = self.places[seat] >= SMALL_BLIND and len(self.places) > 2
            blinds = (2.0 if is_short else 2.25) + (0.75 if is_first else 0)
            if self.limpers:
                blinds += 0.5 + self.limpers * (0.75 if is_short else 1)
            return int(blinds * self.unit + 0.5)
        has_position = self.acts_after(seat, self.raisers[-1])
        if len(self.raisers) > 1:
            times = 2.2 if has_position else 2.5
        elif stack <= 50 * self.unit or self.is_large or self.limpers:
            times = 2.7 if has_position else 3.3
        else:
            times = 3.3 if has_position else 4.4
        return int((times + 0.8 * self.callers) * self.betting.price + 0.5)


def even_betting(limit: Limit, seats: int, stack: int, has_antes: bool, unit: int) -> Betting:
    """Seat 0 acts first, and `stack` is what each has after the antes."""
    rules, button = Rules(limit, unit // 2, unit), max(0, seats - 3)
    posts, stacks = [*standard_posts(rules, seats, button)], [stack] * seats
    if has_antes:
        posts.append(Post(0, "dead-blind", int(ANTES[seats == 2] * unit)))
        stacks[0] += posts[-1].amount
    return Betting(rules, stacks, button, posts)


def seat_table(betting: Betting) -> Table:
    """Whoever acts last is taken for the big blind, so a straddler is."""
    players = len(betting.stacks)
    places = tuple(9 - (betting.last_to_act - seat) % players for seat in range(players))
    posts = [entry for entry in betting.log if entry[0] is Posted]
    unit = max([betting.rules.big_blind, *(post[3] for post in posts if post[2] == "straddle")])
    return Table(betting, places, unit, sum(post[3] for post in posts) / unit - 1.5, (0,) * players)


def best_part(weights: Floats, order: Ints, share: float) -> Floats:
    """For each class, how much of it is within the first `share` of a range in this order."""
    ordered, part = weights[order], np.empty(len(order))
    room = share * ordered.sum() - ordered.cumsum() + ordered
    part[order] = np.minimum(np.maximum(room / (ordered + 1e-30), 0), 1)
    return part


@cache
def usual_hands(kind: int, raises: int, seat: int) -> Floats:
    """What friends are taken to hold when they make a move that the solution does not."""
    places = class_places()
    if kind == FOLD:
        return np.ones(len(places))
    if kind == CALL:
        share = (0.45, 0.25, 0.1, 0.05, 0.03)[raises]
        slow_plays = 1 - 0.8 * np.exp(-places / (share / 5))
        hands: Floats = slow_plays / (1 + np.exp((places - share) / (share / 5)))
        return hands
    share = (0.12 + 0.13 * (seat / BUTTON) ** 4, 0.07, 0.035, 0.025, 0.02)[raises]
    if kind == ALL_IN and not raises:
        share *= 0.6
    # A few bluffs, so that nothing can be ruled out.
    raised: Floats = 0.995 / (1 + np.exp(np.minimum((places - share) / (share / 4), 50))) + 0.005
    return raised
