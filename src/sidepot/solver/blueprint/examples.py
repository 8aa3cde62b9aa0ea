"""What the networks learn from: the solver's play of random streets, on the real cards.

A solver leaves noise after a move that it never makes. So a player is paid a little for such a
move, until the hands that lose least make it now and then, and its answer is worth learning.
"""

from collections.abc import Iterator
from typing import NamedTuple, get_args

import numpy as np
from numpy.random import Generator

from sidepot.engine.actions import RaiseTo
from sidepot.engine.rules import Limit
from sidepot.odds.holdings import BITS, HOLDINGS, Floats
from sidepot.solver.blueprint.bets import SLOTS, Decision
from sidepot.solver.blueprint.spots import (
    HELD,
    Sample,
    Setting,
    draw_flop,
    draw_next,
    draw_sample,
    draw_tree,
)
from sidepot.solver.postflop.cfr import learning
from sidepot.solver.postflop.kernels.tables import Records, record
from sidepot.solver.postflop.layout import Layout, Place, Plan
from sidepot.solver.postflop.resolving import missed_leads
from sidepot.solver.postflop.runouts import sample_boards
from sidepot.solver.postflop.tree import Branch
from sidepot.solver.postflop.walking import Walker

LIMITS: tuple[Limit, ...] = get_args(Limit)
STREET = record(
    limit=np.uint8,
    cards=np.uint8,
    board=(np.uint8, 5),
    stack=np.float32,
    holdings=(np.uint16, (2, HELD)),
    weights=(np.float32, (2, HELD)),
    decisions=np.int32,  # how many of those that follow are this street's
)
DECISION = record(
    player=np.uint8,
    bets=(np.float32, 4),  # as a `Decision`'s, then zeros
    raises=(np.float32, SLOTS - 2),
    interest=np.float32,
    # By player, each holding's chance of the line, up to a factor, without the last move.
    took=(np.float16, (2, HELD)),
    chances=(np.float16, (SLOTS, HELD)),
    values=(np.float16, (SLOTS, HELD)),  # in the pot after a call
)

# By the board's cards.
_ITERATIONS = {3: 70, 4: 100, 5: 160}
_NEXT = {3: 4, 4: 4, 5: 0}  # streets drawn from the ends of each
_ALWAYS_KEPT = {3: 0.01, 4: 0.03, 5: 0.4}  # a decision of less interest is kept only sometimes
_TURNS, _RIVERS = 26, 5  # that stand for all of a flop's
_ONCE_IN_A_WHILE = 0.04  # how often a check is made at least; a bet, the less the larger
_LEAST_REWARD, _MOST_REWARD = 0.002, 0.5  # of the pot
_CURIOSITY = 0.12  # what a move adds to the root of its share, to give its interest


class Examples(NamedTuple):
    streets: Records
    decisions: Records


class _Point(NamedTuple):
    place: Place
    bets: tuple[int, ...]
    took: Floats
    """By player and sampled holding, the chance of the line."""
    took_before: Floats
    """The same, without the last move."""
    interest: float
    """How much it counts: more the likelier the line, but never little."""


def solve_hand(seed: int) -> Examples:
    """A flop, a few turns that may follow it, and a few rivers after each."""
    generator = np.random.default_rng(seed)
    return joined(list(_solve_from(generator, draw_flop(generator))))


def joined(parts: list[Examples]) -> Examples:
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


def _solve_from(generator: Generator, spot: Setting) -> Iterator[Examples]:
    cards, sample = len(spot.board), draw_sample(generator, spot)
    street = _Street(spot, sample, draw_tree(generator, spot))
    street.solve(_ITERATIONS[cards])
    points = list(street.points())
    choices = [point for point in points if point.place.branch.player is not None]
    least = _ALWAYS_KEPT[cards]
    kept = [point for point in choices if generator.random() * least < point.interest]
    yield street.examples([point._replace(interest=max(point.interest, least)) for point in kept])
    ends = [point for point in points if point.place.lane >= 0 and point.place.branch.stacks[0]]
    odds = np.array([end.interest for end in ends])
    for _ in range(_NEXT[cards] if ends else 0):
        end = ends[generator.choice(len(ends), p=odds / odds.sum())]
        took = end.took / end.took.max(axis=1, keepdims=True)
        later = draw_next(generator, spot, sample, end.place.branch, took)
        yield from _solve_from(generator, later)


class _Street:
    def __init__(self, spot: Setting, sample: Sample, root: Branch) -> None:
        self._spot, self._sample, self._root = spot, sample, root
        weights = np.zeros((2, HOLDINGS))
        np.put_along_axis(weights, sample.holdings, sample.weights, axis=1)
        boards = sample_boards(spot.board, _TURNS, _RIVERS) if len(spot.board) == 3 else None
        paid = {child for branch in _branches(root) for _, child in _unforced(branch)}
        self._layout = Layout(Plan(root, spot.board, weights, {}, boards), rewarded=paid)
        self._walker = Walker(self._layout, 1, leads=missed_leads(self._layout) if boards else None)

    def solve(self, iterations: int) -> None:
        moves, wanted, pots = [], [], []
        for place in _places(self._layout.root):
            branch, called = place.branch, place.branch.pot + place.branch.legal.call
            for number, child in _unforced(branch):
                moves.append((place, number))
                size = (child.pot - called) / called
                wanted.append(_ONCE_IN_A_WHILE / (1 + size))
                pots.append(called / self._root.pot)
        shares_of, least = self._walker.share_meter(moves), np.array(wanted)
        children = [place.children[number] for place, number in moves]
        pay = self._layout.payer(children, [place.branch.player or 0 for place, _ in moves])
        rewards = np.zeros(len(moves))
        for done in range(iterations):
            for player in (0, 1):
                self._walker.walk(learning(player, done))
            if 10 <= done < 0.85 * iterations and done % (1 + iterations // 80) == 0:
                shares = shares_of()
                raised = np.minimum(1.15 * rewards + _LEAST_REWARD, _MOST_REWARD)
                rewards = np.where(shares < least, raised, rewards * 0.8 ** (shares > 1.5 * least))
                pay(rewards * pots)
        pay(0 * rewards)  # the values are the game's own

    def points(self) -> Iterator[_Point]:
        everyone = np.ones((2, HELD))
        waiting = [_Point(self._layout.root, (), everyone, everyone, 1.0)]
        while waiting:
            yield (point := waiting.pop())
            place, player = point.place, point.place.branch.player
            if player is None:
                continue
            chances, held = self._chances(place), self._sample.weights[player] * point.took[player]
            interests = np.sqrt(chances @ held / held.sum()) + _CURIOSITY
            interests *= point.interest / interests.max()
            for number, move in enumerate(place.branch.actions):
                took = point.took.copy()
                took[player] *= chances[number]
                bets = point.bets + ((move.amount,) if isinstance(move, RaiseTo) else ())
                waiting.append(
                    _Point(place.children[number], bets, took, point.took, interests[number])
                )

    def examples(self, points: list[_Point]) -> Examples:
        spot, (holdings, weights), first_pot = self._spot, self._sample, self._root.pot
        stack, board = self._root.stacks[0] / first_pot, (*spot.board, 0, 0)[:5]
        facts = LIMITS.index(spot.limit), len(spot.board), board, stack, holdings, weights
        rows = np.zeros(len(points), DECISION)
        can_meet = (BITS[holdings[0], None] & BITS[holdings[1]]) == 0
        values = self._walker.first_values([point.place for point in points])
        for row, point, worth in zip(rows, points, values, strict=True):
            branch, player = point.place.branch, point.place.branch.player or 0
            bets = tuple(total / first_pot for total in point.bets)
            totals = [move.amount for move in branch.actions if isinstance(move, RaiseTo)]
            raises = tuple(total / first_pot for total in totals)
            slots = Decision(spot.limit, player, stack, bets, raises).slots()
            row["player"], row["interest"] = player, point.interest
            row["took"] = point.took_before / point.took_before.max(axis=1, keepdims=True)
            row["bets"][: len(bets)], row["raises"][: len(raises)] = bets, raises
            row["chances"][slots] = self._chances(point.place)
            rival = weights[1 - player] * point.took[1 - player]
            met = rival @ can_meet if player else can_meet @ rival
            chips = first_pot * worth[:, holdings[player]] / np.maximum(met, 1e-4 * rival.sum())
            chips += first_pot / 2 + branch.bets[player]
            row["values"][slots] = chips / (branch.pot + branch.legal.call)
        return Examples(np.array([(*facts, len(rows))], STREET), rows)

    def _chances(self, place: Place) -> Floats:
        holdings = self._sample.holdings[place.branch.player]
        return self._walker.strategy(place, (0,))[:, holdings]


def _branches(branch: Branch) -> Iterator[Branch]:
    if branch.player is not None:
        yield branch
        for child in branch.children:
            yield from _branches(child)


def _places(place: Place) -> Iterator[Place]:
    yield place
    if place.branch.player is not None:
        for child in place.children:
            yield from _places(child)


def _unforced(branch: Branch) -> Iterator[tuple[int, Branch]]:
    """The moves after which the rival decides, by their numbers."""
    for number, child in enumerate(branch.children if branch.player is not None else ()):
        if child.player is not None:
            yield number, child
