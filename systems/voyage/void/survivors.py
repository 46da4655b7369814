"""Those who outlive their ship: picked up from the field, or found later in its Vault."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from components.crew import Crew
from components.identity import BATTLE, BattleInfo, Id
from components.ship_file import CrewEntry
from components.victory import Fate, Lost
from components.void.ship import InRoom, Rooms
from components.void.voyage import Debt, VaultAdrift
from components.voyage import FleetLocation
from systems.core.state import State
from systems.crew.roster import standing
from systems.voyage.hiring import enrol
from systems.voyage.jobs import close_job
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.ports import nearest_port
from systems.voyage.survivors import crew_entries, take_off_survivors, wrecks
from systems.voyage.table import BattleResult, VoyageMechanic
from systems.voyage.void.data import Subsystem
from systems.voyage.void.table import VoidVoyage
from systems.voyage.wording import duration


def _has_vault(field: State, wreck: Id) -> bool:
    return Subsystem.VAULT in field.get(wreck, Rooms).names


def _sheltered(voyage: VoidVoyage, after: BattleResult, ship: Id) -> list[CrewEntry]:
    """Whoever was on their feet had the time to reach it."""
    field, wreck = after.field, after.ships[ship]
    if not _has_vault(field, wreck) or field.get(wreck, Lost).fate is not Fate.OUT:
        return []
    return crew_entries(field, wreck, standing(field, wreck))[: voyage.data.limits.in_vault]


def _after_battle(voyage: VoidVoyage, after: BattleResult) -> None:
    field = after.field
    for ship, wreck in wrecks(voyage, after):
        sheltered = _sheltered(voyage, after, ship)
        if after.won:
            crew = field.get(wreck, Crew).members
            escaped = crew_entries(
                field, wreck, (it for it in crew if field.get(it, InRoom).escaped)
            )
            take_off_survivors(voyage, dict.fromkeys((*escaped, *sheltered)))
        elif sheltered:
            earlier = voyage.find(BATTLE, VaultAdrift)
            people = (*(earlier.people if earlier else ()), *sheltered)
            voyage.put(
                BATTLE, VaultAdrift(voyage.here.hex, voyage.hour + voyage.data.hours.vault, people)
            )
            voyage.note(f"{len(sheltered)} of the crew are adrift in the Vault")
        contract = voyage.contract
        adrift = field.get(wreck, Lost).fate is Fate.OUT
        if contract and contract.carrier == ship and adrift and _has_vault(field, wreck):
            voyage.put(BATTLE, replace(contract, carrier=voyage.ships[0]))
            voyage.note("The load comes through in the Vault")


def _found_late(voyage: VoidVoyage, after: BattleResult) -> None:
    """With no ship left to come for them, a stranger does, and the bank lends them another."""
    people = [it for ship in after.ships for it in _sheltered(voyage, after, ship)]
    if not people:
        return
    data, file = voyage.data, voyage.data.ships[voyage.data.loan]
    for place, entry in enumerate(people):
        seat = next((it.seat for it in (file.crew or ())[place:]), ())
        file = file.with_member(replace(entry, seat=seat), place)
    captain = after.field.one(BattleInfo).sides[0].name
    enrol(
        voyage,
        replace(file, name=voyage.dice_for("loan", voyage.hour).choice(data.ship_names)),
        captain,
        people,
    )
    owed, months = voyage.one(Debt).owed + data.prices.rescue, voyage.hour // data.hours.month
    voyage.update(BATTLE, Debt, owed=owed, months=months)
    voyage.update(BATTLE, FleetLocation, hex=nearest_port(voyage, voyage.here.hex).hex)
    if voyage.contract:
        close_job(voyage, "The ship was lost.")
    voyage.note(
        f"The Vault is found. The bank lends a new ship, for {data.money(data.prices.rescue)}"
    )
    voyage.pass_time(data.hours.rescue)


def _recover(voyage: VoidVoyage, vault: VaultAdrift) -> None:
    voyage.drop(BATTLE, VaultAdrift)
    take_off_survivors(voyage, vault.people)


def _options(voyage: VoidVoyage) -> Iterator[VoyageOption]:
    if (vault := voyage.find(BATTLE, VaultAdrift)) and vault.hex == voyage.here.hex:
        yield VoyageOption(
            PortTab.NOW,
            Purpose.MEND,
            "Search for the Vault",
            "vault",
            f"It holds {len(vault.people)}, with air for {duration(vault.until - voyage.hour)}.",
            partial(_recover, voyage, vault),
            hours=voyage.data.hours.survey,
        )


def _run_out(voyage: VoidVoyage, hours: int) -> None:
    if (vault := voyage.find(BATTLE, VaultAdrift)) and vault.until <= voyage.hour:
        voyage.drop(BATTLE, VaultAdrift)
        voyage.note("The air in the Vault is spent")


SURVIVORS = VoyageMechanic(
    options=_options, time=_run_out, after_battle=_after_battle, wrecked=_found_late
)
