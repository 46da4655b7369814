from components.crew import Crew
from components.equipment import Equipment
from components.hull import Hull
from components.identity import Aboard, Name
from game.catalog.designs import Abilities, Design, entity
from game.catalog.fields import Positive
from tests.toy_book.components import ToyHeat


class ToyShip(Design):
    hull: Positive

    def abilities(self):
        return Abilities(2, jumps=False, boards=False, yields=False, takes_crates=False)

    def build(self, commission):
        ship, gun = commission.ship, Equipment("gun", "laser", "A d6, less the range.")
        yield from entity(ship, Hull(self.hull, self.hull), Crew(()), ToyHeat())
        yield from entity(f"{ship}/gun", Name("Gun"), Aboard(ship), gun)
