"""The round, the objective and the order of activations."""

from collections.abc import Hashable
from functools import partial

import pygame

from components.carried_craft import Docked
from components.hull import Hull
from components.identity import BATTLE, Allegiance, BattleInfo, Id, Ship
from components.missions import Reinforcement
from components.numbers import TableNumbers
from components.salvage import Survivors
from components.turns import Activated, Deploying, Evacuating, Turn
from components.victory import Beacons, CargoPoints, Lost, RoundLimit
from game.ui import theme
from game.ui.battle.order_picker import OrderPicker
from game.ui.map.tokens import team_look_of, token
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import SELECTED
from systems.core.fleets import fighting
from systems.core.view import View
from systems.objectives.missions import brief, missions, progress
from systems.objectives.score import lost_points, score, starting_points

_MIDDLE = theme.TOP_BAR / 2
_CHIP = 40


def brand(bar: Canvas) -> None:
    bar.icon("logo", 32, _MIDDLE, 30, theme.ACCENT)
    bar.text("VOIDHELM", 55, _MIDDLE, theme.BRAND)
    bar.block(Box(theme.SHIP_PANEL - 1, 0, 1, theme.TOP_BAR), theme.BORDER)
    bar.rule(theme.TOP_BAR - 1)


def bar_state(view: View) -> Hashable:
    """All that the bar shows, so that it is drawn again only when that changes."""
    return view.team, *(
        tuple(view.each(kind))
        for kind in (
            Turn,
            Beacons,
            Deploying,
            Activated,
            Docked,
            Lost,
            Hull,
            CargoPoints,
            Survivors,
            Evacuating,
            Reinforcement,
        )
    )


def top_bar(
    bar: Canvas,
    view: View,
    chosen: Id | None,
    picker: OrderPicker,
    doors: tuple[Action, Action, Action],
) -> Canvas:
    """`doors` open the Lab, the help and the menu."""
    brand(bar)
    x = _objective(bar, view, _round(bar, view, theme.SHIP_PANEL + 20) + 40)
    _order(bar, view, Box(x + 28, 8, bar.width - x - 28 - 122, 36), chosen, picker)
    for icon, label, about, action, key, offset in (
        (
            "laboratory",
            "Rules Lab",
            "Opens it on a copy of this position.",
            doors[0],
            pygame.K_l,
            114,
        ),
        ("help", "How to play", "", doors[1], pygame.K_F1, 78),
        ("menu", "Menu", "", doors[2], None, 42),
    ):
        box = Box(bar.width - offset, 9, 34, 34)
        bar.icon(icon, box.centre_x, box.centre_y, 21, theme.SECONDARY)
        bar.spot(label, box, action, Tip(label, about), key)
    return bar


def _round(bar: Canvas, view: View, left: float) -> float:
    turn, setting = view.find(BATTLE, Turn), view.one(BattleInfo)
    x = left + bar.caption("ROUND", left, _MIDDLE) + 10
    x += (
        bar.text(
            "–" if view.each(Deploying) else str(turn.round if turn else 1),
            x,
            _MIDDLE,
            theme.FIGURE,
        )
        + 5
    )
    x += bar.text(f"/ {view.one(RoundLimit).rounds}", x, _MIDDLE, theme.FIGURE, theme.SECONDARY)
    scores = ", ".join(f"{setting.team_name(t)} {float(score(view, t)):g}" for t in setting.teams)
    about = (
        "If the last round ends the score decides: the cost of enemy ships lost, half for those "
        f"at half hull or gone, cargo, and beacon points. Now: {scores}."
    )
    bar.spot("Round", Box(left, 8, x - left, 36), tip=Tip("Round limit", about))
    bar.block(Box(x + 20, 14, 1, 24), theme.BORDER)
    return x


def _mission(bar: Canvas, view: View, left: float, breaking: str) -> float:
    """The team's own, or else the one that it must stop."""
    setting = view.one(BattleInfo)
    mission = min(missions(view), key=lambda it: it.team != view.team)
    title = brief(view, mission)[0]
    title = title if mission.team == view.team else f"Stop them: {title[0].lower()}{title[1:]}"
    bar.icon("flag", left + 10, _MIDDLE, 21, theme.OBJECTIVE)
    x = left + 28 + bar.text(title, left + 28, _MIDDLE, theme.STRONG, room=250)
    for each in (it for it in missions(view) if it.number > 1):
        bar.team_mark(each.team, x + 18, _MIDDLE, 13)
        figure, ink = f"{progress(view, each)}/{each.number}", theme.TEAMS[each.team].colour
        x += 28 + bar.text(figure, x + 28, _MIDDLE, theme.LARGE_STRONG, ink)
    briefs = (f"{setting.team_name(it.team)}: {brief(view, it)[1]}" for it in missions(view))
    bar.spot(
        "Mission", Box(left, 8, x - left, 36), tip=Tip("Mission", " ".join((*briefs, breaking)))
    )
    return x


def _objective(bar: Canvas, view: View, left: float) -> float:
    beacon, numbers = view.find(BATTLE, Beacons), view.one(TableNumbers)
    teams = view.one(BattleInfo).teams
    losses = [
        100 * lost_points(view, team) // max(1, starting_points(view, team)) for team in teams
    ]
    about = f"A team breaks and loses when {numbers.break_percent}% of its points are lost."
    if missions(view):
        left = _mission(bar, view, left, about)
        if not beacon:
            return left
        left += 18
    if beacon:
        goal, lead = numbers.beacon_goal, numbers.beacon_lead
        race = f"first to {goal}" + f", by {lead}" * (lead > 1)
        icon, title, aside = (
            "beacon",
            "Take the beacon" + "s" * bool(beacon.all[1:]),
            f"first to lead by {lead}" if goal <= lead else race,
        )
        figures = [str(points) for points in beacon.points]
        rule = "with the most ship points" if numbers.beacon_by_force else "that is alone"
        about = (
            f"From round {numbers.beacon_first_round}, as a round ends, a beacon scores for the "
            f"team {rule} within {numbers.beacon_reach} AU. It takes {max(goal, lead)} points "
            f"and a lead of {lead} to win. {about} "
            f"Lost so far: {' and '.join(f'{it}%' for it in losses)}."
        )
    else:
        icon, title, aside = "skull", "Break their fleet", "losses so far"
        figures = [f"{share}%" for share in losses]
    bar.icon(icon, left + 10, _MIDDLE, 21, theme.OBJECTIVE)
    x = left + 14
    if not missions(view):
        x = left + 28 + bar.text(title, left + 28, _MIDDLE, theme.STRONG) + 9
        x += bar.text(aside, x, _MIDDLE, theme.BODY, theme.SECONDARY) + 4
    for team, figure in zip(teams, figures, strict=True):
        bar.team_mark(team, x + 18, _MIDDLE, 13)
        x += 28 + bar.text(figure, x + 28, _MIDDLE, theme.LARGE_STRONG, theme.TEAMS[team].colour)
    bar.spot("Objective", Box(left, 8, x - left, 36), tip=Tip(title, about))
    return x


def _sequence(view: View, chosen: Id | None) -> list[Id]:
    """Those that have acted, the one acting, and then the teams' waiting ships in turn."""
    turn = view.find(BATTLE, Turn)
    ships = [*fighting(view), *view.columns[Evacuating]]
    done = sorted(
        (s for s in ships if view.has(s, Activated)), key=lambda s: view.get(s, Activated).place
    )
    teams = turn.initiative if turn else view.one(BattleInfo).teams
    first = teams.index(turn.team) if turn else 0
    waiting = sorted((s for s in ships if s not in done), key=lambda s: s != chosen)
    queued = [
        (place, n, ship)
        for n, team in enumerate(teams[first:] + teams[:first])
        for place, ship in enumerate(s for s in waiting if view.get(s, Allegiance).team == team)
    ]
    return done + [ship for _, _, ship in sorted(queued)]


def _order(bar: Canvas, view: View, area: Box, chosen: Id | None, picker: OrderPicker) -> None:
    ships = _sequence(view, chosen)
    named = {
        ship: _CHIP + 12 + min(84, bar.measure(view.name(ship), theme.SMALL_STRONG))
        for ship in ships
    }
    crowded = sum(named.values()) + 5 * len(ships) > area.w
    widths = [named[ship] if ship == chosen or not crowded else _CHIP for ship in ships]
    while sum(widths) + 5 * len(widths) > area.w:
        drop = 0 if view.has(ships[0], Activated) else -1
        del widths[drop], ships[drop]
    x = area.right - sum(widths) - 5 * len(widths)
    if x - area.x > 70:
        bar.text("ORDER", x - 12, _MIDDLE, theme.CAPTION, theme.SECONDARY, "right")
    for ship, width in zip(ships, widths, strict=True):
        _chip(bar, view, ship, Box(x, area.y, width, area.h), ship == chosen, picker)
        x += width + 5


def _chip(bar: Canvas, view: View, ship: Id, box: Box, chosen: bool, picker: OrderPicker) -> None:
    team_look, listed, spent = (
        team_look_of(view, ship),
        view.get(ship, Ship),
        view.has(ship, Activated),
    )
    bar.plate(box, SELECTED if chosen else theme.RAISED, team_look.colour if chosen else None)
    bar.image(
        token(listed.silhouette, team_look, bar.px(30), 0, False), box.x + _CHIP / 2, box.centre_y
    )
    if box.w > _CHIP:
        bar.text(view.name(ship), box.x + _CHIP + 1, box.centre_y, theme.SMALL_STRONG, room=85)
    if spent:
        rect = box.pixels(bar.scale)
        veil = pygame.Surface(rect.size, pygame.SRCALPHA)
        veil.fill((*theme.PANEL, 165))
        bar.surface.blit(veil, rect)
    about = f"{listed.hull_class}, {listed.cost} points. " + (
        "Has acted." if spent else "Yet to act."
    )
    bar.spot(f"ship {ship}", box, partial(picker.pick_ship, ship), Tip(view.name(ship), about))
