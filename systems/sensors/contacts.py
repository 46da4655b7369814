"""What a team is told when a ship is sighted or slips away."""

from dataclasses import dataclass

from systems.core.events import Event, Namer


@dataclass(frozen=True)
class ContactLost(Event):
    notable = True

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)} slips out of sight"


@dataclass(frozen=True)
class ContactMade(Event):
    notable = True

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)} is sighted"
