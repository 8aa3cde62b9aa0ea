"""Playing a folder of the first format, whose strategies take a hand for two from its first action.

They put holdings in buckets by their strength against any hand, and have only a few sizes. A bet
between two of those counts as both, by the pseudo-harmonic mapping (Ganzfried and Sandholm, 2013).
So the hand stands at several nodes at once, and the play is the mixture of theirs.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import log
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.engine.actions import Fold, RaiseTo
from sidepot.engine.betting import Betting
from sidepot.odds.holdings import CLASS, HIGH, HOLDINGS, LOW, NUMBER, Floats, Ints
from sidepot.solver.array_files import load
from sidepot.solver.blueprint.strengths import showdowns_on
from sidepot.strategy.caching import cached_property
from sidepot.strategy.options import Move, Policy
from sidepot.strategy.rounds import (
    Round,
    as_legal,
    effective_stack,
    passive_move,
    raise_size,
    within_reach,
)
from sidepot.strategy.showdown import without

MARK = "abstraction.npz"
"""The file that tells such a folder."""
_FOLD, _PASS = -1.0, 0.0  # as a move's size; a raise's is its share of the pot
_TOP = 254  # the greatest strength
_SHARES = np.arange(_TOP + 1) / (_TOP + 1)
_TURN_LEVELS = (22 * _SHARES**1.3).astype(np.int64)
_RIVER_LEVELS = (26 * (1 - (1 - _SHARES) ** 0.55) / 0.96).astype(np.int64)
_PUSH_DEPTHS = np.arange(1.5, 10.5, 0.5)
_MOST_PLACES = 6
_COMMITTING = 0.75  # a bet of more of a stack than this leaves too little to fold
_FAINT = 1e-6  # a holding that could not have come this way still needs a move


class _Tree(NamedTuple):
    """An entry for each node. Node 0 is the root, and a node's children are next to each other."""

    round: Ints
    first_child: Ints
    children: Ints
    offset: Ints
    """In `strategy`, of a row for each bucket and a column for each move."""
    size: Floats
    """With `all_in`, of the move that leads here."""
    all_in: NDArray[np.bool_]
    buckets: Ints
    """For each round."""
    strategy: NDArray[np.uint8]


class FirstStrategies:
    def __init__(self, folder: Path) -> None:
        self._cards, self._trees = load(folder / MARK), dict[tuple[str, float], _Tree]()
        self._pushes = load(folder / "push-or-fold.npz")["chances"]
        for path in sorted(folder.glob("*-limit-*[0-9].npz")):
            (limit, _, big_blinds), arrays = path.stem.rpartition("-"), load(path)
            self._trees[limit, float(big_blinds)] = _Tree(*map(arrays.__getitem__, _Tree._fields))

    def follower(self, street: Round) -> "Follower | None":
        """For a hand that is yet to begin, if any strategy is."""
        tree, root = self._tree_for(street.start), _Place(0, np.ones((2, HOLDINGS)))
        return tree and Follower(tree, self._cards, street, (*street.start.rotation,), (root,))

    def _tree_for(self, start: Betting) -> _Tree | None:
        if len(start.stacks) > 2 or len(start.rotation) < 2 or start.find_actor() is None:
            return None
        totals = [stack + bet for stack, bet in zip(start.stacks, start.bets, strict=True)]
        limit, depth = start.rules.limit, min(totals) / start.rules.big_blind
        if limit == "no-limit" and depth <= _PUSH_DEPTHS[-1]:
            return self._push_or_fold(depth)
        near = [d for each, d in self._trees if each == limit and (start.fixed or depth <= 2 * d)]
        return self._trees[limit, min(near, key=lambda d: abs(log(d / depth)))] if near else None

    def _push_or_fold(self, depth: float) -> _Tree:
        """The root has a fold, a call that is never made, and a push with its two answers."""
        pushes, calls = self._pushes[np.abs(_PUSH_DEPTHS - depth).argmin()]
        rows = np.transpose([40 - pushes, 0 * pushes, pushes]), np.transpose([40 - calls, calls])
        nodes = np.zeros((4, 6), np.int64)
        nodes[1:, 0], nodes[1:, 3] = (1, 3, 0), (4, 2, rows[0].size)
        sizes = np.array([_PASS, _FOLD, _PASS, (depth - 1) / 2, _FOLD, _PASS])
        buckets, strategy = np.array([len(pushes)]), np.concatenate(rows, axis=None)
        return _Tree(nodes[0], nodes[1], nodes[2], nodes[3], sizes, sizes > 0, buckets, strategy)


class _Place(NamedTuple):
    node: int
    reach: Floats
    """By player, how likely each holding is to be here and not at another node."""


class _Option(NamedTuple):
    child: int
    move: Move
    chances: Floats


@dataclass(frozen=True, eq=False)
class Follower:
    """One point of a hand."""

    tree: _Tree
    cards: dict[str, Any]
    street: Round
    seats: tuple[int, ...]
    places: tuple[_Place, ...]

    def policy(self) -> Policy:
        found: dict[Move, Floats] = {}
        for options, weight in zip(self._options, self._weights, strict=True):
            for _, move, chances in options:
                found[move] = found.get(move, 0) + weight * chances
        moves = sorted(found, key=lambda move: getattr(move, "amount", -(move == Fold())))
        return Policy(tuple(moves), np.array([found[move] for move in moves]))

    def likelihood(self, move: Move) -> Floats:
        """Each holding's chance of a move like this one."""
        total = np.zeros(HOLDINGS)
        for options, weight in zip(self._options, self._weights, strict=True):
            total += weight * sum(share * c for (*_, c), share in self._translate(options, move))
        return total

    def after(self, street: Round) -> "Follower | None":
        """`street` has one more move, or is the next. None once the hand has left the tree."""
        places = list(self._moved(street.turns[-1].move) if street.turns else self.places)
        if street.now.find_actor() is not None:
            tree, round_ = self.tree, max(0, len(street.board) - 2)
            places = [p for p in places if tree.children[p.node] and tree.round[p.node] == round_]
        places.sort(key=lambda place: -place.reach.sum(axis=1).prod())
        return replace(self, street=street, places=(*places[:_MOST_PLACES],)) if places else None

    @property
    def _player(self) -> int:
        return self.seats.index(self.street.now.rotation[0])

    @property
    def _weights(self) -> Floats:
        weights = np.array([place.reach[self._player] for place in self.places])
        return weights / weights.sum(axis=0)  # type: ignore[no-any-return]

    @cached_property
    def _options(self) -> list[list[_Option]]:
        tree, buckets, found = self.tree, _buckets(self.street.board, self.cards), []
        for node, _ in self.places:
            first, count = int(tree.first_child[node]), int(tree.children[node])
            rows = tree.strategy[tree.offset[node] :][: count * int(tree.buckets[tree.round[node]])]
            chances = rows.reshape(-1, count)[buckets].T
            children = range(first, first + count)
            moves = map(self._real_move, children)
            found.append(list(map(_Option, children, moves, chances / chances.sum(axis=0))))
        return found

    def _real_move(self, child: int) -> Move:
        now, size = self.street.now, float(self.tree.size[child])
        call, stack = now.legal(seat := now.rotation[0]).call, effective_stack(now, seat)
        if size <= _PASS or stack <= now.price:
            return Fold() if size == _FOLD and call else passive_move(now, seat)
        total = now.price + round(size * (now.pot + call))
        is_all_in = self.tree.all_in[child] or total > _COMMITTING * stack
        return as_legal(now, seat, RaiseTo(stack if is_all_in else total))

    def _moved(self, move: Move) -> Iterator[_Place]:
        for place, options in zip(self.places, self._options, strict=True):
            for (child, _, chances), share in self._translate(options, move):
                reach = place.reach * share
                reach[self._player] *= chances + _FAINT
                yield _Place(child, reach)

    def _translate(self, options: list[_Option], move: Move) -> list[tuple[_Option, float]]:
        """The moves that a real one counts as, each with its share."""
        now, sizes = self.street.now, self.tree.size[[option.child for option in options]]
        move = within_reach(now, now.rotation[0], move)
        if not isinstance(move, RaiseTo):
            wanted = _FOLD if move == Fold() else _PASS
            return [(options[number], 1) for number in np.flatnonzero(sizes == wanted)]
        first, size = int(sizes.searchsorted(_PASS, "right")), raise_size(now, move)
        above = int(sizes.searchsorted(size))
        if now.fixed or above in (first, len(sizes)):
            return [(option, 1) for option in options[max(first, min(above, len(sizes) - 1)) :][:1]]
        low, high = sizes[above - 1 : above + 1]
        share = float((high - size) * (1 + low) / ((high - low) * (1 + size)))
        parts = zip(options[above - 1 : above + 1], (share, 1 - share), strict=True)
        return [part for part in parts if part[1] > 0.01]


def _buckets(board: tuple[int, ...], cards: dict[str, Any]) -> Ints:
    if not board:
        return CLASS
    is_free = without(board)
    if len(board) == 3:
        return np.where(is_free, _flop_buckets(board, cards), 0)
    beaten, counts = showdowns_on(board).beaten(is_free)
    # A holding's place among the other 1,080 that a whole board leaves.
    strengths = np.rint((beaten * 1081 - 0.5).clip(0) * _TOP / 1080)
    means = strengths.sum(axis=0, dtype=float) / counts
    if len(board) == 5:
        return 26 * _texture(board) + _RIVER_LEVELS[means.astype(np.int64)]  # type: ignore[no-any-return]
    spreads = np.sqrt(((strengths**2).sum(axis=0) / counts - means**2).clip(0))
    levels = _TURN_LEVELS[np.rint(means).astype(np.int64)]
    spread_levels = (np.rint(spreads)[:, None] > cards["turn_spreads"][levels]).sum(axis=1)
    return 3 * (22 * _texture(board) + levels) + spread_levels  # type: ignore[no-any-return]


def _flop_buckets(flop: tuple[int, ...], cards: dict[str, Any]) -> Ints:
    """They are stored for one order of the suits: by each suit's set of ranks, rising."""
    suits = np.array([sum(1 << (card >> 2) for card in flop if card & 3 == s) for s in range(4)])
    order = suits.argsort(kind="stable")
    shape = sum(int(ranks) << 16 * place for place, ranks in enumerate(suits[order]))
    renamed, row = order.argsort(), cards["flops"].searchsorted(np.uint64(shape))
    holdings = NUMBER[HIGH & ~3 | renamed[HIGH & 3], LOW & ~3 | renamed[LOW & 3]]
    return cards["flop_buckets"][row, holdings]  # type: ignore[no-any-return]


def _texture(board: tuple[int, ...]) -> int:
    """Of a turn or a river: 0 for a dry board, and more the likelier it makes big hands."""
    suited = np.bincount([card & 3 for card in board]).max()
    ranks = sum({1 << (card >> 2) for card in board})
    repeats, line = len(board) - ranks.bit_count(), ranks << 1 | ranks >> 12
    connected = max((line >> low & 31).bit_count() for low in range(10))
    if len(board) == 4:
        return int(suited >= 3 or connected == 4 or repeats > 1)
    return 2 if suited >= 4 or connected >= 4 or repeats > 1 else int(suited == 3 or repeats > 0)
