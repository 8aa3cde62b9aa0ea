"""The expert's time for a decision."""

from time import process_time

from benchmarks.rows import Row
from sidepot import Action, Hand, Rules, View, bots


class Timed:
    """What it learns at the end of a hand is counted with that hand's last decision."""

    def __init__(self, bot: bots.Bot) -> None:
        self._bot = bot
        self.seconds: list[float] = []

    def act(self, view: View) -> Action:
        start = process_time()
        action = self._bot.act(view)
        self.seconds.append(process_time() - start)
        return action

    def hand_over(self, view: View) -> None:
        start = process_time()
        self._bot.hand_over(view)  # type: ignore[attr-defined]
        if self.seconds:
            self.seconds[-1] += process_time() - start


def decision_times(seats: int, hands: int, *, search: bool) -> list[float]:
    expert = Timed(bots.create("expert", 1, search=search))
    others = [bots.create("regular", seat) for seat in range(1, seats)]
    for seed in range(hands):
        hand = Hand(Rules(), [200] * seats, seed % seats, seed=seed)
        bots.play_hand(hand, [expert, *others])
    return expert.seconds


def rows() -> list[Row]:
    found = []
    for seats in (2, 6):
        times = decision_times(seats, 1500, search=False)
        mean = 1000 * sum(times) / len(times)
        found.append(Row(f"expert, {seats} seats, mean", "ms", mean, target="< 3", met=mean < 3))
    most = 1000 * max(decision_times(2, 100, search=True))
    found.append(Row("expert with search, longest", "ms", most, target="< 1000", met=most < 1000))
    return found
