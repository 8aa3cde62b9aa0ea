"""Passes over a whole tree, on any number of threads, and reading their results."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from sidepot.odds.holdings import HOLDINGS, Floats, compatible
from sidepot.odds.workers import share_out
from sidepot.solver.postflop.kernels import tables
from sidepot.solver.postflop.kernels.tables import (
    FOLLOW,
    LANES,
    RESPOND,
    Scratch,
    Singles,
    Street,
    Walk,
)
from sidepot.solver.postflop.layout import (
    FIRST_WIDTH,
    Layout,
    Place,
    new_scratch,
    zeros,
)

_RIVER_TASKS = 12  # on the turn, one river is too little work to hand to a thread


class Walker:
    """Values are in first pots, and counted from an even split of each pot."""

    def __init__(
        self,
        layout: Layout,
        threads: int,
        river_values: Singles | None = None,
        leads: Singles | None = None,
    ) -> None:
        """`river_values` are what `rivers_worth` gave, and stand in for a layout's river.

        `leads` is what a sample of boards misses of each holding's equity against each, as wins
        less losses. It is paid on the pot with which the first street ends.
        """
        self.layout, self.river_values = layout, river_values
        streets, weights = layout.streets, layout.plan.weights
        self._reach_in = zeros((2, FIRST_WIDTH * LANES))
        self._reach_in[:, : HOLDINGS * LANES : LANES] = weights
        self._values_out = zeros(FIRST_WIDTH * LANES)
        self._deals = float(weights[0] @ compatible(weights[1]))

        # The tasks are the same for any number of threads, and their sums are added in order.
        boards = len(streets[1].boards) if len(streets) > 1 else 0
        tasks = min(boards, _RIVER_TASKS) if streets[-1].is_river and len(streets) == 2 else boards
        self._tasks = list(pairwise(boards * task // max(tasks, 1) for task in range(tasks + 1)))
        first = new_scratch(streets[0])
        self._sums = zeros((tasks, len(first.onward_values)))
        self._scratch = [
            [first, *map(new_scratch, streets[1:])] for _ in range(max(1, min(threads, tasks)))
        ]
        self._leads = None if leads is None else (leads, -leads.T.copy())
        self._stakes = np.zeros(len(first.onward_values) // streets[0].width, np.float32)
        for place in _street_ends(layout.root):
            self._stakes[place.lane] = place.branch.pot / 2 / layout.plan.root.pot

    def walk(self, walk: Walk) -> Singles:
        """The value of each of the walker's holdings, weighted by the opponent's reach."""
        self._values_out.fill(0)
        reach = self._reach_in[1 - walk.player]
        self._walk_board(walk, self._scratch[0], 0, 0, 0, reach, self._values_out)
        return self._values_out[: HOLDINGS * LANES : LANES]

    def set_reach(self, player: int, weights: Floats) -> None:
        """In place of the plan's weights, and with no holding that those lack."""
        self._reach_in[player, : HOLDINGS * LANES : LANES] = weights

    def exploitability(self) -> float:
        """The mean gain of the two best responses."""
        total = 0.0
        for player, weights in enumerate(self.layout.plan.weights):
            total += float(weights @ self.walk(Walk(player, RESPOND)))
        return max(0.0, total / self._deals / 2)

    def strategy(self, place: Place, boards: Sequence[int]) -> Floats:
        """A row for each action and a column for each holding. `boards` lead to the place's own."""
        level, board, player = len(boards) - 1, boards[-1], place.branch.player
        street = self.layout.streets[level]
        decision, record = street.decisions[place.decision], street.boards[board]
        count = -(-int(record["holdings"][player]) // LANES) * LANES
        start = int(record["stored"][player]) + int(decision["stored"]) * count
        size = len(place.children) * count
        if street.is_packed:
            packed = street.averages[start : start + size].astype(np.uint32)
            weights = ((packed << tables.PACKED_SHIFT) + tables.PACKED_ZERO).view(np.float32)
        else:
            weights = street.averages.view(np.float32)[start : start + size]
        blocks = weights.reshape(-1, len(place.children), LANES).astype(np.float64)
        blocks /= blocks.sum(axis=1, keepdims=True)
        if decision["lock"] >= 0 and (lock := street.lock_places[decision["lock"], board]) >= 0:
            locked = street.locks[lock : lock + size].reshape(blocks.shape)
            blocks = np.where(locked < 0, blocks, locked)
        rows = blocks.swapaxes(0, 1).reshape(len(place.children), count)
        return self._by_holding(rows, level, board, place.branch.player or 0)

    def values(self, place: Place, boards: Sequence[int]) -> Floats:
        """As `strategy`, weighted by the opponent's reach. Where a card is due, player 0's."""
        level, board, player = len(boards) - 1, boards[-1], place.branch.player or 0
        street, width = self.layout.streets[level], self.layout.streets[level].width
        scratch = self._follow(player, boards, place.stage)
        if place.branch.player is None:
            lanes = scratch.onward_values.reshape(-1, width, LANES)
            rows = lanes[None, place.lane // LANES, :, place.lane % LANES]
            rows = rows * self.layout.plan.chance_of_a_card(level)
        else:
            rows = _rows_of(place, street, scratch)
        return self._by_holding(rows, level, board, player)

    def first_values(self, places: Sequence[Place]) -> list[Floats]:
        """The `values` of many decisions on the first street, for the price of two."""
        found, street = {}, self.layout.streets[0]
        for player in (0, 1):
            scratch = self._follow(player, (0,), 0)
            for place in places:
                if place.branch.player == player:
                    found[place] = self._by_holding(_rows_of(place, street, scratch), 0, 0, player)
        return [found[place] for place in places]

    def share_meter(self, moves: Sequence[tuple[Place, int]]) -> Callable[[], Floats]:
        """It tells how much of its range makes each of these moves on the first street, by now."""
        street = self.layout.streets[0]
        averages, board = street.averages.view(np.float32), street.boards[0]
        owners = np.full(len(averages), len(moves))  # the last is for all the other moves
        totals = np.full(len(averages), len(street.decisions))
        for owner, (place, action) in enumerate(moves):
            player, actions = place.branch.player, len(place.children)
            count = -(-int(board["holdings"][player]) // LANES) * LANES
            start = board["stored"][player] + street.decisions[place.decision]["stored"] * count
            span = slice(start, start + actions * count)
            owners[span].reshape(-1, actions, LANES)[:, action] = owner
            totals[span] = place.decision
        decisions = [place.decision for place, _ in moves]
        return lambda: (
            np.bincount(owners, averages)[: len(moves)] / np.bincount(totals, averages)[decisions]
        )

    def rivers_worth(self) -> Singles:
        """What the rivers give to each turn board and player, under the average strategies."""
        if self.river_values is not None:
            return self.river_values
        boards = self.layout.plan.boards
        turns = [(0,)] if len(boards) == 2 else [(0, turn) for turn in range(len(boards[1]))]
        return np.array(
            [[self._follow(p, turn, 0).onward_values.copy() for p in (0, 1)] for turn in turns]
        )

    def _follow(self, player: int, boards: Sequence[int], stage: int) -> Scratch:
        """Walk just what lies on the way to a stage, or below it, and give its scratch."""
        from sidepot.solver.postflop.kernels.streets import open_stage

        walk, scratch = Walk(player, FOLLOW), self._scratch[0]
        reach, out = self._reach_in[1 - player], self._values_out
        for street, room, board in zip(self.layout.streets, scratch, boards[:-1], strict=False):
            open_stage(street, room, walk, board, 0, reach)
            reach, out = room.onward_reach, room.onward_values
        self._walk_board(walk, scratch, len(boards) - 1, boards[-1], stage, reach, out)
        return scratch[len(boards) - 1]

    def _walk_board(
        self,
        walk: Walk,
        scratch: list[Scratch],
        level: int,
        board: int,
        stage: int,
        reach: Singles,
        out: Singles,
    ) -> None:
        from sidepot.solver.postflop.kernels.streets import close_stage, open_stage

        street, room = self.layout.streets[level], scratch[level]
        open_stage(street, room, walk, board, stage, reach)
        if level + 1 < len(self.layout.streets):
            if level:
                record = street.boards[board]
                children = int(record["first_child"]), int(record["end_child"])
                self._walk_boards(walk, scratch, level + 1, children, room.onward_values)
            else:
                self._share_tasks(walk)
        elif self.river_values is not None:
            room.onward_values[:] = self.river_values[board, walk.player]
        close_stage(street, room, walk, board, stage, out)

    def _walk_boards(
        self, walk: Walk, scratch: list[Scratch], level: int, span: tuple[int, int], out: Singles
    ) -> None:
        from sidepot.solver.postflop.kernels.streets import walk_rivers

        street, reach = self.layout.streets[level], scratch[level - 1].onward_reach
        if street.is_river:
            walk_rivers(street, scratch[level], walk, *span, reach, out)
        else:
            for board in range(*span):
                self._walk_board(walk, scratch, level, board, 0, reach, out)

    def _share_tasks(self, walk: Walk) -> None:
        def work(thread: int, task: int) -> None:
            self._sums[task].fill(0)
            self._walk_boards(walk, self._scratch[thread], 1, self._tasks[task], self._sums[task])

        share_out(work, range(len(self._tasks)), len(self._scratch))
        first = self._scratch[0][0]
        self._sums.sum(axis=0, out=first.onward_values)
        if self._leads is not None:
            shape = (-1, self.layout.streets[0].width, LANES)
            stakes = self._stakes.reshape(-1, 1, LANES) / self.layout.plan.chance_of_a_card(0)
            missed = self._leads[walk.player] @ first.onward_reach.reshape(shape) * stakes
            first.onward_values[:] += missed.ravel()

    def _by_holding(self, rows: Floats | Singles, level: int, board: int, player: int) -> Floats:
        table = np.zeros((len(rows), HOLDINGS + 1))
        table[:, self.layout.holdings[level][board, player, : rows.shape[1]]] = rows
        return table[:, :HOLDINGS]


def _rows_of(place: Place, street: Street, scratch: Scratch) -> Singles:
    first = street.decisions[place.decision]["first"] // street.width
    return scratch.values.reshape(-1, street.width)[first : first + len(place.children)]


def _street_ends(place: Place) -> Iterator[Place]:
    """Where the next card is due."""
    if place.lane >= 0:
        yield place
    else:
        for child in place.children:
            yield from _street_ends(child)
