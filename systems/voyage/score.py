"""What a voyage comes to."""

from typing import NamedTuple

from components.identity import BATTLE, Ship
from components.voyage import JobRecord, VoyageEnding
from components.voyage_history import Itinerary, ServiceRecords
from systems.voyage.service_records import the_dead
from systems.voyage.table import VoyageTable
from systems.voyage.wording import DAY


class ScoreLine(NamedTuple):
    label: str
    number: int
    points: int


def score_lines(voyage: VoyageTable) -> list[ScoreLine]:
    ending, records = voyage.find(BATTLE, VoyageEnding), voyage.so_far(ServiceRecords).all
    won, data = bool(ending and ending.won), voyage.data
    spare = (voyage.season_ends - voyage.hour) * 100 // (DAY * data.limits.season)
    counts = {
        "won": ("The rival beaten", int(won)),
        "season": ("Percent of the season to spare", max(0, spare) * won),
        "job": ("Jobs done", voyage.one(JobRecord).done),
        "victory": ("Battles won", sum(it.won for it in voyage.so_far(Itinerary).battles)),
        "advance": (
            "Advances of the living",
            sum(len(it.advances) for it in records if it.died is None),
        ),
        "point": ("Points of ships left", sum(voyage.get(it, Ship).cost for it in voyage.ships)),
        "death": ("The dead", len(the_dead(voyage))),
    }
    return [ScoreLine(label, n, n * data.score[key]) for key, (label, n) in counts.items() if n]


def voyage_score(voyage: VoyageTable) -> int:
    return max(0, sum(it.points for it in score_lines(voyage))) * voyage.difficulty.score // 100
