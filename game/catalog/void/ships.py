"""Void ship files: four scores as rolled, and the quirks and subsystems that change them."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from components.crew import Crew, Duty, Health
from components.dice import Dice
from components.drones import DroneFlight
from components.equipment import Equipment, Upgrade
from components.hull import Hull
from components.identity import Aboard, Id, Name
from components.jumps import JumpDrive
from components.posts import Posts, ShipMind, WeaponDamage, ram_weapon_of
from components.shields import ShieldPool
from components.sight import CannotHide, CarriesCloak
from components.victory import CargoPoints
from components.void.numbers import TaskNumbers
from components.void.ship import (
    Charisma,
    Dexterity,
    DisabledSystems,
    Exit,
    Feature,
    InRoom,
    Rooms,
    Stores,
    Traits,
    VoidScores,
    VoidStance,
)
from game.catalog.designs import Abilities, Design, ShipToBuild, Silhouette, entity
from game.catalog.fields import (
    Content,
    FileModel,
    OneOf,
    Slug,
    Text,
    Unquoted,
    known,
    slug,
    unknown,
)
from game.catalog.new_weapons import Damage, NewWeapon
from game.catalog.void.equipment import Trait, catalogue
from systems.boarding.void import shuttle_of
from systems.core.state import Change
from systems.movement.void.gravdrive import cruising_speed

MOST_CREW = 20
MOST_CRATES = 20

Score = Annotated[int, Field(ge=1, le=18, strict=True), Unquoted]
Extra = Annotated[int, Field(ge=0, le=5, strict=True), Unquoted]
_Id = Annotated[Slug, AfterValidator(lambda it: it.replace("'", "").replace("’", ""))]
QuirkId = Annotated[_Id, OneOf("quirk", lambda: catalogue().quirks)]
SubsystemId = Annotated[_Id, OneOf("subsystem", lambda: catalogue().subsystems)]


class CrewMember(FileModel):
    name: Text | None = None
    post: Annotated[Slug, OneOf("post", lambda: ("pilot", "gunner"))] | None = None
    room: Slug | None = None
    strength: Score | None = Field(None, alias="str")
    dex: Score | None = None
    cha: Score | None = None


class NewGuns(NewWeapon):
    damage: Damage

    @model_validator(mode="after")
    def _one_die(self) -> Self:
        if self.damage not in (dice := catalogue().weapon_dice):
            raise ValueError(unknown("damage die", str(self.damage), map(str, dice)))
        return self


class Raised(FileModel):
    """Points beyond the highest roll, from upgrades and the good part of a cured quirk."""

    hul: Extra = 0
    eng: Extra = 0
    sys: Extra = 0


class VoidShip(Design):
    silhouette: Silhouette = "tramp"
    hul: Score
    eng: Score
    sys: Score
    shields: Annotated[int, Field(ge=0, le=18, strict=True), Unquoted]
    raised: Raised = Raised()
    quirks: tuple[QuirkId, ...] = Field((), max_length=18)
    subsystems: tuple[SubsystemId, ...] = Field((), max_length=20)
    guns: NewGuns | None = None
    intelligence_cha: Score | None = None
    crates: Annotated[int, Field(ge=0, le=MOST_CRATES, strict=True), Unquoted] = 0
    crew: tuple[CrewMember, ...] = Field(
        (CrewMember(post="pilot"), CrewMember(post="gunner"), CrewMember()),
        min_length=2,
        max_length=MOST_CREW,
    )

    @property
    def traits(self) -> list[Trait]:
        stock = catalogue()
        return [stock.quirks[q] for q in self.quirks] + [
            stock.subsystems[s] for s in self.subsystems
        ]

    def score(self, stat: str) -> int:
        """HUL, ENG or SYS, with its quirks."""
        shifts = (getattr(it, stat) for it in (*self.traits, self.raised))
        return max(1, int(getattr(self, stat) + sum(shifts)))

    @property
    def armour(self) -> int:
        return sum(trait.armour for trait in self.traits)

    @property
    def weapon(self) -> Dice | None:
        """On a ship with Absent Weapons, the first Advanced Weapons fits the standard ones."""
        steps = sum(trait.weapon_steps for trait in self.traits)
        dice = catalogue().weapon_dice
        usual = dice.index(self.guns.damage) if self.guns else 0
        return dice[min(usual + steps, len(dice) - 1)] if steps >= 0 else None

    def rooms(self) -> dict[str, str]:
        names = (*catalogue().rooms, *(trait.room for trait in self.traits if trait.room))
        return {slug(name): name for name in names}

    @model_validator(mode="after")
    def _fits(self) -> Self:
        stock = catalogue()
        for key, chosen, specs in (
            ("quirks", self.quirks, stock.quirks),
            ("subsystems", self.subsystems, stock.subsystems),
        ):
            for kind, number in Counter(chosen).items():
                if number > specs[kind].most:
                    raise ValueError(f"{key}: a ship has at most {specs[kind].most} of {kind}")
        if sorted(hand.post for hand in self.crew if hand.post) != ["gunner", "pilot"]:
            raise ValueError("crew: there must be one pilot and one gunner")
        for hand in self.crew:
            if hand.room and known("room", hand.room, self.rooms()) != "bridge" and hand.post:
                raise ValueError(f"crew: the {hand.post} works on the bridge")
        return self

    def excesses(self) -> Iterator[str]:
        if len(self.subsystems) > self.score("sys"):
            yield f"subsystems: a ship with SYS {self.score('sys')} has at most that many"

    def abilities(self, figures: Content) -> Abilities:
        tasks = TaskNumbers(**figures["tasks"])
        top = cruising_speed(tasks, self.score("eng")) + tasks.burn
        return Abilities(
            top, jumps=True, boards=True, yields=True, takes_crates=True, crates=self.crates
        )

    def _exits(self) -> tuple[Exit, ...]:
        ways = Counter(trait.exit for trait in self.traits if trait.exit)
        ways[catalogue().airlock] = 1
        return tuple(out for way, n in ways.items() for out in way.fitted(n, self.score("sys")))

    def build(self, commission: ShipToBuild) -> Iterator[Change]:
        ship, stock, traits = commission.ship, catalogue(), self.traits
        features = frozenset(trait.feature for trait in traits if trait.feature)
        listed = tuple(Upgrade(trait.name, trait.description) for trait in traits)
        fuel, hull = stock.fuel + sum(trait.fuel for trait in traits), self.score("hul")
        crew = {f"{ship}/crew-{n}": hand for n, hand in enumerate(self.crew, 1)}
        posts = Posts(f"{ship}/helm", (f"{ship}/guns",) * bool(self.weapon))
        yield from entity(
            ship,
            Hull(hull, hull),
            ShieldPool(self.shields, self.shields),
            VoidScores(self.score("eng"), self.score("sys"), self.armour),
            Traits(listed[: len(self.quirks)], listed[len(self.quirks) :], features),
            Stores(fuel, fuel, sum(trait.probes for trait in traits)),
            Rooms(tuple(self.rooms().values()), self._exits()),
            Crew(tuple(crew)),
            posts,
            DisabledSystems(),
            VoidStance(),
            JumpDrive(),
            CargoPoints(self.crates * commission.figures["table"]["crate_points"])
            if self.crates
            else None,
            CarriesCloak(blind=True, scanproof=Feature.FULL_CLOAK in features)
            if features & {Feature.CLOAK, Feature.FULL_CLOAK}
            else None,
            CannotHide() if Feature.ADWARE in features else None,
        )
        yield from self._fittings(ship, features, TaskNumbers(**commission.figures["tasks"]))
        for member, hand in crew.items():
            post = posts.pilot if hand.post == "pilot" else None
            post = next(iter(posts.guns), None) if hand.post == "gunner" else post
            room = hand.room or ("bridge" if hand.post else slug(stock.spare_hands_room))
            strength = hand.strength or stock.crew_score
            yield from entity(
                member,
                Name(hand.name or next(commission.crew_names)),
                Aboard(ship),
                Health(strength, strength),
                Dexterity(hand.dex or stock.crew_score),
                Charisma(hand.cha or stock.crew_score),
                InRoom(self.rooms()[room]),
                Duty(post),
            )

    def _fittings(
        self, ship: Id, features: frozenset[Feature], numbers: TaskNumbers
    ) -> Iterator[Change]:
        stock, inside = catalogue(), Aboard(ship)
        yield from entity(f"{ship}/helm", Name("Helm"), inside)
        yield from entity(
            ram_weapon_of(ship), Name("Ram"), inside, Equipment("ram", "ram", stock.ram)
        )
        if self.weapon:
            own = self.guns or NewWeapon(name="Guns")
            about = " ".join(filter(None, (own.about, stock.guns)))
            guns = Name(own.name), Equipment("guns", own.look or "guns", about)
            yield from entity(f"{ship}/guns", inside, *guns, WeaponDamage(self.weapon))
        if Feature.INTELLIGENCE in features:
            dice = stock.intelligence
            charisma = Charisma(self.intelligence_cha or dice.bonus + dice.sides // 2)
            yield from entity(ship, ShipMind(f"{ship}/mind"))
            yield from entity(f"{ship}/mind", Name("The ship's mind"), inside, Duty(), charisma)
        if Feature.SHUTTLE in features:
            hull = Hull(numbers.shuttle_hull, numbers.shuttle_hull)
            flier = DroneFlight(numbers.craft_speed, "shuttle")
            yield from entity(shuttle_of(ship), Name("Shuttle"), inside, hull, flier)
