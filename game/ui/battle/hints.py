"""The one line that tells a player what a click would do, or what to do next."""

from components.hexes import Hex
from components.identity import Craft, Id
from components.numbers import TableNumbers
from components.space import Chart
from game.ui.battle.bridge import Options
from game.ui.battle.intent import Intent
from systems.core.offers import Group, Offer, Pick
from systems.core.view import View
from systems.movement.moves import Move
from systems.objectives.beacon import holds_beacon


def describe_hex(view: View, where: Hex) -> str:
    chart, numbers = view.one(Chart), view.one(TableNumbers)
    features = (
        (
            where in chart.asteroids,
            f"asteroids: cost {numbers.asteroid_cost}, give cover beyond {numbers.cover_beyond} AU",
        ),
        (where in chart.nebulae, f"nebula: hides a ship beyond {numbers.nebula_sight} AU"),
        (where in chart.planets, "planet: blocks moves and the line of fire"),
        (holds_beacon(view, where), "holds the beacon"),
    )
    return " · ".join([chart.label(where), *(words for present, words in features if present)])


def next_step(
    options: Options, armed: Offer | None, intent: Intent, where: Hex | None, piece: Id | None
) -> str:
    view = options.view
    if isinstance(intent.order, Move):
        power = f" · takes {intent.boost} power" if intent.boost else ""
        reply = sum(wear for _, wear in intent.threats)
        danger = f" · enemy fire: {reply:.1f} damage expected" if reply else ""
        return f"Move to {describe_hex(view, intent.order.path[-1])}{power}{danger}"
    if armed:
        wanted = "a hex" if armed.pick is Pick.HEX else "a target"
        return f"{armed.label}: click {wanted}, or Esc to cancel"
    if piece and view.has(piece, Craft):
        return view.name(piece)
    if (
        where
        and not piece
        and (ground := describe_hex(view, where)) != view.one(Chart).label(where)
    ):
        return ground
    can_fire = any(offer.default for offer in options.group(Group.VOLLEY))
    steps = ["click a hex to move"] * bool(options.routes) + ["click an enemy to fire"] * can_fire
    return f"{view.name(options.ship)}: " + ", ".join([*steps, "press Space to end"])
