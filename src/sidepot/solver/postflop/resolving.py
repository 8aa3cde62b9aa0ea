"""Solving a street that was really played, within a budget of work, so that results repeat.

Two things set it apart from `solve`. A flop is solved on as many run-outs as the budget allows.
And a move that was played counts as made, even if no solution would make it: its player is paid
a little for it, until it is made now and then, by the hands that lose least. The answer to it is
then solved against a range that makes sense, where a plain solution would leave noise.
"""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from sidepot.cards.card import Card
from sidepot.engine.actions import RaiseTo
from sidepot.odds.boards import rank_holdings
from sidepot.odds.holdings import BITS, HOLDINGS, Floats, compatible
from sidepot.solver import solution
from sidepot.solver.postflop.cfr import learning
from sidepot.solver.postflop.kernels.tables import Singles
from sidepot.solver.postflop.layout import Layout, Place, Plan
from sidepot.solver.postflop.lines import Move
from sidepot.solver.postflop.nodes import Solved, SpotNode
from sidepot.solver.postflop.runouts import SWAPPED_HOLDINGS, harmless_swaps, sample_boards
from sidepot.solver.postflop.tree import Branch
from sidepot.solver.postflop.walking import Walker

_LEAST_SHARE = 0.7  # of its iterations, for a tree that is over budget
_ONCE_IN_A_WHILE = 0.1  # how often a check or call is made at least; a bet, the less the larger
_LEAST_REWARD, _MOST_REWARD = 0.003, 1.0  # of the pot
_MIXED = 0.1
_EVERY_RUNOUT = 49 * 48


class Budget(NamedTuple):
    entries: int
    """Actions times holdings times boards. Each takes 8 bytes, and 2 or 3 ns an iteration."""
    iterations: int
    """For that many entries. A smaller tree gets more, and a larger one fewer."""
    most_iterations: int = 600


class Point(NamedTuple):
    """The end of a line. Tables have a column for each holding, and values are in chips."""

    ranges: Floats
    actions: tuple[Move, ...]
    chances: Floats
    values: Floats
    shares: tuple[float, ...]
    """Of the whole range."""
    stays: dict[Move, Floats]
    """After each bet, the chance that the opponent does not fold."""
    noise: float
    """The moves that a holding mixes should be level. For 19 in 20 they are within this."""
    is_sampled: bool


def solve_line(
    root: Branch,
    board: tuple[Card, ...],
    weights: Floats,
    line: Sequence[Move],
    budget: Budget,
    progress: Callable[[float], object] | None = None,
) -> Point:
    """`line` is within the first street. `progress` is told the share that is done."""
    plan = _plan(root, board, weights, budget)
    branches = [root]
    for move in line:
        branches.append(branches[-1].children[branches[-1].find(move)])
    layout = Layout(plan, rewarded=branches[1:])
    is_sampled = plan.is_sampled
    walker = Walker(layout, 1, leads=missed_leads(layout) if is_sampled else None)

    entries = sum(len(street.regrets) for street in layout.streets)
    iterations = budget.iterations * max(_LEAST_SHARE, budget.entries / entries)
    iterations, rewards = int(min(iterations, budget.most_iterations)), [0.0] * len(line)
    for done in range(iterations):
        for player in (0, 1):
            walker.walk(learning(player, done))
        if done < 0.8 * iterations and done % (1 + iterations // 50) == 0:
            _adjust_rewards(walker, line, rewards)
        if progress:
            progress(done / iterations)

    node = SpotNode(board, (), 1.0, Solved(walker), layout.root, weights)
    for move in line:
        node = node.act(move)
    # A sample favours some suits by chance, so holdings that differ only by those are averaged.
    twins = SWAPPED_HOLDINGS[list(harmless_swaps(board, [weights], ())), :HOLDINGS]
    ranges = node._weights[:, twins].mean(axis=1)
    if node.player is None:
        return Point(ranges, (), np.zeros(0), np.zeros(0), (), {}, 0.0, is_sampled)
    chances, values = (table[:, twins].mean(axis=1) for table in (node._chances, node._values))
    stays: dict[Move, Floats] = {
        bet: 1 - node.act(bet)._chances[0] for bet in node.actions if isinstance(bet, RaiseTo)
    }
    noise = _noise(chances, np.nan_to_num(values), node._presence(node.player))
    return Point(ranges, node.actions, chances, values, node.strategy(), stays, noise, is_sampled)


def compile_kernels() -> None:
    from sidepot.solver.postflop.kernels.streets import count_leads

    solution.compile_kernels()
    strengths = np.zeros((1, 1), np.uint16)
    count_leads(strengths, strengths, np.zeros((1, 1), np.int16))


def _plan(root: Branch, board: tuple[Card, ...], weights: Floats, budget: Budget) -> Plan:
    if len(board) > 3:
        return Plan(root, board, weights, {})
    least = Plan(root, board, weights, {}, sample_boards(board, 13, 2))
    a_turn, a_river = least.entries(1) / 13, least.entries(2) / 26
    if 49 * a_turn + _EVERY_RUNOUT * a_river <= budget.entries:
        return Plan(root, board, weights, {})
    # With fewer than four rivers, players on the turn would know too much of what is coming.
    turns = next((n for n in (49, 26) if n * (a_turn + 4 * a_river) <= budget.entries), 13)
    rivers = int(np.clip((budget.entries / turns - a_turn) / max(a_river, 1), 2, 16))
    return Plan(root, board, weights, {}, sample_boards(board, turns, rivers))


def missed_leads(layout: Layout) -> Singles:
    """For each pair of holdings: the first's wins less losses, on all run-outs less the sample."""
    from sidepot.solver.postflop.kernels.streets import count_leads

    flop, holdings = layout.plan.boards[0][0].cards, layout.holdings[0][0]
    deck = [card for card in range(52) if card not in flop]
    every = [(*flop, *rest) for rest in combinations(deck, 2)]
    means = []
    for boards in (every, [river.cards for river in layout.plan.boards[2]]):
        leads = np.zeros((holdings.shape[1],) * 2, np.int16)
        for first in range(0, len(boards), 32):  # a few at a time stay in the cache
            values = rank_holdings(np.array(boards[first : first + 32], np.uint8))
            own, other = (np.pad(values, ((0, 0), (0, 1))).take(row, axis=1) for row in holdings)
            count_leads(own, other, leads)
        means.append(leads * np.float32(_EVERY_RUNOUT / (45 * 44) / len(boards)))
    own, other = np.append(BITS, np.uint64(0))[holdings]
    missed: Singles = (means[0] - means[1]) * ((own[:, None] & other) == 0)
    return missed


def _adjust_rewards(walker: Walker, line: Sequence[Move], rewards: list[float]) -> None:
    place: Place = walker.layout.root
    ranges = walker.layout.plan.weights.copy()
    for number, move in enumerate(line):
        branch, action = place.branch, place.branch.find(move)
        assert branch.player is not None
        chances = walker.strategy(place, (0,))[action]
        present = ranges[branch.player] * compatible(ranges[1 - branch.player])
        size = 0.0
        if isinstance(move, RaiseTo):
            size = (move.amount - max(branch.bets)) / (branch.pot + branch.legal.call)
        wanted = _ONCE_IN_A_WHILE / (1 + size) ** 2 * present.sum()
        if chances @ present < wanted:
            rewards[number] = min(1.15 * rewards[number] + _LEAST_REWARD, _MOST_REWARD)
        elif chances @ present > 1.5 * wanted:
            rewards[number] *= 0.8
        ranges[branch.player] *= chances
        place = place.children[action]
        pots = branch.pot / walker.layout.plan.root.pot
        walker.layout.payer([place], [branch.player])(np.array(rewards[number] * pots))


def _noise(chances: Floats, values: Floats, presence: Floats) -> float:
    gaps = values.max(axis=0) - np.where(chances >= _MIXED, values, np.inf).min(axis=0)
    order = gaps.argsort()
    shares = presence[order].cumsum()
    return max(0.0, float(gaps[order[shares.searchsorted(0.95 * shares[-1])]]))
