"""What is drawn over the pieces to explain a position: paths, aims and torpedo tracks."""

from collections.abc import Iterator, Mapping

import pygame

from components.hexes import Hex
from components.identity import Id
from components.map import Position
from components.weapons import Warhead
from game.ai.advice import PlannedActivation
from game.ui import theme
from game.ui.art.sprites import ghost_sprite
from game.ui.battle.click_preview import ClickPreview
from game.ui.battle.player_controller import Options
from game.ui.map.camera import Camera
from game.ui.map.hexagons import hexagon
from game.ui.map.lines import arrow, brackets
from game.ui.map.piece_positions import Place, places
from game.ui.map.plates import Label
from game.ui.map.tokens import put, silhouette_of, tag, team_look_of
from systems.attacks.forecast import approximately
from systems.core.beacon_places import beacons
from systems.core.fleets import team_of
from systems.core.view import View
from systems.movement.crossfire import flankers_of
from systems.movement.geometry import Geometry
from systems.movement.moves import Move
from systems.ordnance.flight import next_flight
from systems.rounds.beacon_runs import BeaconRun
from systems.rounds.deployment import Deploy
from systems.sensors.sight import hiding_from


def outline_hex(surface: pygame.Surface, camera: Camera, where: Hex, strong: bool) -> None:
    radius = camera.radius
    image, (dx, dy) = hexagon(
        radius, theme.TEXT, 0.04, 1 if strong else 0.3, radius / 24, radius / 16
    )
    x, y = camera.to_screen(where.centre)
    surface.blit(image, (x + dx, y + dy))


def torpedo_tracks(
    surface: pygame.Surface, camera: Camera, view: View, placed: Mapping[Id, Place]
) -> None:
    for torpedo, warhead in view.each(Warhead):
        if torpedo in placed and warhead.target in placed:
            ends = [camera.to_screen(placed[each].point) for each in (torpedo, warhead.target)]
            arrow(
                surface,
                team_look_of(view, torpedo).colour,
                ends,
                camera.scale,
                0.5 * camera.radius,
                True,
            )


def torpedo_outlook(view: View, torpedo: Id, place: Position) -> tuple[str, bool]:
    """If its target ended there: what to say, and whether it would strike."""
    if hiding_from(view, team_of(view, torpedo), view.get(torpedo, Warhead).target)(place.hex):
        return "Loses you if unseen", False
    strikes = next_flight(view, torpedo, place)[1]
    return "Strikes when you end" if strikes else "Falls short this time", strikes


def torpedo_warnings(camera: Camera, options: Options, preview: ClickPreview) -> Iterator[Label]:
    """Whether each torpedo would strike the ship, where it is or where it is about to go."""
    view, order = options.view, preview.order
    place = (
        Position(order.path[-1]) if isinstance(order, Move) else view.get(options.ship, Position)
    )
    for torpedo, warhead in view.each(Warhead):
        if warhead.target == options.ship:
            words, strikes = torpedo_outlook(view, torpedo, place)
            colour = theme.DAMAGE if strikes else theme.POWER
            yield Label(
                tag(words, colour, 0.9 * camera.scale), places(view)[torpedo].point, 0.2, colour
            )


def reach_tags(surface: pygame.Surface, camera: Camera, options: Options) -> list[pygame.Rect]:
    """Names each ring of reach, on its side farthest from the enemy. Returns what they cover."""
    view = options.view
    taken = {it.hex for _, it in view.each(Position)} | {it.hex for it in beacons(view)}
    foes = [enemy.position.hex for enemy in options.exposure.enemies] or [Hex(0, 0)]
    inner = camera.viewport.inflate(-2 * camera.radius, -3 * camera.radius)

    def merit(where: Hex) -> tuple[bool, bool, int, int]:
        in_view = inner.collidepoint(camera.to_screen(where.centre))
        return where not in taken, in_view, foes[0].distance(where), where.r

    rings: dict[tuple[str, theme.Colour], list[Hex]] = {}
    for where, route in options.routes.items():
        if route.kind is BeaconRun:
            rings.setdefault(("No attack", theme.OBJECTIVE), []).append(where)
        elif route.boost:
            rings.setdefault((f"+{route.boost} power", theme.ACCENT), []).append(where)
    return [
        put(surface, tag(*says, 0.9 * camera.scale), camera.to_screen(max(ring, key=merit).centre))
        for says, ring in rings.items()
    ]


def draw_intent(
    surface: pygame.Surface, camera: Camera, options: Options, preview: ClickPreview
) -> None:
    view, ship, order = options.view, options.ship, preview.order
    muzzle = camera.to_screen(places(view)[ship].point)
    if isinstance(order, Move):
        course = [muzzle, *(camera.to_screen(step.centre) for step in order.path)]
        muzzle, colour = course[-1], team_look_of(view, ship).colour
        arrow(surface, theme.TEXT, course, 0.8 * camera.scale, 0.6 * camera.radius)
        size = round(1.35 * camera.radius)
        put(
            surface,
            ghost_sprite(silhouette_of(view, ship), colour, size, 60 * order.facing),
            muzzle,
        )
        for enemy, wear in preview.threats:
            x, y = camera.to_screen(places(view)[enemy].point)
            note = tag(
                f"replies {approximately(wear)}{wear:.1f}", theme.DAMAGE, 0.85 * camera.scale
            )
            put(surface, note, (x, y - round(0.62 * places(view)[enemy].size * camera.radius)))
    if isinstance(order, Deploy):
        heading, colour = 60 * view.get(ship, Position).facing, team_look_of(view, ship).colour
        ghost = ghost_sprite(
            silhouette_of(view, ship), colour, round(1.35 * camera.radius), heading
        )
        put(surface, ghost, camera.to_screen(order.where.centre))
    if (aim := preview.aim) and not aim.refusal:
        target = places(view)[aim.attack.target]
        mark, source = camera.to_screen(target.point), aim.attack.muzzle(aim.view)
        muzzle = muzzle if source == ship else camera.to_screen(places(view)[source].point)
        arrow(surface, theme.DAMAGE, [muzzle, mark], camera.scale, 0.66 * camera.radius)
        if aim.bearing.crossfire:
            here, there = (aim.view.get(it, Position).hex for it in (source, aim.attack.target))
            for ally in Geometry.of(aim.view).flanking(here, there, flankers_of(aim.view, source)):
                line = [camera.to_screen(ally.centre), mark]
                arrow(surface, theme.DAMAGE, line, camera.scale, 0.66 * camera.radius, True)
        brackets(surface, theme.DAMAGE, mark, 0.56 * target.size * camera.radius, camera.scale)
        if away := aim.attack.bearing(aim.view).distance:
            x, y = map(round, pygame.Vector2(muzzle).move_towards(mark, 0.87 * camera.radius))
            put(
                surface,
                tag(f"{away} AU", theme.TEXT, camera.scale),
                (x, y - round(16 * camera.scale)),
            )


def mark_targets(
    surface: pygame.Surface, camera: Camera, view: View, targets: list[Id | Hex]
) -> None:
    """Shows what an armed offer may be used on."""
    for target in targets:
        if isinstance(target, Hex):
            outline_hex(surface, camera, target, strong=False)
        elif place := places(view).get(target):
            half = 0.56 * place.size * camera.radius
            brackets(surface, theme.OBJECTIVE, camera.to_screen(place.point), half, camera.scale)


def mark_advice(
    surface: pygame.Surface, camera: Camera, view: View, plan: PlannedActivation, words: str
) -> None:
    placed, ink = places(view), theme.OBJECTIVE
    if plan.ship not in placed:
        return
    way = [
        camera.to_screen(it) for it in (placed[plan.ship].point, *(at.centre for at in plan.path))
    ]
    if plan.path:
        arrow(surface, ink, way, 0.8 * camera.scale, 0.6 * camera.radius)
    if plan.target and plan.target in placed:
        mark = camera.to_screen(placed[plan.target].point)
        origin = way[0 if plan.shoots_first else -1]
        arrow(surface, ink, [origin, mark], camera.scale, 0.66 * camera.radius, True)
    (x, y), half = way[-1], 0.7 * camera.radius
    brackets(surface, ink, (x, y), half, camera.scale)
    put(surface, tag(words, ink, camera.scale, solid=True), (x, y - round(half)))
