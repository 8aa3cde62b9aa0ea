"""A small neural network, in NumPy alone: each holding's chance and value of every move.

A few layers read the table, once. They then scale and shift the layers that read each holding,
which can therefore be narrow.
"""

from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.random import Generator

from sidepot.solver.blueprint.bets import SLOTS
from sidepot.solver.postflop.kernels.tables import Singles

Weights: TypeAlias = dict[str, Singles]
"""`table0` and on, with `bias0` and on, read the table. `holding0` and on read a holding."""

GAINS, VALUE, DEFENCE, OUTPUTS = slice(SLOTS, 2 * SLOTS), 2 * SLOTS, 2 * SLOTS + 1, 2 * SLOTS + 2
"""The outputs are each move's log-odds, each move's gain over the holding's value, that value, and
the share of the whole range that stays in against a bet, over the least that stops a bluff."""
_TABLE_LAYERS, _HOLDING_LAYERS = 2, 3  # hidden ones
_TABLE_WIDTH, _WIDTH = 128, 64
_BLOCK = 48  # rows: BLAS would hand a larger product to threads, which cost more than they save


def new_weights(generator: Generator, table_inputs: int, holding_inputs: int) -> Weights:
    widths = {
        "table": [table_inputs, *[_TABLE_WIDTH] * _TABLE_LAYERS],
        "holding": [holding_inputs, *[_WIDTH] * _HOLDING_LAYERS, OUTPUTS],
    }
    widths["table"].append(2 * _WIDTH * _HOLDING_LAYERS + OUTPUTS)
    weights = {}
    for part, sizes in widths.items():
        for layer, shape in enumerate(pairwise(sizes)):
            spread = 0.1 if layer == len(sizes) - 2 else 1.2
            weights[f"{part}{layer}"] = generator.normal(0, spread / shape[0] ** 0.5, shape)
    weights |= {f"bias{layer}": np.zeros(size) for layer, size in enumerate(widths["table"][1:])}
    return {name: array.astype(np.float32) for name, array in weights.items()}


def outputs_for(weights: Weights, table: Singles, holdings: Singles) -> Singles:
    """A row for each holding. It is a `Pass` for one table, with less done to every row."""
    steering = _read_tables(weights, (table - weights["table_means"]) * weights["table_scales"])[-1]
    count, width = holdings.shape
    rows = np.zeros((-(-count // _BLOCK), _BLOCK, width), np.float32)
    rows.reshape(-1, width)[:count] = holdings
    # A layer's shift is not added to the rows, but carried on to the next: it moves their floor.
    shift, matrix = (
        -weights["holding_means"],
        weights["holding0"] * weights["holding_scales"][:, None],
    )
    for layer, (scale, bias) in enumerate(steering[:-OUTPUTS].reshape(_HOLDING_LAYERS, 2, -1), 1):
        matrix = matrix * (1 + scale)
        rows, shift = rows @ matrix, shift @ matrix + bias
        np.maximum(rows, -shift, out=rows)
        matrix = weights[f"holding{layer}"]
    outputs: Singles = (rows @ matrix).reshape(-1, OUTPUTS)[:count]
    outputs += shift @ matrix + steering[-OUTPUTS:]
    return outputs


class Pass:
    """From scaled inputs to the outputs, and back. `holdings` are by table and row."""

    def __init__(self, weights: Weights, tables: Singles, holdings: Singles) -> None:
        *self._tables, steering = _read_tables(weights, tables)
        parts = steering[:, :-OUTPUTS].reshape(len(tables), 1, _HOLDING_LAYERS, 2, -1)
        self._weights, self._scales = weights, 1 + parts[..., 0, :]
        self._holdings, self._products = [holdings], []
        for layer in range(_HOLDING_LAYERS):
            self._products.append(_times(self._holdings[-1], weights[f"holding{layer}"]))
            sums = self._products[-1] * self._scales[..., layer, :]
            sums += parts[..., layer, 1, :]
            self._holdings.append(np.maximum(sums, 0, out=sums))
        self.outputs = _times(sums, weights[f"holding{_HOLDING_LAYERS}"])
        self.outputs += steering[:, None, -OUTPUTS:]

    def gradients(self, slopes: Singles) -> Weights:
        """Of a loss that has these slopes at the outputs."""
        weights, found, steering = self._weights, {}, [slopes.sum(axis=1)]
        for layer in range(_HOLDING_LAYERS, -1, -1):
            inputs, name = self._holdings[layer], f"holding{layer}"
            found[name] = _flat(inputs).T @ _flat(slopes)
            if layer:
                slopes = _times(slopes, weights[name].T)
                slopes *= inputs > 0
                scales = np.einsum("trw,trw->tw", slopes, self._products[layer - 1])
                steering[:0] = scales, np.einsum("trw->tw", slopes)
                slopes *= self._scales[..., layer - 1, :]
        slopes = np.hstack(steering)
        for layer in range(_TABLE_LAYERS, -1, -1):
            inputs, name = self._tables[layer], f"table{layer}"
            found[name], found[f"bias{layer}"] = inputs.T @ slopes, slopes.sum(axis=0)
            slopes = slopes @ weights[name].T * (inputs > 0)
        return found


def _read_tables(weights: Weights, tables: Singles) -> list[Singles]:
    """Each layer's inputs, then what steers the holdings' layers."""
    layers = [tables]
    for layer in range(_TABLE_LAYERS + 1):
        sums = layers[-1] @ weights[f"table{layer}"] + weights[f"bias{layer}"]
        layers.append(np.maximum(sums, 0) if layer < _TABLE_LAYERS else sums)
    return layers


def _times(rows: Singles, matrix: Singles) -> Singles:
    return (_flat(rows) @ matrix).reshape(*rows.shape[:-1], -1)


def _flat(rows: Singles) -> Singles:
    return rows.reshape(-1, rows.shape[-1])
