"""The seam between shooting in general and a rulebook's way of resolving it.

A `Gun` and a `Target` are gathered once from the state. With a `Bearing` they make a `Shot`,
whose steps carry an `Impact` from before the attack to after it. Play runs the steps with
real dice, and a forecast runs the same steps down every branch.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeVar

from components.identity import Id
from components.shields import ShieldPool
from systems.core.chance import Chance
from systems.core.events import Event, Namer
from systems.core.state import State
from systems.core.table import Table
from systems.movement.geometry import Bearing


class Impact(Hashable, Protocol):
    """A target, and what the latest shot did to it."""

    @property
    def hull(self) -> int: ...
    @property
    def buffer(self) -> int:
        """Shield points that are spent before the hull is."""

    @property
    def hit(self) -> bool: ...
    @property
    def critical(self) -> bool: ...
    @property
    def out(self) -> bool: ...
    @property
    def surrendered(self) -> bool: ...
    @property
    def mishaps(self) -> Sequence[str]:
        """What the latest shot cost its shooter."""

    @property
    def wear(self) -> int:
        """Lasting damage from the latest shot, wherever it fell."""

    @property
    def ruin(self) -> float:
        """How near the target is to leaving the fight, from 0 to 1."""


ENDLESS = 10_000

ImpactT = TypeVar("ImpactT", bound=Impact)
Step = Callable[[ImpactT, Chance], ImpactT]


class Factor(NamedTuple):
    """A named figure behind an attack's odds."""

    name: str
    value: int
    signed: bool = True
    words: str = ""  # shown in place of the value, whose sign then says only whether it helps

    @property
    def figure(self) -> str:
        return self.words or f"{self.value:{'+' * self.signed}}".replace("-", "−")


def show_working(factors: Sequence[Factor]) -> str:
    """The factors on one line, which may be broken only between them."""
    return " · ".join(f"{f.name} {f.figure}".replace(" ", "\N{NBSP}") for f in factors)


class Shot(Hashable, Protocol[ImpactT]):
    def steps(self) -> Sequence[Step[ImpactT]]: ...
    def late_steps(self) -> Sequence[Step[ImpactT]]:
        """Those that come after the rest of the volley."""


class Target(Hashable, Protocol):
    """What an attack needs to know of its target, wherever the two are."""

    @property
    def surface(self) -> Any:
        """The target as an `Impact` with its insides left out, which is enough for hull loss."""

    @property
    def dummy(self) -> Any:
        """Its defences on a hull without end: enough for wear, and alike for many targets."""

    @property
    def stamina(self) -> int:
        """About how much more wear will put it out."""


class Gun(Hashable, Protocol):
    """A weapon with its power and crew."""

    @property
    def id(self) -> Id: ...
    @property
    def unready(self) -> str | None:
        """Why it cannot fire at anything."""

    @property
    def reach(self) -> int | None: ...
    @property
    def summary(self) -> str:
        """Its damage and what it has left, in a few words."""

    @property
    def flies(self) -> bool:
        """Whether its shots take time to arrive."""

    @property
    def verb(self) -> str:
        """What its roll is to do: hit, lock or launch."""

    @property
    def rationed(self) -> bool:
        """Whether a miss costs it anything."""

    def refusal(self, defender: Any, bearing: Bearing) -> str | None: ...
    def shot(self, defender: Any, bearing: Bearing) -> Shot[Any]: ...
    def factors(self, defender: Any, bearing: Bearing) -> Sequence[Factor]: ...
    def remarks(self, defender: Any, bearing: Bearing) -> Sequence[str]: ...


GunT = TypeVar("GunT", bound=Gun)


class Gunnery(Protocol[GunT]):
    volley_name: str

    def weapons(self, state: State, shooter: Id) -> Sequence[GunT]:
        """Its guns, and any weapons that are not pointed at a target."""

    def guns(self, state: State, shooter: Id) -> Sequence[GunT]:
        """In the order that a volley fires them."""

    def shots_left(self, state: State, shooter: Id) -> int | None:
        """How many more guns the crew has time to fire, if there is a limit."""

    def defender(self, state: State, target: Id) -> Target: ...
    def whole(self, state: State, target: Id) -> Impact:
        """The target with all that a hit can change."""

    def fire(self, table: Table, shooter: Id, gun: GunT, target: Id) -> None: ...


def gunnery_of(state: State) -> Gunnery[Any]:
    gunnery: Gunnery[Any] = state.rules.gunnery
    return gunnery


def run(steps: Sequence[Step[ImpactT]], impact: ImpactT, chance: Chance) -> ImpactT:
    for step in steps:
        impact = step(impact, chance)
    return impact


@dataclass(frozen=True)
class Attacked(Event):
    weapon: str
    style: str  # the weapon's icon, which also picks how the shot looks
    target: Id
    hit: bool
    damage: int  # past the shields
    absorbed: int
    working: str = ""
    deflected: int = 0  # of what was absorbed, by armour that lies outside a pool of shields

    def involves(self) -> tuple[Id, ...]:
        return self.subject, self.target

    def loss(self, state: State) -> int:
        """A pool of shield points is worn down by what it absorbs. Other defences lose nothing."""
        return self.damage + (self.absorbed - self.deflected) * state.has(self.target, ShieldPool)

    def gist(self, name: Namer) -> str:
        harm = [f"{self.damage} damage"] * bool(self.damage) + [f"{self.absorbed} absorbed"] * bool(
            self.absorbed
        )
        return f"{self.tell(name)}: {', '.join(harm) or ('hit' if self.hit else 'miss')}"

    def aside(self) -> str:
        return self.working

    def tell(self, name: Namer) -> str:
        shooter = name(self.subject)
        weapon = "" if self.weapon.lower() in shooter.lower() else f" {self.weapon.lower()}"
        return f"{shooter}{weapon} → {name(self.target)}"
