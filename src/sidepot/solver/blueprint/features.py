"""What a blueprint's network is told: some numbers for each holding, and some for the table.

They describe strength relative to the two ranges, so one network serves every pair of positions:
top pair is a fine hand blind against blind, and a middling one after a four-bet.

The rival's range is always as it was before their last move. A network that saw what a sound
player bets would only weigh the price, and one who bluffs more or less could rob it.
"""

from math import log, log1p
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.odds.boards import rank_unchecked
from sidepot.odds.holdings import CARDS, HIGH, LOW, Floats, Ints
from sidepot.solver.blueprint.bets import PASS, SLOTS, Decision
from sidepot.solver.blueprint.strengths import dense_ranks, kinds_on, showdowns_on
from sidepot.solver.postflop.kernels.tables import Singles

_RARE = 0.002  # shares are told as logarithms too, down to about this
_BLOCKED_PARTS = np.array([[0], [0.03], [0.15], [0.6], [1]])  # of the rival's range, from the top
_MARKS = np.array([0.005, 0.015, 0.04, 0.09, 0.17, 0.28, 0.42, 0.58, 0.75, 0.9])  # of both ranges
_DEEPEST = 200  # pots
_COMPARED = 7  # the first so many of a holding's numbers are also averaged over each range
RANGE_FEATURES = len(_MARKS) + 2 * _COMPARED + 4
"""A table's first so many numbers are of the ranges and the board, and the rest of the betting."""


class Position(NamedTuple):
    """The cards of one decision."""

    holdings: Singles
    """A row for each."""
    ranges: Singles
    own: Floats
    """Each holding's share of the player's range."""
    is_unbeaten: NDArray[np.bool_]
    """As the board stands."""


class Board:
    """What a board's outlooks share. Each of `holdings` may stand for others like it."""

    def __init__(self, board: tuple[int, ...], holdings: Ints) -> None:
        self.cards, self.holdings = board, holdings
        high, low, kinds = HIGH[holdings], LOW[holdings], kinds_on(board)
        made = rank_unchecked(np.array([board], np.uint8), kinds.models)[0].astype(np.int64)
        levels = dense_ranks(-made).take(kinds.of)
        self.levels, self._cells = levels[holdings], (52 * levels + CARDS.T).ravel()
        self._is_free, self._count = kinds.is_free, int(levels.max()) + 1

        suits, ranks = np.bincount(np.array(board) & 3, minlength=4), {card >> 2 for card in board}
        suited = np.maximum(suits[high & 3], suits[low & 3]) + 1 + ((high & 3) == (low & 3))
        suited *= suited >= len(board)  # fewer can make no flush
        is_there = np.bincount(list(ranks), minlength=13)
        self.columns = [
            high >> 2,
            low >> 2,
            high >> 2 == low >> 2,
            is_there[high >> 2] + is_there[low >> 2],
        ]
        self.columns += [suited == 3, suited == 4, suited > 4]
        self.texture = [len(board) - len(ranks), max(suits) > 1, max(suits) > 2, max(ranks)]

    def against(self, rival: Floats) -> tuple[Floats, Floats, Floats]:
        """The shares of a range that are ahead and level now, and of its parts that are blocked."""
        rival, high, low = rival * self._is_free, HIGH[self.holdings], LOW[self.holdings]
        rival /= rival.sum()
        by_card = np.bincount(
            self._cells, np.concatenate([rival, rival]), 52 * self._count
        ).reshape(-1, 52)
        whole = by_card.sum(axis=1) / 2
        through, through_by_card = whole.cumsum(), by_card.cumsum(axis=0)
        cells, own = 52 * self.levels + np.array([high, low]), rival[self.holdings]
        # A holding is taken out with each of its cards, so it is put back once.
        tied = whole[self.levels] - by_card.take(cells).sum(axis=0) + own
        ahead = through[self.levels] - through_by_card.take(cells).sum(axis=0) + own - tied
        met = 1 - through_by_card[-1].take(high) - through_by_card[-1].take(low) + own + 1e-9
        tops = np.minimum(np.maximum(_BLOCKED_PARTS - through + whole, 0), whole)
        parts = (tops[1:] - tops[:-1]) / (_BLOCKED_PARTS[1:] - _BLOCKED_PARTS[:-1])
        blocking = (parts / (whole + 1e-30)) @ by_card
        blocked = blocking.take(high, axis=1) + blocking.take(low, axis=1)
        return np.maximum(ahead / met, 0), np.maximum(tied / met, 0), blocked


class Outlook:
    """A board as one player sees it, against the range with which the rival began the street."""

    def __init__(self, board: Board, rival: Floats) -> None:
        equities = showdowns_on(board.cards).equities(rival, holdings=board.holdings)
        ahead, tied, blocked = board.against(rival)
        lead = 1 - ahead - tied / 2
        columns = [*equities, lead, abs(lead - equities[0]), tied, *blocked]
        columns += [*np.log(_RARE + np.array([1 - equities[0], ahead, ahead + tied]))]
        self._columns, self._texture = np.array(columns + board.columns, np.float32), board.texture
        self._is_unbeaten = ahead < 1e-9
        # By equity; and by what continues against a strong range, which is draws, or blockers.
        second = lead if len(board.cards) == 5 else equities[1] + equities[2]
        self._orders = [dense_ranks(1e-5 * board.levels - equities[0]), dense_ranks(-second)]

    def position(self, own: Floats, rival: Floats) -> Position:
        """Both are weights of the `holdings`."""
        own, rival, shares = own / own.sum(), rival / rival.sum(), []
        for order in reversed(self._orders):
            mine, theirs = np.bincount(order, own), np.bincount(order, rival)
            above = mine.cumsum(), theirs.cumsum()
            shares += [(above[0] - mine / 2)[order], (above[1] - theirs / 2)[order]]
        sums = np.zeros((2, len(mine) + 1))
        sums[0, 1:], sums[1, 1:] = above[0], (above[0] + above[1]) / 2
        tops = np.interp(_MARKS, sums[1], sums[0]) / (2 * _MARKS)
        places = np.array([*shares, mine[order]], np.float32)
        holdings = np.concatenate([self._columns, places, np.log(places + np.float32(_RARE))])
        compared = self._columns[:_COMPARED]
        ranges = [tops, compared @ own, compared @ rival, self._texture]
        return Position(
            holdings.T, np.concatenate(ranges, dtype=np.float32), own, self._is_unbeaten
        )


def table_features(position: Position, decision: Decision) -> Singles:
    return np.concatenate([position.ranges, _betting(decision)], dtype=np.float32)


def _betting(decision: Decision) -> list[float]:
    limit, player, stack, bets, raises = decision
    price, paid, stack = (min(chips, _DEEPEST) for chips in (decision.price, decision.paid, stack))
    size, called = (price - paid) / (1 + 2 * paid), 1 + 2 * price
    behind, is_fixed = (stack - price) / called, limit == "fixed-limit"
    if is_fixed:  # where a stack of many bets is as good as any
        behind = min(behind, 2)
    features: list[float] = [
        is_fixed,
        limit == "pot-limit",
        player,
        *(len(bets) > made for made in range(3)),
    ]
    features += [log1p(size), size / (1 + size), log(size + 0.1), log1p(paid), paid / (1 + paid)]
    features += [log1p(behind), 1 / (1 + behind), behind == 0, log(called), not raises]
    offers = [0.0] * 3 * (SLOTS - PASS - 1)
    for slot, total in zip(decision.slots()[::-1], raises[::-1], strict=False):
        offer, at = min(decision.size(total), _DEEPEST), 3 * (slot - PASS - 1)
        offers[at : at + 3] = 1, log1p(offer), offer / (1 + offer)
    return features + offers
