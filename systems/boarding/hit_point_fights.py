"""Boarding fights between people who have hit points."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from components.boarding import Boarded, Party
from components.crew import Health, Skills
from components.dice import D20, Dice
from components.identity import Id
from systems.boarding.parties import CrewsFought, Repelled, disband, parties_away
from systems.checks.roll_under import passes
from systems.core.chance import Chance, Sampler, Trial
from systems.core.mechanic import Notice
from systems.core.state import State
from systems.core.table import Table
from systems.crew.posts import workers
from systems.crew.roster import lose_unmanned, standing, unavailable, wound

HORIZON = 3  # the exchanges that an estimate looks ahead
_TRIALS = 200
_BLOW = Trial("blow", "hit", "miss")


class Combatant(NamedTuple):
    points: int
    attack: int = 0


Squad = tuple[Combatant, ...]


class FightingStyle(NamedTuple):
    """How one side strikes."""

    damage: Dice
    need: int | None = None  # on a d20; with none, every blow lands
    fells: bool = False  # the victim tests what they have left, or is down

    def blow(self, attacker: Combatant, victim: Combatant, chance: Chance) -> Combatant:
        if self.need is not None and not chance.at_least(D20, self.need - attacker.attack, _BLOW):
            return victim
        damage = chance.total(self.damage, "damage")
        chance.explain("damage", f"= {damage}")
        left = max(0, victim.points - damage)
        felled = left and self.fells and not passes(chance, left, "STR")
        return victim._replace(points=0 if felled else left)

    def volley(self, attackers: Sequence[Combatant], victims: Squad, chance: Chance) -> Squad:
        """The attackers spread themselves over those who still stand."""
        after = list(victims)
        for n, attacker in enumerate(attackers):
            if upright := [place for place, victim in enumerate(after) if victim.points]:
                place = n if n in upright else upright[n % len(upright)]
                after[place] = self.blow(attacker, after[place], chance)
        return tuple(after)


class BoardingFight(NamedTuple):
    boarders: FightingStyle
    defenders: FightingStyle
    paired: bool = False  # only those with an opponent of their own fight
    front: int | None = None  # the most pairs that have room to

    def exchange(self, ours: Squad, theirs: Squad, chance: Chance) -> tuple[Squad, Squad]:
        """Both sides strike at once. The squads hold only those who stand."""
        most = min(len(ours), len(theirs), self.front or len(ours)) if self.paired else None
        struck = self.boarders.volley(ours[:most], theirs, chance)
        return self.defenders.volley(theirs[:most], ours, chance), struck


@lru_cache(maxsize=512)
def _estimate(raid: BoardingFight, ours: Squad, theirs: Squad, exchanges: int) -> float:
    dice, captures = Sampler(), 0
    for _ in range(_TRIALS):
        sides = [ours, theirs]
        for _ in range(exchanges):
            if all(sides):
                after = raid.exchange(sides[0], sides[1], dice)
                sides = [tuple(one for one in squad if one.points) for squad in after]
        captures += bool(sides[0]) and not sides[1]
    return captures / _TRIALS


def upright(state: State, people: Iterable[Id]) -> tuple[Id, ...]:
    return tuple(one for one in people if state.get(one, Health).points)


def _squad(state: State, people: Iterable[Id]) -> Squad:
    return tuple(
        Combatant(state.get(one, Health).points, (state.find(one, Skills) or Skills()).attack)
        for one in people
    )


def estimate_capture(
    state: State, raid: BoardingFight, party: Iterable[Id], prize: Id, exchanges: int = HORIZON
) -> float:
    """Sampled, as the ways to spread wounds over two crews are too many."""
    ours, theirs = upright(state, party), standing(state, prize)
    return _estimate(raid, _squad(state, ours), _squad(state, theirs), exchanges)


def raid_outlook(state: State, raid: BoardingFight, party: Iterable[Id], prize: Id) -> str:
    return f"captures ≈ {estimate_capture(state, raid, party, prize):.0%} in {HORIZON} rounds"


def fight(table: Table, raid: BoardingFight, prize: Id, party: Party) -> None:
    ours, theirs = upright(table, party.members), tuple(standing(table, prize))
    after = raid.exchange(_squad(table, ours), _squad(table, theirs), table.chance)
    table.emit(CrewsFought(prize, *(sum(one.points > 0 for one in squad) for squad in after)))
    for member, one in zip(ours + theirs, after[0] + after[1], strict=True):
        wound(table, prize, member, table.get(member, Health).points - one.points)
    if not upright(table, ours):
        disband(table, prize, party.home)
        table.emit(Repelled(prize))
    if not standing(table, prize) and (table.has(prize, Boarded) or not workers(table, prize)):
        lose_unmanned(table, prize)


def party_label(state: State, party: Sequence[Id]) -> str:
    return state.name(party[0]) if len(party) == 1 else f"{len(party)} crew"


def party_refusal(state: State, ship: Id, party: Sequence[Id]) -> str | None:
    if not party or len({*party}) < len(party) or not {*party} <= {*standing(state, ship)}:
        return "That party cannot go"
    if len(party) == len(workers(state, ship)):
        return "Someone must stay aboard"
    return next(filter(None, (unavailable(state, one) for one in party)), None)


def raid_readout(state: State, ship: Id) -> Iterator[Notice]:
    for party in (state.find(ship, Boarded) or Boarded(())).parties:
        about = (
            "They fight as their own ship's activation ends, and capture a ship with no defender."
        )
        yield Notice("board", f"Boarders: {len(upright(state, party.members))}", about)
    for prize, party in parties_away(state, ship):
        about = f"They fight aboard {state.name(prize)} as this ship's activation ends."
        yield Notice("crew", f"Party away: {len(upright(state, party.members))}", about)
