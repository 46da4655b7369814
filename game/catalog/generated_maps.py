"""Maps made from a seed. Each has one idea, and is the same from both ends."""

from collections.abc import Callable, Iterable
from functools import cache

from components.hazards import HazardKind
from components.hexes import COMPASS, ORIGIN, Hex, disc
from game.catalog.fields import Content, FileModel, Text
from game.catalog.files import DATA, read_toml, validate
from systems.core.chance import Stream

# The western fleet's starting places. From nearer, long guns settle it before the beacons can.
STARTS = (Hex(-6, 3), Hex(-6, 2), Hex(-6, 5), Hex(-6, 4))


class MapNumbers(FileModel):
    radius: tuple[int, int]
    clump_size: tuple[int, int]
    loose_rocks: int
    kinds: dict[str, Text]  # each with its line in a briefing
    places: tuple[Text, ...]


@cache
def map_numbers() -> MapNumbers:
    file = DATA / "generator.toml"
    return validate(MapNumbers, read_toml(file)["maps"], file)


def mirrored(hexes: Iterable[Hex], radius: int) -> list[str]:
    """The label of each hex, and then of its opposite."""
    return [*dict.fromkeys(it.label(radius) for at in hexes for it in (at, at.turned(3)))]


class _Terrain:
    """One half of a map. The starting places stay clear, and no planet shuts a way."""

    def __init__(self, dice: Stream, radius: int) -> None:
        self.dice, self.radius = dice, radius
        self.hexes: dict[str, list[Hex]] = {"asteroids": [], "nebulae": [], "planets": []}
        self._taken = {at.turned(turn) for at in STARTS for turn in (0, 3)}

    def free(self, nearest: int, furthest: int) -> list[Hex]:
        """Between these distances from the centre."""
        within = disc(ORIGIN, min(furthest, self.radius))
        return [it for it in within if it.distance(ORIGIN) >= nearest and it not in self._taken]

    def put(self, kind: str, where: Hex) -> None:
        if where not in self._taken and where.distance(ORIGIN) <= self.radius:
            self.hexes[kind].append(where)
            self._taken |= {where, where.turned(3)}

    def clump(self, kind: str, nearest: int, furthest: int) -> None:
        choices = self.free(nearest, furthest)
        for _ in range(self.dice.between(map_numbers().clump_size)):
            if choices:
                self.put(kind, last := self.dice.choice(choices))
                choices = [it for it in self.free(1, furthest + 1) if it.distance(last) == 1]

    def moon(self, nearest: int, furthest: int) -> None:
        planets = [it.turned(turn) for it in self.hexes["planets"] for turn in (0, 3)]
        apart = [
            it
            for it in self.free(nearest, min(furthest, self.radius - 1))
            if abs(it.q) < 3 and all(it.distance(other) > 1 for other in planets)
        ]
        if apart:
            self.put("planets", self.dice.choice(apart))


def _belt(terrain: _Terrain) -> None:
    heading, gap = terrain.dice.choice((5, 0, 0, 1)), terrain.dice.between((2, 3))
    where = ORIGIN
    for out in range(terrain.radius + 1):
        if out != gap:
            terrain.put("asteroids", where)
            terrain.put("asteroids", where.step((heading + terrain.dice.choice((1, 5))) % 6))
        where = where.step(heading)
    terrain.clump("nebulae", 2, 4)


def _giant(terrain: _Terrain) -> None:
    terrain.put("planets", ORIGIN)
    terrain.moon(3, 4)
    terrain.clump("asteroids", 2, 3)
    terrain.clump("nebulae", 3, 4)


def _moons(terrain: _Terrain) -> None:
    terrain.moon(1, 2)
    terrain.moon(2, 3)
    terrain.moon(3, 4)
    terrain.clump("asteroids", 1, 3)


def _clouds(terrain: _Terrain) -> None:
    terrain.moon(2, 3)
    for nearest in (1, 2, 3):
        terrain.clump("nebulae", nearest, nearest + 1)
    terrain.clump("asteroids", 2, 4)


_KINDS: dict[str, Callable[[_Terrain], None]] = {
    "belt": _belt,
    "giant": _giant,
    "moons": _moons,
    "clouds": _clouds,
}


def draw_map(dice: Stream, radius: int, kind: str, names: list[str]) -> Content:
    """Its planets take their names out of `names`."""
    terrain = _Terrain(dice, radius)
    _KINDS[kind](terrain)
    for _ in range(map_numbers().loose_rocks):
        if free := terrain.free(1, 4):
            terrain.put("asteroids", dice.choice(free))
    labels = {key: mirrored(hexes, radius) for key, hexes in terrain.hexes.items()}
    planets = [{"at": at, "name": dice.take(names)} for at in labels["planets"]]
    return {"radius": radius, **labels, "planets": planets}


def map_from_seed(seed: int, radius: int | None = None, kind: str = "") -> Content:
    """The map of a scenario file, with nothing on it but terrain."""
    dice, numbers = Stream(f"map:{seed}"), map_numbers()
    usual, any_kind = dice.between(numbers.radius), dice.choice([*numbers.kinds])
    return draw_map(dice, radius or usual, kind or any_kind, list(numbers.places))


def draw_hazard(dice: Stream, kind: HazardKind, radius: int) -> list[Content]:
    """A storm closes in from the edge. Drifting rocks come in two streams that cross."""
    match kind:
        case HazardKind.FLARE:
            return [{"kind": kind, "at": mirrored([Hex(0, -2)], radius)}]
        case HazardKind.STORM:
            return [{"kind": kind, "spreads": radius - 2}]
        case HazardKind.DRIFT:
            rocks = [Hex(column, dice.between((-3, 1))) for column in (1, 2)]
            return [
                {
                    "kind": kind,
                    "at": [it.turned(turn).label(radius) for it in rocks],
                    "towards": COMPASS[turn],
                }
                for turn in (0, 3)
            ]
