"""How the expert leans against habits: which of its moves gains from them.

It looks one answer ahead twice, against sound players and against these. The difference is what
the habits are worth to a move, and it is added to the solution's own value. With no evidence there
is no difference, and it plays the solution.
"""

from collections.abc import Callable, Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from sidepot.bots.habits import FOLDING, OUTSIZE, PASSING, RAISING, Habits, choices_at
from sidepot.bots.reading import Reading
from sidepot.cards import Card
from sidepot.engine import Check, Fold, RaiseTo
from sidepot.engine.betting import Betting
from sidepot.odds.holdings import NUMBER, Floats
from sidepot.solver.blueprint.strengths import kinds_on
from sidepot.strategy.options import Move, Policy, Ranges
from sidepot.strategy.playing import Play
from sidepot.strategy.rounds import effective_stack, live_seats
from sidepot.strategy.showdown import pot_after_call, shares_against, without

RISK = 0.5
"""Of the pot with the call in it: the most that one decision gives up against a sound player."""
_RISK_FOR_EVIDENCE = 0.15  # of the pot, for each unit of log-odds by which a rival is off
_PROMISING = 0.03  # of the pot: where a bet gains so much more than other moves, a second is tried
_WORTH_IT = 0.01  # of the pot: a smaller gain is no reason to leave the solution
_UNMIXED = 0.015  # of the pot: what a move that the solution shuns may lose beyond its value
_MIXED = 0.15  # a holding's chance of a move, at which that is as good as any
_IN_USE = 0.03  # of the range: before the flop, a rarer raise or limp would give the hand away
_USUAL_RAISE = 0.7  # of the pot
# By the board's cards: about the pots that the nuts add by later betting.
_LATER_BETTING = {0: 1.2, 3: 1.1, 4: 0.7, 5: 0.0}
_RAISING_AGAIN = 0.6  # and what they add once someone has bet into them


def lean(
    plays: Sequence[Play],
    reading: Reading,
    hole: tuple[Card, ...],
    policy: Policy,
    draw: Callable[[Floats], int],
) -> Move:
    """The move that is drawn from a policy, or a better one against these players."""
    holding = NUMBER[hole]
    drawn = policy.moves[draw(policy.chances[:, holding])]
    play, now = plays[-1], plays[-1].street.now
    rivals = {seat: known for seat in live_seats(now) if (known := reading.habits[seat])}
    evidence = max(known.distance(bool(play.street.board)) for known in rivals.values())
    risk = min(RISK, _RISK_FOR_EVIDENCE * evidence)
    if policy.values is None or not risk:
        return drawn
    pot = pot_after_call(now, now.rotation[0])
    values, chances = policy.values[:, holding] / pot, policy.chances[:, holding]
    shunned = 1 - np.minimum(chances / _MIXED, 1)
    lost = shunned * (np.maximum(values[chances.argmax()] - values, 0) + _UNMIXED)
    losses = {
        move: -_WORTH_IT if move == drawn else loss
        for move, loss, chance in zip(policy.moves, lost.tolist(), chances, strict=True)
        if move == drawn or (loss <= risk and (chance or _is_disguised(play, policy, move)))
    }
    if len(losses) == 1:
        return drawn
    ahead = _LookAhead(play, rivals, {seat: reading.ranges(plays, seat) for seat in rivals}, hole)
    worths: dict[Move, _Worth]
    worths = {move: ahead.worth(move) for move in losses if not isinstance(move, RaiseTo)}
    if bets := [move for move in losses if isinstance(move, RaiseTo)]:
        # The best size for each hand would give the hand away. So sizes are drawn as the whole
        # range bets them, and it takes the better of two at the most.
        shares = policy.chances[[*map(policy.moves.index, bets)]] @ play.ranges[now.rotation[0]]
        bet = drawn if drawn in bets else bets[draw(shares + 1e-9)]
        to_beat = max((worth.gain for worth in worths.values()), default=0) + _PROMISING * pot
        worths[bet] = ahead.worth(bet)
        if worths[bet].gain > to_beat and (other := bets[draw(shares + 1e-9)]) != bet:
            worths[other] = ahead.worth(other)
    # Before the river, a solution's value rests on later bets that this rival may never make. So
    # to fold a hand that it plays, or to play one that it folds, the look ahead must agree.
    if len(play.street.board) < 5 and drawn == Fold():
        worths = {move: worth for move, worth in worths.items() if worth.read >= 0}
    elif len(play.street.board) < 5 and worths[drawn].read > 0:
        worths.pop(Fold(), None)
    return max(worths, key=lambda move: worths[move].gain / pot - losses[move])


class _Worth(NamedTuple):
    """The chips that a move wins against sound players, and against these."""

    sound: float
    read: float

    @property
    def gain(self) -> float:
        return self.read - self.sound


class _Answer(NamedTuple):
    """A rival's, to one move."""

    shares: list[float]
    """Of folds, of checks or calls, and of raises."""
    equities: list[float]
    """The expert's, against each of those."""
    owed: int
    raise_to: float


class _LookAhead:
    """A pair is for a sound player, then for the real one."""

    def __init__(
        self, play: Play, rivals: dict[int, Habits], ranges: Ranges, hole: tuple[Card, ...]
    ) -> None:
        self._play, self._rivals, board = play, rivals, play.street.board
        kinds, is_free = kinds_on(board), without(hole + board)
        won = shares_against(hole, board)[kinds.models]
        self._held: dict[int, Floats] = {}  # a pair: each kind's weight, then what that loses
        for seat, pair in ranges.items():
            weights = [kinds.totals(held) for held in pair * is_free]
            self._held[seat] = np.array([(each, each * won) for each in weights])

    def worth(self, move: Move) -> _Worth:
        if move == Fold():
            return _Worth(0, 0)
        point = then = self._play.after(move)
        answers: dict[int, list[_Answer]] = {}
        while (seat := point.seat) is not None and seat in self._rivals:
            answers[seat] = self._answers(point, seat)
            if len(answers) == len(self._rivals):
                break
            point = point.after(Fold() if answers[seat][0].owed else Check())
        for seat in self._rivals:
            if seat not in answers:  # who has no more to say
                sums = self._held[seat].sum(axis=2).tolist()
                answers[seat] = [_Answer([0, 1, 0], [won / each] * 3, 0, 0) for each, won in sums]
        betting, now = then.street.now, self._play.street.now
        cost = min(betting.bets[own := now.rotation[0]], effective_stack(now, own)) - now.bets[own]
        pair = zip(*answers.values(), strict=True)
        return _Worth(*(self._winnings(betting, each) - cost for each in pair))

    def _answers(self, play: Play, seat: int) -> list[_Answer]:
        now, choices, found = play.street.now, choices_at(play), []
        call = now.legal(seat).call
        raise_to = now.price + (now.increment if now.fixed else _USUAL_RAISE * (now.pot + call))
        raise_to = max(now.price, min(raise_to, effective_stack(now, seat)))
        pair = choices.chances, self._rivals[seat].chances(choices)
        for held, chances in zip(self._held[seat], pair, strict=True):
            met = held @ chances.T + 1e-300
            met[:, RAISING] += met[:, OUTSIZE]
            weights, won = met[:, :OUTSIZE]
            found.append(
                _Answer(
                    (weights / weights.sum()).tolist(), (won / weights).tolist(), call, raise_to
                )
            )
        return found

    def _winnings(self, betting: Betting, answers: Sequence[_Answer]) -> float:
        """The chips that the seat takes from here on, once it has made its move."""
        stack = effective_stack(betting, self._play.street.now.rotation[0])
        price = min(betting.price, stack)
        pot = betting.pot - sum(max(0, bet - stack) for bet in betting.bets)
        all_fold = prod(answer.shares[FOLDING] for answer in answers)
        quiet = prod(1 - answer.shares[RAISING] for answer in answers)
        seen, stayers = max(quiet - all_fold, 1e-9), []
        # A hand that beats one rival is likely to beat the next, so the odds against it add up.
        odds = added = 0.0
        for (folds, calls, raises), equities, owed, _ in answers:
            called = calls / (folds + calls) * quiet / seen
            odds, added = odds + called * _odds(equities[PASSING]), added + called * owed
            against = calls * _odds(equities[PASSING]) + raises * _odds(equities[RAISING])
            stayers.append((1 - folds, against, (1 - folds) * owed))
        won = all_fold * pot + seen * self._share(1 / (1 + odds), pot + added, stack - price)

        # After a raise the seat may call or fold, and whoever else would have stayed is in too.
        everyone, raisers = np.sum(stayers, axis=0), sum(each.shares[RAISING] for each in answers)
        for (shares, equities, owed, raise_to), own in zip(answers, stayers, strict=True):
            (others, odds, added), more = (
                (everyone - own).tolist(),
                max(0, min(raise_to, stack) - price),
            )
            equity = 1 / (1 + odds + _odds(equities[RAISING]))
            larger, behind = pot + owed + added + (2 + others) * more, stack - price - more
            called = self._share(equity, larger, behind)
            called += _RAISING_AGAIN * larger * self._room(larger, behind) * equity**8
            won += (1 - quiet) * shares[RAISING] / max(raisers, 1e-9) * max(0, called - more)
        return won

    def _share(self, equity: float, pot: float, behind: float) -> float:
        """While there are chips and streets to bet, good hands win more than their equity."""
        later = _LATER_BETTING[len(self._play.street.board)] * self._room(pot, behind)
        return pot * (equity + later * (1.3 * equity**5 - 0.25 * equity))

    def _room(self, pot: float, behind: float) -> float:
        """For more bets: from 0 when all-in, towards 1."""
        now = self._play.street.now
        pots = (min(behind, 4 * now.increment) if now.fixed else behind) / (pot or 1)
        return pots / (pots + _USUAL_RAISE)


def _odds(equity: float) -> float:
    """Against a hand."""
    return 1 / max(equity, 1e-9) - 1


def _is_disguised(play: Play, policy: Policy, move: Move) -> bool:
    """Whether a move's range is wide enough to take in a hand that it does not hold."""
    now = play.street.now
    is_limp_or_raise = isinstance(move, RaiseTo) or (move != Fold() and now.aggressor is None)
    if play.street.board or not is_limp_or_raise:
        return True
    held = play.ranges[now.rotation[0]]
    return bool(policy.chances[policy.moves.index(move)] @ held >= _IN_USE * held.sum())
