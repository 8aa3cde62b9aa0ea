"""How each holding fares against a range on the cards to come. It needs NumPy alone."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.odds.boards import rank_unchecked
from sidepot.odds.holdings import (
    BITS,
    CARDS,
    CLASS,
    HIGH,
    HOLDINGS,
    LOW,
    NUMBER,
    CardArray,
    Floats,
    Ints,
    bits_of,
)
from sidepot.solver.postflop.kernels.tables import Singles

TOPS = (1.0, 0.5, 0.2, 0.05, 0.01)
"""The best so much of a range, as the last card leaves it. A draw's equity holds up in these."""

_ALL, _CARDS = np.arange(HOLDINGS), CARDS.T.astype(np.int64)
_SUITS_HELD, _IS_SUITED = _CARDS & 3, (HIGH & 3) == (LOW & 3)
_UNSUITED = 52 + _CARDS // 4
# In this round of the deck, each pair of suits is next to each other about equally often.
_SUITS = np.array([0, 0, 1, 0, 2, 0, 3, 1, 1, 2, 1, 3, 2, 2, 3, 3] * 3 + [0, 1, 2, 3])
_ROUND = np.empty(52, np.int64)
for _suit in range(4):
    _ROUND[_suit == _SUITS] = 4 * np.random.RandomState(_suit).permutation(13) + _suit


class Kinds(NamedTuple):
    """Holdings are of one kind if they differ only in suits that make no flush and block none."""

    of: Ints
    """For each holding. One that the board blocks has any."""
    models: Ints
    """A holding of each kind."""
    is_free: Floats
    """1 for each holding that the board does not block, and 0 for the rest."""

    def totals(self, weights: Floats) -> Floats:
        return np.bincount(self.of, weights, len(self.models))  # type: ignore[return-value]


class Showdowns:
    """Every kind of holding on some run-outs of a board, a row for each."""

    def __init__(self, board: tuple[int, ...]) -> None:
        kinds, boards = kinds_on(board), run_outs(board)
        self._kinds, self._later = kinds, boards[:, len(board) :].T.astype(np.int64)
        self._bits = (np.uint64(1) << boards).sum(axis=1, keepdims=True)
        self._cells = (_CARDS * len(kinds.models) + kinds.of).ravel()
        # Levels are numbered from the first run-out's weakest hand to the last one's strongest.
        values = rank_unchecked(boards, kinds.models)
        order = values.argsort(axis=1, kind="stable")
        order += np.arange(0, values.size, values.shape[1])[:, None]
        rising, is_new = values.take(order), np.ones(values.shape, bool)
        np.not_equal(rising[:, 1:], rising[:, :-1], out=is_new[:, 1:])
        starts = np.flatnonzero(is_new)
        self._levels = np.empty_like(order)
        self._levels.put(order, np.arange(len(starts)).repeat(np.diff(starts, append=values.size)))
        self._lengths = np.count_nonzero(is_new, axis=1)
        self._lasts, self._for_models = self._lengths.cumsum() - 1, self._meeting(kinds.models)

    def beaten(self, weights: Floats, holdings: Ints = _ALL) -> tuple[Singles, Singles]:
        """By run-out and holding, the share of a range that it beats, with half of what it ties.

        That is 0 where the run-out blocks the holding. With it comes how many run-outs do not.
        """
        held = np.bincount(self._levels.ravel(), self._dealt(weights * self._kinds.is_free).ravel())
        through = held.cumsum()
        after = through[self._lasts]
        before = np.concatenate([[0], after[:-1]])
        shares = np.zeros(len(held) + 1, np.float32)
        shares[:-1] = (through - held / 2 - before.repeat(self._lengths)) / np.maximum(
            after - before, 1e-30
        ).repeat(self._lengths)
        is_usual = holdings is self._kinds.models
        levels, counts = self._for_models if is_usual else self._meeting(holdings)
        return shares.take(levels), counts

    def equities(
        self, weights: Floats, tops: tuple[float, ...] = TOPS, holdings: Ints = _ALL
    ) -> Singles:
        """A row for each of `tops`. A holding's own cards are not taken out of the range."""
        beaten, counts = self.beaten(weights, holdings)
        sums, floors = np.empty((len(tops), len(counts)), np.float32), 1 - np.array(tops)[:, None]
        for row, floor in zip(sums, floors.astype(np.float32), strict=True):
            np.maximum(beaten, floor[0], out=beaten).sum(axis=0, out=row)  # each lies over the last
        sums -= (len(beaten) * floors).astype(np.float32)
        sums /= np.array(tops, np.float32)[:, None] * counts
        return np.minimum(np.maximum(sums, 0), 1)

    def shares(self, holding: int) -> Floats:
        """The share of the pot that one holding wins from each kind."""
        rows = np.flatnonzero((self._bits & BITS[holding]) == 0)
        own, levels = self._levels[rows, self._kinds.of[holding], None], self._for_models[0][rows]
        above, through, dealt = (
            each.sum(axis=0, dtype=np.uint8) for each in (levels > own, levels >= own, levels >= 0)
        )
        return 1 - (above + through) / np.maximum(2 * dealt, 1)  # type: ignore[no-any-return]

    def _meeting(self, holdings: Ints) -> tuple[Ints, Singles]:
        """Their levels, or -1 where they are blocked, and how many run-outs each sees."""
        levels = self._levels.take(self._kinds.of[holdings], axis=1)
        is_dealt = (self._bits & BITS[holdings]) == 0
        levels[~is_dealt] = -1
        return levels, np.maximum(is_dealt.sum(axis=0, dtype=np.uint8), np.float32(1))

    def _dealt(self, weights: Floats) -> Floats:
        """By run-out and kind, the weight that has none of its cards."""
        kinds, later = self._kinds, self._later
        left = kinds.totals(weights)
        if len(later):
            by_card = np.bincount(self._cells, np.concatenate([weights, weights]), 52 * len(left))
            by_card = by_card.reshape(52, -1)
            left = left - by_card.take(later[0], axis=0)
        if len(later) == 2:  # the run-out's own two cards are taken out twice, and put back once
            pairs = NUMBER[later[0], later[1]]
            left -= by_card.take(later[1], axis=0)
            left[np.arange(len(left)), kinds.of[pairs]] += weights[pairs]
        return left


@lru_cache(maxsize=64)
def kinds_on(board: tuple[int, ...]) -> Kinds:
    keys, is_free = CLASS, (BITS & np.uint64(bits_of(board))) == 0
    if board:
        on_board = np.bincount([card & 3 for card in board], minlength=4).take(_SUITS_HELD)
        counts = on_board + (_IS_SUITED & (len(board) < 5)) >= min(len(board) - 1, 3)
        high, low = np.where(counts, _CARDS, _UNSUITED)
        keys = 65 * np.maximum(high, low) + np.minimum(high, low)
    models, numbers = np.full(65 * 65, -1), np.zeros(65 * 65, np.int64)
    models[keys[is_free]] = _ALL[is_free]  # of several, any will do
    distinct = np.flatnonzero(models >= 0)
    numbers[distinct] = _ALL[: len(distinct)]
    return Kinds(numbers.take(keys), models[distinct], is_free.astype(float))


@lru_cache(maxsize=16)
def showdowns_on(board: tuple[int, ...]) -> Showdowns:
    return Showdowns(board)


def run_outs(board: tuple[int, ...]) -> CardArray:
    """All of a turn's. Of a flop's, 49 in which each card comes twice: each draw has its outs."""
    deck = [card for card in _ROUND.tolist() if card not in board]
    boards = np.empty((len(deck) if len(board) < 5 else 1, 5), np.uint8)
    boards[:, : len(board)] = [*map(int, board)]
    for column, cards in zip(range(len(board), 5), (deck, deck[-1:] + deck[:-1]), strict=False):
        boards[:, column] = cards
    return boards


def dense_ranks(merits: NDArray[Any]) -> Ints:
    """From 0 for the least, with no gaps. It is `np.unique`'s inverse, in half the time."""
    rising = np.sort(merits)
    ranks: Ints = rising[:-1][rising[:-1] != rising[1:]].searchsorted(merits)
    return ranks
