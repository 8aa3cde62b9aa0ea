"""Where nothing is solved, as with three or more players after the flop: a rule of thumb.

It rests on one idea. A bet must not win the pot so often that any two cards would profit, so each
opponent stays with the best part of their range; and a bet is for value when it is ahead of what
stays. The bigger the bet and the more the opponents, the stronger both of those are.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, sqrt

import numpy as np

from sidepot.cards.card import Card
from sidepot.engine.actions import Call, Check, Fold, RaiseTo
from sidepot.engine.betting import Betting
from sidepot.odds.holdings import HOLDINGS, Floats
from sidepot.solver.preflop.nodes import after
from sidepot.strategy.caching import cached_property
from sidepot.strategy.options import Move, Option, Options, Policy, Ranges
from sidepot.strategy.rounds import (
    Round,
    as_legal,
    bets_to_weigh,
    effective_stack,
    live_seats,
    passive_move,
    within_reach,
)
from sidepot.strategy.showdown import (
    TIE_POINTS,
    TIE_WEIGHTS,
    glance,
    layers,
    meetings,
    paid_so_far,
    strengths,
    without,
)

_USUAL_BET = 0.6  # of the pot
_SIZES = (0.4, 0.7)
_CROWD_BET, _CROWD_RAISE = 0.55, 0.7
_LONGEST_WAR = 12  # moves, after which a bot only calls where fixed-limit has no cap
_TRAPS = 0.4  # of the hands that could bet for value, those that do not
_LEADS = 0.15  # of the hands that could bet, those that do so into the last raiser
_BLUFFS = {0: 0.3, 3: 1.0, 4: 0.6, 5: 0.35}  # by the board, for each value bet, against one player
_WITH_THE_LEAD = 1.5  # the last street's raiser has the stronger range, and bets more of it
_RAISES = 0.3  # of what would be a bet for value, what is good enough to raise
# Of what it risks, a bet loses up to so much more if the hand has too little equity for a raise.
_RAISED_OFF, _STANDS_A_RAISE = 0.3, 0.7
_ANY_TWO = 0.3  # the equity of a bluff that is called before the flop
_SURPRISES, _MOST_SURPRISING = 0.002, 0.05  # of any holding, and of the range that makes a move
_FEWEST_OVERBETS = 0.06  # of a range: however large the bet, it is not known to be the nuts
_OVERBET = 1.5  # pots: the further a bet is beyond this, the fewer its bluffs
ERROR = 0.16
"""Of the pot, once a call is in it."""
DOUBT = ERROR / 2
"""Of the pot: what a range that is not solved adds to a solution's error."""
_LATER_ERROR = 0.45  # of a good hand's value: it cannot tell what a trap would win later


def narrowed(street: Round, ranges: Ranges) -> Ranges:
    """The ranges after the moves of a street."""
    found = {seat: ranges[seat] * without(street.board) for seat in live_seats(street.start)}
    for seat, played, before in street.turns:
        move = within_reach(before, seat, played)
        if move == Fold():
            del found[seat]
        elif move != Check() or not waits_for_the_raiser(street, before):
            places = _places(street.board, found, seat, is_quick=False)
            weights = found[seat] * with_surprises(
                _likelihood(street, before, move, places), found[seat]
            )
            found[seat] = weights / weights.max()
    return found


def with_surprises(chances: Floats, held: Floats) -> Floats:
    """A move's chances, with no holding ruled out. Those few must not swamp a very rare move."""
    return chances + min(_SURPRISES, _MOST_SURPRISING * float(chances @ held / held.sum()) + 1e-12)


class RuleOfThumb:
    """How the seat to act is taken to play every holding. It is quick enough for a bot."""

    def __init__(self, street: Round, ranges: Ranges) -> None:
        self._street, self._seat = street, street.now.rotation[0]
        self._places = _places(street.board, ranges, self._seat, is_quick=True)

    def policy(self) -> Policy:
        now = self._street.now
        moves = [passive_move(now, self._seat), *bets_to_weigh(now, self._seat, [_USUAL_BET], None)]
        chances = [self.likelihood(move) for move in moves]
        if Call() in moves:
            moves, chances = [Fold(), *moves], [np.maximum(0, 1 - sum(chances)), *chances]
        return Policy(tuple(moves), np.array(chances) / sum(chances))

    def likelihood(self, move: Move) -> Floats:
        street, now = self._street, self._street.now
        move = within_reach(now, self._seat, move)
        chances = _likelihood(street, now, move, self._places)
        if not now.price and waits_for_the_raiser(street, now):
            return _LEADS * chances + (1 - _LEADS) * (move == Check())
        return chances


def estimated_options(
    street: Round, ranges: Ranges, hole: tuple[Card, ...], played: Move | None
) -> Options:
    """For the player to act, against the `ranges` of this moment."""
    now, board = street.now, street.board
    seat = now.rotation[0]
    sizes = (1.0,) if not board else _SIZES[1:] if now.price else _SIZES
    moves = (passive_move(now, seat), *bets_to_weigh(now, seat, sizes, played))
    options = Estimate(street, ranges, hole).options((Fold(), *moves) if Call() in moves else moves)
    error = ERROR * sum(pot.chips for pot in layers(now, seat))
    if len(board) < 5 or now.yet_to_act > 1:
        error = max(error, _LATER_ERROR * max(option.value for option in options))
    return Options(tuple(options), "estimate", error, ranges)


def estimated_policy(street: Round, ranges: Ranges, hole: tuple[Card, ...]) -> Policy:
    """For a bot, with one size for every hand. Only its own holding's column is true."""
    now, seat = street.now, street.now.rotation[0]
    moves: list[Move] = [Fold()] if now.legal(seat).call else []
    moves.append(passive_move(now, seat))
    if not now.fixed or len(street.turns) < _LONGEST_WAR:
        bets = bets_to_weigh(now, seat, [_CROWD_RAISE if now.price else _CROWD_BET], None)
        moves += [as_legal(now, seat, bet) for bet in bets]
    options = Estimate(street, ranges, hole, is_quick=True).options(moves)
    values = np.array([[option.value] for option in options]).repeat(HOLDINGS, axis=1)
    return Policy(tuple(moves), np.eye(len(moves))[:, values.argmax(axis=0)], values)


def value_of(street: Round, ranges: Ranges, hole: tuple[Card, ...], move: Move) -> float:
    return Estimate(street, ranges, hole).weigh(street.now, move).value


@dataclass(frozen=True, eq=False)
class Estimate:
    """What the moves of the seat to act are worth with one holding."""

    street: Round
    ranges: Ranges
    hole: tuple[Card, ...]
    is_quick: bool = False
    """It samples the cards to come, and orders holdings at a glance."""

    def options(self, moves: Sequence[Move]) -> list[Option]:
        street, now = self.street, self.street.now
        options = [self.weigh(now, move) for move in moves]
        if moves[0] == Check() and not now.price and now.yet_to_act > 1:
            worth = self._check_worth(options[0].value)
            # Solutions lose next to nothing by always waiting, if the raiser bets as they would.
            if waits_for_the_raiser(street, now):
                worth = max([worth, *(bet.value for bet in options[1:])])
            options[0] = replace(options[0], value=worth)
        return options

    def weigh(self, now: Betting, move: Move) -> Option:
        if move == Fold():
            return Option(move, 0.0, None)
        then, board = after(now, self._seat, move), self.street.board
        stays = {
            rival: _best(places, staying(then, rival, len(board)))
            for rival, places in self._places.items()
        }
        won, called = self._winnings(then, stays)
        risk = then.pot - now.pot
        if not isinstance(move, RaiseTo):
            return Option(move, won - risk, None)
        if len(board) in (3, 4) and then.can_continue():
            won -= _RAISED_OFF * risk * max(0, 1 - called / _STANDS_A_RAISE)
        return Option(move, won - risk, None, stays)

    @property
    def _seat(self) -> int:
        return self.street.now.rotation[0]

    @cached_property
    def _places(self) -> dict[int, Floats]:
        rivals = [rival for rival in self.ranges if rival != self._seat]
        board = self.street.board
        return {r: _places(board, self.ranges, r, is_quick=self.is_quick) for r in rivals}

    def _check_worth(self, if_nobody_bets: float) -> float:
        """Someone behind may bet. The last raiser stands for them all, or else the last to act."""
        street, now, facing = self.street, self.street.now, self.street.now.copy()
        bettor = now.rotation[behind := now.yet_to_act - 1]
        if street.aggressor is not None and waits_for_the_raiser(street, now):
            bettor = street.aggressor
        total = min(_usual_bet(now, bettor), now.stacks[bettor])
        bets = _betting(street, now, bettor, total, self._places[bettor])
        held = self.ranges[bettor] * without(self.hole + street.board)
        quiet = (1 - float(bets @ held / held.sum())) ** behind
        facing.raise_to(bettor, total)
        hand = replace(self, ranges={**self.ranges, bettor: held * (bets + 1e-9)})
        answers: list[Move] = [Call(), *bets_to_weigh(facing, self._seat, _SIZES[1:], None)]
        best = max(0, *(hand.weigh(facing, move).value for move in answers))
        return quiet * if_nobody_bets + (1 - quiet) * best

    @cached_property
    def _dealt(self) -> Floats:
        ranges = [self.ranges[rival] for rival in self._places]
        return meetings(self.hole, self.street.board, ranges, is_quick=self.is_quick)[2]  # type: ignore[no-any-return]

    def _winnings(self, then: Betting, stays: Ranges) -> tuple[float, float]:
        """What the seat takes once each rival has paid or folded; its least equity if called."""
        rivals, paid = list(stays), paid_so_far(then)
        seat, board, dealt = self._seat, self.street.board, self._dealt
        staying_ranges = [self.ranges[r] * stays[r] for r in rivals]
        sums = meetings(self.hole, board, staying_ranges, is_quick=self.is_quick)
        likelihood = dealt.prod(axis=0) / dealt.prod(axis=0).sum()
        beaten, tied, stay = sums / np.maximum(dealt, 1e-30)
        owed = np.array([float(min(then.price - then.bets[r], then.stacks[r])) for r in rivals])
        had = np.array([float(paid[r]) for r in rivals])
        outlasts = beaten + TIE_POINTS * tied  # by tie, rival and run-out

        won, floor = np.zeros(len(likelihood)), 0.0
        for level in sorted(
            {float(paid[seat]), *np.minimum(had + owed, float(paid[seat])).tolist()}
        ):
            is_in = (had + owed > floor)[:, None]
            passed = np.maximum(np.where(is_in, 1 - stay + outlasts, 1), 1e-30)
            there = then.dead * (floor == 0) + sum(min(max(p, floor), level) - floor for p in paid)
            added = np.clip(had + owed, floor, level) - np.clip(had, floor, level)
            chips = there + (added[:, None] * outlasts / passed).sum(axis=1)
            won += TIE_WEIGHTS @ (chips * passed.prod(axis=1))
            floor = level

        streets_left = min(5 - len(board), 3)
        behind = max(0, effective_stack(then, seat) - then.price)
        if streets_left and behind:
            all_fold = (1 - stay).prod(axis=0)
            called = np.maximum(1 - all_fold, 1e-9)
            wins = (TIE_WEIGHTS @ (1 - stay + outlasts).prod(axis=1) - all_fold) / called
            pot = then.pot + owed @ stay / called
            bet = streets_left * (2 * then.increment if then.fixed else _USUAL_BET * pot)
            won += called * _later_betting(wins.clip(0, 1), pot, np.minimum(bet, float(behind)))
        equities = (sums[0] + sums[1] / 2).sum(axis=1) / np.maximum(sums[2].sum(axis=1), 1e-30)
        return float(won @ likelihood), float(equities.min())


def _likelihood(street: Round, before: Betting, move: Move, places: Floats) -> Floats:
    """Each holding's chance of a check, a call or a bet."""
    seat = before.rotation[0]
    if isinstance(move, RaiseTo):
        return _betting(street, before, seat, move.amount, places)
    usual, can_bet = _usual_bet(before, seat), before.legal(seat).can_raise
    chances = 1 - can_bet * _betting(street, before, seat, usual, places)
    return chances * _best(places, staying(before, seat, len(street.board)))


def waits_for_the_raiser(street: Round, betting: Betting) -> bool:
    return street.aggressor in list(betting.rotation)[1 : betting.yet_to_act]


def _usual_bet(betting: Betting, seat: int) -> int:
    pot = betting.pot + betting.legal(seat).call
    return betting.price + (betting.increment if betting.fixed else ceil(_USUAL_BET * pot))


def _places(board: tuple[Card, ...], ranges: Ranges, seat: int, *, is_quick: bool) -> Floats:
    """For each holding, the share of the seat's range that does better against the others."""
    if is_quick:
        levels = glance(board).max() - glance(board)
    else:
        equities = strengths(board, [held for other, held in ranges.items() if other != seat])
        _, levels = np.unique(-equities.round(3), return_inverse=True)
    weights = np.bincount(levels, ranges[seat] * without(board))
    places: Floats = ((weights.cumsum() - weights / 2) / weights.sum())[levels]
    return places


def _best(places: Floats, share: float) -> Floats:
    """About the best `share` of a range, with a soft edge, since players differ."""
    if share >= 1:
        return np.ones(len(places))
    edge = 0.2 * share * (1 - share) + 1e-4
    chances: Floats = 1 / (1 + np.exp(np.minimum((places - share) / edge, 50)))
    return chances


def staying(betting: Betting, seat: int, cards: int) -> float:
    """The share of its range with which a seat pays the price."""
    price = min(betting.price, betting.bets[seat] + betting.stacks[seat])
    if price <= betting.bets[seat]:
        return 1.0
    pot = betting.pot - sum(max(0, bet - price) for bet in betting.bets)
    risk, defenders = float(price - betting.bets[seat]), float(sum(betting.live) - 1)
    gain = pot - risk
    if not cards and _is_lone_all_in(betting, seat):
        risk = max(0, risk - _ANY_TWO * (pot + risk))  # it sees all five cards, and often wins
    elif cards not in (3, 4):
        defenders = sqrt(defenders)  # with no later bet to fear, people call
    # The defenders share the work, so each may fold more.
    return float(1 - (risk / max(risk + gain, 1)) ** (1 / defenders))


def _is_lone_all_in(betting: Betting, seat: int) -> bool:
    """Whether the seat faces a raise, not yet called, for all of its chips or the raiser's."""
    raiser = betting.aggressor
    if raiser is None or betting.bets.count(betting.price) > 1:
        return False
    return not betting.stacks[raiser] or betting.bets[seat] + betting.stacks[seat] <= betting.price


def _betting(street: Round, before: Betting, seat: int, total: int, places: Floats) -> Floats:
    """Each holding's chance of a bet or raise to `total`."""
    then, cards = before.copy(), len(street.board)
    then.raise_to(seat, total)
    rivals = [other for other in live_seats(then) if other != seat]
    share = min(0.9, *(staying(then, rival, cards) for rival in rivals)) / 2 / sqrt(len(rivals))
    share *= _RAISES if before.price else _WITH_THE_LEAD if seat == street.aggressor else 1
    overbet = (
        (total - before.price) / (_OVERBET * max(before.pot + before.price, 1)) if cards else 0
    )
    share = max(share, _FEWEST_OVERBETS) if overbet > 1 else share
    for_value = _best(places, share)
    bluffs = 2 * (1 - _best(places, 0.5))  # middling hands would sooner see a showdown
    bluffs /= max(1, overbet)
    chances: Floats = (1 - _TRAPS) * (for_value + bluffs * share * _BLUFFS[cards] / len(rivals))
    return chances


def _later_betting(wins: Floats, pot: Floats, bet: Floats) -> Floats:
    """Half the time more chips go in, against the better of two hands, unless this one folds."""
    change: Floats = (np.maximum(0, wins**2 * (pot + 2 * bet) - bet) - wins * pot) / 2
    return change
