"""Laying a tree and its boards out as the arrays of `kernels/tables`."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import prod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from sidepot.cards.card import Card
from sidepot.odds.boards import rank_holdings
from sidepot.odds.holdings import BITS, CARDS, HIGH, LOW, Floats, Ints, bits_of
from sidepot.solver.postflop.kernels import tables
from sidepot.solver.postflop.kernels.tables import LANES, NO_STRENGTH, Scratch, Shorts, Street
from sidepot.solver.postflop.lines import Move
from sidepot.solver.postflop.runouts import (
    NO_HOLDING,
    SWAPPED_HOLDINGS,
    Board,
    deal_boards,
    harmless_swaps,
)
from sidepot.solver.postflop.tree import RIVER, Branch

Locks: TypeAlias = Mapping[tuple[Move | Card, ...], Floats]
"""By line: a row for each action and a column for each holding, negative where it is free."""

FIRST_WIDTH = NO_HOLDING + 2
"""Before the first street, a holding's place is its number."""
_BYTES_A_NODE = 500  # as Python's objects
_TABLES_BY_HOLDING = 7
# Neighbours that share a card would wait on each other's running sums, so suits take turns.
_SPREAD = np.lexsort((HIGH & 3, (HIGH - LOW) & 3, LOW >> 2, HIGH >> 2))
_CARDS = np.vstack([CARDS, [0, 0]]).astype(np.uint16) * LANES


@dataclass(slots=True, eq=False)
class Place:
    """Where a branch lies in its street's arrays. One branch may have many places."""

    branch: Branch
    stage: int
    decision: int = -1
    lane: int = -1
    """Where a card is due: among the lanes that go on."""
    reward_lane: int = -1
    """Among the folds, which pay in the same way."""
    children: tuple["Place", ...] = ()


class Plan:
    """All that decides a solution's layout. It is quick to make, and knows the memory needed."""

    def __init__(
        self,
        root: Branch,
        board: Sequence[int],
        weights: Floats,
        locks: Locks,
        sample: list[list[Board]] | None = None,
    ) -> None:
        """A `sample` of the boards stands for all of them."""
        self.root, self.locks, self.is_sampled = root, locks, sample is not None
        self.scales = weights.max(axis=1)
        self.weights = weights / self.scales[:, None]
        dealt = [step for line in locks for step in line if isinstance(step, Card)]
        self.boards = sample or deal_boards(
            board, harmless_swaps(board, [weights, *locks.values()], dealt)
        )
        self.counts = [self._count_holdings(boards) for boards in self.boards]

    def chance_of_a_card(self, level: int) -> float:
        """Of each that is dealt after a street, given both players' holdings."""
        board, after = self.boards[level][0], self.boards[level + 1 :]
        dealt = sum(len(after[0][child].copies) for child in board.children.values())
        return (52 - len(board.cards)) / dealt / (48 - len(board.cards)) if dealt else 0

    def entries(self, level: int) -> int:
        """The regrets of a street, and so the work of an iteration on it."""
        actions = _tally(self.root, {})[self.root.street + level, :2]
        return int((_padded(self.counts[level]) * actions).sum())

    def is_packed(self, level: int) -> bool:
        """The rivers of a flop are nearly all of it, so their averages get 16 bits, not 32."""
        return level == 2

    def memory(self, threads: int, levels: int | None = None, *, learns: bool = True) -> int:
        """The bytes that such a `Layout` and its walker take."""
        tallies = _tally(self.root, {})
        total, before = _BYTES_A_NODE * self.root.nodes, 1
        for level, counts in enumerate(self.counts[:levels]):
            *actions, onward, longest = tallies[self.root.street + level].tolist()
            width, each = _width(counts), 4 * learns + (2 if self.is_packed(level) else 4)
            total += self.entries(level) * each
            total += len(counts) * 2 * width * 2 * _TABLES_BY_HOLDING
            rows = sum(actions) + 2 * (before + LANES)
            if self.root.street + level == RIVER:
                rows, onward = min(rows, LANES * (longest + 4)), 0
            total += 4 * width * (2 * rows + 2 * onward) * (threads if level else 1)
            if not level and onward:
                total += 4 * width * (onward + LANES) * len(self.counts[1])
            before = onward
        return total

    def _count_holdings(self, boards: list[Board]) -> Ints:
        bits = np.array([bits_of(board.cards) for board in boards], np.uint64)[:, None]
        counts = [((BITS[row > 0] & bits) == 0).sum(axis=1) for row in self.weights]
        return np.stack(counts, axis=1)


def _tally(branch: Branch, known: dict[Branch, Ints]) -> Ints:
    """By street: each player's actions, the lanes that go on, and the nodes of the largest tree."""
    if branch not in known:
        tally = np.zeros((RIVER + 1, 4), np.int64)
        for child in branch.children:
            below = _tally(child, known)
            tally[:, :3] += below[:, :3]
            tally[:, 3] = np.maximum(tally[:, 3], below[:, 3])
        if branch.player is not None:
            tally[branch.street, branch.player] += len(branch.actions)
        elif branch.children:
            tally[branch.street, 2] += 1
        tally[branch.street, 3] = branch.nodes
        known[branch] = tally
    return known[branch]


class Layout:
    """A plan's arrays, with strategies that have learnt nothing yet."""

    def __init__(
        self,
        plan: Plan,
        *,
        levels: int | None = None,
        learns: bool = True,
        rewarded: Container[Branch] = (),
    ) -> None:
        """It has the first `levels` streets. Unless it `learns` it has no regrets.

        Each of `rewarded`, on the first street, gets a lane that a `payer` can pay from.
        """
        self.plan = plan
        self.root = Place(plan.root, 0)
        self.streets: list[Street] = []
        self.holdings: list[Shorts] = []
        """By street, board, player and place."""
        ways_in = [self.root]
        places = np.broadcast_to(np.arange(NO_HOLDING + 1, dtype=np.uint16), (1, 2, NO_HOLDING + 1))
        for level, boards in enumerate(plan.boards[:levels]):
            counts = plan.counts[level]
            width = _width(counts)
            forest = _Forest(ways_in, width, plan.root.pot, plan.chance_of_a_card(level), rewarded)
            holdings, strengths = _sort_holdings(boards, plan.weights, width)
            records = _board_records(boards, counts, forest.actions)
            parents = np.array([board.parent for board in boards for _ in board.copies])
            copies = np.array([swap for board in boards for swap in board.copies])
            copied = np.repeat(holdings, [len(board.copies) for board in boards], axis=0)
            maps = _look_up(places[parents], SWAPPED_HOLDINGS[copies[:, None, None], copied])
            places = np.full((len(boards), 2, NO_HOLDING + 1), width - 1, np.uint16)
            np.put_along_axis(places, holdings, np.arange(width, dtype=np.uint16), axis=2)
            places[..., NO_HOLDING] = width - 1
            size = int((_padded(counts) * forest.actions).sum())
            street = Street(
                stages=np.array(forest.stages, tables.STAGE),
                decisions=np.array(forest.decisions, tables.DECISION),
                ends=np.array(forest.ends, np.uint32).T.copy(),
                stakes=np.array(forest.stakes, np.float32).T.copy(),
                boards=records,
                strengths=strengths,
                cards=_CARDS[holdings].reshape(len(boards), 2, -1),
                same=_look_up(places[:, ::-1], holdings),
                twins=_look_up(places, _first_twins(boards, holdings)),
                maps=maps,
                regrets=zeros(size if learns else 0),
                averages=zeros(size if plan.is_packed(level) else 2 * size, np.uint16),
                lock_places=np.zeros((0, 0), np.int64),
                locks=zeros(0),
                width=width,
                width_before=self.streets[-1].width if level else FIRST_WIDTH,
                is_river=len(boards[0].cards) == 5,
                is_packed=plan.is_packed(level),
            )
            self.holdings.append(holdings)
            self.streets.append(self._with_locks(street, level))
            ways_in = forest.next_ways_in

    def payer(self, places: Sequence[Place], players: Sequence[int]) -> Callable[[Floats], None]:
        """It gives each player so many first pots for coming to a place, at nobody's cost."""
        street = self.streets[0]
        lanes = street.stages[0]["folds"] + np.array([place.reward_lane for place in places], int)
        return partial(street.stakes.__setitem__, (np.array(players, int), lanes))

    def drop_regrets(self) -> None:
        """They are most of the memory, and only learning needs them."""
        self.streets = [street._replace(regrets=zeros(0)) for street in self.streets]

    def _with_locks(self, street: Street, level: int) -> Street:
        rows: dict[int, NDArray[np.int64]] = {}
        blocks: list[NDArray[Any]] = [street.locks]
        size = 0
        for line, chances in self.plan.locks.items():
            cards = [step for step in line if isinstance(step, Card)]
            if len(cards) != level:
                continue
            place, board = self.root, 0
            for step in line:
                place = place.children[0 if isinstance(step, Card) else place.branch.find(step)]
            for earlier, card in enumerate(cards):
                board = self.plan.boards[earlier][board].children[card]
            player = place.branch.player
            count = _padded(street.boards[board]["holdings"][player])
            table = np.pad(chances, ((0, 0), (0, 1)), constant_values=-1)
            table = table[:, self.holdings[level][board, player, :count]]
            blocks.append(table.reshape(len(table), -1, LANES).swapaxes(0, 1).ravel())
            rows.setdefault(place.decision, np.full(len(street.boards), -1))[board] = size
            size += table.size
        street.decisions["lock"][list(rows)] = range(len(rows))
        lock_places = np.array([*rows.values()], np.int64).reshape(len(rows), len(street.boards))
        return street._replace(lock_places=lock_places, locks=np.concatenate(blocks, dtype="f4"))


class _Forest:
    """Numbers the rows, decisions and lanes of one street's trees."""

    def __init__(
        self,
        ways_in: list[Place],
        width: int,
        first_pot: int,
        chance: float,
        rewarded: Container[Branch],
    ) -> None:
        self._width, self._first_pot = width, first_pot
        self._chance, self._rewarded = chance, rewarded
        self.stages: list[tuple[Any, ...]] = []
        self.decisions: list[tuple[int, ...]] = []
        self.ends: list[tuple[int, int]] = []
        self.stakes: list[tuple[float, float]] = []
        self.actions = [0, 0]
        self.next_ways_in: list[Place] = []
        together = LANES if ways_in[0].branch.street == RIVER else len(ways_in)
        for first in range(0, len(ways_in), together):
            self._add_stage(ways_in[first : first + together], first)

    def _add_stage(self, ways_in: list[Place], first_way_in: int) -> None:
        self._rows = [len(ways_in) + 1] * 2  # row 0 is for lanes that are not in use
        self._choices: tuple[list[tuple[Place, int, int]], ...] = ([], [])
        self._folds: list[tuple[tuple[int, int], tuple[float, float]]] = []
        self._onward: list[tuple[tuple[int, int], tuple[float, float]]] = []
        entries = [((row * self._width,) * 2, (0.0, 0.0)) for row in range(1, len(ways_in) + 1)]
        for place, (rows, _) in zip(ways_in, entries, strict=True):
            self._add(place, (rows[0], rows[1]))

        lanes = [len(self.ends)]
        for kind in (entries, self._folds, self._onward):
            for rows, stakes in [*kind, *[((0, 0), (0.0, 0.0))] * (-len(kind) % LANES)]:
                self.ends.append((rows[0], rows[1]))
                self.stakes.append(stakes)
            lanes.append(len(self.ends))
        bounds, stored = [len(self.decisions)], self.actions.copy()
        for player, choices in enumerate(self._choices):
            for place, parent, first in choices:
                place.decision, count = len(self.decisions), len(place.children)
                self.decisions.append((parent, first, count, self.actions[player], -1))
                self.actions[player] += count
            bounds.append(len(self.decisions))
        self.stages.append((*lanes, first_way_in, bounds[:2], bounds[1:], self._rows, stored))

    def _add(self, place: Place, rows: tuple[int, int]) -> None:
        branch = place.branch
        place.stage = len(self.stages)
        place.children = tuple(Place(child, 0) for child in branch.children)
        if branch in self._rewarded:
            place.reward_lane = len(self._folds)
            self._folds.append((rows, (0.0, 0.0)))
        # Each has put in half of the matched pot, which makes the game zero-sum.
        stake = (branch.pot - abs(branch.bets[0] - branch.bets[1])) / 2 / self._first_pot
        if (player := branch.player) is not None:
            first = self._rows[player] * self._width
            self._rows[player] += len(branch.actions)
            self._choices[player].append((place, rows[player], first))
            for number, child in enumerate(place.children):
                row = first + number * self._width
                self._add(child, (rows[0], row) if player else (row, rows[1]))
        elif branch.folder is not None:
            self._folds.append((rows, (stake, -stake) if branch.folder else (-stake, stake)))
        elif branch.children:
            place.lane = len(self._onward)
            self.next_ways_in += place.children
            self._onward.append((rows, (self._chance,) * 2))
        else:
            self._onward.append((rows, (stake, stake)))


def new_scratch(street: Street) -> Scratch:
    stages, width = street.stages, street.width
    rows = int(stages["rows"].max()) * width
    onward = 0 if street.is_river else int(stages[0]["end"] - stages[0]["onward"]) * width
    sizes = (rows, rows, LANES * width, LANES * width, 52 * LANES, onward, onward)
    return Scratch(*map(zeros, sizes))


def zeros(shape: int | tuple[int, ...], dtype: DTypeLike = np.float32) -> NDArray[Any]:
    """Beginning at a cache line, so that no vector straddles two."""
    size = (shape if isinstance(shape, int) else prod(shape)) * np.dtype(dtype).itemsize
    room = np.zeros(size + 64, np.uint8)
    start = -room.ctypes.data % 64
    return room[start : start + size].view(dtype).reshape(shape)


def _padded(counts: Any) -> Any:
    return -(-counts // LANES) * LANES


def _width(counts: Ints) -> int:
    """An odd number of vectors, so that the rows fall into different sets of the cache."""
    return (int(_padded(counts.max())) // LANES + 1 | 1) * LANES


def _sort_holdings(boards: list[Board], weights: Floats, width: int) -> tuple[Shorts, Shorts]:
    """Each player's holdings on each board, weakest first, and their strengths."""
    holdings = np.full((len(boards), 2, width), NO_HOLDING, np.uint16)
    strengths = np.full((len(boards), 2, width), NO_STRENGTH, np.uint16)
    cards = np.array([board.cards for board in boards], np.uint8)
    for first in range(0, len(boards), 32):  # a few at a time stay in the cache
        some = slice(first, first + 32)
        values = rank_holdings(cards[some])
        values[values == 0] = NO_STRENGTH
        for player, row in enumerate(weights):
            held = _SPREAD[row[_SPREAD] > 0]
            order = held[values[:, held].argsort(axis=1, kind="stable")[:, :width]]
            strengths[some, player, : order.shape[1]] = np.take_along_axis(values, order, axis=1)
            holdings[some, player, : order.shape[1]] = order
    holdings[strengths == NO_STRENGTH] = NO_HOLDING
    return holdings, strengths


def _first_twins(boards: list[Board], holdings: Shorts) -> Shorts:
    """Twins take the first one's values. Rounding could otherwise part their strategies."""
    groups = {board.swaps for board in boards}
    firsts = {swaps: SWAPPED_HOLDINGS[list(swaps)].min(axis=0) for swaps in groups}
    twins = np.empty_like(holdings)
    for number, board in enumerate(boards):
        twins[number] = firsts[board.swaps][holdings[number]]
    return twins


def _look_up(places: Shorts, holdings: Shorts | Ints) -> Shorts:
    """As offsets among lanes."""
    return np.ascontiguousarray(np.take_along_axis(places, holdings, axis=2) * np.uint16(LANES))


def _board_records(boards: list[Board], counts: Ints, actions: list[int]) -> Any:
    records = np.zeros(len(boards), tables.BOARD)
    sizes = (_padded(counts) * actions).ravel()
    copies = np.array([len(board.copies) for board in boards])
    children = np.array([len(board.children) for board in boards])
    records["holdings"], records["stored"] = counts, (sizes.cumsum() - sizes).reshape(-1, 2)
    records["end_map"], records["end_child"] = copies.cumsum(), children.cumsum()
    records["first_map"] = records["end_map"] - copies
    records["first_child"] = records["end_child"] - children
    return records
