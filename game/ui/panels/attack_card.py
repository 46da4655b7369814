"""The odds of an attack, before it is made."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

import pygame

from components.hull import Hull
from components.identity import BattleInfo, Ship
from game.ui import theme
from game.ui.battle.click_preview import TRIALS, Aim, ClickPreview, needs_estimate
from game.ui.map.camera import Camera
from game.ui.map.piece_positions import places
from game.ui.map.tokens import team_look_of
from game.ui.widgets.canvas import Box, Canvas
from game.ui.widgets.charts import histogram
from game.ui.widgets.controls import meter
from systems.attacks.forecast import Forecast
from systems.attacks.gunnery import gunnery_of, show_working
from systems.core.fleets import team_of
from systems.core.mechanic import Stat, readout_of
from systems.core.offers import percent
from systems.objectives.score import breaks_its_fleet

_WIDTH, _PAD = 350, 16
_RIGHT, _INNER = _WIDTH - _PAD, _WIDTH - 2 * _PAD
_MOST_ROWS = 8


def attack_card(preview: ClickPreview, scale: float) -> Canvas:
    aim, odds = preview.aim, preview.odds
    assert aim
    view, attack = aim.view, aim.attack
    card = Canvas(Box(0, 0, _WIDTH, 720), scale, theme.PANEL)
    card.solid = False
    guns = aim.guns
    title = (
        view.name(guns[0].id)
        if len(guns) == 1
        else "No shot"
        if aim.refusal
        else gunnery_of(view).volley_name
    )
    card.icon("aim", _PAD + 10, 23, 21, theme.DISABLED if aim.refusal else theme.DAMAGE)
    x = 46 + card.text(f"{title} → ", 46, 23, theme.LARGE_STRONG, room=170)
    colour = team_look_of(view, attack.target).colour
    card.text(view.name(attack.target), x, 23, theme.LARGE_STRONG, colour, room=_RIGHT - x)
    card.rule(45)
    if aim.refusal:
        y = card.paragraph(aim.refusal, _PAD, 55, _INNER, theme.STRONG, theme.DAMAGE) + 8
    elif odds is None:
        y = card.paragraph("Working out the odds…", _PAD, 55, _INNER) + 8
    else:
        y = _one_shot(card, aim, odds) if len(guns) == 1 else _volley(card, aim, odds)
        y = _consequences(card, preview, aim, odds, y)
    card.frame(_target_line(card, aim, y), theme.BORDER if aim.refusal else theme.DAMAGE)
    return card


def place_card(card: Canvas, aim: Aim, mouse: tuple[int, int], camera: Camera) -> None:
    """In the corner of the map where it hides least: never the pointer, if that can be helped."""
    area = camera.viewport.inflate(-card.px(24), -card.px(24))
    area.height -= card.px(44)
    weights = {aim.attack.target: 20, aim.attack.ship: 5}
    sights = [(camera.to_screen(at.point), weights.get(e, 1)) for e, at in places(aim.view).items()]

    def hides(rect: pygame.Rect) -> int:
        around = rect.inflate(1.6 * camera.radius, 2 * camera.radius)
        return sum(weight for point, weight in (*sights, (mouse, 30)) if around.collidepoint(point))

    corners = ("topright", "bottomright", "topleft", "bottomleft")
    card.rect = min((card.surface.get_rect(**{c: getattr(area, c)}) for c in corners), key=hides)


def _whence(aim: Aim, odds: Forecast) -> str:
    if odds.trials:
        return f"estimate: {odds.trials:,} trials"
    return "from the hovered hex" if aim.moved else "from here"


def _one_shot(card: Canvas, aim: Aim, odds: Forecast) -> float:
    view, gun, defender, bearing = aim.view, aim.guns[0], aim.defender, aim.bearing
    sure = odds.hit == 1 and not gun.flies
    figure, words = (
        (f"{odds.wear:.1f}", "damage") if sure else (percent(odds.hit), f"to {gun.verb}")
    )
    x = _PAD + card.text(figure, _PAD, 80, theme.HEADLINE)
    card.text(words, x + 7, 91, theme.BODY, theme.SECONDARY)
    card.text(_whence(aim, odds), _PAD, 118, theme.SMALL, theme.SECONDARY, room=172)
    factors = gun.factors(defender, bearing)
    for n, factor in enumerate(factors):
        y = 66 + 21 * n
        ink = theme.TEXT if not factor.signed else theme.POWER if factor.value > 0 else theme.DAMAGE
        room = _RIGHT - 198 - card.measure(factor.figure, theme.SMALL_STRONG)
        card.text(factor.name, 194, y, theme.SMALL, theme.SECONDARY, room=room)
        card.text(factor.figure, _RIGHT, y, theme.SMALL_STRONG, ink, "right")
    top = max(132, 60 + 21 * len(factors))
    remarks = f"{view.name(gun.id)}: {gun.summary}", *gun.remarks(defender, bearing)
    return _remarks(card, remarks, _mishaps(card, odds.mishaps[0], top))


def _mishaps(card: Canvas, mishaps: Mapping[str, Fraction], top: float) -> float:
    risks = " · ".join(f"{name} {percent(chance)}" for name, chance in mishaps.items())
    return card.paragraph(risks, _PAD, top, _INNER, theme.TINY, theme.OBJECTIVE)


def _remarks(card: Canvas, remarks: Iterable[str], top: float) -> float:
    for remark in remarks:
        top = card.paragraph(remark, _PAD, top, _INNER, theme.SMALL, most_lines=2)
    return top + 7


def _volley(card: Canvas, aim: Aim, odds: Forecast) -> float:
    view, defender, bearing = aim.view, aim.defender, aim.bearing
    x = _PAD + card.text(f"{odds.sign.strip()}{odds.wear:.1f}", _PAD, 79, theme.HEADLINE) + 10
    card.text("damage expected", x, 70, theme.BODY)
    card.text(_whence(aim, odds), x, 90, theme.SMALL, theme.SECONDARY, room=_RIGHT - x)
    y, remarks = 112.0, dict[str, None]()
    shots = list(zip(aim.guns, odds.hits, odds.mishaps, strict=True))
    for gun, chance, mishaps in shots[:_MOST_ROWS]:
        x = _PAD + card.text(view.name(gun.id), _PAD, y + 9, theme.STRONG, room=130)
        card.text(gun.summary, x + 8, y + 10, theme.SMALL, theme.SECONDARY, room=90)
        card.text(
            f"{odds.sign}{percent(chance)} to {gun.verb}",
            _RIGHT,
            y + 9,
            theme.STRONG,
            align="right",
        )
        named = show_working(gun.factors(defender, bearing))
        y = card.paragraph(named, _PAD, y + 18, _INNER, theme.TINY, most_lines=2)
        y = _mishaps(card, mishaps, y) + 4
        remarks |= dict.fromkeys(gun.remarks(defender, bearing))
    more = [f"And {len(shots) - _MOST_ROWS} more weapons"] * (len(shots) > _MOST_ROWS)
    return _remarks(card, (*more, *remarks), y)


def _consequences(card: Canvas, preview: ClickPreview, aim: Aim, odds: Forecast, y: float) -> float:
    hull, guns = aim.view.find(aim.attack.target, Hull), aim.guns
    if hull is None:
        return y
    if max(odds.total_loss):
        card.rule(y, _PAD)
        caption = "Hull loss" if odds.total_loss == odds.hull_loss else "Shield and hull loss"
        late = ", if all arrives" if any(gun.flies for gun in guns) else ""
        y = _histogram(card, odds.total_loss, odds.sign + caption + late, y + 4)
        y = _hull_after(card, aim, hull, odds.mean_hull_loss, y)
    for label, value in _endings(preview, aim, odds):
        card.text(label, _PAD, y + 10, theme.SMALL, theme.SECONDARY)
        card.text(value, _RIGHT, y + 10, theme.SMALL_STRONG, align="right")
        y += 21
    view, target = aim.view, aim.attack.target
    if view.has(target, Ship) and breaks_its_fleet(view, target):
        words = f"Its loss breaks {view.one(BattleInfo).team_name(team_of(view, target))}"
        card.text(words, _PAD, y + 10, theme.SMALL_STRONG, theme.OBJECTIVE, room=_INNER)
        y += 21
    return y + 4


def _endings(preview: ClickPreview, aim: Aim, odds: Forecast) -> Sequence[tuple[str, str]]:
    rows, volley = [], len(odds.hits) > 1
    if odds.critical >= 0.05 or (odds.critical and not volley):
        rows.append(
            ("Critical hits to expect", f"{odds.sign}{float(odds.critical):.1f}")
            if volley
            else ("Critical hit", odds.sign + percent(odds.critical))
        )
    if odds.out:
        rows.append(("Put out of the battle", odds.sign + percent(odds.out)))
    if odds.surrender:
        rows.append(("Surrenders", odds.sign + percent(odds.surrender)))
    if recoil := aim.attack.recoil(aim.view):
        loss = sum(points * chance for points, chance in recoil.total_loss.items())
        rows.append(("This ship's own loss, expected", f"{float(loss):.1f}"))
        rows += [("This ship is put out", percent(recoil.out))] * bool(recoil.out)
    if needs_estimate(preview):
        figure = "…" if preview.finish is None else f"≈ {preview.finish:.0%}"
        rows.append((f"Out or surrenders now ({TRIALS} trials)", figure))
    return rows


def _histogram(card: Canvas, losses: Mapping[int, Fraction], caption: str, top: float) -> float:
    card.text(caption, _RIGHT, top + 11, theme.SMALL, theme.SECONDARY, "right")
    histogram(card, Box(_PAD, top + 22, _INNER, 78), losses)
    return top + 100


def _hull_after(card: Canvas, aim: Aim, hull: Hull, loss: float, top: float) -> float:
    card.rule(top)
    left = hull.points - loss
    x = _PAD + card.text(f"Hull {hull.points} → {left:.1f}", _PAD, top + 19, theme.STRONG)
    card.text("expected", x + 6, top + 19, theme.SMALL, theme.SECONDARY)
    colour = team_look_of(aim.view, aim.attack.target).colour
    going = theme.mix(theme.PANEL, theme.DAMAGE, 0.5)
    shades = [
        colour if n < round(left) else going if n < hull.points else theme.BORDER
        for n in range(hull.maximum)
    ]
    meter(card, Box(_RIGHT - 120, top + 13, 120, 12), shades)
    return top + 34


def _target_line(card: Canvas, aim: Aim, top: float) -> float:
    view, target = aim.view, aim.attack.target
    if not view.has(target, Ship):
        return top + 4
    card.rule(top)
    stats = [line for line in readout_of(view, target) if isinstance(line, Stat)]
    line = " · ".join(f"{stat.label} {stat.value}" for stat in stats)
    card.text(line, _PAD, top + 15, theme.TINY, theme.SECONDARY, room=_INNER)
    if aim.moved:
        return top + 30
    hint = "Right-click to inspect" if aim.refusal else "Click to fire · right-click to inspect"
    card.text(hint, _PAD, top + 32, theme.TINY, theme.DISABLED)
    return top + 47
