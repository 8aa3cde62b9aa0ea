"""The networks that training made, one for each street, and asking them."""

from pathlib import Path

import numpy as np

from sidepot.odds.holdings import Floats
from sidepot.solver.array_files import load
from sidepot.solver.blueprint.bets import Decision
from sidepot.solver.blueprint.features import Position, table_features
from sidepot.solver.blueprint.network import DEFENCE, GAINS, VALUE, outputs_for
from sidepot.solver.postflop.kernels.tables import Singles

FOLDER = "blueprints"
FILES = {3: "flop.npz", 4: "turn.npz", 5: "river.npz"}
"""By the board's cards."""
_NOISE = 0.03  # a network never quite rules a move out, so each chance loses this much
_MIXING = 4.0  # the span of log-odds over which holdings go from always folding to never
_PLAIN = 0.15  # of the pot: a holding that gains or loses more by staying has no choice


class Blueprint:
    def __init__(self, folder: Path) -> None:
        self._networks = {cards: load(folder / name) for cards, name in FILES.items()}

    def answer(self, cards: int, position: Position, decision: Decision) -> tuple[Floats, Singles]:
        """By move and holding: its chance, and what it wins, in the pot after a call."""
        table, slots = table_features(position, decision), decision.slots()
        outputs = outputs_for(self._networks[cards], table, position.holdings).T
        odds, values = outputs[slots], outputs[GAINS][slots]
        chances = np.exp(odds - odds.max(axis=0), dtype=float) + 1e-30
        if not decision.bets:
            return _mixture(chances), values + outputs[VALUE]
        values -= values[0]  # a fold wins nothing, and the gains over it are known best
        # Errors in single holdings add up, and a large bet multiplies them. So the network is
        # asked how much of the range stays, and its odds say only which holdings.
        share, gains = outputs[DEFENCE] @ position.own * decision.defence, values[1:].max(axis=0)
        merits = np.log(chances[1:].sum(axis=0) / chances[0]) / _MIXING
        stays = np.where(abs(gains) > _PLAIN, gains > 0, _best(merits, position.own, share))
        stays[position.is_unbeaten] = 1  # a share of a split pot is too little for it to see
        return np.vstack([1 - stays, stays * _mixture(chances[1:])]), values


def _mixture(odds: Floats) -> Floats:
    chances = np.maximum(odds / odds.sum(axis=0) - _NOISE, 0)
    return chances / chances.sum(axis=0)  # type: ignore[no-any-return]


def _best(merits: Floats, weights: Floats, share: float) -> Floats:
    """Chances that come to `share` of a range, and rise from 0 to 1 over one unit of merit."""
    knots = np.concatenate([merits + 1, merits])
    order = np.argsort(-knots)
    knots, rising = knots[order], np.concatenate([weights, -weights])[order].cumsum()
    edge = np.interp(share, (rising[:-1] * (knots[:-1] - knots[1:])).cumsum(), knots[1:])
    return np.minimum(np.maximum(merits + 1 - edge, 0), 1)  # type: ignore[no-any-return]
