"""Ships that are run from a few posts, each held by one person."""

from dataclasses import dataclass

from components.dice import Dice
from components.identity import Id


@dataclass(frozen=True, slots=True)
class Posts:
    pilot: Id | None
    guns: tuple[Id, ...]
    technicians: tuple[Id, ...] = ()

    @property
    def all(self) -> tuple[Id, ...]:
        return *filter(None, [self.pilot]), *self.guns, *self.technicians


@dataclass(frozen=True, slots=True)
class ShipMind:
    """The ship's own intelligence, which works as one of the crew does."""

    entity: Id
    awake: bool = True


@dataclass(frozen=True, slots=True)
class Stalled:
    """A post or a person loses one activation: the ship's next, or the one after this."""

    after_this: bool = False


@dataclass(frozen=True, slots=True)
class WeaponDamage:
    """A weapon that is no more than its damage."""

    damage: Dice


def ram_weapon_of(ship: Id) -> Id:
    return f"{ship}/ram"
