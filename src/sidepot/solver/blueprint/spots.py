"""Random streets between two players, like those of real play, for the solver to teach from.

Rare lines and odd sizes come far oftener than at a table, since a blueprint must answer them too.
"""

from math import exp, log
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from sidepot.cards.card import DECK, Card
from sidepot.engine.actions import Fold
from sidepot.engine.betting import Betting
from sidepot.engine.posts import standard_posts
from sidepot.engine.rules import Limit, Rules
from sidepot.odds.holdings import BITS, CLASS, Floats, Ints, bits_of
from sidepot.odds.preflop import class_places
from sidepot.solver.blueprint.bets import COMMITTING, SHOVES, usual_sizes
from sidepot.solver.blueprint.strengths import showdowns_on
from sidepot.solver.postflop.sizes import PLAYERS, STREETS, SizesLike, read_sizes
from sidepot.solver.postflop.tree import Branch, Menu, build_tree
from sidepot.solver.preflop.game import CLASS_CHANCES
from sidepot.solver.preflop.lookup import sound_answer
from sidepot.solver.preflop.situations import ALL_IN, CALL, FOLD, seat_table

HELD = 128
"""The holdings of each player that stand for a whole range."""

_LIMITS: dict[Limit, float] = {"no-limit": 0.66, "pot-limit": 0.17, "fixed-limit": 0.17}
_BLIND, _POT = 100, 10_000
_OFF_THE_CHARTS = 0.3  # of ranges
_SIZE_CLASSES = ((0.05, 0.5), (0.51, 1.0), (1.01, 2.5), (2.51, 25.0))  # in pots
# By the board's cards: the chance of a size from each class, where the sizes are not the usual.
_CLASS_ODDS = {3: (0.8, 0.8, 0.2, 0.1), 4: (0.8, 0.8, 0.7, 0.3), 5: (0.9, 0.9, 0.8, 0.7)}


class Setting(NamedTuple):
    """A street as it begins."""

    limit: Limit
    board: tuple[Card, ...]
    ranges: Floats
    """Out of position first."""
    stack: float
    """In pots, as is `blind`."""
    blind: float


class Sample(NamedTuple):
    """By player: a few holdings, and weights with which they stand for the rest."""

    holdings: Ints
    weights: Floats


def draw_flop(generator: Generator) -> Setting:
    """Two seats of a random table play the charts, and the rest fold."""
    limit = list(_LIMITS)[generator.choice(len(_LIMITS), p=list(_LIMITS.values()))]
    while not (met := _play_to_the_flop(generator, limit)):
        pass
    ranges, betting = met
    for held in ranges:
        if generator.random() < _OFF_THE_CHARTS:  # a band of the hands, from best to worst
            widest, best = _between(generator, 0.1, 2), generator.choice([0, 0.03, 0.1, 0.25])
            band = (class_places() < widest) * np.where(class_places() < best * widest, 0.2, 1)
            held[:] += generator.choice([0.3, 1]) * (band - held)
    board = tuple(DECK[card] for card in generator.choice(52, 3, replace=False))
    stack = max(stack for stack, live in zip(betting.stacks, betting.live, strict=True) if live)
    ranges = _blurred(generator, ranges[:, CLASS], board)
    return Setting(limit, board, ranges, stack / betting.pot, _BLIND / betting.pot)


def draw_next(
    generator: Generator, spot: Setting, sample: Sample, end: Branch, took: Floats
) -> Setting:
    """The street after `end`. `took` is each sampled holding's chance of having come there."""
    ranges, reach = spot.ranges.copy(), _between(generator, 0.015, 0.06)
    for player, holdings in enumerate(sample.holdings):  # the others play as their like do
        kinds = showdowns_on(spot.board).equities(spot.ranges[1 - player], (1, 0.5, 0.2, 0.05))
        gaps = ((kinds[:, :, None] - kinds[:, None, holdings]) ** 2).sum(axis=0)
        likeness = np.exp((gaps.min(axis=1, keepdims=True) - gaps) / (2 * reach**2))
        ranges[player] *= likeness @ took[player] / likeness.sum(axis=1)
    board = (*spot.board, DECK[generator.choice([c for c in range(52) if c not in spot.board])])
    stack = end.stacks[0] / end.pot * exp(generator.normal(0, 0.25))
    blind = spot.blind * _POT / end.pot
    return Setting(spot.limit, board, _blurred(generator, ranges, board), stack, blind)


def draw_sample(generator: Generator, spot: Setting) -> Sample:
    """Evenly from best to worst, but with more of the best holdings: they decide big pots."""
    holdings, weights = [], []
    for own, other in (spot.ranges, spot.ranges[::-1]):
        merit = showdowns_on(spot.board).equities(other, (1, 0.2)).sum(axis=0, dtype=float)
        order = np.argsort(1e-6 * generator.random(len(merit)) - merit)
        places = (own + other)[order].cumsum() / 2
        chances = own[order] ** 0.7 * (1 + 0.5 / np.sqrt(places + 0.01))
        for _ in range(20):  # until they sum to HELD with none above 1
            chances = np.minimum(1, chances * HELD / chances.sum())
        ends = chances.cumsum() * HELD / chances.sum()
        chosen = ends.searchsorted(np.arange(HELD) + generator.uniform(0.01, 0.99))
        holdings.append(order[chosen])
        weights.append(own[order[chosen]] / chances[chosen])
    return Sample(np.array(holdings), np.array(weights) / np.max(weights, axis=1, keepdims=True))


def draw_tree(generator: Generator, spot: Setting) -> Branch:
    """Each player has several sizes on this street, and one or two on those after it."""
    street, is_fixed = len(spot.board) - 3, spot.limit == "fixed-limit"
    rules = Rules(spot.limit, 1, max(1, round(spot.blind * _POT)) if is_fixed else 1)
    later = f"{generator.integers(60, 110)}%"
    if street == 1 and spot.limit == "no-limit" and generator.random() < 0.25:
        later = "45%, 140%"
    tables = []
    for is_raise in (False, True):
        sizes: dict[str, SizesLike] = dict.fromkeys(STREETS, "70%" if is_raise else later)
        sizes[STREETS[street]] = {each: _draw_sizes(generator, spot, is_raise) for each in PLAYERS}
        tables.append(read_sizes(sizes, are_raises=is_raise))
    caps = [3, 2, 2 if street or is_fixed else 1]
    caps[street] = 4 if is_fixed else 3
    leads = read_sizes({"river": "none"} if not street else None)
    soft_cap = None if is_fixed else street
    menu = Menu(rules, tables[0], tables[1], leads, COMMITTING, False, tuple(caps), soft_cap)
    return build_tree(menu, street, _POT, max(round(spot.stack * _POT), _POT // 50), None, [])


def _draw_sizes(generator: Generator, spot: Setting, is_raise: bool) -> str:
    if spot.limit == "fixed-limit":
        return "100%"
    cards, is_capped = len(spot.board), spot.limit == "pot-limit"
    sizes = [*usual_sizes(spot.limit, cards, is_raise)]
    if generator.random() < 0.65:
        odds = np.array(_CLASS_ODDS[cards][: 2 if is_capped else 4])
        classes = np.flatnonzero(generator.random(len(odds)) < odds).tolist() or [1]
        if is_raise:
            classes = generator.choice(len(odds), len(sizes), False, odds / odds.sum()).tolist()
        sizes = [_between(generator, *_SIZE_CLASSES[number]) for number in classes]
        if 0 in classes and generator.random() < 0.6:  # the tiniest are seldom seen
            sizes[classes.index(0)] = generator.uniform(0.2, 0.5)
    may_shove = spot.stack <= SHOVES[cards] * (3 if is_raise else 1)
    shoves = not is_capped and (may_shove or generator.random() < 0.2 * (cards - 2))
    return ", ".join([*(f"{100 * size:.1f}%" for size in sizes), *["all-in"] * shoves])


def _play_to_the_flop(generator: Generator, limit: Limit) -> tuple[Floats, Betting] | None:
    """The two ranges by class. None if the betting leaves nothing to play."""
    seats = int(generator.choice([2, 2, 6, 6, 6]))
    depth = generator.choice([100, 200, _between(generator, 10, 100), _between(generator, 30, 400)])
    rules = Rules(limit, _BLIND // 2, _BLIND)
    start = Betting(rules, [round(depth * _BLIND)] * seats, 0, standard_posts(rules, seats, 0))
    odds = np.array([2, 2, 5, 1, 1, 1.5])[:seats]  # from the button
    pair = generator.choice(seats, 2, False, odds / odds.sum()).tolist()
    ranges = {seat: np.ones(len(CLASS_CHANCES)) for seat in sorted(pair, key=lambda s: s or seats)}
    table = seat_table(start)
    while (seat := table.actor()) is not None:
        if seat not in ranges:
            table = table.after(seat, Fold())
            continue
        if not (answer := sound_answer(table, seat, ranges[seat], None)):
            return None
        kinds = [kind for kind in answer.moves if kind not in (FOLD, ALL_IN)]
        weights = ranges[seat] * CLASS_CHANCES
        shares = answer.chances[kinds] @ weights / weights.sum()
        interest = np.sqrt(shares) + 0.15 * (np.array(kinds) == CALL)
        if not interest.any():
            return None
        kind = kinds[generator.choice(len(kinds), p=interest / interest.sum())]
        takers = answer.chances[kind] if answer.chances[kind].any() else class_places() < 0.6
        ranges[seat] = ranges[seat] * (takers + 1e-4)
        table = table.after(seat, answer.moves[kind])
    if not all(table.betting.stacks[seat] for seat in ranges):
        return None
    return np.array([held / held.max() for held in ranges.values()]), table.betting


def _blurred(generator: Generator, ranges: Floats, board: tuple[Card, ...]) -> Floats:
    """Each with a part that may be any hand, and summing to 1."""
    is_free = (BITS & np.uint64(bits_of(board))) == 0
    ranges = (ranges + 1e-12) * is_free
    parts = np.array([[_between(generator, 0.002, 0.15)] for _ in ranges])
    blurred: Floats = (1 - parts) * ranges / ranges.sum(axis=1, keepdims=True)
    blurred += parts * is_free / is_free.sum()
    return blurred


def _between(generator: Generator, low: float, high: float) -> float:
    return exp(generator.uniform(log(low), log(high)))
