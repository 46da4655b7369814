"""What a rulebook is made of."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from components.identity import Id
from systems.attacks.gunnery import Gunnery
from systems.core.mechanic import Hook, Mechanic, OfferSource
from systems.core.moments import Moment
from systems.core.offers import Group
from systems.core.orders import Order
from systems.core.state import State
from systems.movement.helm import Helm
from systems.rounds.deployment import DEPLOYMENT
from systems.sensors.senses import Senses


@dataclass(frozen=True, eq=False)
class Rulebook:
    """Mechanics act on each moment in the order that they are listed."""

    id: str
    mechanics: tuple[Mechanic, ...]
    helm: Helm
    gunnery: Gunnery[Any]
    senses: Callable[[State, Id], Senses]

    def __post_init__(self) -> None:
        if DEPLOYMENT not in self.mechanics:
            raise TypeError(f"the rulebook {self.id} lacks the mechanic DEPLOYMENT")
        if not self.hooks[Moment.ROUND_BEGINS]:
            raise TypeError(f"the rulebook {self.id} lacks a mechanic from announced_hazards")

    @cached_property
    def orders(self) -> frozenset[type[Order]]:
        return frozenset(order for mechanic in self.mechanics for order in mechanic.orders)

    @cached_property
    def offers(self) -> Mapping[Group, list[OfferSource]]:
        return {g: [m.offers[g] for m in self.mechanics if g in m.offers] for g in Group}

    @cached_property
    def hooks(self) -> Mapping[Moment, list[Hook]]:
        return {at: [m.hooks[at] for m in self.mechanics if at in m.hooks] for at in Moment}
