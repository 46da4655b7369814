"""A voyage in progress."""

import itertools
from collections.abc import Callable, Sequence

from components.hexes import ORIGIN
from components.identity import BATTLE, BattleInfo
from components.map import HexMap
from components.rival import Rival
from components.voyage import (
    Difficulty,
    Encounter,
    Fleet,
    FleetLocation,
    JobRecord,
    Logbook,
    Loot,
    Purse,
    VoyageEnding,
    VoyageTerms,
)
from components.voyage_history import Itinerary
from game.ai.bot import decide
from game.ai.by_name import make_bot
from game.battle.battle import Battle
from game.catalog.designs import entity, numbered
from game.catalog.fields import Content
from game.catalog.house_rules import HouseRules
from game.catalog.ship_files import ship_file
from game.registry import RULEBOOKS
from game.storage.voyage_file import SavedVoyage
from game.voyage.battle_setup import BattleSetup, set_up_battle
from game.voyage.catalog import VOYAGES, CatalogShipBuilder, voyage_catalog
from game.voyage.starting_fleets import listed_fleet, points_in
from systems.core.chance import Roller, Stream
from systems.core.common_events import BotReason
from systems.core.orders import Order
from systems.core.view import View
from systems.voyage.battle_results import settle
from systems.voyage.choosing import options, refusal, take_option
from systems.voyage.hiring import enrol
from systems.voyage.options import Purpose, VoyageOption
from systems.voyage.sector import make_sector
from systems.voyage.service_records import call_the_roll
from systems.voyage.ship_market import hull_value
from systems.voyage.table import BattleResult

SOLO = "Your fleet"
_LOADED_ROLLS = 60


class RefusedError(Exception):
    pass


def _loaded_dice(high: bool) -> Callable[[int], int]:
    """All high or all low, until a roll that repeats for another face would never end."""
    stream = Stream("trial")

    def face(sides: int) -> int:
        fair = stream.face(sides)
        return fair if stream.drawn > _LOADED_ROLLS else sides if high else 1

    return face


class Voyage:
    def __init__(self, saved: SavedVoyage, dice: Callable[[int], int] | None = None) -> None:
        """`dice` replaces the seeded dice, for scripted rolls."""
        self.rulebook, self.seed = saved.rulebook, saved.seed
        self._stream = Stream(f"voyage:{saved.seed}", saved.drawn)
        self._state = View(RULEBOOKS[saved.rulebook], 0).changed(saved.contents).sketch()
        roller, data = Roller(dice or self._stream.face), voyage_catalog(saved.rulebook).data
        rules = VOYAGES[saved.rulebook]
        builder = CatalogShipBuilder(HouseRules.in_play(self._state))
        self.table = rules.table(self._state, roller, data, builder, rules.mechanics, rules.crew)
        self._options: list[VoyageOption] | None = None

    @classmethod
    def begin(
        cls,
        rulebook: str,
        seed: int,
        captains: Sequence[str] = (SOLO,),
        fleet: Sequence[Content] = (),
        house: HouseRules | None = None,
        difficulty: Difficulty = Difficulty.NORMAL,
    ) -> "Voyage":
        """The captains take the ships in turn. Points that the fleet leaves unspent are money."""
        data = voyage_catalog(rulebook).data
        own = (
            BattleInfo("Voyage", rulebook, ()),
            HexMap(1),
            *(house or HouseRules(rulebook)).numbers(),
            make_sector(data, seed),
        )
        start = (
            FleetLocation(ORIGIN),
            Purse(data.prices.purse * data.difficulties[difficulty].purse // 100),
            VoyageTerms(difficulty),
            Itinerary((ORIGIN,)),
            Fleet((), data.limits.budget),
            JobRecord(),
            Loot(),
            Logbook(),
        )
        voyage = cls(SavedVoyage(rulebook, seed, 0, tuple(entity(BATTLE, *own, *start))))
        table = voyage.table
        fleet = fleet or listed_fleet(rulebook, 0, seed)
        names = numbered([it["name"] for it in fleet])
        for file, name, captain in zip(fleet, names, itertools.cycle(captains), strict=False):
            enrol(table, ship_file(file | {"name": name}), captain)
        table.earn(hull_value(table, max(0, data.limits.budget - points_in(fleet))))
        for mechanic in table.mechanics:
            if mechanic.begin:
                mechanic.begin(table)
        call_the_roll(table)
        rival = f"{table.one(Rival).name}, {data.rival.title},"
        table.note(f"The voyage begins at {table.here.name}. {rival} has heard of it")
        return voyage

    def saved(self) -> SavedVoyage:
        contents = sorted(self._state.contents(), key=lambda it: (it.entity, it.kind.__name__))
        return SavedVoyage(self.rulebook, self.seed, self._stream.drawn, tuple(contents))

    @property
    def ending(self) -> VoyageEnding | None:
        return self.table.find(BATTLE, VoyageEnding)

    @property
    def encounter(self) -> Encounter | None:
        return None if self.ending else self.table.find(BATTLE, Encounter)

    @property
    def options(self) -> list[VoyageOption]:
        if self._options is None:
            self._options = options(self.table)
        return self._options

    def refusal(self, option: VoyageOption) -> str | None:
        return (
            refusal(self.table, option) if option in self.options else "That is no longer on offer"
        )

    def take(self, option: VoyageOption) -> None:
        if reason := self.refusal(option):
            raise RefusedError(f"{option.label}: {reason}")
        self._options = None
        take_option(self.table, option)
        self._see_to_the_obvious()

    def _see_to_the_obvious(self) -> None:
        self.table.collect()
        for option in self.options:
            if option.automatic and not self.refusal(option):
                self.take(option)
                return

    def why_it_cannot_leave(self) -> str | None:
        """For a fleet that has only just been put together."""
        journeys = [self.refusal(it) for it in self.options if it.purpose is Purpose.TRAVEL]
        return journeys[0] if all(journeys) else None

    def peril(self, option: VoyageOption) -> str:
        """Says so if the option would lose the voyage. It is tried on copies, with other dice."""
        endings, place = [], self.options.index(option)
        for high in (False, True):
            trial = Voyage(self.saved(), _loaded_dice(high))
            trial.take(trial.options[place])
            endings.append(trial.ending.words if trial.ending and not trial.ending.won else "")
        if not any(endings):
            return ""
        return f"This {'loses' if all(endings) else 'may lose'} the voyage: {max(endings)}"

    def battle_setup(self) -> BattleSetup:
        return set_up_battle(self.table)

    def settle(self, battle: Battle) -> None:
        outcome, table, setup = battle.outcome, self.table, self.battle_setup()
        assert outcome
        field = View(table.rules, 0).changed(battle.snapshot().contents)
        living = {table.name(one) for ship in setup.ships for one in table.people(ship)}
        events = [report.event for report in battle.history]
        self._options = None
        settle(
            table,
            BattleResult(field, setup.ships, outcome.winner == 0, living, events, setup.rivals),
        )
        self._see_to_the_obvious()


def officers_orders(battle: Battle) -> list[tuple[int, Order, BotReason | None]]:
    """They play it out from where it stands. Each side has its own, who remembers only its view."""
    officers = [make_bot("officer", battle.seed, n) for n in range(len(battle.setting.sides))]
    given = []
    while sides := battle.sides_to_act():
        officer = officers[sides[0]]
        order = decide(officer, battle.view(sides[0]), sides[0])
        battle.submit(sides[0], order, officer.reason)
        given.append((sides[0], order, officer.reason))
    return given
