"""The nodes of a solved spot. They speak of the real cards, whichever suits were solved."""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from threading import Lock
from time import monotonic
from typing import NamedTuple

import numpy as np

from sidepot.cards.card import DECK, Card, require_distinct
from sidepot.odds.details import breakdown
from sidepot.odds.holdings import BITS, HOLDINGS, NUMBER, Floats, bits_of, compatible
from sidepot.odds.ranges import range_of
from sidepot.solver.node import Node, unreached
from sidepot.solver.postflop.cfr import Goal, run_cfr
from sidepot.solver.postflop.kernels.tables import Singles
from sidepot.solver.postflop.layout import Layout, Place, Plan
from sidepot.solver.postflop.lines import LineLike, Move, read_line, read_move, write_line
from sidepot.solver.postflop.runouts import SWAPPED_CARDS, SWAPPED_HOLDINGS
from sidepot.solver.postflop.walking import Walker
from sidepot.solver.spot import require_player

RIVER_ACCURACY = 0.001
"""Of a river that a compact solution solves again, as a share of that river's pot."""
_FAINT = 1e-9  # of the likeliest holding's weight: enough to be given a strategy
_MEASURABLE = 1e-5  # a smaller part of a range is lost in the rounding of the whole
_LEAST_REACH = 1e-28


class Solved:
    """A walker that many nodes, on any threads, may share."""

    def __init__(self, walker: Walker) -> None:
        self.walker, self.plan, self._lock = walker, walker.layout.plan, Lock()
        self.values = lru_cache(256)(partial(_values_under, self._lock, walker))
        self.rivers: dict[tuple[Place, tuple[Card, ...]], Solved] = {}

    def rivers_worth(self) -> Singles:
        with self._lock:
            return self.walker.rivers_worth()


def _values_under(lock: Lock, walker: Walker, place: Place, boards: tuple[int, ...]) -> Floats:
    """No method: a cache of one would be a cycle, and keep a dropped solution's memory."""
    with lock:
        return walker.values(place, boards)


@dataclass(frozen=True, eq=False, repr=False)
class SpotNode(Node):
    board: tuple[Card, ...]
    line: tuple[Move | Card, ...]
    """The actions and cards since the root."""
    chance: float
    """How often the actions of `line` are taken, given its cards."""
    _solved: Solved
    _place: Place
    _weights: Floats
    _boards: tuple[int, ...] = (0,)
    _swaps: tuple[int, ...] = ()
    """These turn the real suits into the solved ones."""

    player: int | None = field(init=False)
    actions: tuple[Move, ...] = field(init=False)
    pot: int = field(init=False)
    bets: tuple[int, ...] = field(init=False)
    stacks: tuple[int, ...] = field(init=False)

    def __post_init__(self) -> None:
        for name in ("player", "actions", "pot", "bets", "stacks"):
            object.__setattr__(self, name, getattr(self._place.branch, name))

    @property
    def cards(self) -> tuple[Card, ...]:
        """Those that can come now. There are none unless a card is due."""
        is_due = self.player is None and self._place.branch.children
        return tuple(card for card in DECK if is_due and card not in self.board)

    @property
    def is_over(self) -> bool:
        return not self._place.branch.children

    def act(self, action: Move | str) -> "SpotNode":
        number = self._place.branch.find(read_move(action))
        assert self.player is not None
        weights, present = self._weights.copy(), self._presence(self.player)
        weights[self.player] *= self._chances[number]
        share = float(self._chances[number] @ present / present.sum()) if present.any() else 0.0
        return replace(
            self,
            line=(*self.line, self.actions[number]),
            chance=self.chance * share,
            _place=self._place.children[number],
            _weights=weights,
        )

    def deal(self, card: Card | str) -> "SpotNode":
        """The node after the turn or the river card."""
        card = Card(card)
        self._place.branch.after(card)
        require_distinct([*self.board, card])
        solved_card, parent = int(card), self._solved.plan.boards[len(self._boards) - 1]
        for swap in self._swaps:
            solved_card = SWAPPED_CARDS[swap][solved_card]
        before = parent[self._boards[-1]]
        swap = min(before.swaps, key=lambda swap: SWAPPED_CARDS[swap][solved_card])
        node = replace(
            self,
            board=(*self.board, card),
            line=(*self.line, card),
            _place=self._place.children[0],
            _weights=self._weights * ((BITS >> np.uint64(card) & np.uint64(1)) == 0),
            _boards=(*self._boards, before.children[SWAPPED_CARDS[swap][solved_card]]),
            _swaps=(*self._swaps, swap),
        )
        is_kept = len(node._boards) <= len(self._solved.walker.layout.streets)
        return node if is_kept else node._solve_river()

    def walk(self, line: LineLike) -> "SpotNode":
        """The node after several actions and cards: "check, bet 660, call, 7s"."""
        node = self
        for step in read_line(line):
            node = node.deal(step) if isinstance(step, Card) else node.act(write_line([step]))
        return node

    def ev(self, player: int) -> float:
        player, branch = require_player(player), self._place.branch
        if branch.folder is not None:
            return 0.0 if player == branch.folder else float(self.pot)
        if self.is_over:
            return self.pot * self.equity(player)
        actor = self.player or 0
        weights = self._presence(actor) * ~np.isnan(self._values[0])
        if not weights.any():
            raise unreached()
        chances = self._chances if self.actions else 1.0
        value = float((chances * np.nan_to_num(self._values)).sum(axis=0) @ weights / weights.sum())
        return value if player == actor else self.pot - value

    def equity(self, player: int) -> float:
        return self._equities[0][require_player(player)]

    def __repr__(self) -> str:
        return f"<Node on {''.join(map(str, self.board))} after [{write_line(self.line)}]>"

    def _reach_of(self, player: int) -> Floats:
        reach: Floats = self._weights[player]
        return reach

    @cached_property
    def _chances(self) -> Floats:
        return self._by_real_suits(self._solved.walker.strategy(self._place, self._boards))

    @cached_property
    def _values(self) -> Floats:
        """Where a card is due it has one row, which is player 0's."""
        player, plan = self.player or 0, self._solved.plan
        others = self._weights[1 - player] / plan.scales[1 - player]
        met = compatible(others)
        met[met <= max(_MEASURABLE * others.sum(), _LEAST_REACH)] = np.nan
        beyond_even = self._by_real_suits(self._solved.values(self._place, self._boards)) / met
        values: Floats = plan.root.pot * beyond_even + (self.pot - sum(self.bets)) / 2
        values += self.bets[player]
        if self._place.branch.legal.call:
            values[0] *= 0  # a fold, without the rounding
        return values

    @cached_property
    def _equities(self) -> tuple[tuple[float, ...], Floats]:
        """Of each player, and of each player's holdings."""
        if not self._presence(0).any():
            raise unreached()
        weights = self._weights / self._weights.max(axis=1, keepdims=True)
        parts = breakdown([range_of(row) for row in weights], self.board)
        table = np.zeros((2, HOLDINGS))
        for player, equities in enumerate(parts.by_holding):
            table[player, [NUMBER[hole] for hole in equities]] = list(equities.values())
        return tuple(parts.equity.equities), table

    def _presence(self, player: int) -> Floats:
        others = self._weights[1 - player]
        met = compatible(others)
        presence: Floats = self._weights[player] * met * (met > 1e-12 * others.sum())
        return presence

    def _by_real_suits(self, table: Floats) -> Floats:
        for swap in reversed(self._swaps):
            table = table[:, SWAPPED_HOLDINGS[swap, :HOLDINGS]]
        return table

    def _solve_river(self) -> "SpotNode":
        whole, key = self._solved.plan, (self._place, self.board)
        is_held = (whole.weights > 0) & ((BITS & np.uint64(bits_of(self.board))) == 0)
        if not self._presence(0).any():
            raise unreached()
        weights = np.maximum(self._weights, _FAINT * self._weights.max(axis=1)[:, None] * is_held)
        if (solved := self._solved.rivers.get(key)) is None:
            depth = len(self.line)
            locks = {k[depth:]: table for k, table in whole.locks.items() if k[:depth] == self.line}
            walker = Walker(Layout(Plan(self._place.branch, self.board, weights, locks)), 1)
            run_cfr(walker, Goal(RIVER_ACCURACY), monotonic())
            solved = Solved(walker)
            self._solved.rivers = {key: solved}  # the last is kept, as its reader often comes back
        root = solved.walker.layout.root
        return SpotNode(self.board, self.line, self.chance, solved, root, weights)


class Tables(NamedTuple):
    """A node's, with a column for each holding."""

    weights: Floats
    """A row for each player."""
    chances: Floats
    values: Floats
    """In chips, or NaN for a holding that meets none of the rival's."""


def tables_of(node: SpotNode) -> Tables:
    """Of a node where a player decides."""
    return Tables(node._weights, node._chances, node._values)
