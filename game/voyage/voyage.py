"""A voyage in progress."""

import itertools
from collections.abc import Callable, Generator, Sequence
from copy import deepcopy

from components.hexes import ORIGIN
from components.identity import BATTLE, Setting, Ship
from components.space import Chart
from components.voyages import (
    Career,
    Encounter,
    Landfall,
    Logbook,
    Purse,
    Spoils,
    Squadron,
    Whereabouts,
)
from game.ai.roster import make_bot
from game.battle.battle import Battle
from game.catalog.books import numbers
from game.catalog.designs import entity
from game.catalog.fields import Content
from game.catalog.void_rolls import roll_ship
from game.storage.voyage_file import SavedVoyage
from game.voyage.charter import Shipwright, charter, spelt_out
from game.voyage.encounters import Staging, stage
from systems.core.chance import Roller, Stream
from systems.core.view import View
from systems.rulebooks import RULEBOOKS
from systems.rulebooks.voyages import CUSTOMS
from systems.voyage.aftermath import settle
from systems.voyage.chandlery import enrol
from systems.voyage.cruise import Aftermath, Cruise, Deal
from systems.voyage.dealing import deals, refusal, strike
from systems.voyage.sector import chart_sector

SOLO = "Your fleet"
_LOADED_ROLLS = 60


class RefusedError(Exception):
    pass


def first_fleet(rulebook: str, seed: int) -> Sequence[Content]:
    """A ship that is rolled is rolled again until it has guns."""
    if fleet := charter(rulebook).fleet:
        return deepcopy(fleet)
    rolled = (roll_ship(seed + 1_000_003 * n).design for n in itertools.count())
    return [spelt_out(next(design for design in rolled if design.weapon))]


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
        roller, almanac = Roller(dice or self._stream.face), charter(saved.rulebook).almanac
        self.cruise = Cruise(self._state, roller, almanac, Shipwright(), CUSTOMS[saved.rulebook])
        self._deals: list[Deal] | None = None

    @classmethod
    def begin(
        cls,
        rulebook: str,
        seed: int,
        captains: Sequence[str] = (SOLO,),
        fleet: Sequence[Content] = (),
    ) -> "Voyage":
        """The captains take the ships in turn."""
        almanac = charter(rulebook).almanac
        own = (
            Setting("Voyage", rulebook, ()),
            Chart(1),
            *numbers(rulebook),
            chart_sector(almanac, seed),
        )
        start = (
            Whereabouts(ORIGIN),
            Purse(almanac.prices["purse"]),
            Squadron((), 0),
            Career(),
            Spoils(),
            Logbook(),
        )
        voyage = cls(SavedVoyage(rulebook, seed, 0, tuple(entity(BATTLE, *own, *start))))
        cruise = voyage.cruise
        for file, captain in zip(
            fleet or first_fleet(rulebook, seed), itertools.cycle(captains), strict=False
        ):
            enrol(cruise, file, captain)
        cruise.update(
            BATTLE, Squadron, standard=sum(cruise.get(it, Ship).cost for it in cruise.ships)
        )
        for custom in cruise.customs:
            if custom.begin:
                custom.begin(cruise)
        cruise.note(f"The voyage begins at {cruise.here.name}")
        return voyage

    def saved(self) -> SavedVoyage:
        contents = sorted(self._state.contents(), key=lambda it: (it.entity, it.kind.__name__))
        return SavedVoyage(self.rulebook, self.seed, self._stream.drawn, tuple(contents))

    @property
    def ending(self) -> Landfall | None:
        return self.cruise.find(BATTLE, Landfall)

    @property
    def encounter(self) -> Encounter | None:
        return None if self.ending else self.cruise.find(BATTLE, Encounter)

    @property
    def deals(self) -> list[Deal]:
        if self._deals is None:
            self._deals = deals(self.cruise)
        return self._deals

    def refusal(self, deal: Deal) -> str | None:
        return refusal(self.cruise, deal) if deal in self.deals else "That is no longer on offer"

    def strike(self, deal: Deal) -> None:
        if reason := self.refusal(deal):
            raise RefusedError(f"{deal.label}: {reason}")
        self._deals = None
        strike(self.cruise, deal)
        self.cruise.collect()

    def peril(self, deal: Deal) -> str:
        """Says so if the deal would lose the voyage. It is tried on copies, with other dice."""
        endings, place = [], self.deals.index(deal)
        for high in (False, True):
            trial = Voyage(self.saved(), _loaded_dice(high))
            trial.strike(trial.deals[place])
            endings.append(trial.ending.words if trial.ending and not trial.ending.won else "")
        if not any(endings):
            return ""
        return f"This {'loses' if all(endings) else 'may lose'} the voyage: {max(endings)}"

    def staging(self) -> Staging:
        return stage(self.cruise)

    def settle(self, battle: Battle) -> None:
        outcome, cruise, ships = battle.outcome, self.cruise, self.staging().ships
        assert outcome
        field = View(cruise.rules, 0).changed(battle.snapshot().contents)
        living = {cruise.name(one) for ship in ships for one in cruise.people(ship)}
        self._deals = None
        settle(cruise, Aftermath(field, ships, outcome.winner == 0, living))
        cruise.collect()


def leave_to_officers(battle: Battle) -> Generator[None, None, Battle]:
    """They play it out from where it stands, a little at a time."""
    officer = make_bot("officer", battle.seed, 0)
    while sides := battle.sides_to_act():
        order = yield from officer.think(battle.view(sides[0]), sides[0])
        battle.submit(sides[0], order, officer.reason)
        yield
    return battle
