import numpy as np
import pytest

from sidepot.solver.blueprint.bets import FOLD, PASS, SLOTS
from sidepot.solver.blueprint.features import RANGE_FEATURES
from sidepot.solver.blueprint.fitting import Lessons, fit
from sidepot.solver.blueprint.network import (
    DEFENCE,
    GAINS,
    OUTPUTS,
    Pass,
    new_weights,
    outputs_for,
)


def test_gradients_are_the_slopes_of_small_steps():
    generator = np.random.default_rng(1)
    weights = {name: each.astype(float) for name, each in new_weights(generator, 5, 4).items()}
    inputs = generator.normal(size=(3, 5)), generator.normal(size=(3, 6, 4))
    slopes = generator.normal(size=(3, 6, OUTPUTS))
    gradients = Pass(weights, *inputs).gradients(slopes)
    assert gradients.keys() == weights.keys()
    for name, each in weights.items():
        step = 1e-7 * generator.normal(size=each.shape)
        up, down = (Pass(weights | {name: each + way * step}, *inputs).outputs for way in (1, -1))
        expected = ((up - down) * slopes).sum() / 2
        assert (gradients[name] * step).sum() == pytest.approx(expected, rel=1e-4), name


def toy_lessons(generator, count):
    """A holding calls if its strength is above the price, and the range's best half stays."""
    tables = generator.random((count, RANGE_FEATURES + 1), np.float32)
    strengths = generator.random((count, 32, 1))
    chances, values = np.zeros((2, count, 32, SLOTS))
    values[..., PASS] = strengths[..., 0] - tables[:, -1:]
    chances[..., PASS], chances[..., FOLD] = values[..., PASS] > 0, values[..., PASS] <= 0
    is_offered = np.tile(np.arange(SLOTS) <= PASS, (count, 1))
    halves = (each.astype(np.float16) for each in (strengths, chances, values))
    return Lessons(tables, np.ones(count), np.full(count, 0.5), is_offered, *halves)


@pytest.fixture(scope="module")
def fitted():
    generator = np.random.default_rng(1)
    return fit(toy_lessons(generator, 2000), 150, generator), toy_lessons(generator, 30)


def test_it_learns_a_rule_that_joins_the_table_and_the_holding(fitted):
    weights, unseen = fitted
    tables = zip(unseen.tables, unseen.holdings, strict=True)
    outputs = np.array([outputs_for(weights, table, holdings) for table, holdings in tables])
    gains = outputs[..., GAINS][..., PASS] - outputs[..., GAINS][..., FOLD]
    assert ((outputs[..., PASS] > outputs[..., FOLD]) == unseen.chances[..., PASS]).mean() > 0.95
    assert np.abs(gains - unseen.values[..., PASS]).mean() < 0.07
    assert outputs[..., DEFENCE].mean() == pytest.approx(0.5, abs=0.05)


def test_the_quick_way_at_the_table_gives_what_training_saw(fitted):
    weights, unseen = fitted
    table, holdings = unseen.tables[0], unseen.holdings[:4].reshape(-1, 1).astype(np.float32)
    scaled = [
        ((inputs - weights[f"{part}_means"]) * weights[f"{part}_scales"])[None]
        for part, inputs in (("table", table), ("holding", holdings))
    ]
    expected = Pass(weights, *scaled).outputs[0]
    np.testing.assert_allclose(outputs_for(weights, table, holdings), expected, atol=1e-3)
