"""Flotilla ship files: a class, and what has been added to it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field, field_validator, model_validator

from components.carried_craft import CarriedCraft, Docked
from components.crew import Crew
from components.equipment import Equipment, Upgrade
from components.flotilla.departments import (
    DEPARTMENT_OF,
    Department,
    DepartmentMember,
    Departments,
    Skill,
    SupportBonuses,
)
from components.flotilla.ship import CargoHold, Drive, Faults, Load, Shuttle, Stowed, Upgrades
from components.flotilla.weapons import Armament, PoolWeapon
from components.hull import Hull
from components.identity import Aboard, Id, Name, Ship
from components.shields import ShieldPool
from components.sight import Stealthy
from game.catalog.designs import Abilities, Design, ShipToBuild, entity, numbered
from game.catalog.fields import ById, Content, FileModel, Folded, OneOf, Slug, Text, known, slug
from game.catalog.flotilla.equipment import (
    ClassSpec,
    NewBattery,
    UpgradeSpec,
    WeaponSpec,
    catalogue,
)
from game.catalog.new_weapons import check_ids
from systems.cargo.flotilla.hold_and_mining import free_slots
from systems.core.state import Change

MOST_UPGRADES = 20
MOST_CREW = 20
_GOODS = {"med-bay": Load.MED_BAY, "cargo": Load.CARGO, "ore": Load.ORE}


def _stock_cargo() -> tuple[str, ...]:
    return *catalogue().weapons, *catalogue().craft, *_GOODS


UpgradeId = Annotated[Slug, OneOf("upgrade", lambda: catalogue().upgrades)]
CargoId = Annotated[Slug, OneOf("cargo", _stock_cargo, "new_weapons")]


class CrewMember(FileModel):
    name: Text | None = None
    department: Annotated[Department, Folded]
    educated: bool = False
    speciality: Annotated[Skill, Folded] | None = None
    veteran: bool = False
    mission_specialist: bool = False
    cross_trained: Annotated[Department, Folded] | None = None

    @model_validator(mode="after")
    def _trained_sensibly(self) -> Self:
        if self.speciality and DEPARTMENT_OF[self.speciality] not in (
            self.department,
            self.cross_trained,
        ):
            raise ValueError(f"{self.speciality} is not a skill of {self.department}")
        if self.cross_trained is self.department:
            raise ValueError("cross_trained must name a second department")
        return self


class FlotillaShip(Design):
    new_weapons: ById[NewBattery] = Field(default_factory=dict)
    upgrades: tuple[UpgradeId, ...] = Field((), max_length=MOST_UPGRADES)
    cargo: tuple[CargoId, ...] = Field((), max_length=2 * MOST_UPGRADES)
    crew: tuple[CrewMember, ...] | None = Field(None, max_length=MOST_CREW)

    @field_validator("hull_class")
    @classmethod
    def _is_a_class(cls, name: str) -> str:
        return known("class", slug(name), catalogue().classes).replace("-", " ").capitalize()

    @field_validator("new_weapons")
    @classmethod
    def _ids_are_free(cls, weapons: dict[str, NewBattery]) -> dict[str, NewBattery]:
        check_ids(weapons, _stock_cargo())
        return weapons

    def armoury(self) -> dict[str, WeaponSpec]:
        return catalogue().weapons | {kind: it.spec for kind, it in self.new_weapons.items()}

    @property
    def spec(self) -> ClassSpec:
        return catalogue().classes[slug(self.hull_class)]

    def _added(self) -> list[UpgradeSpec]:
        return [catalogue().upgrades[kind] for kind in self.upgrades]

    def _all_upgrades(self) -> list[UpgradeSpec]:
        return [catalogue().upgrades[kind] for kind in self.spec.upgrades] + self._added()

    def _carried(self) -> list[str]:
        return [kind for kind in self.cargo if kind in catalogue().craft]

    def excesses(self) -> Iterator[str]:
        hold, berths = self.hold(""), self.spec.berths
        if (spare := free_slots(hold)) < 0:
            yield f"cargo: it takes {hold.slots - spare} slots, but the ship has {hold.slots}"
        if len(self.crew or ()) > berths:
            yield f"crew: a {self.hull_class.lower()} has room for {berths}"

    @property
    def total_cost(self) -> int:
        return self.cost + sum(catalogue().craft[kind].cost or 0 for kind in self._carried())

    def listing(self) -> Ship:
        chosen = "silhouette" in self.model_fields_set
        return Ship(self.hull_class, self.silhouette if chosen else self.spec.silhouette, self.cost)

    def _weapon_ids(self, ship: Id) -> dict[Id, str]:
        kinds = [*self.spec.weapons, *(kind for kind in self.cargo if kind in self.armoury())]
        return {
            f"{ship}/{key}": kind for key, kind in zip(numbered(kinds, "-"), kinds, strict=True)
        }

    def _craft_ids(self, ship: Id) -> dict[Id, str]:
        kinds = self._carried()
        return {
            f"{ship}/{key}": kind for key, kind in zip(numbered(kinds, "-"), kinds, strict=True)
        }

    def hold(self, ship: Id) -> CargoHold:
        stock, clamps = catalogue(), sum(upgrade.clamp for upgrade in self._all_upgrades())
        extra = list(self._weapon_ids(ship))[len(self.spec.weapons) :]
        contents = (
            *(Stowed(Load.WEAPON, entity=weapon) for weapon in extra),
            *(
                Stowed(
                    Load.CRAFT,
                    stock.clamped_craft_slots if n < clamps else stock.craft_slots,
                    craft,
                )
                for n, craft in enumerate(self._craft_ids(ship))
            ),
            *(Stowed(_GOODS[kind]) for kind in self.cargo if kind in _GOODS),
        )
        return CargoHold(
            self.spec.slots + sum(upgrade.slots for upgrade in self._added()), contents
        )

    def speed(self) -> int:
        speeds = catalogue().ship_speeds
        step = list(speeds).index(self.spec.speed) + sum(u.speed_steps for u in self._added())
        return list(speeds.values())[min(step, len(speeds) - 1)]

    def _battery(self, kind: str, ranges: Mapping[str, int]) -> PoolWeapon:
        stock, weapon = catalogue(), self.armoury()[kind]
        boosts = (u.laser_range for u in self._all_upgrades() if weapon.laser and u.laser_range)
        reach = max(ranges[band] for band in (weapon.range, *boosts))
        speed = self.spec.torpedo_speed or weapon.speed if weapon.speed else None
        plain = PoolWeapon(
            weapon.damage, reach, weapon.ammo, weapon.ammo, weapon.laser, weapon.mining
        )
        return replace(
            plain,
            piercing=weapon.piercing,
            mine=weapon.mine,
            speed=stock.shot_speeds[speed] if speed else 0,
        )

    def hands(self) -> tuple[CrewMember, ...]:
        if self.crew is not None:
            return self.crew
        return tuple(
            CrewMember(department=d) for d, number in self.spec.crew.items() for _ in range(number)
        )

    def abilities(self, figures: Content) -> Abilities:
        dice = 1 + len(self._all_upgrades()) + 3 * len(self.hands())
        return Abilities(
            self.speed() + dice,
            jumps=False,
            boards=bool(self.hands()),
            yields=False,
            takes_crates=True,
        )

    def build(self, commission: ShipToBuild) -> Iterator[Change]:
        ship, spec, added, every = commission.ship, self.spec, self._added(), self._all_upgrades()
        weapons = self._weapon_ids(ship)
        crew = {f"{ship}/crew-{n}": hand for n, hand in enumerate(self.hands(), 1)}
        hull, shields = (
            spec.hull + sum(u.hull for u in added),
            spec.shields + sum(u.shields for u in added),
        )
        yield from entity(
            ship,
            Hull(hull, hull),
            ShieldPool(shields, shields),
            Drive(self.speed()),
            Armament(tuple(weapons)),
            Crew(tuple(crew)),
            Departments(spec.berths, tuple(u.department for u in every if u.department)),
            Upgrades(
                tuple(Upgrade(u.name, u.about) for u in every),
                med_bay=any(u.med_bay for u in every),
            ),
            self.hold(ship),
            SupportBonuses(),
            Stealthy() if any(u.stealth_field for u in every) else None,
            Faults(),
            Shuttle() if spec.shuttle else None,
        )
        stock = self.armoury()
        for (weapon, kind), name in zip(
            weapons.items(), numbered([stock[k].name for k in weapons.values()]), strict=True
        ):
            equipment = Equipment(kind, stock[kind].icon, stock[kind].about)
            battery = self._battery(kind, commission.figures["ranges"])
            yield from entity(weapon, Name(name), Aboard(ship), equipment, battery)
        for member, hand in crew.items():
            name = hand.name or next(commission.crew_names)
            yield from entity(
                member,
                Name(name),
                Aboard(ship),
                DepartmentMember(**hand.model_dump(exclude={"name"})),
            )
        yield from self._build_craft(commission)

    def _build_craft(self, mother: ShipToBuild) -> Iterator[Change]:
        carried = self._craft_ids(mother.ship)
        names = numbered([f"{mother.name} {kind.split('-')[0]}" for kind in carried.values()])
        for (craft, kind), name in zip(carried.items(), names, strict=True):
            hull_class = kind.replace("-", " ").capitalize()
            fields = {
                "rulebook": self.rulebook,
                "name": hull_class,
                "class": hull_class,
                "crew": (),
            }
            design = FlotillaShip.model_validate(fields | {"cost": catalogue().craft[kind].cost})
            berth = Docked(mother.ship), CarriedCraft(mother.ship)
            yield from entity(craft, Name(name), design.listing(), mother.allegiance, *berth)
            yield from design.build(mother._replace(ship=craft, name=name))
