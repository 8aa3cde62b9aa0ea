"""Making the blueprint from a seed. A killed run keeps what it has solved, and ends the same."""

from collections.abc import Callable
from contextlib import closing
from math import ceil
from pathlib import Path
from shutil import rmtree

import numpy as np

from sidepot.cards.deck import random_number
from sidepot.errors import N_, InvalidSetup
from sidepot.solver.array_files import load, save
from sidepot.solver.blueprint.examples import Examples, joined, solve_hand
from sidepot.solver.blueprint.fitting import fit, lessons_of
from sidepot.solver.blueprint.stored import FILES, FOLDER
from sidepot.solver.postflop.resolving import compile_kernels
from sidepot.workers.pool import spread

HANDS, _BATCH = 1800, 10
_STEPS = {5: 40_000, 4: 28_000, 3: 7000}  # by the board's cards; more would learn examples by heart


class Training:
    """Each batch of hands, and each network, has its own seed and a process of one thread.

    So the result does not depend on the workers.
    """

    def __init__(self, folder: Path, seed: int, effort: float) -> None:
        self._folder, self._seed, self._effort = folder, seed, effort
        self._hands, self._solved = (
            ceil(HANDS * effort),
            folder / FOLDER / "solved",
        )

    def run(self, workers: int, progress: Callable[[float], object]) -> None:
        """`progress` is told the share of the hands that are solved. Fitting follows that."""
        self.claim_folder()
        unfitted = [cards for cards in _STEPS if not _is_done(self._network(cards))]
        if unfitted:
            self._solved.mkdir(parents=True, exist_ok=True)
            batches = range(ceil(self._hands / _BATCH))
            left = [batch for batch in batches if not _is_done(self._examples(batch))]
            compile_kernels()  # once, and not in every worker
            progress(1 - len(left) / len(batches))
            with closing(spread(self._solve, left, workers=workers)) as solved:
                for done, _ in enumerate(solved, 1):
                    progress(1 - (len(left) - done) / len(batches))
            list(spread(self._fit, unfitted, workers=workers))
        rmtree(self._solved, ignore_errors=True)

    def claim_folder(self) -> None:
        """Files from runs with other settings must not be taken for this one's."""
        self._folder.mkdir(parents=True, exist_ok=True)
        path, settings = (
            self._folder / "training.npz",
            {"seed": str(self._seed), "effort": self._effort},
        )
        if not path.exists():
            if any(self._folder.glob("*.npz")):
                raise InvalidSetup(
                    "other-training",
                    N_("{folder} already holds other strategies: choose an empty folder"),
                    folder=str(self._folder),
                )
            save(path, settings)
        elif (found := load(path)) != settings:
            raise InvalidSetup(
                "other-training",
                N_(
                    "{folder} holds a run with --seed {seed} --effort {effort}: "
                    "use those, or another folder"
                ),
                folder=str(self._folder),
                seed=str(found.get("seed")),
                effort=str(found.get("effort")),
            )

    def _solve(self, batch: int) -> None:
        numbers = range(min(_BATCH, self._hands - batch * _BATCH))
        hands = [solve_hand(random_number(repr((self._seed, batch, n)))) for n in numbers]
        save(self._examples(batch), joined(hands)._asdict())

    def _fit(self, cards: int) -> None:
        generator = np.random.default_rng(random_number(repr((self._seed, FILES[cards]))))
        paths = map(self._examples, range(ceil(self._hands / _BATCH)))
        lessons = lessons_of((Examples(**load(path)) for path in paths), cards, generator)
        save(self._network(cards), fit(lessons, ceil(_STEPS[cards] * self._effort), generator))

    def _examples(self, batch: int) -> Path:
        return self._solved / f"{batch}.npz"

    def _network(self, cards: int) -> Path:
        return self._folder / FOLDER / FILES[cards]


def _is_done(path: Path) -> bool:
    """What is damaged must not pass for done, and is named."""
    return path.exists() and bool(load(path))
