"""The rival, in a corner of the sector: what it is doing, and how strong it has grown."""

from components.rival import Rival
from game.ui import theme
from game.ui.widgets.canvas import Box, Canvas, Tip
from systems.voyage.refits import strength
from systems.voyage.rival import intent
from systems.voyage.rival_fleet import rival_points, rival_ships
from systems.voyage.table import VoyageTable
from systems.voyage.wording import counted


def rival_tip(table: VoyageTable) -> Tip:
    rival, terms = table.one(Rival), table.data.rival
    ships = ", ".join(
        f"{it.name} ({it.file.name.lower()}{f', {it.hull} hull left' * bool(it.hull)})"
        for it in rival_ships(table)
    )
    refits = ", ".join(terms.refits[it].name for it in rival.refits if it in terms.refits)
    return Tip(
        f"{rival.name}, {terms.title}",
        f"The rival's ships: {ships}.{f' Refitted with {refits}.' * bool(refits)} "
        "It grows at each port that it raids, "
        f"and hunts you from {terms.chases + rival.grudge} hexes. "
        "Damage done to it lasts, and the last contract is against it.",
    )


def paint_rival(page: Canvas, box: Box, table: VoyageTable) -> None:
    rival, colour, room = table.one(Rival), theme.TEAMS[1].colour, box.w - 20
    page.plate(box, theme.PANEL, theme.mix(theme.PANEL, colour, 0.6))
    page.text(rival.name, box.x + 10, box.y + 16, theme.STRONG, colour, room=room)
    ships, ours = counted(len(rival.ships), "ship"), strength(table)
    fleet = f"{ships}, {rival_points(table):.0f} points against your {ours:.0f}"
    page.text(fleet, box.x + 10, box.y + 36, theme.SMALL, theme.SECONDARY, room=room)
    page.text(intent(table), box.x + 10, box.y + 55, theme.SMALL, room=room)
    page.spot("Rival", box, tip=rival_tip(table))
