"""How a bot plays before the flop, with every holding at once, at any table.

The first source that applies answers: push or fold for the prizes, the stored pushes of a short
stack, a chart, or an estimate. The work is by class of hand, and tables that are alike share it.
"""

from functools import lru_cache
from pathlib import Path

import numpy as np

from sidepot.engine.actions import Call, Check, Fold, RaiseTo
from sidepot.engine.betting import Betting
from sidepot.odds.holdings import CLASS, Floats
from sidepot.odds.preflop import class_order, class_places
from sidepot.solver.preflop import push_table
from sidepot.solver.preflop.game import CLASS_CHANCES
from sidepot.solver.preflop.lookup import NEVER_FOLDED, Answer, sound_answer
from sidepot.solver.preflop.push import PushNode, push_or_fold_from
from sidepot.solver.preflop.situations import (
    ALL_IN,
    CALL,
    COMMITTING,
    FOLD,
    LARGE_OPEN_FROM,
    PUSH_OR_FOLD,
    RAISE,
    SHORTEST,
    SMALL_BLIND,
    Table,
    best_part,
    seat_table,
    usual_hands,
)
from sidepot.solver.spot import MOST_CHIPS
from sidepot.strategy.caching import cached_property
from sidepot.strategy.options import Move, Policy, Prizes, Ranges
from sidepot.strategy.preflop import (
    SHORT_FOR_PRIZES,
    chips_of,
    is_all_in,
    prizes_in_chips,
    risk_premium,
)
from sidepot.strategy.preflop_estimate import estimated_answer, raising_hands
from sidepot.strategy.rounds import Round, Turn, effective_stack, live_seats

_PUSHING = {"no-limit": PUSH_OR_FOLD, "pot-limit": SHORTEST, "fixed-limit": 3}  # big blinds
_NO_MATTER = 0.015  # a risk premium under which prizes are played like chips
_WHOLE_TREE = 6  # players; a larger table is solved with nobody calling behind a caller
_FIELD = 40  # players at other tables, who stand for any more
_RARE = 0.03  # of a range: the rarer a move is than this, the less the solution says of it
_TRAPS = 0.05  # of all hands
_DEEP = 30  # big blinds
_OPENS = (
    0.46,
    0.84,
)  # of all hands: from the small blind at a full table, and from the button of two
_ANY_LIMP = 0.3  # the small blind may limp with any hand, whatever the chart does
_OUTS = 1.15  # times what stops a hopeless bluff, since one that is called sees a flop
_BLUFF_EQUITY = (0.27, 0.39)  # against the hands that go all-in, at the least and the most
_SURPRISE = 1e-4  # no holding is ruled out
_COUNTLESS = 10**100  # chips: the engine takes any number, but a float does not
_ANY = np.ones(len(CLASS_CHANCES))


class PreflopPlay:
    """A table at one point of the first round. It never changes: `after` gives the next point.

    `betting` is before any action. `folder` is one that `sidepot train` made. Only `prizes` need
    Numba, which `solver.preflop.push.compile_kernels` makes ready.
    """

    def __init__(
        self, betting: Betting, prizes: Prizes | None = None, folder: Path | None = None
    ) -> None:
        self._prizes, self._folder = prizes and _thinned(prizes, len(betting.stacks)), folder
        self._table = seat_table(betting)
        self._past: tuple[PreflopPlay, ...] = ()
        self._line: tuple[Move, ...] = ()
        forced = betting.rules, tuple(betting.log), betting.last_to_act, betting.price
        self._start = (*forced, tuple(betting.stacks), prizes, folder)
        self._hash = hash(self._start)
        self.seat = self._table.actor()
        """The one to act; None once the round is over."""

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PreflopPlay):
            return False
        return self._start == other._start and self._line == other._line

    def after(self, move: Move) -> "PreflopPlay":
        """The seat to act makes a legal move."""
        return _after(self, move)

    def policy(self) -> Policy:
        """For the seat to act. With prizes, values are in the chips that are worth as much."""
        moves, chances, values = self._shared._by_class
        assert values is not None
        return Policy(moves, chances.take(CLASS, axis=1), values.take(CLASS, axis=1))

    def likelihood(self, move: Move) -> Floats:
        """Each holding's chance of a move like this one, by the seat to act."""
        return self._shared._takers(move).take(CLASS)

    def ranges(self) -> Ranges:
        """Of everyone who is still in."""
        return {seat: weights.take(CLASS) for seat, weights in self._class_ranges().items()}

    @property
    def _shared(self) -> "PreflopPlay":
        """The first of its equals, which holds what has been worked out."""
        return self if self._line else _first(self)

    def _then(self, move: Move) -> "PreflopPlay":
        assert self.seat is not None, "the round is over"
        then = object.__new__(PreflopPlay)
        then._prizes, then._folder, then._start = self._prizes, self._folder, self._start
        then._table = self._table.after(self.seat, move)
        then._past, then._line = (*self._past, self), (*self._line, move)
        then._hash, then.seat = hash((self._hash, move)), then._table.actor()
        return then

    def _class_ranges(self) -> dict[int, Floats]:
        ranges = dict.fromkeys(live_seats(self._table.betting), _ANY)
        # From the first move on, so that a long war of raises needs no deep recursion.
        for point in (*self._past, self)[1:]:
            if (mover := point._past[-1].seat) in ranges:
                ranges[mover] = point._movers_range
        return ranges

    def _range_of(self, seat: int) -> Floats:
        return self._class_ranges()[seat] if self._table.roles[seat] else _ANY

    @cached_property
    def _movers_range(self) -> Floats:
        before = self._past[-1]
        assert before.seat is not None
        weights: Floats = before._range_of(before.seat) * before._takers(self._line[-1])
        weights /= weights.max()
        return weights.clip(_SURPRISE)

    @cached_property
    def _by_class(self) -> Policy:
        assert self.seat is not None
        table, (moves, chances, values) = self._table, self._answer
        kinds = sorted(moves)
        listed = [moves[kind] for kind in kinds]
        most, last = table.betting.legal(self.seat).max_raise_to, listed[-1]
        stack = effective_stack(table.betting, self.seat)
        if most and isinstance(last, RaiseTo) and last.amount >= stack:
            listed[-1] = RaiseTo(most)  # it comes to the same, and leaves no odd chips behind
        return Policy(tuple(listed), chances[kinds], values[kinds])

    @cached_property
    def _answer(self) -> Answer:
        table, seat = self._table, self.seat
        assert seat is not None, "the round is over"
        if self._is_beyond_floats:
            return _only_the_best(bool(table.betting.legal(seat).call))
        answer = self._for_prizes(seat) or self._first_push(seat)
        if not answer and not self._is_settled_by_equity(seat):
            held = self._range_of(seat)
            answer = sound_answer(table, seat, held, self._folder)
            is_deep = table.stack_at_stake(seat) > _DEEP * table.unit
            if answer and is_deep and not any(table.roles) and len(table.rivals(seat)) == 1:
                answer = _without_limps(answer, _OPENS[len(table.places) == 2])
        dread = 1.0 if answer else self._dread(seat)
        answer = answer or estimated_answer(table, seat, self._class_ranges(), dread)
        is_re_raised = seat in table.raisers[:-1] and len(table.rivals(seat)) == 1
        if is_re_raised and not (self._prizes and table.betting.price > SHORTEST * table.unit):
            raiser = next(point for point in self._past[::-1] if point.seat == table.raisers[-1])
            before = raiser._table.betting.bets[table.raisers[-1]]
            return _within_reason(answer, table, before, self._range_of(seat) * CLASS_CHANCES)
        return answer

    @property
    def _is_beyond_floats(self) -> bool:
        betting = self._table.betting
        return max(betting.stacks) + betting.pot > _COUNTLESS

    def _is_settled_by_equity(self, seat: int) -> bool:
        """Whether so little betting is left that a chart would only be in the way."""
        table, betting = self._table, self._table.betting
        stack = table.stack_at_stake(seat)
        if stack < (_PUSHING["fixed-limit"] if betting.fixed else SHORTEST) * table.unit:
            return True
        if not table.raisers:
            return False
        if betting.price > (0.7 if betting.fixed else COMMITTING) * stack or len(table.raisers) > 3:
            return True
        are_all_in = not any(betting.stacks[o] for o in table.rivals(seat) if table.roles[o])
        return are_all_in and betting.price > LARGE_OPEN_FROM * table.unit

    def _first_push(self, seat: int) -> Answer | None:
        table, betting = self._table, self._table.betting
        if any(table.roles):
            return None
        stack, (call, _, most, *_) = table.stack_at_stake(seat), betting.legal(seat)
        if not (
            call and most and betting.price < stack <= _PUSHING[betting.rules.limit] * table.unit
        ):
            return None
        worth = push_table.push_values(table, seat, self._folder)
        return _either(
            Fold(), RaiseTo(most), (worth > 0).astype(float), np.array([0 * worth, worth])
        )

    def _for_prizes(self, seat: int) -> Answer | None:
        betting, prizes = self._table.betting, self._prizes
        if not prizes or betting.rules.limit != "no-limit":
            return None
        stack = effective_stack(betting, seat)
        blind, points = betting.rules.big_blind, zip(self._past, self._line, strict=True)
        if stack > SHORT_FOR_PRIZES * blind and betting.price < COMMITTING * stack:
            return None
        turns = [Turn(point.seat or 0, move, point._table.betting) for point, move in points]
        if not all(move == Fold() or is_all_in(mover, move, then) for mover, move, then in turns):
            return None
        pushed = [effective_stack(then, mover) for mover, move, then in turns if move != Fold()]
        if max(pushed, default=0) > push_table.DEPTHS[-1] * blind:
            return None  # so deep, its players would push next to nothing but aces
        node = (*self._past, self)[0]._pushes
        for mover, move, _ in turns:
            if node and node.player == mover:
                node = node.act(node.actions[move != Fold()])
            elif move != Fold():
                return None
        if not node or node.player != seat:
            return None
        most, values = betting.legal(seat).max_raise_to, node.class_values
        values = prizes_in_chips(values, node.actions[0] == Fold(), betting, seat, prizes)
        push = RaiseTo(most) if most and stack > betting.price else Call()
        if push == Call() and node.actions[0] == Check():
            return None
        return _either(node.actions[0], push, node.class_chances[1], values)

    @cached_property
    def _pushes(self) -> PushNode | None:
        """Push or fold for the prizes, before any action; None if they hardly matter."""
        betting, prizes = self._table.betting, self._prizes
        assert prizes is not None
        chips = chips_of(betting)
        # The second stack has the most to fear, from the first.
        second = sorted(range(len(chips)), key=chips.__getitem__)[-2]
        if max(chips) > MOST_CHIPS or risk_premium(betting, second, prizes) < _NO_MATTER:
            return None
        crowd = len(chips) if len(chips) <= _WHOLE_TREE else 2
        return push_or_fold_from(betting, prizes.amounts, prizes.other_stacks, crowd).root

    def _dread(self, seat: int) -> float:
        table = self._table
        if not self._prizes or table.betting.price <= COMMITTING * table.stack_at_stake(seat):
            return 1.0
        if not table.raisers or max(chips_of(table.betting)) > MOST_CHIPS:
            return 1.0
        premium = risk_premium(table.betting, seat, self._prizes, table.last_bettor)
        return (0.5 + premium) / max(0.5 - premium, 0.01)

    def _takers(self, move: Move) -> Floats:
        """Each class's chance of a move: the solution's, and where that is rare, a sound guess."""
        table, seat, (moves, chances, _) = self._table, self.seat, self._answer
        assert seat is not None
        if self._is_beyond_floats:
            return _ANY
        held = self._range_of(seat) * CLASS_CHANCES
        kind, stack = (FOLD if move == Fold() else CALL), table.stack_at_stake(seat)
        if isinstance(move, RaiseTo):
            kind = ALL_IN if move.amount > COMMITTING * stack else RAISE
            # A limit may keep the usual raise short of a stack that it commits.
            if isinstance(usual := moves.get(RAISE), RaiseTo) and move.amount <= 1.2 * usual.amount:
                kind = RAISE
        takers: Floats = chances[kind]
        if kind == RAISE and isinstance(move, RaiseTo):
            own = moves.get(RAISE)
            if not isinstance(own, RaiseTo) or takers @ held < chances[ALL_IN] @ held / 2:
                # Few hands have two ways to raise, so this one is short of the usual all-in.
                takers = takers + chances[ALL_IN] * (move != own)
            elif move.amount > 1.2 * own.amount:
                best = best_part(takers * held, class_order(), (own.amount / move.amount) ** 0.5)
                takers = takers * (0.2 + 0.8 * best)
        elif kind == CALL and CALL in moves and not takers.any() and table.raisers:
            takers = chances[ALL_IN] + chances[RAISE]  # a call that commits is as good as a raise
        doubt = 1 - takers @ held / (_RARE * held.sum())
        if move == Call() and not table.raisers:
            if table.places[seat] >= SMALL_BLIND:
                return takers + (1 - takers) * _ANY_LIMP
            doubt = max(doubt, 0.5)  # most who limp behind others do not go by a chart
        if doubt > 0 or (kind == ALL_IN and chances[RAISE].any()):
            takers = takers + (1 - takers) * max(doubt, 0.2) * self._guess(seat, kind, move)
        return takers

    def _guess(self, seat: int, kind: int, move: Move) -> Floats:
        table = self._table
        if kind != ALL_IN or not isinstance(move, RaiseTo):
            return usual_hands(kind, min(len(table.raisers), 4), table.places[seat])
        if any(table.roles) or table.stack_at_stake(seat) > push_table.DEPTHS[-1] * table.unit:
            return raising_hands(table, seat, move.amount, self._class_ranges())
        pushes: Floats = (push_table.push_values(table, seat, self._folder) > 0).astype(float)
        # From a stack that can raise less, the best hands would sooner be called.
        return pushes * np.where(class_places() < _TRAPS, 0.3, 1)


def play_at(street: Round, prizes: Prizes | None = None, folder: Path | None = None) -> PreflopPlay:
    """After the moves of a first round."""
    play = PreflopPlay(street.start, prizes, folder)
    for turn in street.turns:
        play = play.after(turn.move)
    return play


@lru_cache(maxsize=16)
def _thinned(prizes: Prizes, seats: int) -> Prizes:
    """A large field as a small one with stacks like its own, and as large a share of them paid."""
    amounts, others = prizes
    if len(others) <= _FIELD:
        return prizes
    stacks = sorted(others)
    kept = [stacks[(2 * n + 1) * len(stacks) // (2 * _FIELD)] for n in range(_FIELD)]
    edges = np.linspace(0, len(others) + seats, _FIELD + seats + 1)
    paid = np.diff(np.interp(edges, range(len(amounts) + 1), np.cumsum([0, *amounts])))
    return Prizes(tuple(sorted(paid[paid > 1e-9 * paid[0]].tolist(), reverse=True)), tuple(kept))


def _either(passive: Move, push: Move, pushes: Floats, worth: Floats) -> Answer:
    kinds = [FOLD if passive == Fold() else CALL, CALL if push == Call() else ALL_IN]
    chances, values = np.zeros((2, ALL_IN + 1, len(pushes)))
    chances[kinds], values[kinds] = (1 - pushes, pushes), worth
    return Answer(dict(zip(kinds, (passive, push), strict=True)), chances, values)


def _without_limps(answer: Answer, opens: float) -> Answer:
    """The charts limp from the small blind, for little gain, and what a limp holds soon tells."""
    moves, chances, values = answer
    if not {FOLD, CALL, RAISE} <= moves.keys():
        return answer
    chances, values, is_played = chances.copy(), values.copy(), class_places() < opens
    values[RAISE] = np.where(is_played, np.maximum(values[RAISE], values[CALL]), values[RAISE])
    chances[RAISE] += chances[CALL] * is_played
    chances[FOLD] += chances[CALL] * ~is_played
    chances[CALL] = 0
    return Answer({kind: move for kind, move in moves.items() if kind != CALL}, chances, values)


def _within_reason(answer: Answer, table: Table, before: int, held: Floats) -> Answer:
    """A raiser's answer to a re-raise, with no fewer hands than stop a bluff, nor far more.

    A chart says little of a size that its players never use, and an estimate takes a huge raise
    for as light as a usual one. `before` is what the re-raiser had in already.
    """
    (moves, chances, values), betting = answer, table.betting
    stack = table.stack_at_stake(seat := betting.rotation[0])
    price, pot = min(betting.price, stack), table.pot_within_reach(seat)
    if FOLD not in moves or betting.fixed or before >= price:
        return answer

    def stopping(equity: float) -> float:
        """The share that stops a bluff which folds to a shove, or calls it with this equity."""
        all_in = pot - price - betting.bets[seat] + 2 * stack
        gain = pot - price + before
        return gain / (gain + max(0, min(price, stack - equity * all_in) - before))

    stays, order = 1 - chances[FOLD], class_order()
    share, least = stays @ held / held.sum(), max(_OUTS * stopping(0), stopping(_BLUFF_EQUITY[0]))
    most = max(least, 1.5 * stopping(0), stopping(_BLUFF_EQUITY[1]))
    chances = chances.copy()
    if share < min(least, 1):
        joining = chances[FOLD] * best_part(
            chances[FOLD] * held, order, (least - share) / (1 - share)
        )
        is_short = stack - price < pot + price - betting.bets[seat]
        chances[max(moves) if is_short else CALL] += joining
    elif share > most and price > COMMITTING * stack:
        kept = best_part(stays * held, order, most / share)
        chances[CALL:] *= np.maximum(kept, class_places() < NEVER_FOLDED)
    chances[FOLD] = np.maximum(0, 1 - chances[CALL:].sum(axis=0))
    return Answer(moves, chances, values)


def _only_the_best(must_pay: bool) -> Answer:
    chances = np.zeros((ALL_IN + 1, len(_ANY)))
    chances[FOLD] = must_pay * (class_places() > 0.05)
    chances[CALL] = 1 - chances[FOLD]
    moves: dict[int, Move] = {FOLD: Fold(), CALL: Call()} if must_pay else {CALL: Check()}
    return Answer(moves, chances, 0 * chances)


@lru_cache(maxsize=32)
def _first(play: PreflopPlay) -> PreflopPlay:
    return play


@lru_cache(maxsize=2048)  # about 20 kB each
def _after(play: PreflopPlay, move: Move) -> PreflopPlay:
    return play._shared._then(move)
