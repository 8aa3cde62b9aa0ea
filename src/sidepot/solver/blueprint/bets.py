"""A decision between two players as a blueprint knows it, and the sizes that it bets."""

from bisect import bisect_left
from typing import NamedTuple

from sidepot.engine.rules import Limit

FOLD, PASS, ALL_IN, SLOTS = 0, 1, 6, 7
"""A network has an output for a fold, a check or call, four classes of size, and all-in."""
COMMITTING = 0.67
"""A bet of more of a stack than this is made all-in."""
_CLASSES = (0.501, 1.001, 2.5)  # the largest size of each, in pots

# By the board's cards, in pots: the bets, then the raises.
_SIZES: dict[Limit, dict[int, tuple[tuple[float, ...], ...]]] = {
    "no-limit": {
        3: ((0.33, 0.75), (0.6,)),
        4: ((0.33, 0.75, 1.5), (0.7,)),
        5: ((0.3, 0.7, 1.5, 3), (0.45, 1.2)),
    },
    "pot-limit": {3: ((0.33, 0.75), (0.6,)), 4: ((0.4, 1), (0.8,)), 5: ((0.35, 1), (0.45, 1))},
    "fixed-limit": dict.fromkeys((3, 4, 5), ((1,), (1,))),
}
SHOVES = {3: 2.0, 4: 3.0, 5: 6.0}
"""By the board's cards: so many pots may go in at once."""


class Decision(NamedTuple):
    """Amounts are in the pot with which the street began."""

    limit: Limit
    player: int
    """0 is out of position."""
    stack: float
    """The shorter one, as the street began."""
    bets: tuple[float, ...]
    """The totals of the street's bets and raises so far."""
    raises: tuple[float, ...]
    """The totals that the player chooses from, the least first."""

    @property
    def price(self) -> float:
        return self.bets[-1] if self.bets else 0.0

    @property
    def paid(self) -> float:
        return self.bets[-2] if len(self.bets) > 1 else 0.0

    @property
    def defence(self) -> float:
        """The share of a range that must stay, for a bluff with no outs to win nothing."""
        before = self.bets[-3] if len(self.bets) > 2 else 0.0
        return (1 + self.paid + before) / (1 + self.paid + self.price)

    def size(self, total: float) -> float:
        return (total - self.price) / (1 + 2 * self.price)

    def slots(self) -> list[int]:
        """The output for each move: a fold if there is a price, a check or call, and `raises`."""
        slots = [FOLD, PASS] if self.bets else [PASS]
        for total in self.raises:
            slots.append(min(max(self.slot(total), slots[-1] + 1), ALL_IN))
        return slots

    def slot(self, total: float) -> int:
        return ALL_IN if total >= self.stack else PASS + 1 + bisect_left(_CLASSES, self.size(total))


def usual_sizes(limit: Limit, cards: int, is_raise: bool) -> tuple[float, ...]:
    return _SIZES[limit][cards][is_raise]


def pot_share(total: int, price: int, call: int, pot: int) -> float:
    """The size of a raise to `total`: what it adds, over the pot after a call."""
    return (total - price) / (pot + call or 1)
