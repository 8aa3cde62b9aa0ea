"""What a competent player would see in ten hands. Each bot is asked with every class of hand."""

from collections import Counter
from dataclasses import replace

import pytest

from sidepot import Call, Fold, Hand, RaiseTo, Rules
from sidepot.bots import create, play_hand
from sidepot.odds.holdings import CLASS_BY_NAME, CLASS_NAMES, CLASS_SIZES, holding_cards
from sidepot.odds.preflop import MODELS
from sidepot.solver.array_files import SHIPPED
from sidepot.strategy.playing import open_strategies, plays_of
from tests.strategy.test_preflop_play import table

SOUND = ("regular", "tight", "loose", "aggressive", "expert")
each_bot = pytest.mark.parametrize("name", SOUND)


def actions(name, hand, classes=CLASS_NAMES):
    """The share of these hands with which the bot takes each action."""
    bot, view, taken = create(name, 1), hand.view(hand.actor), Counter()
    cells = [CLASS_BY_NAME[each] for each in classes]
    for cell in cells:
        taken[bot.act(replace(view, hole=holding_cards(MODELS[cell])))] += CLASS_SIZES[cell]
    return Counter({action: count / CLASS_SIZES[cells].sum() for action, count in taken.items()})


def raises(taken):
    return {action.amount: share for action, share in taken.items() if isinstance(action, RaiseTo)}


@each_bot
@pytest.mark.parametrize(
    ("seats", "line"), [(6, ""), (9, ""), (6, "f f f"), (6, "c f"), (6, "f 2.5 f"), (2, "")]
)
def test_the_size_of_a_raise_tells_nothing(name, seats, line):
    (size,) = raises(actions(name, table([100] * seats, line)))
    assert size < 1000


@each_bot
@pytest.mark.parametrize(("seats", "line"), [(6, ""), (6, "f f f"), (6, "f f f f"), (2, "")])
def test_ten_big_blinds_go_all_in_or_fold(name, seats, line):
    assert actions(name, table([10] * seats, line)).keys() == {Fold(), RaiseTo(1000)}


@each_bot
@pytest.mark.parametrize("line", ["", "f f", "f f f", "f f f f"])
def test_it_does_not_limp_first_at_a_full_table(name, line):
    hand = table([100] * 6, line)
    assert Call() not in actions(name, hand)
    assert actions(name, hand, ["72o", "93o", "J2o"]).keys() == {Fold()}
    assert sum(raises(actions(name, hand, ["JJ"] * 10)).values()) == 1


@each_bot
def test_heads_up_a_deep_button_raises_or_folds(name):
    taken = actions(name, table([100] * 2, ""))
    assert Call() not in taken
    assert taken[Fold()] < 0.4


def test_beside_a_player_who_calls_everything_the_expert_opens_for_its_usual_size():
    expert, opens = create("expert", 1), set()
    others = [create("caller"), *(create("regular", seat) for seat in range(4))]
    for number in range(150):
        hand = Hand(Rules("no-limit", 50, 100), [20_000] * 6, number % 6, seed=number)
        play_hand(hand, [expert, *others])
    for hole in ("KJo", "55", "AA"):
        for button, line in ((3, []), (0, [Fold()] * 3)):
            hand = Hand(Rules("no-limit", 50, 100), [20_000] * 6, button, seed=1)
            for move in line:
                hand.act(move)
            cards = holding_cards(MODELS[CLASS_BY_NAME[hole]])
            opens.add(expert.act(replace(hand.view(0), hole=cards)))
    assert opens - {Fold()} == {RaiseTo(225)}


@each_bot
@pytest.mark.parametrize(
    ("seats", "line"), [(2, "4"), (2, "5"), (6, "f f f 4 f"), (6, "5 f f f f")]
)
def test_the_big_blind_calls_a_large_open_more_than_it_raises(name, seats, line):
    taken = actions(name, table([100] * seats, line))
    raised = sum(raises(taken).values())
    assert 0.02 < raised < 0.2
    assert taken[Call()] > raised * (0.5 if name == "aggressive" else 1)


@pytest.mark.parametrize("depth", [30, 60, 100, 200])
@pytest.mark.parametrize(("seats", "opening"), [(2, "2.25"), (6, "f f f 2.25 f")])
def test_no_size_of_four_bet_wins_with_any_two_cards_or_is_paid_by_most_hands(
    depth, seats, opening
):
    for total in (18, 20, 24, 30, 38, 50, 70, 100):
        if total <= depth:
            hand = table([depth] * seats, f"{opening} 9.9 {total}")
            play = plays_of(hand.view(hand.actor), open_strategies(SHIPPED))[-1]
            held = play.ranges[play.seat]
            folds = play.policy.chances[0] @ held / held.sum()
            assert folds * 12.15 < (1 - folds) * (total - 2.25), total
            assert depth < 100 or total < 38 or folds > 0.55, total
