"""Events that need no more than a line in the log and a sign on the map."""

from dataclasses import dataclass

from components.identity import Id
from systems.core.events import Event, Namer


@dataclass(frozen=True)
class ShipActed(Event):
    """A ship does something, or tries to."""

    words: str  # they follow the ship's name, and the target's name follows them
    icon: str
    caption: str
    passed: bool = True
    target: Id | None = None

    notable = True

    def involves(self) -> tuple[Id, ...]:
        return self.subject, *filter(None, [self.target])

    def tell(self, name: Namer) -> str:
        line = f"{name(self.subject)} {self.words}"
        return f"{line} {name(self.target)}" if self.target else line


@dataclass(frozen=True)
class ShipAffected(Event):
    """Something befalls a ship."""

    words: str
    icon: str
    caption: str
    harmless: bool = False

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)}: {self.words}"


@dataclass(frozen=True)
class ShipEndangered(ShipAffected):
    alarming = True


@dataclass(frozen=True)
class BotReason(Event):
    """A bot says why it does what it is about to. It changes nothing."""

    words: str
    target: Id | None = None

    def involves(self) -> tuple[Id, ...]:
        return self.subject, *filter(None, [self.target])

    def tell(self, name: Namer) -> str:
        return " ".join(
            filter(None, (name(self.subject), self.words, self.target and name(self.target)))
        )
