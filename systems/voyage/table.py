"""Where a voyage's rules act, and the seam through which each adds to it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from types import MappingProxyType
from typing import Any, ClassVar, NamedTuple

from components.crew import Crew, Health
from components.hexes import Hex
from components.hull import Hull
from components.identity import BATTLE, Aboard, Id, Name
from components.ship_file import BuiltFrom, ShipFile
from components.victory import Fate, Lost
from components.voyage import (
    Captain,
    Contract,
    Encounter,
    Fleet,
    FleetLocation,
    Frozen,
    Job,
    JobRecord,
    Logbook,
    LogLine,
    Purse,
    Sector,
    Site,
    SiteKind,
    VoyageEnding,
    VoyageTerms,
)
from components.voyage_history import OpenEvent, Talent
from systems.core.chance import Roller, Stream
from systems.core.events import Event
from systems.core.mechanic import Notice, Stat
from systems.core.state import C, Change, State, Store, derived
from systems.core.table import Table
from systems.crew.roster import standing
from systems.voyage.data import DifficultyTerms, ShipBuilder, VoyageData, VoyageEvent, Ware
from systems.voyage.options import VoyageOption
from systems.voyage.wording import DAY


class BattleResult(NamedTuple):
    field: State  # the whole truth as the battle ended
    ships: Mapping[Id, Id]  # those that fought, with their ids there
    won: bool
    living: Collection[str]  # the names of those who went into it
    events: Sequence[Event] = ()
    rivals: Sequence[Id] = ()  # the ids there of the rival's ships

    def is_within_reach(self, ship: Id, one: Id) -> bool:
        """Of one of a ship's crew: unless they went down with another ship, or are nowhere."""
        there = self.ships.get(ship, ship)
        inside = self.field.find(one.replace(ship, there, 1), Aboard)
        lost = inside and self.field.find(inside.ship, Lost)
        return bool(inside) and not (
            inside and lost and lost.fate is Fate.OUT and inside.ship != there
        )


class EventEffect(NamedTuple):
    """One kind of thing that an event does. Each takes the voyage and a size."""

    words: Callable[[Any, int], str]
    apply: Callable[[Any, int], object]


class CrewTest(NamedTuple):
    who: Id
    name: str
    chance: Fraction
    roll: Callable[[], bool]


class CrewRules(NamedTuple):
    """How a rulebook's people are tested, and grow."""

    talent_of: Callable[[State, Id, Id], Talent]  # of one of a ship's crew, by their post
    deed_of: Callable[[Event], Talent | None]  # whose work it was aboard its subject, but for shots
    advance: Callable[[Any, Id, Id, Talent], str]  # says what they have gained
    test: Callable[[Any, Talent], CrewTest]  # by whoever is best at it


@dataclass(frozen=True)
class VoyageMechanic:
    """One mechanic of the time between battles. Each hook takes its rulebook's `VoyageTable`."""

    options: Callable[[Any], Iterable[VoyageOption]] | None = None
    begin: Callable[[Any], None] | None = None
    time: Callable[[Any, int], None] | None = None  # after so many hours
    bar: Callable[[Any, Job], str | None] | None = None  # why a job cannot be taken
    veto: Callable[[Any, Id, Ware], str | None] | None = None  # why a ship cannot buy that
    caution: Callable[[Any, Job], str | None] | None = None
    remark: Callable[[Any, Job], str | None] | None = None  # what else a job would mean
    arrived: Callable[[Any], None] | None = None  # at the end of a journey
    hears: Callable[[Any], Iterable[Hex]] | None = None  # ports whose boards can be read
    loaded: Callable[[Any, Contract], None] | None = None
    unloaded: Callable[[Any, Contract], None] | None = None
    job_closed: Callable[[Any], None] | None = None  # done or failed
    bought: Callable[[Any, Id, ShipFile], None] | None = None  # with the file that it had before
    completes: Callable[[Any, ShipFile], ShipFile] | None = None  # a file with a new fitting
    job_done: Callable[[Any], None] | None = None
    handicaps: Callable[[Any], Iterable[Change]] | None = None  # for the coming battle
    opening: Callable[[Any, Table], None] | None = None  # acts on that battle as it begins
    after_battle: Callable[[Any, BattleResult], None] | None = None
    wrecked: Callable[[Any, BattleResult], None] | None = None  # instead, if no ship is left
    effects: Mapping[str, EventEffect] = field(default_factory=dict)
    stats: Callable[[Any], Iterable[Stat]] | None = None
    notices: Callable[[Any, Id], Iterable[Notice]] | None = None


class Ambush(NamedTuple):
    title: str
    one_in: int  # the die on whose 1 it comes, in each hex
    threat: int


class VoyageTable(Table):
    """A rulebook's own kind has its data, and overrides whatever its rules do otherwise."""

    lifelong: ClassVar[tuple[type, ...]] = (Captain, Frozen)  # what a ship keeps through any refit
    personal: ClassVar[tuple[type, ...]] = (Health,)  # what people take with them to another ship
    inherited: ClassVar[tuple[str, ...]] = ()  # the figures that a replacement takes over
    launched: ClassVar[tuple[str, ...]] = ()  # the slots of what may not come back from a battle

    def __init__(
        self,
        store: Store,
        dice: Roller,
        data: VoyageData,
        builder: ShipBuilder,
        mechanics: tuple[VoyageMechanic, ...],
        crew_rules: CrewRules,
    ) -> None:
        super().__init__(store, dice)
        self.data, self.builder, self.mechanics, self._dice = data, builder, mechanics, dice
        self.crew_rules = crew_rules

    def note(self, text: str, hour: int = 0) -> None:
        """A line of the log, with the dice that were rolled since the last.

        `hour` is for what happens during a journey, whose time has yet to pass.
        """
        line = LogLine(max(hour, self.hour), self.money, text, self._dice.collect())
        self.put(BATTLE, Logbook((*self.one(Logbook).lines, line)))

    def so_far(self, kind: Callable[[], C]) -> C:
        """A component of the whole voyage, which is empty until it is first written."""
        return self.find(BATTLE, type(empty := kind())) or empty

    @property
    def hour(self) -> int:
        return self.one(FleetLocation).hour

    @property
    def season_ends(self) -> int:
        return self.so_far(VoyageTerms).began + DAY * self.data.limits.season

    @property
    def difficulty(self) -> DifficultyTerms:
        return self.data.difficulties[self.so_far(VoyageTerms).difficulty]

    def dice_for(self, purpose: str, *keys: object) -> Stream:
        """For what depends on the sector's seed alone, and not on the dice that have fallen."""
        return Stream(":".join(map(str, (purpose, self.one(Sector).seed, *keys))))

    @property
    def ships(self) -> tuple[Id, ...]:
        return self.one(Fleet).ships

    @property
    def money(self) -> int:
        return self.one(Purse).money

    def earn(self, amount: int) -> None:
        self.put(BATTLE, Purse(max(0, self.money + amount)))

    @property
    def sites(self) -> Mapping[Hex, Site]:
        return _by_hex(self)

    @property
    def here(self) -> Site:
        return self.sites[self.one(FleetLocation).hex]

    @property
    def in_port(self) -> bool:
        return self.here.place is SiteKind.PORT

    @property
    def contract(self) -> Contract | None:
        return self.find(BATTLE, Contract)

    def file(self, ship: Id) -> ShipFile:
        return self.get(ship, BuiltFrom).file

    def fitted(self, ship: Id, kind: str) -> int:
        return self.file(ship).count(kind)

    def with_any(self, *kinds: str) -> list[Id]:
        return [ship for ship in self.ships if any(self.fitted(ship, kind) for kind in kinds)]

    def people(self, ship: Id) -> list[Id]:
        return standing(self, ship)

    def kill(self, one: Id) -> None:
        self.update(one, Health, points=0)

    def everyone(self) -> list[tuple[Id, Id]]:
        """Each of the living, after their ship."""
        return [(ship, one) for ship in self.ships for one in self.people(ship)]

    def the_fallen(self, after: BattleResult, ship: Id) -> list[Id]:
        """Those of its crew who went down in that battle, and can be brought back to it."""
        down = (one for one in self.get(ship, Crew).members if one not in self.people(ship))
        return [
            it for it in down if self.name(it) in after.living and after.is_within_reach(ship, it)
        ]

    def can_meet(self, event: VoyageEvent) -> bool:
        return True

    def hurt(self, one: Id) -> None:
        """Never mortally."""
        self.update(one, Health, points=-(-self.get(one, Health).points // 2))

    def heal(self, one: Id) -> None:
        self.update(one, Health, points=self.get(one, Health).maximum)

    def post_of(self, ship: Id, one: Id) -> str:
        return self.crew_rules.talent_of(self, ship, one).label

    def awaiting_revival(self, ship: Id) -> tuple[str, ...]:
        """The names of those who are neither among its people nor dead."""
        return (self.find(ship, Frozen) or Frozen()).names

    def awaiting_rescue(self) -> Sequence[str]:
        return ()

    def is_finale_open(self) -> bool:
        jobs = self.data.limits.jobs
        return jobs is not None and self.one(JobRecord).done >= jobs

    def worn(self, fresh: Any, old: Any, state: State, entity: Id) -> object:
        """A new component with the lasting harm that an old one shows in that state."""
        match fresh:
            case Hull():
                return replace(fresh, points=max(0, fresh.maximum - old.maximum + old.points))
            case Health():
                return replace(fresh, points=min(old.points, fresh.maximum))
        return fresh

    def damage_to(self, part: Id) -> int:
        return 0

    def needs_repair(self, part: Id) -> bool:
        return bool(self.damage_to(part))

    def can_tow(self, field: State, wreck: Id) -> bool:
        """Whether a ship that was put out comes home with a victory."""
        return False

    def upgrade_cost(self, ship: Id, price: int) -> int:
        return price

    def ambush(self) -> Ambush:
        return Ambush("Ambush", self.data.limits.ambush_in, self.data.limits.ambush_threat)

    def mission_titles(self) -> Mapping[str, str]:
        """By id, of the away missions that a job may be."""
        return {}

    def is_party_away(self) -> bool:
        return False

    def is_free(self) -> bool:
        """Whether nothing must be seen to first."""
        waiting = (self.has(BATTLE, it) for it in (VoyageEnding, Encounter, OpenEvent))
        return bool(self.ships) and not (any(waiting) or self.is_party_away())

    def facts_about(self, site: Site) -> Sequence[str]:
        """What matters there under these rules alone."""
        return ()

    def goods_price(self, site: Site) -> int | None:
        """What a port pays for cargo, under rules that have trade."""
        return None

    def parts(self, ship: Id) -> Iterator[Id]:
        return (part for part, _ in self.each(Name) if part.startswith(f"{ship}/"))

    def end(self, won: bool, words: str) -> None:
        if not self.has(BATTLE, VoyageEnding):
            self.put(BATTLE, VoyageEnding(won, words))
            self.note(words)

    def pass_time(self, hours: int) -> None:
        self.update(BATTLE, FleetLocation, hour=self.hour + hours)
        for mechanic in self.mechanics if hours else ():
            if mechanic.time:
                mechanic.time(self, hours)


@dataclass(frozen=True, kw_only=True)
class VoyageRules:
    table: type[VoyageTable]
    data: type[VoyageData]
    crew: CrewRules
    mechanics: tuple[VoyageMechanic, ...]  # travel first, as it is asked about most


@derived
def _by_hex(state: State) -> Mapping[Hex, Site]:
    return MappingProxyType({site.hex: site for site in state.one(Sector).sites})
