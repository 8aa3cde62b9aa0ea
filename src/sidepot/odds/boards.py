"""Every holding on given boards, in NumPy alone: bots use this, and must never wait to compile."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from sidepot.odds.holdings import CARDS, Bits, CardArray, Ints
from sidepot.odds.lookup import (
    BUCKET_SHIFT,
    FLUSH_FLAGS,
    SLOT_SHIFT,
    SLOTS,
    SUIT_START,
    lookup,
)

Values = NDArray[np.uint16]


def rank_holdings(boards: CardArray) -> Values:
    """For each row of three to five cards, the value of all 1,326 holdings; 0 for a blocked one."""
    values, board_bits = rank_unchecked(boards, slice(None)), lookup().bits[boards].sum(axis=1)
    values[(board_bits[:, None] & holding_sums()[1]) != 0] = 0
    return values


def rank_unchecked(boards: CardArray, holdings: Ints | slice) -> Values:
    """Of some holdings. A card that is on the board too counts as another of its rank."""
    table = lookup(boards.shape[1] + 2)
    holding_keys, holding_bits = (each[holdings] for each in holding_sums())
    board_bits = table.bits[boards].sum(axis=1)
    keys = (table.keys[boards].sum(axis=1) + np.uint64(SUIT_START))[:, None] + holding_keys
    buckets = (keys >> BUCKET_SHIFT).view(np.int64)
    slots = (keys >> SLOT_SHIFT & SLOTS - 1).view(np.int64)
    values: Values = table.values.take(slots ^ table.shifts.take(buckets))

    flags = keys.astype(np.uint16) & FLUSH_FLAGS
    board, holding = np.nonzero(flags)
    shift = np.log2(flags[board, holding]).astype(np.uint64) // 4 * 16
    suited = (board_bits[board] | holding_bits[holding]) >> shift & 0x1FFF
    values[board, holding] = table.flushes[suited]
    return values


@cache
def holding_sums() -> tuple[Bits, Bits]:
    """Each holding's key and bits."""
    table = lookup()
    return table.keys[CARDS].sum(axis=1), table.bits[CARDS].sum(axis=1)
