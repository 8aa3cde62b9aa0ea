import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise
from threading import Event
from unittest.mock import Mock

import numpy as np
import pytest

from sidepot import Call, Check, Fold, Hand, InvalidSetup, RaiseTo, Rules, bots
from sidepot.cards import parse_cards
from sidepot.engine.posts import Post
from sidepot.odds.holdings import CLASS, CLASS_BY_NAME, NUMBER
from sidepot.solver.array_files import SHIPPED
from sidepot.strategy import preflop_play, search
from sidepot.strategy.options import Prizes
from sidepot.strategy.playing import open_strategies, plays_of

NO_LIMIT = Rules("no-limit", 50, 100)
LIMITS = ["no-limit", "pot-limit", "fixed-limit"]
PASSIVE = (Fold(), Check(), Call())


class Wild:
    """Any legal move, at any size."""

    def __init__(self, seed):
        self.chance = random.Random(seed)

    def act(self, view):
        legal, roll = view.legal, self.chance.random()
        if legal.can_raise and roll < 0.4:
            span = legal.max_raise_to - legal.min_raise_to
            return RaiseTo(legal.min_raise_to + round(span * self.chance.random() ** 6))
        return Check() if not legal.call else Fold() if roll > 0.93 else Call()


def play(hand, *actions):
    for action in actions:
        hand.act(action)
    return hand


def chances(hand, hole=None, **options):
    view = hand.view(hand.actor)
    actions, table = bots.create("expert", **options).policy(view)
    row = table[NUMBER[parse_cards(hole) if hole else view.hole]]
    return dict(zip(actions, row, strict=True))


@pytest.mark.parametrize("limit", LIMITS)
@pytest.mark.parametrize(("search", "hands"), [(False, 250), (True, 25)])
def test_it_is_always_legal(limit, search, hands):
    chance, expert = random.Random(1), bots.create("expert", 1, search=search)
    for seed in range(hands):
        seats = chance.choice([2, 2, 2, 3, 6, 10])
        rules = Rules(
            limit,
            chance.choice([1, 3, 5]),
            5,
            ante=chance.choice([0, 0, 1]),
            big_blind_ante=chance.choice([0, 0, 0, 5]),
            straddle=chance.random() < 0.1,
            raise_cap=chance.choice([2, 4, None]),
        )
        stacks = [round(1 + 5000 * chance.random() ** 3) for _ in range(seats)]
        hand = Hand(rules, stacks, seed % seats, seed=seed)
        bots.play_hand(hand, [expert, *(Wild(f"{seed}/{seat}") for seat in range(1, seats))])
        assert sum(hand.stacks) == sum(stacks)


@pytest.mark.parametrize("limit", LIMITS)
def test_its_policy_is_a_distribution_that_its_own_cards_do_not_change(limit):
    expert, wild = bots.create("expert", 1), Wild(1)
    for seed in range(30):
        hand = Hand(replace(NO_LIMIT, limit=limit), [15_000] * 2, seed % 2, seed=seed)
        while not hand.is_over:
            view = hand.view(hand.actor)
            if view.seat == 0:
                actions, table = expert.policy(view)
                assert table.sum(axis=1) == pytest.approx(1)
                assert np.array_equal(expert.policy(replace(view, hole=()))[1], table)
                for action in actions:
                    hand.copy().act(action)
            hand.act((wild if view.seat else expert).act(view))


def test_a_seed_repeats_it():
    def session(seed):
        expert, events = bots.create("expert", seed), []
        for number in range(30):
            hand = Hand(NO_LIMIT, [10_000] * (2 + number % 2), seed=number)
            bots.play_hand(hand, [expert, *[Wild(number)] * (len(hand.stacks) - 1)])
            events += hand.events
        return events

    assert session(1) == session(1) != session(2)


def test_with_no_evidence_it_makes_only_moves_that_its_solution_makes():
    wild = Wild(1)
    for seed in range(60):
        expert, hand = (
            bots.create("expert", seed),
            Hand(NO_LIMIT, [10_000] * 2, seed % 2, seed=seed),
        )
        while not hand.is_over:
            view = hand.view(hand.actor)
            action = (wild if view.seat else expert).act(view)
            assert view.seat or expert.policy(view) is None or chances(hand)[action] > 0
            hand.act(action)


@pytest.mark.parametrize("seats", [2, 6])
def test_short_blinds_push_or_fold(seats):
    hand = play(Hand(NO_LIMIT, [800] * seats, seed=1), *[Fold()] * (seats - 2))
    assert chances(hand, "Kd7c") == {Fold(): 0, RaiseTo(800): 1}
    assert chances(hand, "7d2c") == {Fold(): 1, RaiseTo(800): 0}
    hand.raise_to(800)
    assert (chances(hand, "Ad2c")[Call()], chances(hand, "7d6c")[Call()]) == (1, 0)


def test_the_larger_the_bet_the_more_it_folds():
    folds = []
    for bet in (100, 200, 400, 900, 3000, 19_750):
        hand = Hand(NO_LIMIT, [20_000] * 2, board="Kh8s2c", seed=1)
        view = play(hand, RaiseTo(250), Call(), RaiseTo(bet)).view(1)
        actions, table = bots.create("expert").policy(view)
        folds.append(table[:, actions.index(Fold())].mean())
    assert folds == sorted(folds)
    assert folds[0] < 0.3 < 0.85 < folds[-1]


@pytest.mark.parametrize("stack", [1600, 4000, 10_000, 20_000])
def test_it_calls_a_shove_with_aces_and_not_with_trash(stack):
    view = play(Hand(NO_LIMIT, [stack] * 2, seed=1), RaiseTo(stack)).view(0)
    actions, table = bots.create("expert").policy(view)
    calls = table[:, actions.index(Call())]
    assert calls[CLASS_BY_NAME["AA"] == CLASS].min() == pytest.approx(1)
    assert calls[CLASS_BY_NAME["72o"] == CLASS].max() == 0


@pytest.mark.parametrize("search", [False, True])
@pytest.mark.parametrize("bet", [100, 333, 5000])
def test_on_the_river_it_never_folds_the_nuts_or_calls_a_large_bet_with_nothing(search, bet):
    hand = Hand(NO_LIMIT, [10_000] * 2, board="Kh8h2cJdTh", seed=1)
    play(hand, RaiseTo(250), Call(), *[Check()] * 4, RaiseTo(bet))
    assert chances(hand, "AhQh", search=search).get(Fold(), 0) < 0.001
    assert bet == 100 or chances(hand, "5s4s", search=search)[Call()] < 0.02


@pytest.mark.parametrize(
    ("board", "hole"), [("AsKsQsJsTs", "3d4d"), ("AsKdQhJcTs", "3d4d"), ("9s9d9h9c2s", "Ad4d")]
)
def test_it_never_folds_what_cannot_lose(board, hole):
    hand = Hand(NO_LIMIT, [20_000] * 2, board=board, seed=1)
    play(hand, Call(), *[Check()] * 5, RaiseTo(19_900))
    assert chances(hand, hole)[Fold()] == 0


@pytest.mark.parametrize("limit", ["no-limit", "pot-limit"])
@pytest.mark.parametrize("raises", [1, 4])
def test_a_deep_river_is_solved_within_its_work(limit, raises, monkeypatch):
    work, solve = [], search.solve_safely

    def count(plan, board, player, rival, iterations):
        work.append(plan.entries(0) * iterations)
        return solve(plan, board, player, rival, iterations)

    monkeypatch.setattr(search, "solve_safely", count)
    hand = Hand(Rules(limit, 50, 100), [1_000_000] * 2, board="Kh8h2cJdTh", seed=1)
    play(hand, Call(), *[Check()] * 5, *(RaiseTo(100 * n + 100) for n in range(raises)))
    nuts = chances(hand, "AhQh", search=True)
    assert nuts[Call()] + nuts[Fold()] < 0.1
    assert 0 < max(work) <= 60_000_000


def on_the_turn(*actions, seats=2):
    hand = Hand(NO_LIMIT, [10_000] * seats, 0, board="Kh8h2cJd3s", seed=1)
    play(hand, *[Fold()] * (seats - 3), RaiseTo(225), *[Fold()] * (seats > 2), Call())
    return play(hand, Check(), Check(), *actions)


def folded_share(hand, expert):
    """Of the range with which the expert came."""
    view = hand.view(hand.actor)
    held = plays_of(view, open_strategies(SHIPPED))[-1].ranges[view.seat]
    actions, table = expert.policy(view)
    return table[:, actions.index(Fold())] @ held / held.sum()


@pytest.mark.parametrize("search", [False, True])
def test_no_size_on_the_river_wins_by_bluffing_or_is_paid_off_too_well(search):
    expert = bots.create("expert", search=search)
    for bet in (100, 170, 333, 777, 2000, 9775):
        hand = on_the_turn(Check(), Check(), RaiseTo(bet))
        folds, pots = folded_share(hand, expert), bet / 450
        assert folds - (1 - folds) * pots < 0.35, bet
        assert (1 - folds) * pots < 1.5, bet


def test_at_a_full_table_two_players_get_a_blueprint_and_a_searched_turn():
    flop = Hand(NO_LIMIT, [10_000] * 6, 0, board="Kh8h2c", seed=1)
    play(flop, *[Fold()] * 3, RaiseTo(225), Fold(), Call(), RaiseTo(333))
    assert chances(flop, "KsQs")[Fold()] == 0
    assert chances(flop, "5d4d")[Fold()] > 0.7
    turn, expert = on_the_turn(RaiseTo(333), seats=6), bots.create("expert", search=True)
    actions, table = expert.policy(turn.view(0))
    assert table[NUMBER[parse_cards("KsQs")], actions.index(Fold())] < 0.01
    assert table[NUMBER[parse_cards("5d4d")], actions.index(Fold())] > 0.8
    expert.search = False
    assert not np.array_equal(expert.policy(turn.view(0))[1], table)


def test_while_the_solver_compiles_it_plays_the_blueprint_at_once(monkeypatch):
    monkeypatch.setattr("sidepot.bots.expert._compiling", lambda: Mock(is_alive=lambda: True))
    hand = on_the_turn(RaiseTo(333))
    assert chances(hand, search=True, wait=False) == chances(hand)


def test_on_a_bubble_it_folds_what_it_would_call_for_chips():
    hand = play(Hand(NO_LIMIT, [3000, 150, 1000], 0, seed=1), RaiseTo(3000), Fold())
    calls = []
    for prizes in (None, Prizes([50, 50])):
        expert = bots.create("expert")
        expert.hand_starts(bots.Table(("a", "b", "c"), prizes))
        actions, table = expert.policy(hand.view(2))
        calls.append(table[NUMBER[parse_cards("AsQd")], actions.index(Call())])
    assert calls == [1, 0]


def test_where_nothing_is_solved_it_states_no_policy():
    crowd = play(Hand(NO_LIMIT, [10_000] * 3, seed=1), Call(), Call(), Check())
    war = Hand(Rules("fixed-limit", raise_cap=None), [200] * 2, seed=1)
    play(war, Call(), Check(), *map(RaiseTo, (2, 4, 6, 8, 10)))
    for hand in (crowd, war):
        assert bots.create("expert").policy(hand.view(hand.actor)) is None


def test_a_folder_with_no_strategies_is_refused_at_once(tmp_path):
    with pytest.raises(InvalidSetup, match="missing or damaged"):
        bots.create("expert", strategies=tmp_path)


@pytest.mark.parametrize("limit", LIMITS)
def test_stacks_beyond_floating_point(limit):
    hand = Hand(Rules(limit), [10**400] * 2, seed=1)
    bots.play_hand(hand, [bots.create("expert", 1, search=True), bots.create("caller")])
    assert sum(hand.stacks) == 2 * 10**400


def test_a_bot_that_is_thinking_holds_up_no_bot_in_another_thread(monkeypatch):
    answer, has_begun, may_end = preflop_play.sound_answer, Event(), Event()

    def slow_once(*arguments):
        if not has_begun.is_set():
            has_begun.set()
            may_end.wait()
        return answer(*arguments)

    def decide(stack):
        return bots.create("expert").act(Hand(NO_LIMIT, [stack] * 3, 0, seed=1).view(0))

    monkeypatch.setattr(preflop_play, "sound_answer", slow_once)
    with ThreadPoolExecutor(2) as threads:
        try:
            slow = threads.submit(decide, 12_345)
            assert has_begun.wait(30)
            threads.submit(decide, 12_346).result(30)
            assert not slow.done()
        finally:
            may_end.set()


def test_its_search_goes_on_the_same_whatever_other_tables_play():
    policies = []
    for others in (0, 30):
        expert = bots.create("expert", search=True)
        hand = on_the_turn(Check(), Check())
        expert.policy(hand.view(hand.actor))
        for stack in range(500, 500 + others):
            plays_of(Hand(NO_LIMIT, [stack] * 2, seed=1).view(0), open_strategies(SHIPPED))
        play(hand, Check(), RaiseTo(333))
        policies.append(expert.policy(hand.view(hand.actor))[1])
    assert np.array_equal(*policies)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["expert", "regular"])
@pytest.mark.parametrize("limit", LIMITS)
def test_games_without_blinds(name, limit):
    bot, antes = bots.create(name, 1), [Post(seat, "ante", 2) for seat in range(3)]
    for seed in range(12):
        rules = Rules(limit, big_blind_ante=2, rulings=("bomb-pot",) * (seed % 3 == 0))
        hand = Hand(rules, [100, 100, 11], seed % 3, seed=seed, posts=[None, antes, []][seed % 3])
        bots.play_hand(hand, [bot, Wild(seed), Wild(-seed)])
        assert sum(hand.stacks) == 211


@pytest.mark.parametrize(
    ("depth", "board", "hole", "checks"),
    [(100, "AhKdQcJs", "AsTd", 2), (200, "AhKdQcJs", "Ts3d", 2), (1000, "QhAdKc", "JsTd", 0)],
)
def test_it_does_not_fold_the_best_hand_so_far(depth, board, hole, checks):
    hand = Hand(NO_LIMIT, [100 * depth] * 2, 0, board=board, seed=1)
    play(hand, RaiseTo(250), Call(), *[Check()] * checks, RaiseTo(100 * depth - 250))
    assert chances(hand, hole)[Fold()] == 0


def test_after_a_long_war_of_raises_only_the_nuts_raise_again():
    hand = Hand(NO_LIMIT, [10_000] * 2, 0, board="Kh8h2c5s9d", seed=1)
    play(hand, RaiseTo(250), Call(), *[Check()] * 4, *map(RaiseTo, range(100, 800, 100)))
    for hole, raises in (("4c3d", 0), ("9s3d", 0), ("7c6c", 1)):
        assert sum(c for move, c in chances(hand, hole).items() if move not in PASSIVE) == raises


def test_in_a_crowd_a_larger_shove_is_not_called_with_less():
    expert, holes, called = bots.create("expert", 1), ["8h8s", "AcKs", "8c7c", "7c7s", "AcQs"], []
    for depth in (10, 30, 100, 300, 2000):
        hand = Hand(NO_LIMIT, [100 * depth] * 3, 0, board="Kh8d2c", seed=1)
        view = play(hand, RaiseTo(250), Call(), Call(), RaiseTo(100 * depth - 250), Fold()).view(0)
        acts = {hole: expert.act(replace(view, hole=parse_cards(hole))) for hole in holes}
        called.append({hole for hole, act in acts.items() if act != Fold()})
    assert all(larger <= smaller for smaller, larger in pairwise(called))
    assert all({"8h8s"} <= holes <= {"8h8s", "AcKs"} for holes in called[2:])
    assert called[-1] == {"8h8s"}
