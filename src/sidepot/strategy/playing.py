"""A hand as a sound player would play it from every seat: with each holding, and so each range.

Before the flop that is the charts. After it, it is the blueprint where two players began the
street, and otherwise a rule of thumb. It takes only public facts, so the bots at a table share one.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import NamedTuple, TypeAlias

from sidepot.cards.card import Card
from sidepot.engine.actions import Fold
from sidepot.engine.betting import Betting
from sidepot.engine.posts import Post
from sidepot.engine.rules import Rules
from sidepot.engine.view import View
from sidepot.odds.holdings import Floats
from sidepot.solver.array_files import SHIPPED
from sidepot.solver.blueprint.stored import FOLDER, Blueprint
from sidepot.solver.blueprint.strengths import kinds_on
from sidepot.solver.preflop.nodes import next_actor
from sidepot.strategy.blueprint import BlueprintPlay
from sidepot.strategy.caching import cached_property
from sidepot.strategy.estimate import RuleOfThumb, with_surprises
from sidepot.strategy.first_format import MARK, FirstStrategies, Follower
from sidepot.strategy.options import Move, Policy, Prizes, Ranges
from sidepot.strategy.preflop_play import PreflopPlay
from sidepot.strategy.rounds import Round, Turn, steps_of

_MOST_KEPT = 8
_Source: TypeAlias = Follower | PreflopPlay | BlueprintPlay | RuleOfThumb


class Strategies(NamedTuple):
    """A folder that `sidepot train` made."""

    folder: Path
    blueprint: Blueprint
    first_format: FirstStrategies | None


@cache
def open_strategies(folder: Path) -> Strategies:
    if (folder / MARK).exists() and not (folder / FOLDER).exists():
        return Strategies(folder, open_strategies(SHIPPED).blueprint, FirstStrategies(folder))
    return Strategies(folder, Blueprint(folder / FOLDER), None)


class _Hand(NamedTuple):
    blueprint: Blueprint
    button: int
    at_the_flop: Ranges


class Play:
    """One point of a hand. It never changes, and remembers the last steps taken from it."""

    def __init__(
        self,
        hand: _Hand,
        street: Round,
        solved: PreflopPlay | BlueprintPlay | None,
        follower: Follower | None,
        find_ranges: Callable[[], Ranges],
    ) -> None:
        self.street, self.seat = street, next_actor(street.now)
        self._hand, self._solved, self._follower = hand, solved, follower
        self._find_ranges, self._next = find_ranges, dict[object, Play]()

    @property
    def is_solved(self) -> bool:
        """Whether `policy` is a solution's, and not a rule of thumb."""
        return bool(self._solved or self._follower)

    @property
    def identity(self) -> object:
        """Equal for points that are played alike, as those of many hands are before the flop."""
        return self._solved if not (self.street.board or self._follower) else self

    @cached_property
    def ranges(self) -> Ranges:
        return self._find_ranges()

    @cached_property
    def policy(self) -> Policy:
        return self._source.policy()

    def likelihood(self, move: Move) -> Floats:
        """Each holding's chance of a check, call or raise like this one."""
        return with_surprises(
            self._source.likelihood(move), self.ranges[self.street.now.rotation[0]]
        )

    def after(self, step: Move | tuple[Card, ...]) -> "Play":
        """A move of the seat to act, or the next street's cards."""
        if (known := self._next.get(step)) is None:
            known = self._dealt(step) if isinstance(step, tuple) else self._moved(step)
            # Hands that begin alike share their first points, which must not keep every board.
            has_room = self.street.board and self.seat is not None and len(self._next) < _MOST_KEPT
            self._next = (self._next if has_room else {}) | {step: known}
        return known

    @cached_property
    def _source(self) -> _Source:
        return self._follower or self._solved or RuleOfThumb(self.street, self.ranges)

    def _moved(self, move: Move) -> "Play":
        street, solved = self.street.after(move), self._solved
        follower = self._follower and self._follower.after(street)
        if isinstance(solved, PreflopPlay):
            solved = solved.after(move)
            return Play(self._hand, street, solved, follower, solved.ranges)
        ranges = self.ranges  # now, so that a long war of raises needs no deep recursion
        solved = solved and solved.after(street, ranges)
        narrowed = partial(_narrowed, ranges, street.turns[-1], self._source)
        return Play(self._hand, street, solved, follower, narrowed)

    def _dealt(self, cards: tuple[Card, ...]) -> "Play":
        street = self.street.dealt(cards, self._hand.button)
        is_free = kinds_on(street.board).is_free
        ranges, solved = {seat: held * is_free for seat, held in self.ranges.items()}, None
        hand = self._hand._replace(at_the_flop=self._hand.at_the_flop or ranges)
        if street.is_heads_up and street.start.pot:
            solved = BlueprintPlay.begin(hand.blueprint, street, ranges, hand.at_the_flop)
        return Play(
            hand, street, solved, self._follower and self._follower.after(street), ranges.copy
        )


def _narrowed(ranges: Ranges, turn: Turn, source: _Source) -> Ranges:
    if turn.move == Fold():
        return {seat: held for seat, held in ranges.items() if seat != turn.seat}
    weights = ranges[turn.seat] * with_surprises(source.likelihood(turn.move), ranges[turn.seat])
    return {**ranges, turn.seat: weights / weights.max()}


def plays_of(view: View, strategies: Strategies, prizes: Prizes | None = None) -> list[Play]:
    """Every point of the hand so far, from the deal to the present."""
    plays = [_deal(strategies, view.rules, view.starting_stacks, view.button, view.posts, prizes)]
    for step in steps_of(view):
        plays.append(plays[-1].after(step))
    return plays


@lru_cache(maxsize=24)
def _deal(
    strategies: Strategies,
    rules: Rules,
    stacks: Sequence[int],
    button: int,
    posts: Sequence[Post],
    prizes: Prizes | None,
) -> Play:
    start = Betting(rules, list(stacks), button, posts)
    street, preflop = Round((), start, start), PreflopPlay(start, prizes, strategies.folder)
    follower = strategies.first_format.follower(street) if strategies.first_format else None
    return Play(_Hand(strategies.blueprint, button, {}), street, preflop, follower, preflop.ranges)
