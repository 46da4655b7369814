"""Modules ship files: a full design, or a referee's stat block."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, NamedTuple, Self

from pydantic import (
    BeforeValidator,
    Field,
    PlainSerializer,
    field_validator,
    model_validator,
)

from components.carried_craft import CarriedCraft, Docked
from components.crew import Crew, Duty, Health, Skills
from components.dice import MOST_DICE, Dice
from components.hull import Hull
from components.identity import Aboard, Id, Name, Secret
from components.jumps import JumpDrive
from components.modules.drones import LaserDrone
from components.modules.gadgets import Intrusion, ShipSpace
from components.modules.hull import Maneuver, Morale, UnrolledHull
from components.modules.parts import Air, Condition, Engine, Fittings, Reactor, Role
from components.modules.shields import Deflector
from components.modules.weapons import Cannon
from components.sight import CarriesCloak
from game.catalog.designs import Abilities, Design, Parts, ShipToBuild, entity, numbered
from game.catalog.fields import (
    ById,
    Content,
    Count,
    FileModel,
    OneOf,
    Positive,
    Slug,
    Text,
    Unquoted,
    known,
    unknown,
)
from game.catalog.modules.equipment import NewCannon, Part, catalogue
from game.catalog.new_weapons import check_ids
from systems.attacks.gunnery import Gun
from systems.attacks.modules.guns import ModulesGun
from systems.core.state import Change, State
from systems.drones.modules.drone_bay import drones
from systems.hacking.modules import log_of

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


class CrewMember(FileModel):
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


class ModulesShip(Design):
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

    def firepower(self, state: State, ship: Id) -> Sequence[Gun]:
        """A drone is still in its bay, so it has no gun to be ready."""
        lasers = drones(state, ship, LaserDrone)
        stowed = (ModulesGun(it, state.get(it, Cannon), unmodified=True) for it in lasers)
        return *super().firepower(state, ship), *stowed

    def damaged(self, ship: Id, parts: Parts, damage: Mapping[str, int], hull_given: bool) -> None:
        """A hull that would be rolled is taken at its average if the scenario sets what is left."""
        if hull_given:
            parts.pop((ship, UnrolledHull), None)
        modules = [entity.removeprefix(f"{ship}/") for entity, kind in parts if kind is Condition]
        for module, points in damage.items():
            if module not in modules:
                raise ValueError(unknown("module", module, modules))
            parts[f"{ship}/{module}", Condition] = Condition(points)

    def damage_of(self, state: State, ship: Id) -> dict[str, int]:
        parts = (part for part, inside in state.each(Aboard) if inside.ship == ship)
        return {
            part.removeprefix(f"{ship}/"): it.damage
            for part in parts
            if (it := state.find(part, Condition))
        }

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
        self, commission: ShipToBuild, parts: list[Fitted], space: int, crew: list[CrewMember]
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
            ShipSpace(self._size(space + sum(each.part.space for each in parts))),
            cloak and CarriesCloak(cloak.blind),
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


class Blueprint(ModulesShip):
    space: Positive
    engine: EngineChoice
    modules: tuple[Module, ...] = Field(max_length=MOST_MODULES)
    craft: tuple[CraftId, ...] = Field((), max_length=MOST_CRAFT)
    crew: tuple[CrewMember, ...] = Field(min_length=1, max_length=MOST_CREW)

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

    def build(self, commission: ShipToBuild) -> Iterator[Change]:
        ship, carried = commission.ship, self._carried()
        yield from self._assemble(commission, self.fitted(), self.engine.space, list(self.crew))
        names = numbered([f"{commission.name} {craft.name.lower()}" for craft in carried])
        for key, name, craft in zip(numbered(self.craft, "-"), names, carried, strict=True):
            own = commission._replace(ship=f"{ship}/{key}", name=name)
            berth = Docked(ship), CarriedCraft(ship)
            yield from entity(own.ship, Name(name), craft.listing(), own.allegiance, *berth)
            yield from craft.build(own)

    def abilities(self, figures: Content) -> Abilities:
        engine, roles = (
            catalogue().engines[self.engine.kind],
            {it.part.role for it in self.fitted()},
        )
        carried = [craft.abilities(figures) for craft in self._carried()]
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


class StatBlock(ModulesShip):
    """Expands to a standard kit, with unskilled crew at the cockpit, the engine and the guns."""

    crew: Annotated[int, Field(ge=1, le=MOST_CREW, strict=True), Unquoted]
    movement: Annotated[int, Field(ge=1, le=10, strict=True), Unquoted]
    shield: Count = 0

    def abilities(self, figures: Content) -> Abilities:
        boost = catalogue().engines[catalogue().stat_block.engine].overpower
        yields = self.morale is not None
        return Abilities(
            self.movement + boost, jumps=False, boards=False, yields=yields, takes_crates=False
        )

    def build(self, commission: ShipToBuild) -> Iterator[Change]:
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
        crew = [CrewMember(station=post, hit_points=kit.hit_points) for post in posts[: self.crew]]
        return self._assemble(commission, parts, kit.engine_space, crew)
