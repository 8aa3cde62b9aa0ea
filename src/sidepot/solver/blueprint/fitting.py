"""Fitting a street's network to the solver's examples.

It learns to mix its moves as the solver does, which keeps a range balanced, and is charged besides
for the chips that a move gives up, which keeps it from blunders that no mixture excuses.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from sidepot.odds.holdings import HOLDINGS, Ints
from sidepot.solver.blueprint.bets import FOLD, SLOTS, Decision
from sidepot.solver.blueprint.examples import LIMITS, Examples
from sidepot.solver.blueprint.features import (
    RANGE_FEATURES,
    Board,
    Outlook,
    Position,
    table_features,
)
from sidepot.solver.blueprint.network import (
    DEFENCE,
    GAINS,
    OUTPUTS,
    VALUE,
    Pass,
    Weights,
    new_weights,
)
from sidepot.solver.blueprint.spots import HELD
from sidepot.solver.blueprint.stored import Blueprint
from sidepot.solver.postflop.kernels.tables import Record, Singles

_KEPT = {3: 96, 4: 64, 5: 32}  # by the board's cards: the holdings of a decision to learn from
_BATCH, _ROWS = 128, 16  # decisions, and holdings of each
_RATE, _DECAY, _MOMENTUM, _MEMORY = 3e-3, 0.12, 0.9, 0.99
_JITTER = 0.15  # of the spread of what it is told of the ranges, so that it learns none by heart
_WARM_UP = 0.02  # of the steps
_LOSS_COST = 4.0  # of a pot given up, in nats
_CALLING_TOO_MUCH = 0.4  # as bad as folding too much: most hands can bluff, and few are the nuts
_WORST_LOSS = 2.0  # pots
_VALUE_COST, _FAR_OFF = 6.0, 0.1  # of an error in a value; beyond so many pots it grows linearly


class Lessons(NamedTuple):
    """By decision, then holding, then slot."""

    tables: Singles
    interests: Singles
    defences: Singles
    is_offered: NDArray[np.bool_]
    holdings: NDArray[np.float16]
    chances: NDArray[np.float16]
    values: NDArray[np.float16]


class Example(NamedTuple):
    row: Record
    position: Position
    """Of both players' sampled holdings."""
    decision: Decision
    own: slice
    """Those of the player who decides."""


def positions_of(examples: Examples, cards: int) -> Iterator[Example]:
    """The decisions on boards of so many cards, as a network sees them."""
    streets, decisions = examples
    for street, rows in zip(
        streets, np.split(decisions, streets["decisions"].cumsum()), strict=False
    ):
        if street["cards"] != cards:
            continue
        holdings, weights = street["holdings"], street["weights"].astype(float)
        board, starts = (
            Board(tuple(street["board"][:cards].tolist()), holdings.ravel()),
            np.zeros((2, HOLDINGS)),
        )
        np.add.at(starts, ([[0], [1]], holdings), weights)
        outlooks = [Outlook(board, rival) for rival in starts[::-1]]
        for row in rows:
            player, ranges = int(row["player"]), np.zeros((2, 2 * HELD))
            ranges[0, :HELD], ranges[1, HELD:] = weights * (row["took"].astype(float) + 1e-7)
            amounts = (
                tuple(totals[totals > 0].tolist()) for totals in (row["bets"], row["raises"])
            )
            decision = Decision(LIMITS[street["limit"]], player, float(street["stack"]), *amounts)
            position = outlooks[player].position(ranges[player], ranges[1 - player])
            yield Example(row, position, decision, slice(player * HELD, (player + 1) * HELD))


def lessons_of(batches: Iterable[Examples], cards: int, generator: Generator) -> Lessons:
    parts = []
    for batch in batches:
        rows = [_lesson(each, _KEPT[cards], generator) for each in positions_of(batch, cards)]
        parts.append([np.array(column) for column in zip(*rows, strict=True)])
    return Lessons(*map(np.concatenate, zip(*parts, strict=True)))


def fit(lessons: Lessons, steps: int, generator: Generator) -> Weights:
    """By AdamW, at a rate that falls to nothing. The weights take inputs as they come."""
    tables = _Scale.of(lessons.tables)
    holdings = _Scale.of(lessons.holdings[:: 1 + len(lessons.tables) // 5000])
    weights = new_weights(generator, len(tables.means), len(holdings.means))
    speeds, squares = ({name: 0 * each for name, each in weights.items()} for _ in range(2))
    ends, kept = lessons.interests.cumsum(dtype=float), lessons.holdings.shape[1]
    for step in range(steps):
        chosen = ends.searchsorted(generator.random(_BATCH) * ends[-1])
        rows = chosen, slice(int(generator.integers(kept // _ROWS)), None, kept // _ROWS)
        inputs = tables.apply(lessons.tables[chosen]), holdings.apply(lessons.holdings[rows])
        inputs[0][:, :RANGE_FEATURES] += generator.normal(0, _JITTER, (_BATCH, RANGE_FEATURES))
        run = Pass(weights, *inputs)
        slopes = _slopes(run.outputs, lessons, rows)
        rate = _RATE * min((step + 1) / steps / _WARM_UP, 1 - step / steps)
        for name, gradient in run.gradients(slopes).items():
            speeds[name] += (1 - _MOMENTUM) * (gradient - speeds[name])
            squares[name] += (1 - _MEMORY) * (gradient * gradient - squares[name])
            weights[name] *= 1 - rate * _DECAY
            weights[name] -= rate * speeds[name] / np.sqrt(squares[name] + 1e-12)
    for part, scale in (("table", tables), ("holding", holdings)):
        weights[f"{part}_means"], weights[f"{part}_scales"] = scale
    return weights


def errors_of(blueprint: Blueprint, examples: Examples, cards: int) -> tuple[float, float]:
    """Against the solver: the pots that a decision gives up, and how far off the folds are."""
    losses, folds, interests = [], [], []
    for row, position, decision, own in positions_of(examples, cards):
        solved, values = (row[table][decision.slots()] for table in ("chances", "values"))
        gaps = solved - blueprint.answer(cards, position, decision)[0][:, own]
        losses.append((gaps * values).sum(axis=0) @ position.own[own])
        folds.append(abs(gaps[FOLD] @ position.own[own]))
        interests.append((row["interest"], row["interest"] * bool(decision.bets)))
    every, facing = np.transpose(interests)
    return float(np.average(losses, weights=every)), float(np.average(folds, weights=facing))


class _Scale(NamedTuple):
    means: Singles
    scales: Singles

    @classmethod
    def of(cls, inputs: NDArray[Any]) -> "_Scale":
        rows = inputs.reshape(-1, inputs.shape[-1]).astype(float)
        spreads = rows.std(axis=0)
        scales = np.where(spreads > 1e-6, 1 / (spreads + 0.02), 0)
        return cls(rows.mean(axis=0).astype(np.float32), scales.astype(np.float32))

    def apply(self, inputs: NDArray[Any]) -> Singles:
        return (inputs.astype(np.float32) - self.means) * self.scales


def _slopes(outputs: Singles, lessons: Lessons, rows: tuple[Ints, slice]) -> Singles:
    """Of the loss, at the outputs."""
    mix, values = (each[rows].astype(np.float32) for each in (lessons.chances, lessons.values))
    is_offered = lessons.is_offered[rows[0], None]
    odds = np.where(is_offered, outputs[..., :SLOTS], -np.inf)
    chances = np.exp(odds - odds.max(axis=2, keepdims=True))
    chances /= chances.sum(axis=2, keepdims=True)
    value = np.einsum("drs,drs->dr", mix, values)[..., None]
    gains = np.maximum(values - value, -_WORST_LOSS)
    gained = np.einsum("drs,drs->dr", chances, gains)[..., None]
    slopes = np.empty((*outputs.shape[:2], OUTPUTS), np.float32)
    slopes[..., :SLOTS] = chances - mix - _LOSS_COST * chances * (gains - gained)
    slopes[..., GAINS] = (outputs[..., GAINS] - gains) * is_offered
    slopes[..., VALUE] = outputs[..., VALUE] - value[..., 0]
    errors = (outputs[..., DEFENCE] - lessons.defences[rows[0], None]) * is_offered[..., FOLD]
    slopes[..., DEFENCE] = errors
    slopes[..., SLOTS:] = _VALUE_COST * slopes[..., SLOTS:].clip(-_FAR_OFF, _FAR_OFF)
    slopes[..., DEFENCE] *= np.where(errors < 0, 1, _CALLING_TOO_MUCH)
    return slopes


def _lesson(example: Example, kept: int, generator: Generator) -> tuple[Any, ...]:
    """A row of `Lessons`."""
    row, position, decision, own = example
    held, took = position.own[own], row["took"][decision.player].astype(float) + 1e-7
    # Rare holdings count for more than their share: a leaning player comes with them.
    ends = ((held / took) ** 0.3 * (took + 0.01) ** 0.6).cumsum()
    chosen = ends.searchsorted((np.arange(kept) + generator.random()) * ends[-1] / kept)
    is_offered = np.zeros(SLOTS, bool)
    is_offered[decision.slots()] = True
    return (
        table_features(position, decision),
        row["interest"],
        np.float32((1 - row["chances"][FOLD] @ held) / decision.defence),
        is_offered,
        position.holdings[own][chosen].astype(np.float16),
        row["chances"].T[chosen],
        row["values"].T[chosen],
    )
