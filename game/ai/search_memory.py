"""Where a bot has looked for hidden ships, and where each of its own is to look next."""

from components.hexes import Hex
from components.identity import Id
from components.map import HexMap, Position
from components.sight import CarriesCloak
from systems.core.fleets import fighting, fleet, on_map
from systems.core.view import View
from systems.movement.paths import flight_distances
from systems.sensors.sight import hiding_places, markers, searched

_MARKER_PULL = 1.5  # an AU from where a ship was last seen, against an AU to fly
_ALLY_PULL = 2  # an AU by which an ally is nearer


class SearchMemory:
    def __init__(self) -> None:
        self._looked: set[Hex] = set()
        self._markers: frozenset[tuple[Id, Hex]] = frozenset()

    def note(self, view: View) -> None:
        """It starts afresh when a ship slips away, and when there is nowhere left to look."""
        if all(on_map(view, ship) for ship in fighting(view)):
            return
        known = frozenset((it.ship, it.position.hex) for it in markers(view))
        if known - self._markers:
            self._looked.clear()
        in_view, self._markers = searched(view, view.team), known
        self._looked |= in_view
        own = (
            view.get(ship, Position).hex for ship in fleet(view, view.team) if on_map(view, ship)
        )
        if not any(self._unsearched(view, where) for where in own):
            self._looked = {*in_view}

    def _unsearched(self, view: View, start: Hex) -> dict[Hex, int]:
        """The hiding places that can be reached from a hex, and how far each is."""
        steps = flight_distances(view.one(HexMap), start)
        places = (it for it in hiding_places(view, view.team) if it not in self._looked)
        return {it: steps[it] for it in places if it in steps}

    def where_it_may_be(self, view: View, ship: Id) -> list[Hex]:
        """Nowhere in particular, for one with a cloak."""
        places = () if view.has(ship, CarriesCloak) else hiding_places(view, view.team)
        return [it for it in places if it not in self._looked]

    def next_place(self, view: View, ship: Id) -> Hex | None:
        """Near the ship and a last sighting, and not one that an ally will get to first."""
        places = self._unsearched(view, view.get(ship, Position).hex)
        sightings = [it.position.hex for it in markers(view)]
        allies = [view.get(it, Position).hex for it in fleet(view, view.team) if it != ship]

        def cost(where: Hex) -> tuple[float, Hex]:
            cold = min(map(where.distance, sightings), default=0)
            beaten_by = places[where] - min(map(where.distance, allies), default=places[where])
            return places[where] + _MARKER_PULL * cold + _ALLY_PULL * max(0, beaten_by), where

        return min(places, key=cost, default=next(iter(sightings), None))
