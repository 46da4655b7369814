"""What a purchase would change: the deck plan, the budgets, and the odds against the rival."""

from components.hull import Hull
from components.ship_file import ShipFile
from game.catalog.cost_estimate import merits
from game.catalog.designs import Design
from game.catalog.two_ship_setup import fitted
from game.ui import theme
from game.ui.shipyard.design_views import paint_deck_plan
from game.ui.widgets.canvas import Box, Canvas
from game.voyage.catalog import budgets_of, design_of
from systems.core.mechanic import Stat, readout_of
from systems.voyage.options import VoyageOption
from systems.voyage.rival_fleet import rival_ships
from systems.voyage.table import VoyageTable

WIDTH = 490
_PLAN, _ROW = 230, 26


def _figures(file: ShipFile, foe: Design) -> dict[str, str]:
    design = design_of(file)
    damage, rounds, _ = merits(design, foe)
    table, ship, _ = fitted(design, foe)
    scores = {it.label: it.value for it in readout_of(table, ship) if isinstance(it, Stat)}
    return {
        "Points": str(design.total_cost),
        "Damage dealt a round": f"{damage:.1f}",
        "Rounds that it lasts": f"{rounds:.1f}",
        "Hull": str(table.get(ship, Hull).maximum),
        **scores,
        **{it.label: f"{it.used} of {it.limit}" for it in budgets_of(file)},
    }


def purchase_card(
    corner: tuple[float, float], scale: float, table: VoyageTable, option: VoyageOption
) -> Canvas:
    """The odds are means from 1 to 4 AU, with the ship as new and no power to spare."""
    assert option.outcome
    card, x, room = Canvas(Box(*corner, WIDTH, 640), scale, theme.PANEL), 16, WIDTH - 32
    earlier = table.file(option.ship) if option.ship else None
    title = f"{table.name(option.ship)} with {option.label}" if option.ship else option.label
    card.text(title, x, 24, theme.LARGE_STRONG, room=room)
    y = card.paragraph(option.about, x, 42, room, theme.SMALL, most_lines=3) + 6
    paint_deck_plan(
        card,
        Box(x, y, room, _PLAN),
        design_of(option.outcome),
        design_of(earlier) if earlier else None,
    )
    foe = design_of(rival_ships(table)[0].file)
    card.caption("AGAINST THE RIVAL'S FLAGSHIP", x, y := y + _PLAN + 18)
    after = _figures(option.outcome, foe)
    before = _figures(earlier, foe) if earlier else after
    for n, (label, value) in enumerate(after.items()):
        if (changed := before.get(label, value) != value) or n < 3 or not earlier:
            card.text(label, x, y := y + _ROW, theme.BODY, theme.SECONDARY)
            words, ink = (
                (f"{before[label]} → {value}", theme.POWER) if changed else (value, theme.TEXT)
            )
            card.text(words, x + room, y, theme.STRONG, ink, "right")
    card.frame(y + _ROW, theme.ACCENT)
    card.solid, card.spots = False, []
    return card
