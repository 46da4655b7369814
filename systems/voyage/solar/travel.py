"""Flying from port to port, which costs only time."""

from collections.abc import Iterator

from systems.voyage.solar.table import SolarVoyage
from systems.voyage.table import VoyageMechanic
from systems.voyage.travel import Route, TravelMode, journeys


def _ways(voyage: SolarVoyage, steps: Route) -> Iterator[TravelMode]:
    pace = voyage.data.hours.hex
    yield TravelMode(
        "Fly",
        "It costs only time.",
        "",
        lambda hexes: hexes * pace,
        lambda hexes, ambushed: None,
        voyage.ambush().one_in,
    )


FLYING = VoyageMechanic(options=journeys(_ways))
