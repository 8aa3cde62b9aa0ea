"""The shipped networks against the solver, on streets that they have never seen."""

import numpy as np
import pytest

from sidepot.solver.array_files import SHIPPED
from sidepot.solver.blueprint import examples
from sidepot.solver.blueprint.bets import FOLD
from sidepot.solver.blueprint.fitting import errors_of
from sidepot.solver.blueprint.stored import FOLDER, Blueprint


@pytest.fixture(scope="module")
def unseen():
    return examples.solve_hand(seed=0)


def test_an_example_s_chances_and_values_are_a_solution_s(unseen):
    chances, values = (unseen.decisions[name].astype(float) for name in ("chances", "values"))
    best = np.where(chances.any(axis=2, keepdims=True), values, -np.inf).max(axis=1)
    losses = best - (chances * values).sum(axis=1)
    assert chances.sum(axis=1) == pytest.approx(1, abs=0.01)
    assert np.median(np.abs(values[:, FOLD])) < 1e-3
    assert np.average(losses.mean(axis=1), weights=unseen.decisions["interest"]) < 0.015


@pytest.mark.parametrize("cards", [3, 4, 5])
def test_it_gives_up_little_and_folds_as_often(unseen, cards):
    loss, folds = errors_of(Blueprint(SHIPPED / FOLDER), unseen, cards)
    assert loss < 0.006
    assert folds < 0.04
