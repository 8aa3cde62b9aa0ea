"""How strong the built-in bots are: `python benchmarks/strength.py [PART...]`.

A row is in big blinds per 100 hands at a depth of 100, by `sidepot arena`. A bot sits alone at a
table of a simple style, and in every other seat at a table of a strong bot, which takes a third of
the hands to measure. A row is met if its whole 95% interval is above zero.
"""

import argparse
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from sidepot.lab.arena import play_match
from sidepot.lab.lbr import measure
from sidepot.solver.array_files import SHIPPED
from sidepot.solver.blueprint.examples import joined, solve_hand
from sidepot.solver.blueprint.fitting import errors_of
from sidepot.solver.blueprint.stored import FILES, FOLDER, Blueprint
from sidepot.workers.pool import cores, spread

LIMITS = ("no-limit", "pot-limit", "fixed-limit")
STYLES = Path(__file__).with_name("styles.py")
RELEASED = f"{Path(__file__).with_name('released.py')}:ReleasedExpert"
SIMPLE = ("caller", *(f"{STYLES}:{name}" for name in ("Raiser", "Shover", "Nuts", "OddSizes")))
SEED = 2031
BLOCK = 600  # hands for which a bot keeps what it has learned
FOLDING = 750  # what folding every hand costs, in milli-big-blinds a hand


def match(bot: str, rival: str, limit: str, seats: int, hands: int, **more: Any) -> bool:
    options = {"limit": limit, "seats": seats, "hands": hands, "block": BLOCK, "seed": SEED, **more}
    result = play_match([bot, rival], **options)
    rate, name = result.standings[0].adjusted, rival.rpartition(":")[2]
    faults = sum(result.standings[0].faults.values())
    print(
        f"{bot} v {name}, {limit}, {seats} seats, {result.hands:,} hands, {more}: "
        f"{rate.mean:+.1f} ± {rate.error:.1f}, {faults} faults",
        flush=True,
    )
    return rate.mean > rate.error and not faults


def ladder(bot: str, rival: str, seats: int, hands: int, **more: Any) -> Iterator[bool]:
    for limit in LIMITS:
        yield match(bot, rival, limit, seats, hands, **more)


def styles(hands: int) -> Iterator[bool]:
    for rival in SIMPLE:
        times = 4 if rival.endswith("Nuts") else 1  # there is little to win, and hands are quick
        yield from ladder("expert", rival, 2, times * hands)
        yield from ladder("expert", rival, 6, times * hands, alone=True)


def released() -> Iterator[bool]:
    yield match("expert", RELEASED, "no-limit", 6, 19_200, stack=12, big_blind_ante=1)
    yield match("expert", RELEASED, "no-limit", 6, 36_000, seed=SEED + 1)
    yield match("expert", RELEASED, "no-limit", 2, 42_000)


def lbr(bot: str, hands: int, sizes: str, most: float) -> Iterator[bool]:
    result = measure(f"{STYLES}:{bot}", hands=hands, sizes=sizes, seed=SEED, workers=None)
    figure = f"{result.mbb:,.0f} ± {result.margin:,.0f} mbb a hand"
    print(
        f"LBR v {bot}, {hands:,} hands: {figure}, {result.contradictions} contradictions",
        flush=True,
    )
    yield result.mbb < (most or result.margin)


def against_the_solver(hands: int) -> Iterator[bool]:
    """On hands that training never drew: what the blueprint gives up, and how its folds differ."""
    unseen = joined(list(spread(solve_hand, range(SEED, SEED + hands), workers=cores())))
    blueprint = Blueprint(SHIPPED / FOLDER)
    for cards, name in FILES.items():
        loss, fold = errors_of(blueprint, unseen, cards)
        print(f"{name}: gives up {loss:.2%} of the pot, folds off {fold:.1%}")
        yield loss < 0.01


PARTS: dict[str, Callable[[], Iterable[bool]]] = {
    "regular-2": lambda: ladder("regular", "novice", 2, 24_000),
    "regular-6": lambda: ladder("regular", "novice", 6, 12_000, alone=True),
    "expert-2": lambda: ladder("expert", "regular", 2, 19_200),
    "expert-6": lambda: ladder("expert", "regular", 6, 30_000),
    "styles": lambda: styles(1200),
    "exploiter": lambda: [match("expert", f"{STYLES}:Exploiter", "no-limit", 2, 9600)],
    "released": released,
    "solver": lambda: against_the_solver(16),
    "lbr-blueprint": lambda: lbr("Blueprint", 4000, "56", FOLDING),
    "lbr-search": lambda: lbr("Searching", 400, "0.4,1,3,all-in", 0),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    chosen = parser.parse_args().parts or list(PARTS)
    if unknown := set(chosen) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    met = [is_met for part in chosen for is_met in PARTS[part]()]
    sys.exit(int(not all(met)))
