"""Before the flop where no chart applies, or the chips are as good as in: the real pots, and each
class's equity against the ranges. With little betting left that is nearly exact.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from sidepot.engine.actions import RaiseTo
from sidepot.odds.holdings import Floats
from sidepot.odds.preflop import class_matchups, class_order, class_places
from sidepot.solver.preflop.game import CLASS_CHANCES
from sidepot.solver.preflop.lookup import NEVER_FOLDED, Answer
from sidepot.solver.preflop.showdowns import wins_by_fit
from sidepot.solver.preflop.situations import (
    ALL_IN,
    CALL,
    COMMITTING,
    FOLD,
    RAISE,
    Table,
    best_part,
)
from sidepot.strategy.showdown import paid_so_far

ClassRanges: TypeAlias = Mapping[int, Floats]
"""By seat, the weight of each of the 169 classes."""

_LAST_RAISE = 6  # ends a raising war: all-in if it can be, and else no raise at all
_KINGS_CALL = 300  # big blinds
_FOR_VALUE = 0.57  # the equity, when called, for a raise that leaves chips behind
_GIVEN_UP = (0.4, 0.25)  # of a weak hand's equity, by later folds: out of position, and in it
_SUSPECTED = 1.6  # rivals take a raise for so much looser than it should be, lest any two make it
_SQUEEZED = 0.015  # of a call, for each player behind who could still raise it out


def estimated_answer(table: Table, seat: int, ranges: ClassRanges, dread: float) -> Answer:
    """`dread` is how many chips won make up for one lost: above 1 where prizes are at stake."""
    betting, rivals = table.betting, table.rivals(seat)
    stack = min(table.total(seat), max(map(table.total, rivals)))
    price = min(betting.price, stack)
    moves = {kind: move for kind, move in table.actions(seat, stack).items() if kind <= CALL}
    values = np.full((ALL_IN + 1, len(CLASS_CHANCES)), np.nan)
    values[FOLD] = 0 if FOLD in moves else np.nan

    opposed = [other for other in rivals if betting.stacks[other] and table.roles[other]]
    waiting = [other for other in rivals if betting.stacks[other] and not table.roles[other]]
    contested = min(stack, max(map(table.total, opposed or waiting), default=0))
    kept = 1.0
    if contested > price:
        depth = min(1, (contested - price) / (2 * (betting.pot + price) or 1))
        if opposed or not table.raisers:
            kept -= depth * _GIVEN_UP[all(table.acts_after(seat, other) for other in opposed)]
    values[CALL] = _worth(table, seat, price, ranges, dread, kept)[0]
    if contested > price:
        values[CALL] -= _SQUEEZED * len(waiting) * (price - betting.bets[seat])
    choices = values.copy()

    most = betting.legal(seat).max_raise_to
    if most is not None and contested > price:
        total, is_war = table.usual_raise(seat, contested), len(table.raisers) >= _LAST_RAISE
        is_all_in = most >= contested and (total > COMMITTING * contested or is_war)
        kind, total = (ALL_IN, max(total, contested)) if is_all_in else (RAISE, total)
        # Behind a lone all-in every hand calls, so that the call tells those behind nothing.
        if is_all_in or (not is_war and (opposed or not table.raisers)):
            moves[kind] = RaiseTo(total)
            values[kind], equity = _worth(table, seat, min(total, stack), ranges, dread, 1)
            is_committed = price > COMMITTING * contested and not betting.fixed
            if is_committed or (is_all_in and table.raisers and not opposed):
                choices[CALL] = np.nan if FOLD in moves else choices[CALL]
            can_bluff = is_all_in or is_committed or total > 0.6 * contested
            choices[kind] = np.where(can_bluff | (equity > _FOR_VALUE), values[kind], np.nan)
    if dread == 1 and price <= _KINGS_CALL * table.unit:
        choices[FOLD, class_places() < NEVER_FOLDED] = np.nan
    choices[np.isnan(choices)] = -np.inf
    chances = (np.arange(len(values))[:, None] == choices.argmax(axis=0)).astype(np.float64)
    return Answer(moves, chances, values)


def raising_hands(
    table: Table, seat: int, total: int, ranges: ClassRanges, looseness: float = 1
) -> Floats:
    """Each class's chance of a raise that ends the betting, by a sound player.

    The more it risks for the pot, and the tighter those who are in, the fewer hands make it.
    """
    rivals = table.rivals(seat)
    entered = [_width(ranges[other]) for other in rivals if table.roles[other]]
    width = min(entered) / len(entered) ** 0.5 if entered else 1.2 / len(rivals) ** 0.6
    risk = min(total, max(map(table.total, rivals))) - table.betting.bets[seat]
    width *= 1.5 * (table.pot_within_reach(seat) / max(risk, 1)) ** 0.6
    held = ranges[seat] * CLASS_CHANCES
    share = looseness * max(width, 0.015) / held.sum()
    # With a soft edge, since players differ.
    surely, perhaps = (best_part(held, class_order(), part * share) for part in (0.7, 1.3))
    return (surely + perhaps) / 2


def _width(weights: Floats) -> float:
    """The share of the best hands that would be as strong as this range."""
    held = weights * CLASS_CHANCES
    return float(2 * held @ class_places() / held.sum())


def _worth(
    table: Table, seat: int, total: int, ranges: ClassRanges, dread: float, kept: float
) -> tuple[Floats, Floats]:
    """By class: the chips gained by a bet of `total` and a showdown, and its share if it is called.

    A hand with no equity to spare gets only `kept` of it.
    """
    betting, rivals = table.betting, table.rivals(seat)
    risk = float(total - betting.bets[seat])
    owed = {r: max(0, min(total, table.total(r)) - betting.bets[r]) for r in rivals}
    staying, wins = {}, {}
    for rival, stays in _stays(table, seat, total, ranges, owed).items():
        dealt = _meetings(ranges[rival].tobytes())[0]
        met, beaten = _meetings((ranges[rival] * stays).tobytes())
        staying[rival], wins[rival] = met / dealt, beaten / dealt

    paid = paid_so_far(betting)
    own = paid[seat] = paid[seat] + total - betting.bets[seat]
    passed = {rival: 1 - staying[rival] + wins[rival] + 1e-9 for rival in rivals}
    won, floor = np.zeros(len(CLASS_CHANCES)), 0
    all_ins = {paid[r] + owed[r] for r in rivals if owed[r] == betting.stacks[r]}
    for level in sorted({own, *(level for level in all_ins if level < own)}):
        chips: Floats | float
        chips = float(
            betting.dead * (not floor) + sum(min(max(p, floor), level) - floor for p in paid)
        )
        outlasts = np.ones_like(passed[rivals[0]])
        for rival in rivals:
            if paid[rival] + owed[rival] > floor:
                outlasts *= passed[rival]
                if (added := min(paid[rival] + owed[rival], level) - max(paid[rival], floor)) > 0:
                    chips = chips + float(added) * wins[rival] / passed[rival]
        if not floor:
            unbeaten = outlasts.sum(axis=0) / len(outlasts)
        won += (chips * outlasts).sum(axis=0) / len(outlasts)
        floor = level

    all_fold = np.prod([1 - chance for chance in staying.values()], axis=0)
    equity = (unbeaten - all_fold) / np.maximum(1 - all_fold, 1e-6)
    crowd = max(1, sum(not chips or bool(table.roles[rival]) for rival, chips in owed.items()))
    won *= 1 - (1 - kept) * np.clip(1.5 - 2 * np.maximum(equity, 0) ** (1 / crowd), 0, 1)
    return won - risk - (dread - 1) * risk * (1 - unbeaten), equity


def _stays(
    table: Table, seat: int, total: int, ranges: ClassRanges, owed: Mapping[int, int]
) -> dict[int, Floats]:
    """The classes with which each rival pays what they owe: those that the price suits."""
    stays = dict.fromkeys(owed, np.ones(len(CLASS_CHANCES)))
    if not any(owed.values()):
        return stays
    betting, faced = table.betting, ranges[seat]
    if total > betting.price:
        faced = faced * raising_hands(table, seat, total, ranges, _SUSPECTED)
    elif table.raisers:
        faced = ranges[table.last_bettor]
    pairs, equities = _pairs()
    held = faced.astype(np.float32)
    equity = np.einsum("ab,b->a", equities, held) / (np.einsum("ab,b->a", pairs, held) + 1e-30)
    crowd = 1 + sum(not chips for chips in owed.values())
    equity = equity / (equity + (1 - equity) * crowd**0.8)
    bets = [total if other == seat else bet for other, bet in enumerate(betting.bets)]
    for rival, chips in owed.items():
        if chips:
            pot = betting.pot - sum(betting.bets) + sum(min(b, bets[rival] + chips) for b in bets)
            stays[rival] = 1.0 * (equity >= min(chips / (pot + chips), equity.max()))
    return stays


@lru_cache(maxsize=512)
def _meetings(weights: bytes) -> tuple[Floats, Floats]:
    """By class: the weight of a range that it can meet; and by fit of the board, that it beats."""
    # Not a matrix product, whose threads would cost more than they save.
    sums = np.einsum("fab,b->fa", _showdowns(), np.frombuffer(weights).astype(np.float32))
    return sums[0].astype(np.float64), sums[1:].astype(np.float64)


@cache
def _showdowns() -> NDArray[np.float32]:
    pairs = class_matchups()[0]
    return np.array([pairs, *(pairs * wins_by_fit())], np.float32)


@cache
def _pairs() -> NDArray[np.float32]:
    pairs, equities = class_matchups()
    return np.array([pairs, pairs * equities], np.float32)
