"""The Lab's figures of movement as rows, for the screen and for export."""

from collections.abc import Sequence

from components.hexes import COMPASS
from components.map import HexMap
from game.lab.chase import Chase
from game.lab.course import Leg
from game.lab.setup import LabSetup
from game.lab.speeds import SpeedChart
from game.lab.spreadsheets import Row
from systems.movement.paths import Path


def speed_rows(chart: SpeedChart) -> list[Row]:
    rows = zip(chart.ticks, *chart.lines.values(), strict=True)
    return [(chart.axis, *(f"{it} (AU)" for it in chart.lines)), *rows]


def leg_rows(setup: LabSetup, legs: Sequence[Leg]) -> list[Row]:
    label = setup.view.one(HexMap).label
    return [
        ("Round", "To", "Cost", "Facing", "Range", "Its arc", "Our arc"),
        *(
            (
                number,
                label(it.end.hex) + " well" * it.in_a_well,
                f"{it.cost} of {it.speed}",
                "".join(word[0] for word in COMPASS[it.end.facing].upper().split("-")),
                "" if it.distance is None else it.distance,
                *(arc.label if arc else "" for arc in (it.its_arc, it.our_arc)),
            )
            for number, it in enumerate(legs, 1)
        ),
    ]


def stage_rows(setup: LabSetup, chase: Chase) -> list[Row]:
    def way(path: Path) -> str:
        return " ".join(map(setup.view.one(HexMap).label, path))

    return [
        ("Round", "Pursuer's path", "Target's path", "Nearest (AU)", "At the round's end (AU)"),
        *(
            (number, way(it.pursuer), way(it.quarry), it.nearest, it.gap)
            for number, it in enumerate(chase.stages, 1)
        ),
    ]


def shot_rows(setup: LabSetup, chase: Chase) -> list[Row]:
    rows: list[Row] = [("Weapon", "First bears", "Range", "Chance", "Damage")]
    for weapon, it in chase.shots.items():
        figures = it and (
            it.round,
            it.distance,
            round(float(it.odds.hit), 4),
            round(it.odds.wear, 2),
        )
        rows.append((setup.view.name(weapon), *(figures or ("never", "", "", ""))))
    return rows
