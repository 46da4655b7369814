"""A draft: a person and a bot pick ships in turn, each within the same budget."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement

from game.catalog.designs import Design
from game.catalog.generated_maps import STARTS
from game.catalog.generator import generate, pickable
from game.catalog.scenarios import Scenario, ScenarioPlan
from systems.core.chance import Stream

BUDGETS = range(40, 161, 10)
MOST_PICKS = len(STARTS)
_MOST_WEIGHED = 12  # kinds of ship


@dataclass(frozen=True)
class FleetDraft:
    designs: Mapping[str, Design]
    budget: int
    seed: int
    fleets: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())  # the person's and the bot's

    def left(self, side: int) -> int:
        return self.budget - sum(self.designs[it].total_cost for it in self.fleets[side])

    def refusal(self, side: int, ship: str) -> str | None:
        if len(self.fleets[side]) == MOST_PICKS:
            return f"A fleet has at most {MOST_PICKS} ships"
        short = self.designs[ship].total_cost - self.left(side)
        return f"It costs {short} more than is left" if short > 0 else None

    def picking(self, ship: str) -> "FleetDraft":
        """The bot answers with a pick of its own."""
        return replace(self, fleets=((*self.fleets[0], ship), self.fleets[1]))._answered()

    def _answered(self) -> "FleetDraft":
        """It takes the dearest ship of some fleet that would spend nearly all that it has left."""
        dice = Stream(f"draft:{self.seed}:{self.fleets}")
        stock = [*dice.shuffled([it for it in pickable(self.designs) if not self.refusal(1, it)])]
        room = range(1, MOST_PICKS - len(self.fleets[1]) + 1)
        fleets = (
            it for n in room for it in combinations_with_replacement(stock[:_MOST_WEIGHED], n)
        )
        spent = {it: sum(self.designs[ship].total_cost for ship in it) for it in fleets}
        spent = {it: cost for it, cost in spent.items() if cost <= self.left(1)}
        if not spent:
            return self
        most = max(spent.values())
        chosen = dice.choice([it for it, cost in spent.items() if cost == most])
        ship = max(chosen, key=lambda it: self.designs[it].total_cost)
        return replace(self, fleets=(self.fleets[0], (*self.fleets[1], ship)))

    def scenario(self) -> Scenario:
        """On a new map, once the bot has spent what it can."""
        draft = self
        while (later := draft._answered()) is not draft:
            draft = later
        ours, theirs = draft.fleets
        rulebook = self.designs[ours[0]].rulebook
        content = generate(rulebook, self.seed, self.designs, (ours, theirs or ours))
        return Scenario("", ScenarioPlan.model_validate(content), dict(self.designs))
