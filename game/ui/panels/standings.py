"""What decides the battle: each team's losses, objective and score, and what the round holds."""

import math
from collections.abc import Hashable, Iterator
from functools import lru_cache

from components.identity import BATTLE, BattleInfo, Id
from components.map import Position
from components.missions import Reinforcement
from components.turns import Deploying, Turn
from components.victory import Beacons, Outcome, RoundLimit
from components.void.ship import GoingNova
from game.catalog.house_rules import HouseRules
from game.ui import theme
from game.ui.map.tokens import team_look_of
from game.ui.panels.top_bar import bar_state
from game.ui.widgets.canvas import Box, Canvas, Tip
from systems.core.fleets import fighting, fleet, on_map
from systems.core.mechanic import Notice, readout_of, round_end_perils
from systems.core.turn_order import waiting
from systems.core.view import View
from systems.hazards.announced import hazards
from systems.hazards.void.nova import nova_round
from systems.objectives.beacons import may_win_this_round, nearness_to_winning, winning_total
from systems.objectives.missions import missions, progress
from systems.objectives.score import (
    breaks_its_fleet,
    is_broken,
    lost_points,
    points_to_break,
    score,
)

_WIDTH, _PAD = theme.LOG_WIDTH, 14
_MOST_LINES = 4

Line = tuple[str, str, theme.Colour]  # an icon and its words


def standings_state(view: View) -> Hashable:
    return bar_state(view), tuple(view.each(Position)), hazards(view), *_round_end(view)


def _objective(view: View, team: int) -> tuple[str, str] | None:
    """An icon and a count."""
    if listed := view.find(BATTLE, Beacons):
        points = listed.points[team]
        return "beacon", f"{points}/{max(points, winning_total(view, team))}"
    own = next((it for it in missions(view) if it.team == team and it.number), None)
    return ("flag", f"{progress(view, own)}/{own.number}") if own else None


def _beacon_words(view: View, team: int) -> str:
    listed = view.find(BATTLE, Beacons)
    if not listed or (short := winning_total(view, team) - listed.points[team]) <= 0:
        return ""
    return f" On beacons it has {listed.points[team]}, and needs {short} more if no other scores."


def _team_row(card: Canvas, view: View, team: int, y: float) -> None:
    name, colour = view.one(BattleInfo).team_name(team), theme.TEAMS[team].colour
    lost, points = lost_points(view, team), f"{round(float(score(view, team)), 1):g}"
    limit = max(1, lost + math.ceil(points_to_break(view, team)))
    card.team_mark(team, _PAD + 5, y, 11)
    card.text(name, _PAD + 16, y, theme.SMALL_STRONG, colour, room=104)
    card.text(f"score {points}", _WIDTH - _PAD, y, theme.SMALL, theme.SECONDARY, "right")
    if count := _objective(view, team):
        card.icon(count[0], 142, y, 14, theme.OBJECTIVE)
        card.text(count[1], 152, y, theme.SMALL_STRONG, theme.OBJECTIVE, room=38)
    left = [it for it in fleet(view, team) if breaks_its_fleet(view, it)]
    words = f"lost {lost}, breaks at {limit}" if not left else "one more loss breaks it"
    if left and len(left) < len(fleet(view, team)):
        first, *others = (view.name(it)[:10] for it in left)
        rest = others[0] if len(others) == 1 else f"{len(others)} others"
        words = f"cannot lose {first} or {rest}" if others else f"breaks if {first} is lost"
    if is_broken(view, team):
        words = "broken"
    ink = theme.DAMAGE if left else theme.SECONDARY
    card.text(words, _WIDTH - _PAD, y + 17, theme.TINY, ink, "right", 150)
    bar = Box(_PAD, y + 14, 80, 6)
    card.plate(bar, theme.BORDER, radius=2)
    if lost:
        card.plate(bar._replace(w=bar.w * min(1, lost / limit)), theme.DAMAGE, radius=2)
    about = (
        f"It has lost ships worth {lost} points, and breaks at {limit}. If the last round ended "
        f"now its score would be {points}."
    )
    about += f" It breaks on losing {' or '.join(map(view.name, left[:4]))}." * bool(left)
    about += _beacon_words(view, team)
    card.spot(f"standing {team}", Box(4, y - 10, _WIDTH - 8, 36), tip=Tip(f"Score: {name}", about))


def _nearness(view: View, team: int) -> dict[str, float]:
    """To each way in which the team could win, from 0 to 1."""
    rivals = [it for it in view.one(BattleInfo).teams if it != team]
    lost = sum(lost_points(view, it) for it in rivals)
    to_go = sum(max(0, points_to_break(view, it)) for it in rivals)
    ways = {"losses": lost / (lost + to_go or 1)}
    if view.has(BATTLE, Beacons):
        ways["beacons"] = nearness_to_winning(view, team)
    for mission in (it for it in missions(view) if it.team == team and it.number):
        ways["its mission"] = progress(view, mission) / mission.number
    return ways


def _lead_line(view: View, team: int, words: str, way: str) -> Line:
    info = view.one(BattleInfo)
    if way == "losses":
        killed = sum(lost_points(view, it) for it in info.teams if it != team)
        way = "kills" if killed > lost_points(view, team) else "reserves"
    name = next(it.name for it in info.sides if it.team == team)
    return "flag", f"{name[:14]} {words} {way}", theme.TEAMS[team].colour


def _leads(view: View) -> Iterator[Line]:
    """Who is nearest to a win and how, and where the next is ahead. The score settles a tie."""
    ways = {it: _nearness(view, it) for it in view.one(BattleInfo).teams}
    standing = {team: (max(its.values()), score(view, team)) for team, its in ways.items()}
    first, second, *_ = sorted(ways, key=standing.__getitem__, reverse=True)
    if standing[first] == standing[second]:
        if any(standing[first]):
            yield "flag", "Level so far", theme.SECONDARY
        return
    way = max(ways[first], key=ways[first].__getitem__)
    on_score = standing[first][0] == standing[second][0]
    yield _lead_line(view, first, "in front, on", "score" if on_score else way)
    ahead = [it for it, near in ways[second].items() if near > ways[first].get(it, 1)]
    if ahead := ahead or ["score"] * (standing[second][1] > standing[first][1]):
        yield _lead_line(view, second, "ahead on", ahead[0])


def _near_a_win(view: View) -> Iterator[Line]:
    info = view.one(BattleInfo)
    teams = [it for it in info.teams if may_win_this_round(view, it)]
    if teams and not view.has(BATTLE, Outcome):
        who = f"{len(teams)} teams" if teams[1:] else info.team_name(teams[0])[:10]
        yield "beacon", f"{who} can win this round", theme.OBJECTIVE


def _twice_running(view: View, acting: Id | None) -> Iterator[Line]:
    """Once a team's last ship has acted, the others' ships follow each other."""
    turn = view.find(BATTLE, Turn)
    if not turn or view.each(Deploying) or not acting or waiting(view, view.team) != [acting]:
        return
    for team in turn.initiative:
        if team != view.team and (count := len(waiting(view, team))) > 1:
            name = view.one(BattleInfo).team_name(team)
            yield "attack", f"Next, {name} acts {count} times running", theme.DAMAGE


@lru_cache(maxsize=2)
def _round_end(view: View) -> tuple[Line, ...]:
    turn, lines = view.find(BATTLE, Turn), list[Line]()
    if turn is None or view.has(BATTLE, Outcome):
        return ()
    for ship in (it for it in fighting(view) if on_map(view, it)):
        name, where = view.name(ship), view.get(ship, Position).hex
        if any(it.wear and where in it.hexes for it in round_end_perils(view, ship)):
            lines.append(("threat", f"{name} will be struck", theme.DAMAGE))
        if any(isinstance(it, Notice) and it.icon == "fire" for it in readout_of(view, ship)):
            lines.append(("fire", f"{name} burns", theme.FLAME))
    for wreck, _ in view.each(GoingNova):
        if nova_round(view, wreck) == turn.round:
            lines.append(("nova", f"{view.name(wreck)} goes nova", theme.DAMAGE))
    for ship, inbound in view.each(Reinforcement):
        if inbound.round == turn.round + 1:
            lines.append(("jump", f"{view.name(ship)} arrives", team_look_of(view, ship).colour))
    if turn.round == view.one(RoundLimit).rounds:
        lines.insert(0, ("flag", "The battle ends", theme.OBJECTIVE))
    return tuple(lines)


def standings_card(
    view: View, acting: Id | None, corner: tuple[float, float], scale: float
) -> Canvas:
    card, y = Canvas(Box(*corner, _WIDTH, 420), scale, theme.PANEL), 18.0
    for team in view.one(BattleInfo).teams:
        _team_row(card, view, team, y)
        y += 38
    ending = _round_end(view)
    shown = [*ending[:_MOST_LINES]]
    if ending[_MOST_LINES:]:
        shown[-1] = "threat", f"And {len(ending) - _MOST_LINES + 1} more", theme.SECONDARY
    for heading, lines in (
        ("", [*_leads(view), *_near_a_win(view), *_twice_running(view, acting)]),
        ("As this round ends", shown),
    ):
        if lines:
            card.rule(y - 9, _PAD)
            y += 3
        if lines and heading:
            card.text(heading, _PAD, y, theme.TINY, theme.SECONDARY)
            y += 18
        for icon, words, colour in lines:
            card.icon(icon, _PAD + 7, y, 14, colour)
            card.text(words, _PAD + 19, y, theme.SMALL, colour, room=_WIDTH - 2 * _PAD - 19)
            y += 20
    if changed := HouseRules.in_play(view).differences:
        card.rule(y - 9, _PAD)
        card.icon("help", _PAD + 7, y + 3, 14, theme.OVERPOWER)
        card.text(f"House rules: {len(changed)}", _PAD + 19, y + 3, theme.SMALL, theme.OVERPOWER)
        tip = Tip("House rules", " ".join(changed))
        card.spot("House rules", Box(4, y - 7, _WIDTH - 8, 20), tip=tip)
        y += 23
    card.frame(y - 7)
    card.solid = False
    return card
