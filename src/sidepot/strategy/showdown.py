"""How a hand fares against ranges, were there no more betting. It needs NumPy alone.

That two rivals cannot hold the same card is ignored.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sidepot.cards import Card
from sidepot.engine.betting import Betting
from sidepot.odds.boards import Values, rank_holdings
from sidepot.odds.holdings import BITS, CLASS, HOLDINGS, NUMBER, Floats, Ints, bits_of
from sidepot.odds.preflop import class_matchups, class_places
from sidepot.solver.blueprint.strengths import dense_ranks, kinds_on, run_outs, showdowns_on
from sidepot.strategy.options import Ranges
from sidepot.strategy.rounds import live_seats

_PREFLOP_BOARDS = 1500  # a standard error of about one point
_SOME_BOARDS = 98  # enough to put holdings in order
_BATCH = 25
_LUCK = (np.arange(24) + 0.5) / 24
# A hand's share of a pot is the integral over x of the product of each rival's `beaten + x * tied`.
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(5)
TIE_POINTS, TIE_WEIGHTS = (_NODES[:, None, None] + 1) / 2, _WEIGHTS / 2


class Layer(NamedTuple):
    """A pot, and who else contests it."""

    chips: int
    rivals: tuple[int, ...]


def without(cards: Iterable[int]) -> Floats:
    """1 for each holding that has none of these cards, and 0 for the rest."""
    free: Floats = ((BITS & np.uint64(bits_of(cards))) == 0).astype(np.float64)
    return free


@lru_cache(maxsize=64)
def glance(board: tuple[Card, ...]) -> Ints:
    """Each holding's rank against any hand, draws counted, from 0 for the weakest."""
    kinds = kinds_on(board)
    merits = (
        showdowns_on(board).equities(without(board), (1,), kinds.models)[0]
        if board
        else -class_places()
    )
    return dense_ranks(merits).take(kinds.of)


def shares_against(hole: tuple[Card, ...], board: tuple[Card, ...]) -> Floats:
    """About the share of the pot that a hand wins from each holding."""
    holding = NUMBER[hole]
    by_kind = showdowns_on(board).shares(holding) if board else class_matchups()[1][CLASS[holding]]
    return by_kind.take(kinds_on(board).of)


def pot_after_call(betting: Betting, seat: int) -> int:
    """Without the bets that the seat cannot match, and at least a chip."""
    call = betting.legal(seat).call
    beyond = sum(max(0, bet - betting.bets[seat] - call) for bet in betting.bets)
    return max(1, betting.pot + call - beyond)


def paid_so_far(betting: Betting) -> list[int]:
    return [sum(parts) for parts in zip(betting.bets, betting.wagers, betting.antes, strict=True)]


def layers(betting: Betting, seat: int) -> list[Layer]:
    """The pots once `seat` has called, main pot first. Those yet to answer the bet are left out."""
    paid, stacks = paid_so_far(betting), betting.stacks
    paid[seat] += betting.legal(seat).call
    live = [other for other in live_seats(betting) if other != seat]
    settled = [other for other in live if betting.bets[other] >= betting.price or not stacks[other]]
    all_ins = {paid[other] for other in live if not stacks[other] and paid[other] < paid[seat]}
    found, counted, floor = [], 0, -1
    for level in sorted({paid[seat], *all_ins}):
        chips = betting.dead + sum(min(amount, level) for amount in paid)
        able = [other for other in live if stacks[other] or paid[other] > floor]
        rivals = [other for other in able if other in settled] or able
        found.append(Layer(chips - counted, tuple(rivals)))
        counted, floor = chips, level
    return found


def checked_down(
    betting: Betting, hole: tuple[Card, ...], board: tuple[Card, ...], ranges: Ranges
) -> tuple[float, int]:
    """The chips that the player to act would win after a check or call, and of how many."""
    pots = layers(betting, betting.rotation[0])
    parts = shares(hole, board, ranges, [pot.rivals for pot in pots])
    won = sum(pot.chips * part for pot, part in zip(pots, parts, strict=True))
    return won, sum(pot.chips for pot in pots)


def shares(
    hole: tuple[Card, ...], board: tuple[Card, ...], ranges: Ranges, pots: Sequence[Sequence[int]]
) -> list[float]:
    """The hand's share of each pot, given as its rivals' seats."""
    seats = sorted({seat for rivals in pots for seat in rivals})
    if not board and len(seats) == 1:
        held = ranges[seats[0]] * without(hole)
        equity = shares_against(hole, board) @ held / held.sum()
        return [float(equity) if rivals else 1.0 for rivals in pots]
    sums, found = meetings(hole, board, [ranges[seat] for seat in seats]), []
    for rivals in pots:
        beaten, tied, dealt = sums[:, [seats.index(rival) for rival in rivals]]
        won = TIE_WEIGHTS @ (beaten + TIE_POINTS * tied).prod(axis=1)
        found.append(min(1.0, float(won.sum() / dealt.prod(axis=0).sum())))
    return found


def meetings(
    hole: tuple[Card, ...], board: tuple[Card, ...], ranges: list[Floats], *, is_quick: bool = False
) -> Floats:
    """By range and run-out: the weight that the hand beats, that it ties, and that can be dealt.

    If it `is_quick`, a sample stands for the run-outs.
    """
    weights = np.array(ranges, np.float32).reshape(-1, HOLDINGS)
    if is_quick and not board:
        return _by_equities(hole, weights * without(hole))
    # Not a matrix product, whose threads would cost more than they save.
    outcomes = _outcomes(hole, board, is_quick)
    sums: Floats = np.einsum("kbh,rh->krb", outcomes, weights).astype(np.float64)
    return sums


def share_ahead(hole: tuple[Card, ...], board: tuple[Card, ...], weights: Floats) -> float:
    """How much of a range beats the hand on the board as it stands."""
    values = rank_holdings(np.array([board], np.uint8))[0]
    held = weights * without(hole + board)
    return float(held[values > values[NUMBER[hole]]].sum() / held.sum())


def strengths(board: tuple[Card, ...], rivals: Iterable[Floats]) -> Floats:
    """Roughly each holding's equity against them all: its own cards are not taken out."""
    order, below, through, is_dealt = _standings(board)
    won = is_dealt.astype(np.float64)
    for weights in rivals:
        totals = np.pad((weights * is_dealt).take(order).cumsum(axis=1), ((0, 0), (1, 0)))
        won *= (totals.take(below) + totals.take(through)) / np.maximum(2 * totals[:, -1:], 1e-30)
    equities: Floats = won.sum(axis=0) / np.maximum(is_dealt.sum(axis=0), 1)
    return equities


def _by_equities(hole: tuple[Card, ...], weights: Floats) -> Floats:
    """As `meetings` before the flop, with a hand's luck in place of the boards.

    Against one range that gives its equity, and against several the odds against it add up.
    """
    dealt = np.maximum(weights.sum(axis=1, keepdims=True), 1e-30)
    won = weights @ shares_against(hole, ())
    beaten = dealt * _LUCK ** (dealt / np.maximum(won[:, None], 1e-31) - 1)
    return np.array([beaten, 0 * beaten, dealt + 0 * beaten])


@lru_cache(maxsize=4)
def _standings(board: tuple[Card, ...]) -> tuple[Ints, Ints, Ints, NDArray[np.bool_]]:
    """On some run-outs: the holdings in order, and how many are below each, or no higher."""
    values = _values(board)
    values = values[:: max(1, len(values) // _SOME_BOARDS)]
    rows = np.arange(len(values))[:, None]
    keys = values + (rows << 16)
    order = keys.ravel().argsort().reshape(keys.shape)
    ordered = keys.take(order).ravel()
    below, through = (ordered.searchsorted(keys, side) + rows for side in ("left", "right"))
    return order, below, through, values > 0


@lru_cache(maxsize=2)
def _outcomes(
    hole: tuple[Card, ...], board: tuple[Card, ...], is_quick: bool
) -> NDArray[np.float32]:
    values = _some_values(board) if is_quick else _values(board)
    values = values[values[:, NUMBER[hole]] > 0]
    own = values[:, NUMBER[hole], None]
    possible = (values > 0) & (without(hole) > 0)
    return np.array([possible & (values < own), possible & (values == own), possible], np.float32)


@lru_cache(maxsize=4)
def _values(board: tuple[Card, ...]) -> Values:
    """Of every holding on every run-out."""
    if not board:
        return _preflop_values()
    deck = [card for card in range(52) if card not in board]
    return _ranked([board + rest for rest in combinations(deck, 5 - len(board))])


@lru_cache(maxsize=8)
def _some_values(board: tuple[Card, ...]) -> Values:
    return rank_holdings(run_outs(board))


@cache
def _preflop_values() -> Values:
    # Whole decks are dealt out, so every card comes about as often. RandomState never changes.
    shuffles = np.random.RandomState(0).rand(_PREFLOP_BOARDS // 10, 52).argsort(axis=1)
    return _ranked(shuffles[:, :50].reshape(-1, 5).tolist())


def _ranked(boards: Sequence[Sequence[int]]) -> Values:
    cards = np.array(boards, np.uint8)
    return np.concatenate(
        [rank_holdings(cards[first : first + _BATCH]) for first in range(0, len(cards), _BATCH)]
    )
