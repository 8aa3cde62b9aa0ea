"""A street between two players as the blueprint plays it, with every holding at once.

Its network is told the real sizes and the real ranges, so no bet is taken for another.
"""

from dataclasses import dataclass

from sidepot.engine.actions import Fold, RaiseTo
from sidepot.odds.holdings import Floats
from sidepot.solver.blueprint.bets import SHOVES, Decision, usual_sizes
from sidepot.solver.blueprint.features import Board, Outlook, Position
from sidepot.solver.blueprint.stored import Blueprint
from sidepot.solver.blueprint.strengths import kinds_on
from sidepot.strategy.caching import cached_property
from sidepot.strategy.options import Move, Policy, Ranges
from sidepot.strategy.rounds import (
    Round,
    as_legal,
    bets_to_weigh,
    effective_stack,
    passive_move,
    raise_size,
    within_reach,
)

_LAST_BET = 4  # of a round: the solver's examples have no more, and that one is the greatest
_RARE = 0.001  # of a range: what bets where the blueprint never does
_OTHER_SIZES = 0.3  # of an odd bet's range: the hands that would have chosen a usual size
# Of the rival's range, what did not play by the blueprint: any hand, or any that saw the flop.
_ANY_HAND, _ANY_LINE = 0.03, 0.05


class _Street:
    """What every point of one street shares."""

    def __init__(self, blueprint: Blueprint, street: Round, ranges: Ranges, first: Ranges) -> None:
        self.blueprint, self.board, self.seats = blueprint, street.board, (*street.start.rotation,)
        self.kinds, self.stack = (
            kinds_on(street.board),
            effective_stack(street.start, self.seats[0]),
        )
        self._ranges, self._outlooks = ranges, dict[int, Outlook]()
        self._cards = Board(street.board, self.kinds.models)
        self._last: tuple[int, Ranges, Position] | None = None
        is_free = self.kinds.is_free
        self._strays = {
            seat: _ANY_HAND * _whole(is_free) + _ANY_LINE * _whole(first[seat] * is_free)
            for seat in self.seats
        }

    def position(self, seat: int, ranges: Ranges) -> Position:
        """The last is kept, as it serves the answer to every move from one point."""
        if (last := self._last) is None or last[0] != seat or last[1] is not ranges:
            last = self._last = seat, ranges, self._position(seat, ranges)
        return last[2]

    def _position(self, seat: int, ranges: Ranges) -> Position:
        rival, kinds = sum(self.seats) - seat, self.kinds
        if seat not in self._outlooks:
            at_the_start = _whole(self._ranges[rival]) + self._strays[rival]
            self._outlooks[seat] = Outlook(self._cards, at_the_start)
        held = _whole(ranges[rival]) + self._strays[rival]
        return self._outlooks[seat].position(kinds.totals(ranges[seat]), kinds.totals(held))


@dataclass(frozen=True, eq=False)
class BlueprintPlay:
    """One point of the street. `after` gives the next."""

    _shared: _Street
    _street: Round
    _ranges: Ranges
    """As they were before the last move."""
    _bets: tuple[int, ...] = ()

    @classmethod
    def begin(
        cls, blueprint: Blueprint, street: Round, ranges: Ranges, at_the_flop: Ranges
    ) -> "BlueprintPlay":
        return cls(_Street(blueprint, street, ranges, at_the_flop), street, ranges)

    def policy(self) -> Policy:
        return self._policy

    def likelihood(self, move: Move) -> Floats:
        """Each holding's chance of a move like this one."""
        now, (moves, chances, _) = self._street.now, self._policy
        move = within_reach(now, now.rotation[0], move)
        if not isinstance(move, RaiseTo):
            made = chances[moves.index(move)]
        elif move.amount in self._totals:
            made = chances[self._totals.index(move.amount) - len(self._totals)]
        else:  # the holdings that would choose this size, as often as any size is chosen
            totals = self._one_of_each_class([*self._totals, move.amount])
            made = self._answer(totals).chances[totals.index(move.amount) - len(totals)]
            held, usual = self._ranges[now.rotation[0]], chances[1 + bool(self._bets) :].sum(axis=0)
            times = (usual @ held + _RARE * held.sum()) / (made @ held + 1e-300)
            made *= min(times, 1 / max(made.max(), _RARE))
            made += _OTHER_SIZES * (usual - made)
        return made  # type: ignore[no-any-return]

    def after(self, street: Round, ranges: Ranges) -> "BlueprintPlay | None":
        """`street` has one more move, and `ranges` do not. None beyond what it has learnt."""
        seat, played, before = street.turns[-1]
        move, bets = within_reach(before, seat, played), self._bets
        bets += (move.amount,) if isinstance(move, RaiseTo) else ()
        if before.fixed and len(bets) > _LAST_BET:
            return None
        return BlueprintPlay(self._shared, street, ranges, bets)

    @cached_property
    def _policy(self) -> Policy:
        return self._answer(self._totals)

    @cached_property
    def _position(self) -> Position:
        return self._shared.position(self._street.now.rotation[0], self._ranges)

    @cached_property
    def _totals(self) -> list[int]:
        now, cards = self._street.now, len(self._street.board)
        sizes = usual_sizes(now.rules.limit, cards, bool(self._bets))
        all_in = raise_size(now, RaiseTo(self._shared.stack))
        if now.rules.limit == "no-limit" and all_in <= SHOVES[cards]:
            sizes += (2 * all_in,)
        if len(self._bets) >= _LAST_BET - 1:
            sizes = (2 * all_in,) * (len(self._bets) < _LAST_BET)
        bets = bets_to_weigh(now, now.rotation[0], sizes, None)
        return self._one_of_each_class([bet.amount for bet in bets])

    def _one_of_each_class(self, totals: list[int]) -> list[int]:
        """A later one takes an earlier one's place."""
        slot, pot = self._decision([]).slot, self._street.start.pot
        return sorted({slot(total / pot): total for total in totals}.values())

    def _decision(self, totals: list[int]) -> Decision:
        start, shared = self._street.start, self._shared
        player = shared.seats.index(self._street.now.rotation[0])
        bets, raises = (tuple(each / start.pot for each in row) for row in (self._bets, totals))
        return Decision(start.rules.limit, player, shared.stack / start.pot, bets, raises)

    def _answer(self, totals: list[int]) -> Policy:
        shared, now, decision = self._shared, self._street.now, self._decision(totals)
        chances, values = shared.blueprint.answer(len(shared.board), self._position, decision)
        seat, pot = now.rotation[0], self._street.start.pot * (1 + 2 * decision.price)
        moves: list[Move] = [Fold()] if self._bets else []
        moves += [passive_move(now, seat), *(as_legal(now, seat, RaiseTo(each)) for each in totals)]
        values = pot * values.astype(float)
        return Policy(
            tuple(moves), *(each.take(shared.kinds.of, axis=1) for each in (chances, values))
        )


def _whole(weights: Floats) -> Floats:
    return weights / weights.sum()  # type: ignore[no-any-return]
