"""The harm that a scenario could have a ship start with."""

from typing import NamedTuple

from game.catalog.designs import Design, numbered
from game.catalog.fields import Content
from game.catalog.two_ship_setup import fitted

_MOST_DESTRUCTION = 5
_MOST_DAMAGE = 20


class StartingHarm(NamedTuple):
    label: str
    key: str  # of a placement
    usual: int
    values: range
    module: str | None = None

    def value(self, placement: Content) -> int:
        holder = placement.get(self.key, {}) if self.module else placement
        return int(holder.get(self.module or self.key, self.usual))

    def entry(self, placement: Content, value: int) -> object | None:
        """What the key must hold for it to be this."""
        if self.module is None:
            return None if value == self.usual else value
        damage = placement.get(self.key, {}) | {self.module: value}
        return {module: it for module, it in damage.items() if it} or None


def harms_of(design: Design) -> list[StartingHarm]:
    table, ship, _ = fitted(design, design)
    found = []
    for key, (kind, field) in design.starting_figures.items():
        if whole := table.find(ship, kind):
            most = getattr(whole, "maximum", _MOST_DESTRUCTION)
            found.append(
                StartingHarm(key.capitalize(), key, getattr(whole, field), range(most + 1))
            )
    parts = [f"{ship}/{it}" for it in design.damage_of(table, ship)]
    for part, name in zip(parts, numbered([*map(table.name, parts)]), strict=True):
        module = part.removeprefix(f"{ship}/")
        found.append(StartingHarm(f"{name} damage", "damage", 0, range(_MOST_DAMAGE + 1), module))
    return found
