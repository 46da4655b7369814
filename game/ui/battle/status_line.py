"""The one line that tells a player what a click would do, or what to do next."""

import pygame

from components.hexes import Hex
from components.identity import Craft, Id
from components.jumps import JumpDrive, JumpPlot
from components.map import HexMap
from components.numbers import TableNumbers
from components.turns import AwaitingAnswer, Deploying, OrdersGiven
from game.ui.battle.click_preview import ClickPreview
from game.ui.battle.player_controller import Options
from game.ui.deck.ship_plan import aims_at_rooms
from game.ui.keys import key_name
from game.ui.map.beacons import beacon_changes
from systems.attacks.forecast import approximately, total
from systems.cargo.crates_and_survivors import crates
from systems.core.beacon_places import near_a_beacon
from systems.core.mechanic import perils_of, round_end_perils
from systems.core.offers import Group, Offer, Pick
from systems.core.view import View
from systems.movement.jumps import near_planet
from systems.movement.moves import Move, perils_on
from systems.rounds.beacon_runs import BeaconRun
from systems.sensors.sight import lit_by_a_beacon


def describe_hex(view: View, where: Hex, beacon: bool = True) -> str:
    chart, numbers = view.one(HexMap), view.one(TableNumbers)
    hiding = f"hides a ship beyond {numbers.nebula_sight} AU"
    if lit_by_a_beacon(view, where):
        hiding = "hides nothing so near a beacon"
    features = (
        (
            where in chart.asteroids,
            f"asteroids: cost {numbers.asteroid_cost}, give cover beyond {numbers.cover_beyond} AU",
        ),
        (where in chart.nebulae, f"nebula: {hiding}"),
        (where in chart.planets, "planet: blocks moves and the line of fire"),
        (beacon and near_a_beacon(view, where), "within reach of a beacon"),
        (where in crates(view), f"a crate, worth {numbers.crate_points}"),
        (view.each(JumpDrive) and near_planet(view, where), "gravity well: no jumps"),
    )
    return " · ".join([chart.label(where), *(words for present, words in features if present)])


def _blasts_at(view: View, ship: Id, where: Hex) -> list[str]:
    return [it.words for it in round_end_perils(view, ship) if where in it.hexes]


def next_step(
    options: Options,
    armed: Offer | None,
    preview: ClickPreview,
    where: Hex | None,
    piece: Id | None,
) -> str:
    view = options.view
    if isinstance(preview.order, Move):
        power = f" · takes {preview.boost} power" if preview.boost else ""
        reply = total(wear for _, wear in preview.threats)
        danger = (
            f" · enemy fire: {approximately(reply)}{reply:.1f} damage expected" if reply else ""
        )
        met = perils_on(perils_of(view, options.ship), preview.order.path)
        risks = "".join(f" · {words}" for words in dict.fromkeys(peril.words for peril in met))
        label, *terrain = describe_hex(view, preview.order.path[-1], beacon=False).split(" · ")
        stakes = beacon_changes(view, preview.arrived, options.ship) if preview.arrived else []
        run = isinstance(preview.order, BeaconRun)
        going = f"Beacon run to {label}, instead of attacking" if run else f"Move to {label}"
        said = " · ".join([going + risks, *stakes])
        return " · ".join([said + power + danger, *terrain])
    if view.has(options.ship, Deploying):
        place = f"Start {view.name(options.ship)} at"
        if where and preview.order:
            return f"{place} {describe_hex(view, where)}"
        keep = f"press {key_name(pygame.K_SPACE)} to start as placed"
        return preview.refusal or f"{view.name(options.ship)}: click a hex in your zone, or {keep}"
    if question := view.find(options.ship, AwaitingAnswer):
        return f"{view.name(options.ship)}. {question.question}"
    if options.group(Group.ABANDON):
        return f"{view.name(options.ship)} is lost. Order its crew to abandon ship"
    if armed and not preview.aim and (preview.refusal or preview.detail):
        return (
            f"{armed.label}: {preview.refusal}"
            if preview.refusal
            else f"{armed.label} → {preview.detail}"
        )
    if armed:
        wanted = "a hex" if armed.pick is Pick.HEX else "a target"
        wanted = "a room" if any(aims_at_rooms(options, [armed])) else wanted
        return f"{armed.label}: click {wanted}, or Esc to cancel"
    if where and not piece and (blasts := _blasts_at(view, options.ship, where)):
        return " · ".join([describe_hex(view, where), *blasts])
    if piece and view.has(piece, Craft):
        return view.name(piece)
    if (
        where
        and not piece
        and (ground := describe_hex(view, where)) != view.one(HexMap).label(where)
    ):
        return ground
    leaving = view.find(options.ship, JumpPlot)
    if leaving and leaving.rounds == 1 and not view.has(options.ship, OrdersGiven):
        return f"{view.name(options.ship)} tries its jump as soon as it is given any order"
    can_fire = any(offer.default for offer in options.group(Group.VOLLEY))
    steps = ["click a hex to move"] * bool(options.routes) + ["click an enemy to fire"] * can_fire
    return f"{view.name(options.ship)}: " + ", ".join(
        [*steps, f"press {key_name(pygame.K_SPACE)} to end"]
    )
