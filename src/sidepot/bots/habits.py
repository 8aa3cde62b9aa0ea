"""What the expert has learnt of one player: how they differ from a sound one.

A player is taken to choose as the solution does, with the log-odds of each kind of move shifted by
a few habits, such as folding more to large bets or raising more with the best hands. A hand's moves
and its showdown are evidence for those shifts, given every holding that the player may have had.
The belief is a normal distribution, updated as in an extended Kalman filter. It begins at no shift
at all, so a player is taken to be sound until the evidence says otherwise.
"""

from collections.abc import Sequence
from enum import IntEnum
from itertools import product
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from sidepot.engine import Fold, RaiseTo
from sidepot.odds.holdings import Floats, Ints
from sidepot.solver.blueprint.strengths import Kinds, kinds_on
from sidepot.strategy.estimate import waits_for_the_raiser
from sidepot.strategy.options import Move
from sidepot.strategy.playing import Play
from sidepot.strategy.rounds import raise_size, within_reach
from sidepot.strategy.showdown import glance, pot_after_call

FOLDING, PASSING, RAISING, OUTSIZE = range(_KINDS := 4)
"""The kinds of move: the last is a raise of several pots."""
_OUTSIZE = 2.5  # pots


class _Habit(IntEnum):
    FOLDS = 0
    FOLDS_TO_LARGE_BETS = 1
    RAISES = 2
    RAISES_THE_BEST = 3
    RAISES_THE_WORST = 4
    HEEDS_THE_SOLUTION = 5
    RAISES_OUTSIZE = 6


_SPREADS = (1.3, 0.8, 1.2, 1.5, 0.6, 0.35, 1.8)  # by habit: how far players differ, in log-odds
_HABITS, _IDENTITY = len(_Habit), np.eye(len(_Habit))
# A situation has a family, a row and a column, and tells of the others in its family.
_PREFLOP, _UNBET, _FACING = range(3)
_CELLS = np.array(list(product(range(3), repeat=2)))
_KINSHIP = 0.75 + 0.08 * (_CELLS[:, None] == _CELLS).sum(axis=2) + 0.09 * np.eye(len(_CELLS))
_PRIOR = np.kron(_KINSHIP, np.diag(np.square(_SPREADS))).astype(np.float32)
_OF_THE_FIELD = np.array([0, 0.5, 0.5], np.float32)  # by family: what all its rivals have in common
_DRIFT = 1 / 3000  # of the first doubt, what comes back with each move, since players change

_SLIPS = 0.02  # the odds of a move that the solution does not make, though it loses nothing
_CARE = 8.0  # and the log-odds by which those fall for each pot that it loses
_USUALLY_OUTSIZE = 0.01  # of a range, at least


class Choices(NamedTuple):
    """A sound player's at one point, by kind of move and kind of holding."""

    kinds: Kinds
    chances: Floats
    effects: Floats
    """Of each habit, on the log-odds."""
    family: int
    cell: int


class Seen(NamedTuple):
    """A move that a player made."""

    choices: Choices
    chances: Floats
    """This player's."""
    kind: int
    held: Floats
    """Their range before it."""


_CHOICES = WeakKeyDictionary[object, Choices]()


class Habits:
    """After the flop there is little to go by, so the `field` of all rivals counts too."""

    def __init__(self, field: "Habits | None" = None) -> None:
        self._field, self._shifts = field, np.zeros((3, len(_CELLS) * _HABITS))
        self._share = 1 - _OF_THE_FIELD if field else _OF_THE_FIELD
        self._doubts = self._share[:, None, None] * _PRIOR

    def distance(self, has_flop: bool) -> float:
        """The log-odds by which some habit of this player is off, beyond the doubt about it."""
        families = slice(3 if has_flop else 1)
        doubts = sum(each._doubts.diagonal(0, 1, 2) for each in (self, self._field) if each)
        shifts = self._all_shifts()
        sizes = abs(shifts)
        # Few players ever make a raise outsize, and there is nothing to gain from that.
        sizes[:, _Habit.RAISES_OUTSIZE :: _HABITS] = shifts[:, _Habit.RAISES_OUTSIZE :: _HABITS]
        return max(0.0, float((sizes - np.sqrt(doubts))[families].max()))

    def chances(self, choices: Choices) -> Floats:
        """This player's, by kind of move and kind of holding."""
        shifts = self._all_shifts()[choices.family, _span(choices)]
        odds: Floats = np.exp(shifts @ choices.effects.reshape(_HABITS, -1)).reshape(_KINDS, -1)
        odds *= choices.chances
        odds /= odds.sum(axis=0)
        return odds

    def learn(self, moves: Sequence[Seen], in_the_end: Floats) -> None:
        """From a hand's moves, and the range that is left once everything is known."""
        for choices, chances, kind, held in moves:
            effects, kinds = choices.effects, choices.kinds
            made, after = chances * kinds.totals(held * kinds.is_free), kinds.totals(in_the_end)
            usual, shares = np.einsum("hmk,mk->hk", effects, chances), made.sum(axis=1) + 1e-300
            slopes = (np.einsum("hmk,mk->hm", effects, made) - usual @ made.T) / shares
            score = (effects[:, kind] - usual) @ after / (after.sum() + 1e-300)
            # What a move tells by itself, on average, and what the rest of the hand added.
            later = score - slopes[:, kind]
            information = slopes * (shares / shares.sum()) @ slopes.T + later[:, None] * later
            self._update(choices, score, information)

    def _update(self, choices: Choices, score: Floats, information: Floats) -> None:
        family, span = choices.family, _span(choices)
        believers = [self, self._field] if self._field and _OF_THE_FIELD[family] else [self]
        doubt = sum(each._doubts[family, span, span] for each in believers)
        gain = np.linalg.inv(_IDENTITY + information @ doubt)
        for each in believers:
            doubts = each._doubts[family]
            reach = doubts[:, span] @ gain
            each._shifts[family] += reach @ score
            doubts -= (reach @ information).astype(np.float32) @ doubts[span]
            doubts += _DRIFT * (each._share[family] * _PRIOR - doubts)

    def _all_shifts(self) -> Floats:
        return self._shifts + self._field._shifts if self._field else self._shifts


def kind_of(play: Play, move: Move) -> int:
    now = play.street.now
    move = within_reach(now, now.rotation[0], move)
    if isinstance(move, RaiseTo):
        return OUTSIZE if raise_size(now, move) > _OUTSIZE else RAISING
    return FOLDING if move == Fold() else PASSING


def choices_before(play: Play, move: Move) -> tuple[Choices, int]:
    kind = kind_of(play, move)
    return _choices(play, move) if kind == OUTSIZE else choices_at(play), kind


def choices_at(play: Play) -> Choices:
    if (known := _CHOICES.get(play.identity)) is None:
        known = _CHOICES[play.identity] = _choices(play, None)
    return known


def _choices(play: Play, outsize: Move | None) -> Choices:
    """An `outsize` raise that was made says which holdings would make one."""
    street, (moves, chances, values), kinds = play.street, play.policy, kinds_on(play.street.board)
    now, seat = street.now, street.now.rotation[0]
    held, legal = kinds.totals(play.ranges[seat]), now.legal(seat)
    held, lost = held / held.sum(), np.zeros((len(moves), 1))
    if values is not None:
        values = values.take(kinds.models, axis=1)
        lost = (values.max(axis=0) - values) / pot_after_call(now, seat)
    if values is not None and street.board:
        places = _places(values[bool(legal.call) :].max(axis=0), held)
    else:
        places = _places(glance(street.board)[kinds.models], held)
    best, worst = np.maximum(1 - places / 0.3, 0), np.maximum(places * 2 - 1, 0)

    usual, losses = np.zeros((_KINDS, len(held))), np.ones((_KINDS, len(held)))
    offered = [kind_of(play, move) for move in moves]
    for kind, made, loss in zip(offered, chances.take(kinds.models, axis=1), lost, strict=True):
        usual[kind] += made
        np.minimum(losses[kind], loss, out=losses[kind])
    for kind in {PASSING, RAISING}.difference(offered):  # such as a limp
        losses[kind] = 0.2 * places
    usual = np.maximum(usual, 0) + _SLIPS * np.exp(-_CARE * losses)
    makers = play.likelihood(outsize)[kinds.models] if outsize else usual[RAISING] * (best + 0.02)
    usual[OUTSIZE] += _USUALLY_OUTSIZE * makers / (makers @ held + _USUALLY_OUTSIZE * makers.max())

    effects = np.zeros((len(_Habit), *usual.shape))
    effects[_Habit.FOLDS, FOLDING] = 1
    effects[_Habit.FOLDS_TO_LARGE_BETS, FOLDING] = 4 * (legal.call / max(now.pot, 1) - 0.35)
    effects[_Habit.RAISES, RAISING:] = 1
    effects[_Habit.RAISES_THE_BEST, RAISING:] = best - 0.3
    effects[_Habit.RAISES_THE_WORST, RAISING:] = worst - 0.2
    effects[_Habit.HEEDS_THE_SOLUTION] = np.log(usual)
    effects[_Habit.RAISES_OUTSIZE, OUTSIZE] = 1
    if not legal.call:
        usual[FOLDING] = 0
    largest = kind_of(play, RaiseTo(legal.max_raise_to)) if legal.max_raise_to else PASSING
    usual[largest + 1 :] = 0
    return Choices(kinds, usual / usual.sum(axis=0), effects, *_situation(play))


def _situation(play: Play) -> tuple[int, int]:
    street, now, seat = play.street, play.street.now, play.street.now.rotation[0]
    bets = sum(isinstance(turn.move, RaiseTo) for turn in street.turns)
    has_acted = any(turn.seat == seat for turn in street.turns)
    if not street.board:
        return _PREFLOP, 3 * min(bets, 2) + (2 if has_acted else bool(now.bets[seat]))
    row, leads = 3 * (len(street.board) - 3), street.aggressor == seat
    if bets:
        return _FACING, row + (2 if bets > 1 else leads)
    return _UNBET, row + (2 if waits_for_the_raiser(street, now) else leads)


def _places(merits: Floats | Ints, held: Floats) -> Floats:
    """For each holding, the share of a range that is better."""
    order, places = np.argsort(-merits), np.empty(len(held))
    places[order] = held[order].cumsum()
    return places - held / 2


def _span(choices: Choices) -> slice:
    return slice(_HABITS * choices.cell, _HABITS * (choices.cell + 1))
