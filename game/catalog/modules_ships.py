"""Modules ship files: a full design, or a referee's stat block."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, NamedTuple, Self

from pydantic import (
    BeforeValidator,
    Field,
    PlainSerializer,
    field_validator,
    model_validator,
)

from components.crew import Crew, Duty, Health, Skills
from components.dice import MOST_DICE, Dice
from components.gadgets import Intrusion, Size
from components.hull import Hull, Maneuver, Morale, UnrolledHull
from components.identity import Aboard, Name, Secret
from components.jumps import JumpDrive
from components.modules import Air, Engine, Fittings, Role
from components.power import Reactor
from components.shields import Deflector
from components.sight import Shroud
from components.turns import Docked
from components.vessels import Tender
from game.catalog.designs import Abilities, Commission, Design, entity, numbered
from game.catalog.fields import ById, Count, FileModel, OneOf, Positive, Slug, Text, Unquoted, known
from game.catalog.modules_equipment import NewCannon, Part, catalogue
from game.catalog.new_weapons import check_ids
from systems.core.state import Change
from systems.hacking.intrusions import log_of

MOST_CREW = 30
MOST_OF_A_KIND = 20
MOST_MODULES = 40
MOST_CRAFT = 4

EngineId = Annotated[Slug, OneOf("engine", lambda: catalogue().engines)]
ModuleId = Annotated[Slug, OneOf("module", lambda: catalogue().modules)]
WeaponId = Annotated[Slug, OneOf("weapon", lambda: catalogue().weapons, "new_weapons")]
DroneId = Annotated[Slug, OneOf("drone", lambda: catalogue().drones)]
CraftId = Annotated[Slug, OneOf("craft", lambda: catalogue().craft)]
Skill = Annotated[int, Field(ge=0, le=6, strict=True), Unquoted]
Small = Annotated[int, Field(ge=0, le=30, strict=True), Unquoted]


class Fitted(NamedTuple):
    key: str
    kind: str
    name: str
    part: Part


class Hand(FileModel):
    name: Text | None = None
    station: Slug | None = None
    hit_points: Positive | None = None
    pilot: Skill = 0
    tech: Skill = 0
    attack: Small = 0


class EngineChoice(FileModel):
    kind: EngineId
    space: Annotated[int, Field(ge=1, le=60, strict=True), Unquoted]


class ModuleChoice(FileModel):
    kind: ModuleId
    space: Positive | None = None

    @model_validator(mode="after")
    def _sized(self) -> Self:
        spec = catalogue().modules[self.kind]
        if self.space not in (None, spec.space) and not spec.variable:
            raise ValueError(f"{self.kind} always takes {spec.space} Space")
        return self

    @property
    def part(self) -> Part:
        spec = catalogue().modules[self.kind]
        return spec.model_copy(update={"space": self.space or spec.space})


Module = Annotated[
    ModuleChoice,
    BeforeValidator(
        lambda it: {"kind": it} if isinstance(it, str) else it,
        json_schema_input_type=ModuleId | ModuleChoice,
    ),
    PlainSerializer(
        lambda it: (
            it.kind if it.space in (None, catalogue().modules[it.kind].space) else it.content()
        )
    ),
]


class Hulled(Design):
    hit_dice: Annotated[int, Field(ge=1, le=MOST_DICE, strict=True), Unquoted]
    hull: Positive | None = None
    maneuver: Small
    morale: Small | None = None
    new_weapons: ById[NewCannon] = Field(default_factory=dict)
    weapons: tuple[WeaponId, ...] = Field((), max_length=MOST_OF_A_KIND)
    drones: tuple[DroneId, ...] = Field((), max_length=MOST_OF_A_KIND)

    @field_validator("new_weapons")
    @classmethod
    def _ids_are_free(cls, weapons: dict[str, NewCannon]) -> dict[str, NewCannon]:
        stock = catalogue()
        check_ids(weapons, (*stock.weapons, *stock.modules, *stock.craft))
        return weapons

    def armoury(self) -> dict[str, Part]:
        return catalogue().weapons | {kind: it.part for kind, it in self.new_weapons.items()}

    def _parts(self, engine: Part, modules: list[tuple[str, Part]]) -> list[Fitted]:
        stock, armoury = catalogue(), self.armoury()
        controls = ((Role.WEAPONS_CONTROL, self.weapons), (Role.DRONE_CONTROL, self.drones))
        listed = [
            ("engine", engine),
            *modules,
            *((kind, armoury[kind]) for kind in self.weapons),
            *((f"{kind}-drone", stock.drones[kind]) for kind in self.drones),
            *((role.value, stock.controls[role]) for role, needed in controls if needed),
        ]
        keys = numbered([kind for kind, _ in listed], "-")
        names = numbered([part.name for _, part in listed])
        fitted = (
            Fitted(key, kind, name, part)
            for key, name, (kind, part) in zip(keys, names, listed, strict=True)
        )
        return sorted(fitted, key=lambda each: list(Role).index(each.part.role))

    def _size(self, fitted: int) -> int:
        """A ship that states no Space is as big as what is in it."""
        return fitted

    def _assemble(
        self, commission: Commission, parts: list[Fitted], space: int, crew: list[Hand]
    ) -> Iterator[Change]:
        ship, names = commission.ship, commission.crew_names
        engine, die = parts[0].part, catalogue().hit_die
        output = space * engine.power_per_space
        shields = next((f.part for f in parts if f.part.role is Role.SHIELDS), None)
        cloak = next((f.part for f in parts if f.part.role is Role.CLOAK), None)
        roles = {each.part.role for each in parts}
        points = self.hull or self.hit_dice * (die + 1) // 2
        members = tuple(f"{ship}/crew-{n}" for n in range(1, len(crew) + 1))
        yield from entity(
            ship,
            Hull(points, points),
            None if self.hull else UnrolledHull(Dice(self.hit_dice, die)),
            Maneuver(self.maneuver),
            None if self.morale is None else Morale(self.morale),
            Fittings(tuple((f.part.role, f"{ship}/{f.key}") for f in parts)),
            Reactor(f"{ship}/engine", output),
            shields and Deflector(shields.strength),
            Air(),
            Crew(members),
            Size(self._size(space + sum(each.part.space for each in parts))),
            cloak and Shroud(cloak.blind),
            JumpDrive() if Role.FTL in roles else None,
        )
        if Role.HACKING in roles:
            yield from entity(log_of(ship), Secret(commission.allegiance.team), Intrusion())
        yield from entity(f"{ship}/engine", Engine(engine.speed))
        for key, kind, name, part in parts:
            yield from entity(
                f"{ship}/{key}", Name(name), Aboard(ship), *part.components(kind, output)
            )
        for member, hand in zip(members, crew, strict=True):
            health = hand.hit_points or catalogue().crew_hit_points
            yield from entity(
                member,
                Name(hand.name or next(names)),
                Aboard(ship),
                Skills(hand.pilot, hand.tech, hand.attack),
                Health(health, health),
                Duty(f"{ship}/{hand.station}" if hand.station else None),
            )


class Blueprint(Hulled):
    space: Positive
    engine: EngineChoice
    modules: tuple[Module, ...] = Field(max_length=MOST_MODULES)
    craft: tuple[CraftId, ...] = Field((), max_length=MOST_CRAFT)
    crew: tuple[Hand, ...] = Field(min_length=1, max_length=MOST_CREW)

    def fitted(self) -> list[Fitted]:
        stock = catalogue()
        modules = [(module.kind, module.part) for module in self.modules]
        return self._parts(stock.engines[self.engine.kind], modules)

    @property
    def space_used(self) -> int:
        return self.engine.space + sum(each.part.space for each in self.fitted())

    def excesses(self) -> Iterator[str]:
        parts = self.fitted()
        if self.space_used > self.space:
            yield f"space: the fittings take {self.space_used}, but the ship has {self.space}"
        for role, number in Counter(each.part.role for each in parts).items():
            if number > 1 and role in (Role.SHIELDS, Role.COCKPIT, Role.CLOAK, Role.DOCKING_BAY):
                yield f"modules: a ship has at most one {role} module"
        bays = [each.part.space for each in parts if each.part.role is Role.DOCKING_BAY]
        needed = 1 + sum(craft.space for craft in self._carried())
        if self.craft and max(bays, default=0) < needed:
            yield f"craft: they need a docking-bay of {needed} Space"

    @model_validator(mode="after")
    def _seated(self) -> Self:
        seats = {each.key: each.part.seats for each in self.fitted() if each.part.seats}
        for station, number in Counter(h.station for h in self.crew if h.station).items():
            if number > seats[known("crew station", station, seats)]:
                raise ValueError(f"crew: {station} has room for {seats[station]}, not {number}")
        return self

    def build(self, commission: Commission) -> Iterator[Change]:
        ship, carried = commission.ship, self._carried()
        yield from self._assemble(commission, self.fitted(), self.engine.space, list(self.crew))
        names = numbered([f"{commission.name} {craft.name.lower()}" for craft in carried])
        for key, name, craft in zip(numbered(self.craft, "-"), names, carried, strict=True):
            own = commission._replace(ship=f"{ship}/{key}", name=name)
            berth = Docked(ship), Tender(ship)
            yield from entity(own.ship, Name(name), craft.listing(), own.allegiance, *berth)
            yield from craft.build(own)

    def abilities(self) -> Abilities:
        engine, roles = (
            catalogue().engines[self.engine.kind],
            {it.part.role for it in self.fitted()},
        )
        carried = [craft.abilities() for craft in self._carried()]
        return Abilities(
            top_speed=(engine.speed + engine.overpower)
            * bool(roles & {Role.COCKPIT, Role.AUTOPILOT}),
            jumps={Role.FTL, Role.NAVIGATION} <= roles,
            boards=Role.TELEPORTER in roles,
            yields=self.morale is not None,
            takes_crates=bool(roles & {Role.ARM, Role.TRACTOR})
            or any(it.takes_crates for it in carried),
        )

    def _carried(self) -> list["Blueprint"]:
        files = (catalogue().craft[kind] | {"rulebook": self.rulebook} for kind in self.craft)
        return [Blueprint.model_validate(file) for file in files]

    @property
    def total_cost(self) -> int:
        return self.cost + sum(craft.cost for craft in self._carried())

    def _size(self, fitted: int) -> int:
        return self.space


class StatBlock(Hulled):
    """Expands to a standard kit, with unskilled crew at the cockpit, the engine and the guns."""

    crew: Annotated[int, Field(ge=1, le=MOST_CREW, strict=True), Unquoted]
    movement: Annotated[int, Field(ge=1, le=10, strict=True), Unquoted]
    shield: Count = 0

    def abilities(self) -> Abilities:
        boost = catalogue().engines[catalogue().stat_block.engine].overpower
        yields = self.morale is not None
        return Abilities(
            self.movement + boost, jumps=False, boards=False, yields=yields, takes_crates=False
        )

    def build(self, commission: Commission) -> Iterator[Change]:
        stock = catalogue()
        kit = stock.stat_block
        engine = stock.engines[kit.engine].model_copy(update={"speed": self.movement})
        modules = [
            (kind, stock.modules[kind].model_copy(update={"strength": self.shield}))
            for kind in kit.modules
            if self.shield or stock.modules[kind].role is not Role.SHIELDS
        ]
        parts = self._parts(engine, modules)
        posts: list[str | None] = [
            each.key
            for role in (Role.COCKPIT, Role.ENGINE, Role.WEAPON)
            for each in parts
            if each.part.role is role
        ]
        posts += [None] * self.crew
        crew = [Hand(station=post, hit_points=kit.hit_points) for post in posts[: self.crew]]
        return self._assemble(commission, parts, kit.engine_space, crew)
