from itertools import combinations

import numpy as np
import pytest

from sidepot.cards import parse_cards
from sidepot.odds import evaluate_many
from sidepot.odds.boards import rank_holdings
from sidepot.odds.holdings import BITS, CARDS, NUMBER
from sidepot.odds.ranges import weights_of
from sidepot.solver.blueprint.features import Board
from sidepot.solver.blueprint.strengths import kinds_on, run_outs, showdowns_on

BOARDS = ["Kh8h2c", "9s9d9c", "Kh8h2c7h", "5s5d5h5c", "AsKsQsJsTs", "Kh8h2c7h7d"]
each_board = pytest.mark.parametrize("board", [*map(parse_cards, BOARDS)], ids=BOARDS)
RANGE = weights_of("22+,A2s+,K9s+,QTs+,76s:0.3,AhJd:0.7,KQo")


def every_run_out(board):
    deck = [card for card in range(52) if card not in board]
    return np.array([board + rest for rest in combinations(deck, 5 - len(board))], np.uint8)


def plain_equity(values, holding, weights, top=1.0):
    found = []
    for row in values[values[:, holding] > 0]:
        held = weights * (row > 0)
        beaten = held @ ((row < row[holding]) + (row == row[holding]) / 2) / held.sum()
        found.append(max(0, beaten - 1 + top) / top)
    return np.mean(found)


@each_board
def test_holdings_rank_as_by_the_kernel(board):
    cards = np.array([board], np.uint8)
    is_open = ~np.isin(CARDS, cards).any(axis=1)
    expected = evaluate_many(np.hstack([CARDS[is_open], cards.repeat(is_open.sum(), axis=0)]))
    values = rank_holdings(cards)[0]
    assert np.array_equal(values[is_open], expected)
    assert not values[~is_open].any()


@each_board
def test_holdings_of_one_kind_make_the_same_hand_on_every_run_out(board):
    kinds, values = kinds_on(board), rank_holdings(every_run_out(board))
    models = values[:, kinds.models[kinds.of]]
    assert ((values == models) | (values == 0) | (models == 0)).all()
    assert kinds.is_free[kinds.models].all()
    assert len(kinds.models) < 450


def test_a_card_that_blocks_a_flush_is_of_its_own_kind():
    kinds = kinds_on(parse_cards("Kh8h2c7h7d"))
    blocker, plain, other = (kinds.of[NUMBER[parse_cards(h)]] for h in ("AhQc", "AsQc", "AdQs"))
    assert blocker != plain == other


@each_board
@pytest.mark.parametrize("top", [1.0, 0.2])
def test_equities_are_those_of_the_run_outs_counted_one_by_one(board, top):
    values, found = rank_holdings(run_outs(board)), showdowns_on(board).equities(RANGE, (top,))[0]
    for holding in np.flatnonzero(kinds_on(board).is_free)[::37]:
        assert found[holding] == pytest.approx(plain_equity(values, holding, RANGE, top), abs=1e-4)


@pytest.mark.parametrize("flop", ["Kh8h2c", "Ts9s8d", "AdAc4d"])
def test_a_flop_s_sample_of_run_outs_is_near_the_whole(flop):
    board = parse_cards(flop)
    values, found = rank_holdings(every_run_out(board)), showdowns_on(board).equities(RANGE)[0]
    holdings = np.flatnonzero(kinds_on(board).is_free)[::59]
    errors = [found[holding] - plain_equity(values, holding, RANGE) for holding in holdings]
    assert np.abs(errors).mean() < 0.025


def test_a_hand_s_share_against_each_kind():
    board = parse_cards("Kh8h2c7d")
    shares = showdowns_on(board).shares(NUMBER[parse_cards("KsQs")])[kinds_on(board).of]
    against = {hole: shares[NUMBER[parse_cards(hole)]] for hole in ("Ah3h", "8s8d", "KdQd")}
    assert against == {"Ah3h": pytest.approx(32 / 44, abs=0.02), "8s8d": 0, "KdQd": 0.5}


@each_board
def test_what_is_ahead_of_a_holding_leaves_out_its_own_cards(board):
    holdings, made = kinds_on(board).models[::7], rank_holdings(np.array([board], np.uint8))[0]
    ahead, tied, _ = Board(board, holdings).against(RANGE)
    for number, holding in enumerate(holdings):
        held = RANGE * (made > 0) * ((BITS & BITS[holding]) == 0)
        expected = [held @ (made > made[holding]), held @ (made == made[holding])] / held.sum()
        assert [ahead[number], tied[number]] == pytest.approx(expected, abs=1e-6)
