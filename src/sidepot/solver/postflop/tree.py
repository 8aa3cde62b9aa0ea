"""The betting tree of a spot, without its cards. The engine says what is legal in it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeAlias

from sidepot.cards.card import Card
from sidepot.engine.actions import NOTHING, Call, Check, Fold, Legal, RaiseTo
from sidepot.engine.betting import Betting
from sidepot.engine.posts import Post
from sidepot.engine.rules import Rules
from sidepot.errors import N_, IllegalAction, InvalidSetup, quote
from sidepot.solver.postflop.lines import Move, Step, write_line
from sidepot.solver.postflop.sizes import PLAYERS, STREETS, Size, SizeTable

RIVER = 2
MOST_BETS = 30
"""In one round."""
MOST_NODES = 400_000
_MOST_BUILT = 40_000  # rounds that begin alike are built once
_Lines: TypeAlias = tuple[tuple[Step, ...], ...]


@dataclass(frozen=True, slots=True)
class Menu:
    """What the players may bet."""

    rules: Rules
    bets: SizeTable
    raises: SizeTable
    leads: SizeTable
    all_in_above: float
    lines_replace: bool
    caps: tuple[int | None, ...] = (None, None, None)
    """By street, the most bets in a round, if that is not the rules' own cap."""
    soft_cap: int | None = None
    """A street on which the greatest raise may follow the cap, so that nobody hides behind that."""


@dataclass(slots=True, eq=False)
class Branch:
    """A point in the betting. Where a card is due, its one child is the next street."""

    street: int
    pot: int
    """With the bets of this round."""
    bets: tuple[int, int]
    stacks: tuple[int, int]
    player: int | None = None
    folder: int | None = None
    legal: Legal = NOTHING
    actions: tuple[Move, ...] = ()
    children: tuple["Branch", ...] = ()
    nodes: int = field(default=1, init=False)
    """This one, and all below it."""

    def resolve(self, step: Step) -> Step:
        """The action that a size, or a bare "bet", means here."""
        if step is None:
            bets = [action for action in self.actions if isinstance(action, RaiseTo)]
            return bets[0] if len(bets) == 1 else None
        if not isinstance(step, Size) or self.player is None:
            return step
        least, most = self.legal.min_raise_to, self.legal.max_raise_to
        if least is None or most is None:
            return Call() if step.kind == "all-in" and self.legal.call else step
        total = step.total(max(self.bets), self.pot + self.legal.call, most)
        return RaiseTo(min(max(total, least), most))

    def find(self, step: Step) -> int:
        """The number of an action."""
        if (action := self.resolve(step)) in self.actions:
            return self.actions.index(action)
        template = N_("there is no {action} here: the actions are {actions}")
        if self.player is None and self.children:
            template = N_("there is no {action} here: a card is due")
        elif self.player is None:
            template = N_("there is no {action} here: the hand is over")
        asked = quote(write_line([action]))
        raise IllegalAction("no-action", template, action=asked, actions=write_line(self.actions))

    def after(self, card: Card) -> "Branch":
        if self.player is None and self.children:
            return self.children[0]
        template = N_("no card is due here, so {card} cannot come: the actions are {actions}")
        if self.player is None:
            template = N_("the hand is over, so {card} cannot come")
        raise IllegalAction("no-card", template, card=str(card), actions=write_line(self.actions))

    def follow(
        self, line: Iterable[Step], *, skips_cards: bool = False
    ) -> tuple["Branch", tuple[Move | Card, ...]]:
        """Where a line ends, and the line with each size as the action that it means."""
        branch, steps = self, list[Move | Card]()
        for step in line:
            if isinstance(step, Card):
                branch = branch.after(step)
                steps.append(step)
                continue
            if skips_cards and branch.player is None and branch.children:
                branch = branch.children[0]
            number = branch.find(step)
            steps.append(branch.actions[number])
            branch = branch.children[number]
        return branch, tuple(steps)


def build_tree(
    menu: Menu,
    street: int,
    pot: int,
    stack: int,
    aggressor: int | None,
    lines: Iterable[Iterable[Step]],
) -> Branch:
    """Every size in `lines` is added at its place, whatever cards come."""
    moves = tuple(tuple(step for step in line if not isinstance(step, Card)) for line in lines)
    return _Builder(menu).round(street, pot, stack, aggressor, moves)


class _Builder:
    def __init__(self, menu: Menu) -> None:
        self._menu = menu
        self._rounds: dict[object, Branch] = {}
        self._built = 0

    def round(
        self, street: int, pot: int, stack: int, aggressor: int | None, lines: _Lines
    ) -> Branch:
        if not stack:
            return self._end(street, pot, stack, None, ())
        key = (street, pot, stack, aggressor == 1, lines)
        if key not in self._rounds:
            dead = [Post(0, "dead-blind", pot)]
            betting = Betting(self._menu.rules, [stack + pot, stack], 1, dead)
            betting.open_round(1, big_bets=street > 0)
            self._rounds[key] = self._turn(street, betting, 0, aggressor == 1, lines)
        return self._rounds[key]

    def _turn(
        self, street: int, betting: Betting, made: int, may_lead: bool, lines: _Lines
    ) -> Branch:
        """`made` counts the bets of this round."""
        self._built += 1
        if self._built > _MOST_BUILT or made > MOST_BETS:
            raise _too_many_nodes()
        player = betting.find_actor()
        if player is None:
            return self._end(street, betting.pot, betting.stacks[0], betting.aggressor, lines)
        bets, stacks = (betting.bets[0], betting.bets[1]), (betting.stacks[0], betting.stacks[1])
        branch = Branch(street, betting.pot, bets, stacks, player, legal=betting.legal(player))
        totals = _played_totals(branch, lines)
        if not (totals and self._menu.lines_replace):
            totals |= self._totals(branch, made, may_lead)
        passive = (Fold(), Call()) if branch.legal.call else (Check(),)
        branch.actions = (*passive, *map(RaiseTo, sorted(totals)))

        children = []
        for action in branch.actions:
            if isinstance(action, Fold):
                children.append(Branch(street, branch.pot, bets, stacks, folder=player))
                continue
            after = betting.copy()
            if isinstance(action, RaiseTo):
                after.raise_to(player, action.amount)
            else:
                after.call(player, branch.legal.call)
            rest = tuple(line[1:] for line in lines if line and branch.resolve(line[0]) == action)
            is_bet = isinstance(action, RaiseTo)
            children.append(self._turn(street, after, made + is_bet, False, rest))
        return _adopt(branch, children)

    def _end(
        self, street: int, pot: int, stack: int, aggressor: int | None, lines: _Lines
    ) -> Branch:
        branch = Branch(street, pot, (0, 0), (stack, stack))
        if street == RIVER:
            return branch
        return _adopt(branch, [self.round(street + 1, pot, stack, aggressor, lines)])

    def _totals(self, branch: Branch, made: int, may_lead: bool) -> set[int]:
        menu, player, most = self._menu, branch.player, branch.legal.max_raise_to
        assert player is not None
        cap = menu.caps[branch.street] or menu.rules.raise_cap  # a played line may pass it
        if most is None:
            return set()
        if cap is not None and made >= cap:
            return {most} if (made, branch.street) == (cap, menu.soft_cap) else set()
        key = (PLAYERS[player], STREETS[branch.street])
        sizes = (menu.raises if made else menu.bets).get(key, ())
        if may_lead:
            sizes = menu.leads.get(key, sizes)
        totals = {bet.amount for bet in map(branch.resolve, sizes) if isinstance(bet, RaiseTo)}
        all_in = branch.bets[player] + branch.stacks[player]
        if most < all_in:
            return totals
        return {all_in if total > menu.all_in_above * all_in else total for total in totals}


def _played_totals(branch: Branch, lines: _Lines) -> set[int]:
    steps = [branch.resolve(line[0]) for line in lines if line]
    totals = {step.amount for step in steps if isinstance(step, RaiseTo)}
    least, most = branch.legal.min_raise_to, branch.legal.max_raise_to
    if least is None or most is None:
        return set()  # whoever walks the line is told which actions there are
    for total in totals:
        if type(total) is not int or not least <= total <= most:
            raise IllegalAction(
                "line-size",
                N_("cannot bet {amount} there: the least is {least}, the most {most}"),
                amount=quote(total),
                least=least,
                most=most,
            )
    return totals


def _adopt(branch: Branch, children: list[Branch]) -> Branch:
    branch.children = tuple(children)
    branch.nodes += sum(child.nodes for child in children)
    if branch.nodes > MOST_NODES:
        raise _too_many_nodes()
    return branch


def _too_many_nodes() -> InvalidSetup:
    return InvalidSetup(
        "tree-too-large",
        N_("these sizes make too many lines of play: give fewer or larger ones, or cap the raises"),
    )
