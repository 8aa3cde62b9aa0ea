"""A view's betting, street by street, with the state of the chips before each move."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sidepot.cards.card import Card
from sidepot.engine.actions import Call, Check, Fold, RaiseTo
from sidepot.engine.betting import Betting
from sidepot.engine.events import BoardDealt, Called, Checked, Folded, Raised
from sidepot.engine.view import View
from sidepot.solver.blueprint.bets import COMMITTING, pot_share
from sidepot.solver.preflop.nodes import after
from sidepot.strategy.options import Move

_PLAIN_MOVES: dict[type, Move] = {Folded: Fold(), Checked: Check(), Called: Call()}
_ALIKE = 1.25  # times another size


class Turn(NamedTuple):
    seat: int
    move: Move
    before: Betting


@dataclass(frozen=True, slots=True)
class Round:
    board: tuple[Card, ...]
    start: Betting
    now: Betting
    turns: tuple[Turn, ...] = ()
    aggressor: int | None = None
    """Of the street before."""

    @property
    def is_heads_up(self) -> bool:
        """Two came to this street, and both can bet."""
        return sum(self.start.live) == len(self.start.rotation) == 2

    def after(self, move: Move) -> "Round":
        """Of the seat to act."""
        seat = self.now.rotation[0]
        now = after(self.now, seat, move)
        now.find_actor()  # which lowers the price that a lone stack must match
        turns = (*self.turns, Turn(seat, move, self.now))
        return Round(self.board, self.start, now, turns, self.aggressor)

    def dealt(self, cards: tuple[Card, ...], button: int) -> "Round":
        board, betting = self.board + cards, self.now.copy()
        betting.gather()
        betting.open_round(button, big_bets=len(board) > 3)
        return Round(board, betting, betting, aggressor=self.now.aggressor)


def steps_of(view: View) -> Iterator[Move | tuple[Card, ...]]:
    """The moves, and the cards of the first board."""
    for event in view.events:
        if isinstance(event, BoardDealt) and not event.run:
            yield event.cards
        elif isinstance(event, Folded | Checked | Called | Raised):
            yield RaiseTo(event.to) if isinstance(event, Raised) else _PLAIN_MOVES[type(event)]


def rounds_of(view: View) -> list[Round]:
    betting = Betting(view.rules, list(view.starting_stacks), view.button, view.posts)
    rounds = [Round((), betting, betting)]
    for step in steps_of(view):
        if isinstance(step, tuple):
            rounds.append(rounds[-1].dealt(step, view.button))
        else:
            rounds[-1] = rounds[-1].after(step)
    return rounds


def live_seats(betting: Betting) -> list[int]:
    return [seat for seat, is_live in enumerate(betting.live) if is_live]


def effective_stack(betting: Betting, seat: int) -> int:
    """The largest total for this round that the seat can bet and anyone can match."""
    totals = {other: betting.bets[other] + betting.stacks[other] for other in live_seats(betting)}
    return min(totals.pop(seat), max(totals.values()))


def within_reach(betting: Betting, seat: int, move: Move) -> Move:
    """A bet without the chips that nobody can match."""
    if not isinstance(move, RaiseTo):
        return move
    total = min(move.amount, effective_stack(betting, seat))
    return RaiseTo(total) if total > betting.price else passive_move(betting, seat)


def as_legal(betting: Betting, seat: int, move: Move) -> Move:
    """A bet that was cut to what counts may be under the least that the rules allow."""
    least, most = betting.legal(seat)[1:3]
    if not isinstance(move, RaiseTo):
        return move
    return (
        RaiseTo(min(max(move.amount, least), most))
        if least and most
        else passive_move(betting, seat)
    )


def raise_size(betting: Betting, move: Move) -> float:
    """In pots, of a move by the seat to act. Only a bet or a raise has any."""
    if not isinstance(move, RaiseTo):
        return 0
    call = betting.legal(betting.rotation[0]).call
    return pot_share(move.amount, betting.price, call, betting.pot)


def passive_move(betting: Betting, seat: int) -> Move:
    return Call() if betting.legal(seat).call else Check()


def is_last_word(betting: Betting, seat: int, cards: int) -> bool:
    """Whether a check or call ends all the betting."""
    then = after(betting, seat, passive_move(betting, seat))
    return then.find_actor() is None and (cards == 5 or not then.can_continue())


def bets_to_weigh(
    betting: Betting, seat: int, sizes: Iterable[float], played: Move | None
) -> list[RaiseTo]:
    """The bets of these shares of the pot. One that was `played` stands in for those like it."""
    legal, stack = betting.legal(seat), effective_stack(betting, seat)
    least, most = legal.min_raise_to, legal.max_raise_to
    if least is None or most is None or stack <= betting.price:
        return []
    wanted = [betting.price + int(size * (betting.pot + legal.call) + 0.5) for size in sizes]
    wanted = [min(max(total, least), most, stack) for total in wanted]
    totals = [played.amount] if isinstance(played, RaiseTo) else []
    for total in sorted(wanted, reverse=True):
        size = stack if most >= stack and total > COMMITTING * stack else total
        if all(max(size, other) > _ALIKE * min(size, other) for other in totals):
            totals.append(size)
    return [RaiseTo(total) for total in sorted(totals)]
