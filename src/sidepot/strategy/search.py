"""The turn and the river between two players, solved afresh for the sizes that are really bet.

This is nested safe subgame solving (Brown and Sandholm, 2017). A street is solved as it begins,
and again after each of the rival's bets. Each time, the rival may come with any holding that would
gain by it, against what the solution before gave that holding. So the answer leaves nothing to gain
by an odd line or size. The turn's first values are the blueprint's estimates.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sidepot.cards.card import Card
from sidepot.engine.actions import RaiseTo
from sidepot.odds.holdings import HOLDINGS, Floats, Ints, compatible
from sidepot.solver.blueprint.bets import COMMITTING
from sidepot.solver.postflop.layout import Plan
from sidepot.solver.postflop.nodes import SpotNode, tables_of
from sidepot.solver.postflop.safe import Rival, solve_safely
from sidepot.solver.postflop.sizes import read_sizes
from sidepot.solver.postflop.tree import Branch, Menu, build_tree
from sidepot.strategy.heads_up import can_solve
from sidepot.strategy.options import Policy, Ranges
from sidepot.strategy.playing import Play
from sidepot.strategy.rounds import Round, as_legal, effective_stack, raise_size, within_reach
from sidepot.strategy.showdown import glance, without

# Entries of the tree times iterations, by the board's cards. Not time, so seeded play repeats.
_WORK = {4: 200_000_000, 5: 60_000_000}
_OVERHEAD = {4: 800_000, 5: 30_000}  # what an iteration costs besides, as so many entries
_ITERATIONS = {4: (48, 150), 5: (150, 600)}  # the least for which a tree is cut down, and the most
# From the richest tree down: the bets now, the raises now, the river's bets, and its most bets.
_MENUS = {
    4: (
        ("33%, 75%, 150%", "70%", "40%, 110%", 2),
        ("40%, 100%", "70%", "80%", 2),
        ("40%, 100%", "70%", "80%", 1),
        ("66%", "70%", "80%", 2),
        ("66%", "70%", "80%", 1),
    ),
    5: (
        ("25%, 55%, 100%, 200%, all-in", "45%, 110%, all-in", "", 0),
        ("33%, 75%, 175%", "80%", "", 0),
    ),
}
_ESTIMATE_SLACK, _SOLVED_SLACK = 0.05, 0.02  # of the pot, for the error of the values before
_AS_EXPECTED = (
    0.1  # after a small bet, the weight of the hands that the solution bets, against the rest
)
_RARE = 0.01  # of the likeliest holding's weight: a rarer one of our own plays like its neighbour


class Searcher:
    """Keeps one seat's solutions through a hand, so that each later one can build on them."""

    def __init__(self) -> None:
        self._line: list[object] = []
        self._found: dict[int, Search] = {}  # by the point of that line

    def policy(self, plays: Sequence[Play]) -> Policy | None:
        """For the seat to act. None unless two players began this turn or river."""
        street, seat = plays[-1].street, plays[-1].seat
        if seat is None or len(street.board) < 4 or not can_solve(street):
            return None
        # A hand is known by its facts: other tables may have pushed its plays out of the cache.
        start = plays[0].street.start
        line = [(seat, start.rules, start.stacks, start.log), *map(_step, plays[1:])]
        self._found = {n: s for n, s in self._found.items() if line[: n + 1] == self._line[: n + 1]}
        self._line = line
        # It solves nothing for the sake of a decision that it made without search.
        first = len(plays) - 1 - len(street.turns)
        acted = [n for n in range(len(plays) - 1) if plays[n].seat == seat]
        search = self._found.get(acted[-1]) if acted else None
        if search:
            first = acted[-1]
        elif acted and acted[-1] >= first:
            first = len(plays) - 1
        for number in range(first, len(plays)):
            search = self._found.get(number) or _advance(search, plays[number], seat)
            if search:
                self._found[number] = search
        return search.policy(street) if search else None


def _step(play: Play) -> object:
    return play.street.turns[-1].move if play.street.turns else play.street.board


def _advance(before: "Search | None", play: Play, seat: int) -> "Search | None":
    street = play.street
    if before:
        return before.after(street) if street.turns else before.on_the_river(street)
    if play.seat is None:
        return None
    worth = _estimated_values(play, seat) if play.is_solved and not street.turns else None
    return Search.begin(street, seat, play.ranges, worth)


def _estimated_values(play: Play, seat: int) -> Floats | None:
    """By the blueprint, the chips that each of the rival's holdings wins from a street's start."""
    points = [(play, 1.0)]
    if play.seat == seat:
        shares = play.policy.chances @ play.ranges[seat] / play.ranges[seat].sum()
        points = list(zip(map(play.after, play.policy.moves), shares, strict=True))
    total = np.zeros(HOLDINGS)
    for point, share in points:
        if (values := point.policy.values) is None:
            return None
        total += share * values.max(axis=0)
    return total


@dataclass(frozen=True, eq=False)
class Search:
    """One seat's solution, at the point that the hand has come to."""

    seat: int
    player: int
    node: SpotNode

    @classmethod
    def begin(cls, street: Round, seat: int, ranges: Ranges, worth: Floats | None) -> "Search":
        """At any point. `worth` is the rival's, if the street is yet to begin."""
        rival = ranges[sum(street.start.rotation) - seat]
        known = None if worth is None else worth + _ESTIMATE_SLACK * street.now.pot
        return _solve(street, seat, ranges[seat], Rival(rival, _any(street.board), known))

    def policy(self, street: Round) -> Policy:
        _, chances, values = tables_of(self.node)
        like = _neighbours(street.board, chances.sum(axis=0))
        moves = tuple(as_legal(street.now, self.seat, move) for move in self.node.actions)
        # Sizes that differ only beyond the rival's stack, or under the least bet, are one move.
        distinct, values = [moves.index(move) for move in dict.fromkeys(moves)], values[:, like]
        merged = np.array([[moves[number] == move for move in moves] for number in distinct])
        known = None if np.isnan(values).any() else values[distinct]
        return Policy(
            tuple(dict.fromkeys(moves)), np.einsum("dm,mh->dh", merged, chances[:, like]), known
        )

    def after(self, street: Round) -> "Search | None":
        """After the street's last move. None if that was our own, and not this solution's."""
        seat, played, before = street.turns[-1]
        move, node = within_reach(before, seat, played), self.node
        if seat == self.seat or not isinstance(move, RaiseTo):
            return replace(self, node=node.act(move)) if move in node.actions else None
        held = tables_of(node).weights[1 - self.player]
        bets = [isinstance(action, RaiseTo) for action in node.actions]
        expected = held * (tables_of(node).chances[bets].sum(axis=0) + _RARE)
        # Its values count from before the bet, and the new solution's from after it.
        known = tables_of(node).values.max(axis=0) + move.amount - before.bets[seat]
        others = held / held.sum() + _any(street.board)
        # The larger the bet, the fewer the hands that gain by it, and the more each of them does.
        size = raise_size(before, move)
        rival = Rival(expected, others * (1 + size) ** 1.5 / _AS_EXPECTED, known)
        return _solve(street, self.seat, tables_of(node).weights[self.player], rival)

    def on_the_river(self, street: Round) -> "Search":
        node, rival = self.node.deal(street.board[-1]), 1 - self.player
        known = _values_of(node, rival) + _SOLVED_SLACK * street.now.pot
        coming = Rival(tables_of(node).weights[rival], _any(street.board), known)
        return _solve(street, self.seat, tables_of(node).weights[self.player], coming)


def _solve(street: Round, seat: int, own: Floats, rival: Rival) -> Search:
    """From the street's present point on."""
    player, board = street.start.rotation.index(seat), street.board
    own = own * without(board)
    own = own / own.max() if own.any() else without(board)
    own[own < min(_RARE, np.sort(own)[-40])] = 0
    rival = rival.on(without(board))
    weights = np.array([own, rival.expected + rival.possible][:: 1 - 2 * player])
    least, most = _ITERATIONS[len(board)]
    work = _WORK[len(board)] * (2 if street.now.price else 3) // 3  # two solves may share a turn
    for sizes in _MENUS[len(board)]:
        plan = Plan(_tree(street, *sizes), board, weights, {})
        iterations = work // sum(map(plan.entries, range(len(plan.boards))), _OVERHEAD[len(board)])
        if iterations >= least:
            break
    node = solve_safely(plan, board, player, rival, max(least // 2, min(iterations, most)))
    return Search(seat, player, node)


def _tree(street: Round, bets: str, raises: str, later_bets: str, later_cap: int) -> Branch:
    start, number = street.start, len(street.board) - 3
    line = [within_reach(turn.before, turn.seat, turn.move) for turn in street.turns]
    made = sum(isinstance(move, RaiseTo) for move in line)
    cap = made + (2 if number == 1 and not start.fixed else 3)
    if start.fixed:
        cap, later_cap = min(cap, start.rules.raise_cap or cap), later_cap + 1
        later_cap = min(later_cap, start.rules.raise_cap or later_cap)
    menu = Menu(
        start.rules,
        bets=read_sizes({"turn": bets, "river": later_bets or bets}),
        raises=read_sizes(raises, are_raises=True),
        leads={},
        all_in_above=COMMITTING,
        lines_replace=True,
        caps=(None, cap, later_cap if number == 1 else cap),
        soft_cap=None if start.fixed else number,
    )
    stack = effective_stack(start, start.rotation[0])
    return build_tree(menu, number, start.pot, stack, None, [line]).follow(line)[0]


def _values_of(node: SpotNode, player: int) -> Floats:
    """The chips that each of a player's holdings can win from the start of a street."""
    if node.player == player:
        return tables_of(node).values.max(axis=0)  # type: ignore[no-any-return]
    total, met = np.zeros(HOLDINGS), np.zeros(HOLDINGS)
    for answer in map(node.act, node.actions):
        values = tables_of(answer).values.max(axis=0)
        weights = compatible(tables_of(answer).weights[1 - player]) * ~np.isnan(values)
        total, met = total + weights * np.nan_to_num(values), met + weights
    return total / np.where(met > 0, met, np.nan)


def _any(board: tuple[Card, ...]) -> Floats:
    return without(board) / without(board).sum()  # type: ignore[no-any-return]


def _neighbours(board: tuple[Card, ...], is_solved: Floats) -> Ints:
    """Each holding, or where that was left out, the next weaker one that was not."""
    ranks, solved = glance(board), np.flatnonzero(is_solved)
    solved = solved[ranks[solved].argsort(kind="stable")]
    nearest = solved[np.maximum(ranks[solved].searchsorted(ranks, "right") - 1, 0)]
    return np.where(is_solved, np.arange(HOLDINGS), nearest)
