"""Solar ship files: a scale, a few scores, weapons and a crew."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Annotated, ClassVar, Self

from pydantic import Field, field_validator, model_validator

from components.crew import Crew, Duty, Health
from components.equipment import Equipment
from components.hull import Hull
from components.identity import Aboard, Name
from components.posts import Posts, WeaponDamage, ram_weapon_of
from components.solar.numbers import StuntNumbers
from components.solar.ship import Attributes, Destruction, Durability, Scale, SolarScores, Stance
from game.catalog.designs import Abilities, Design, ShipToBuild, Silhouette, entity, numbered
from game.catalog.fields import (
    ById,
    Content,
    Count,
    DiceText,
    FileModel,
    Folded,
    OneOf,
    Positive,
    Slug,
    Text,
    Unquoted,
)
from game.catalog.files import DATA, read_toml, validate
from game.catalog.new_weapons import Damage, NewWeapon, check_ids
from systems.core.state import Change

MOST_CREW = 12

Score = Annotated[int, Field(ge=1, le=19, strict=True), Unquoted]
DieScore = Annotated[int, Field(ge=1, le=6, strict=True), Unquoted]
_POSTS = ("pilot", "gunner", "technician")


class WeaponSpec(FileModel):
    name: Text
    icon: Slug
    damage: DiceText


class NewGun(NewWeapon):
    damage: Damage


class UsualCrewMember(FileModel):
    attribute: Score
    luck: DieScore
    vitality: Positive


class Catalogue(FileModel):
    durability: DieScore
    ram: Text
    gunnery: Text
    hand: UsualCrewMember
    weapons: dict[str, WeaponSpec]


@cache
def catalogue() -> Catalogue:
    file = DATA / "solar" / "equipment.toml"
    return validate(Catalogue, read_toml(file), file)


WeaponId = Annotated[Slug, OneOf("weapon", lambda: catalogue().weapons, "new_weapons")]


class CrewMember(FileModel):
    name: Text | None = None
    post: Annotated[Slug, OneOf("post", lambda: _POSTS)] | None = None
    agility: Score | None = None
    intellect: Score | None = None
    physique: Score | None = None
    luck: DieScore | None = None
    vitality: Positive | None = None

    def components(self) -> tuple[Attributes, Health]:
        usual = catalogue().hand
        scores = (it or usual.attribute for it in (self.agility, self.intellect, self.physique))
        agility, intellect, physique = scores
        vitality = self.vitality or usual.vitality
        attributes = Attributes(agility, intellect, physique, self.luck or usual.luck)
        return attributes, Health(vitality, vitality)


class SolarShip(Design):
    starting_figures: ClassVar = {**Design.starting_figures, "destruction": (Destruction, "score")}

    silhouette: Silhouette = "corsair"
    scale: Annotated[Scale, Folded] = Scale.STARSHIP
    hull: Positive
    maneuverability: Score
    targeting: Score
    armour: Count = 0
    durability: DieScore | None = None
    new_weapons: ById[NewGun] = Field(default_factory=dict)
    weapons: tuple[WeaponId, ...] = Field((), max_length=6)
    crew: tuple[CrewMember, ...] = Field(min_length=1, max_length=MOST_CREW)

    @field_validator("new_weapons")
    @classmethod
    def _ids_are_free(cls, weapons: dict[str, NewGun]) -> dict[str, NewGun]:
        check_ids(weapons, catalogue().weapons)
        return weapons

    def armoury(self) -> dict[str, WeaponSpec]:
        return catalogue().weapons | {
            kind: WeaponSpec(name=it.name, icon=it.look or "blaster", damage=it.damage)
            for kind, it in self.new_weapons.items()
        }

    @model_validator(mode="after")
    def _manned(self) -> Self:
        posts = Counter(hand.post for hand in self.crew)
        if posts["pilot"] != (pilots := int(self.scale is not Scale.STATION)):
            raise ValueError(f"crew: a {self.scale} has {'one' if pilots else 'no'} pilot")
        if posts["gunner"] > len(self.weapons):
            raise ValueError("crew: there are more gunners than weapons")
        return self

    def abilities(self, figures: Content) -> Abilities:
        stunts = validate(StuntNumbers, figures["stunts"], "stunts")
        speed = max(1, self.maneuverability // stunts.maneuverability_an_au)
        top = stunts.dash_factor * (speed + stunts.boost_thrust * len(self.crew))
        moves = self.scale is not Scale.STATION
        return Abilities(top * moves, jumps=False, boards=False, yields=False, takes_crates=True)

    def build(self, commission: ShipToBuild) -> Iterator[Change]:
        ship, stock, inside = commission.ship, catalogue(), Aboard(commission.ship)
        counts = Counter(hand.post for hand in self.crew)
        # Every ship has a console, so that someone can leave their post to make a repair.
        stations = {
            "pilot": [f"{ship}/helm"] * counts["pilot"],
            "gunner": [f"{ship}/{key}" for key in numbered(self.weapons, "-")],
            "technician": [f"{ship}/console-{n + 1}" for n in range(max(1, counts["technician"]))],
        }
        crew = {f"{ship}/crew-{n}": hand for n, hand in enumerate(self.crew, 1)}
        durability = self.durability or stock.durability
        helm = next(iter(stations["pilot"]), None)
        yield from entity(
            ship,
            Hull(self.hull, self.hull),
            SolarScores(self.scale, self.maneuverability, self.targeting, self.armour),
            Durability(durability, durability),
            Destruction(),
            Stance(),
            Crew(tuple(crew)),
            Posts(helm, tuple(stations["gunner"]), tuple(stations["technician"])),
        )
        yield from entity(
            ram_weapon_of(ship), Name("Ram"), inside, Equipment("ram", "ram", stock.ram)
        )
        for post in ("pilot", "technician"):
            for station in stations[post]:
                yield from entity(station, Name(post.capitalize()), inside)
        names = numbered([self.armoury()[kind].name for kind in self.weapons])
        for gun, name, kind in zip(stations["gunner"], names, self.weapons, strict=True):
            spec = self.armoury()[kind]
            own = self.new_weapons.get(kind)
            about = f"{own.about} {stock.gunnery}" if own and own.about else stock.gunnery
            equipment = Equipment(kind, spec.icon, about)
            yield from entity(gun, Name(name), inside, equipment, WeaponDamage(spec.damage))
        for member, hand in crew.items():
            duty = Duty(stations[hand.post].pop(0) if hand.post else None)
            name = hand.name or next(commission.crew_names)
            yield from entity(member, Name(name), inside, duty, *hand.components())
