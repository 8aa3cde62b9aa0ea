"""The expert against simple styles of play, none of which it is told about."""

from collections import Counter

import pytest

from sidepot import Call, Check, Fold, Hand, RaiseTo, Rules
from sidepot.bots import Table, create, play_hand
from sidepot.bots.base import SeededBot, check_or_call, check_or_fold, raise_near
from sidepot.bots.habits import FOLDING, choices_at
from sidepot.bots.hand_quality import made_quality, starting_quality
from sidepot.solver.array_files import SHIPPED
from sidepot.strategy.playing import open_strategies, plays_of
from tests.bots.test_regular import is_clear_win, winnings


class Raiser(SeededBot):
    def choose_bet(self, view, seat):
        return raise_near(view, 0)


class Shover(SeededBot):
    def choose_bet(self, view, seat):
        most = view.legal.max_raise_to
        return RaiseTo(most) if most else check_or_call(view)


class Rock(Shover):
    """Plays only the nuts, or close to them."""

    def choose_bet(self, view, seat):
        quality = made_quality(view.hole, view.board) if view.board else starting_quality(view.hole)
        return super().choose_bet(view, seat) if quality > 0.8 else check_or_fold(view)


class OddSizer(SeededBot):
    """A novice whose bets are tiny or huge."""

    def __init__(self, seed):
        super().__init__(seed)
        self.novice = create("novice", seed)

    def choose_bet(self, view, seat):
        action = self.novice.act(view)
        if isinstance(action, RaiseTo):
            return raise_near(view, view.pot * self.pick((0, 0, 3, 7)))
        return action


STYLES = {
    "caller": lambda seed: create("caller", seed),
    "raiser": Raiser,
    "shover": Shover,
    "rock": Rock,
    "odd": OddSizer,
}


@pytest.mark.parametrize(
    ("style", "limit", "seats", "deals"),
    [
        ("caller", "no-limit", 2, 100),
        pytest.param("raiser", "fixed-limit", 2, 300, marks=pytest.mark.slow),
        ("shover", "no-limit", 2, 500),
        ("shover", "no-limit", 6, 60),
        ("rock", "fixed-limit", 2, 75),
        ("caller", "fixed-limit", 3, 50),
    ],
)
def test_it_beats_a_simple_style(style, limit, seats, deals):
    bots = [create("expert", 1), *(STYLES[style](seat) for seat in range(1, seats))]
    assert is_clear_win(winnings(bots, limit, deals))


def faces_a_shove(expert, table=None):
    """With ace-nine, which folds to a sound player's hundred big blinds."""
    hand = Hand(Rules("no-limit", 5, 10), [1000] * 3, 0, holes=[None, None, "Ad9c"], seed=1)
    hand.raise_to(1000)
    hand.fold()
    if table:
        expert.hand_starts(table)
    return expert.act(hand.view(2))


def watching_a_shover(hands):
    """Ann shoves every hand from seat 1, and Bob folds from seat 0."""
    expert = create("expert", 1)
    for number in range(hands):
        hand = Hand(Rules("no-limit", 5, 10), [1000] * 3, 1, seed=number)
        play_hand(hand, [Rock(), Shover(), expert], Table(("Bob", "Ann", "me")))
    return expert


def test_one_hand_is_no_evidence():
    assert faces_a_shove(watching_a_shover(1), Table(("Ann", "Bob", "me"))) == Fold()


def test_a_read_follows_its_player_to_another_seat():
    expert = watching_a_shover(25)
    assert faces_a_shove(expert, Table(("Ann", "Bob", "me"))) == Call()
    assert faces_a_shove(expert, Table(("Bob", "Ann", "me"))) == Fold()
    assert faces_a_shove(expert, Table(("Cat", "Ann", "me"))) == Fold()


def test_however_sure_it_is_it_gives_up_no_more_than_its_risk(monkeypatch):
    expert, table = watching_a_shover(25), Table(("Ann", "Bob", "me"))
    monkeypatch.setattr("sidepot.bots.leaning.RISK", 0.02)
    assert faces_a_shove(expert, table) == Fold()


def test_the_more_it_has_seen_the_nearer_it_is_to_how_often_a_player_folds():
    def bet_on_the_flop(seed):
        hand = Hand(Rules("no-limit", 5, 10), [1000] * 2, 0, seed=seed)
        for action in (RaiseTo(23), Call(), Check(), RaiseTo(30)):
            hand.act(action)
        return hand

    expert, believed = create("expert", 1), {}
    point = plays_of(bet_on_the_flop(0).view(0), open_strategies(SHIPPED))[-1]
    choices = choices_at(point)
    held = choices.kinds.totals(point.ranges[1] / point.ranges[1].sum())
    for number in range(1, 101):  # four times in five
        hand = bet_on_the_flop(number)
        if number % 5:
            hand.fold()
        while not hand.is_over:
            hand.act(check_or_call(hand.view(hand.actor)))
        expert.hand_over(hand.view(0))
        believed[number] = expert._habits["1 of 2"].chances(choices)[FOLDING] @ held
    sound = choices.chances[FOLDING] @ held
    assert sound < believed[1] < believed[10] < believed[100] == pytest.approx(0.8, abs=0.07)
    assert believed[1] < (sound + 0.8) / 2


def test_it_bluffs_a_player_who_folds_the_river_and_not_one_who_calls():
    def river(seed, **cards):
        hand = Hand(Rules("no-limit", 5, 10), [1000] * 2, 0, seed=seed, **cards)
        for action in (RaiseTo(23), Call(), *[Check()] * 5):
            hand.act(action)
        return hand

    bluffs = []
    for answer in (Fold(), Call()):
        expert = create("expert", 1)
        for seed in range(25):
            hand = river(seed)
            hand.raise_to(32)
            hand.act(answer)
            expert.hand_over(hand.view(0))
        view = river(0, holes=["6d4d", None], board="Kh8h2cJd3s").view(0)
        bluffs.append(sum(expert.act(view) != Check() for _ in range(10)))
    assert bluffs == [10, 0]


def test_it_stops_paying_a_player_who_never_shows_a_bluff():
    def river(holes):
        hand = Hand(Rules("no-limit", 5, 10), [1000] * 2, 1, holes=holes, board="Kh8h2cJd3s")
        for action in (RaiseTo(25), Call(), *[Check()] * 4, RaiseTo(50)):
            hand.act(action)
        return hand

    folds = []
    for shown in (["KsKd"] * 3, ["KsKd", "KsKd", "5d4c"]):
        expert = create("expert", 1)
        for hole in shown * 10:
            hand = river([hole, "8s7s"])
            hand.call()
            expert.hand_over(hand.view(1))
        folds.append([expert.act(river([None, "8s7s"]).view(1)) for _ in range(10)].count(Fold()))
    assert folds[0] > 8 > 2 > folds[1]


def test_among_players_who_only_call_it_bets_a_good_hand_itself():
    expert, callers = create("expert", 1), [create("caller")] * 3
    for number in range(40):
        play_hand(Hand(Rules(), [200] * 4, number % 4, seed=number), [expert, *callers])
    hand = Hand(Rules(), [200] * 4, 3, holes=["AsKd", None, None, None], board="Jh8cAd7s", seed=1)
    for action in (Call(), Call(), Call(), *[Check()] * 5):
        hand.act(action)
    assert isinstance(expert.act(hand.view(0)), RaiseTo)


def test_a_mild_read_does_not_fold_a_hand_well_inside_the_calling_range():
    expert = create("expert", 1)
    hand = Hand(
        Rules("no-limit", 5, 10), [1000] * 2, 0, holes=["Ks3s", None], board="AsJcAcKc", seed=1
    )
    for action in (RaiseTo(23), Call(), Check(), Check(), RaiseTo(46)):
        hand.act(action)
    sound = create("regular", 1)
    for number in range(60):
        play_hand(Hand(hand.rules, [1000] * 2, number % 2, seed=number), [expert, sound])
    assert Fold() not in {expert.act(hand.view(0)) for _ in range(10)}


def test_a_fold_where_a_check_was_free_teaches_nothing():
    hand, expert = Hand(Rules("no-limit", 5, 10), [1000] * 2, 0, seed=1), create("expert", 1)
    for action in (RaiseTo(23), Call(), Fold()):
        hand.act(action)
    expert.hand_over(hand.view(0))
    assert not expert._habits["1 of 2"]._all_shifts()[1:].any()


def test_however_it_leans_good_hands_and_bluffs_share_their_sizes():
    expert, rival = create("expert", 1), create("regular", 1)
    for number in range(150):
        play_hand(
            Hand(Rules("no-limit", 5, 10), [1000] * 2, number % 2, seed=number), [expert, rival]
        )
    sizes = []
    for hole in ("Ah3h", "4c3d"):
        hand = Hand(
            Rules("no-limit", 5, 10), [1000] * 2, 0, holes=[hole, None], board="Kh8h2c5h9d", seed=1
        )
        for action in (RaiseTo(25), Call(), *[Check()] * 5):
            hand.act(action)
        sizes.append(Counter(expert.act(hand.view(0)) for _ in range(60)))
    assert (sizes[0] & sizes[1]).total() >= 20
