"""The chosen ship's offers as buttons. A disabled one says why."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import pygame

from components.turns import AwaitingAnswer
from game.ui import theme
from game.ui.battle.order_picker import OrderPicker, tip_for
from game.ui.battle.player_controller import Options
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import SELECTED, button, key_cap
from systems.attacks.firing import Attack
from systems.core.offers import Group, Offer, percent

_NARROWEST, _WIDEST, _GAP = 110, 176, 6
_GROUP_KEYS = {
    Group.VOLLEY: pygame.K_f,
    Group.AIM: pygame.K_a,
    Group.MINE: pygame.K_n,
    Group.BOARD: pygame.K_b,
    Group.CRAFT: pygame.K_c,
    Group.SHIELDS: pygame.K_s,
    Group.DRONES: pygame.K_d,
    Group.REPAIR: pygame.K_r,
    Group.TASK: pygame.K_t,
    Group.CLOAK: pygame.K_k,
    Group.HACK: pygame.K_h,
    Group.GRAB: pygame.K_g,
    Group.HAIL: pygame.K_y,
    Group.PROBE: pygame.K_p,
}
# Groups in which each offer has a number key, and a button if there is room.
_SPREAD = (Group.ANSWER, Group.ABANDON, Group.MANOEUVRE, Group.ATTACK, Group.RAM)
_MORE = pygame.K_m
# Groups that have a place of their own elsewhere on the screen.
_ELSEWHERE = (
    *(Group.ACTIVATE, Group.DEPLOY, Group.READY, Group.END, Group.POWER, Group.PRESET, Group.CREW),
    *(Group.THRUST, Group.EVADE, Group.SUPPORT, Group.STANDING),
)
# Groups that earn a button only while one of their offers can be taken.
_OCCASIONAL = (Group.BOARD, Group.CRAFT, Group.MINE, Group.REPAIR, Group.GRAB, Group.HAIL)
_SELF_NAMED = (Group.VOLLEY, Group.CLOAK, Group.GRAB)


class Slot(NamedTuple):
    label: str
    offers: Sequence[Offer]
    key: int | None


def _numbered(options: Options) -> list[Slot]:
    """An offer keeps its number key whether or not there is room for its button."""
    spread = [offer for group in _SPREAD for offer in options.group(group)]
    if options.group(Group.RAM) and len(options.group(Group.ATTACK)) == 1:
        # Fire does all that its button would, and the other keys stay the same from ship to ship.
        spread.remove(options.group(Group.ATTACK)[0])
    return [
        Slot(offer.label, [offer], pygame.K_1 + n if n < 9 else None)
        for n, offer in enumerate(spread)
    ]


def _is_ready_weapon(slot: Slot) -> bool:
    return slot.offers[0].group is Group.ATTACK and not slot.offers[0].refusal


def _squeezed(numbered: list[Slot], room: int) -> list[Slot]:
    """What cannot be used gives way first. Ready weapons that still do not fit share a button."""
    kept = list(numbered)
    for slot in reversed(numbered):
        if len(kept) > room and (slot.offers[0].refusal or slot.offers[0].group is Group.RAM):
            kept.remove(slot)
    if len(kept) <= room:
        return kept
    weapons = [slot for slot in kept if _is_ready_weapon(slot)]
    sharing = weapons[max(0, len(weapons) - (len(kept) - room) - 1) :]
    shared = [Slot("Weapons", [it.offers[0] for it in sharing], None)] * bool(sharing)
    return [slot for slot in kept if slot not in sharing][: room - len(shared)] + shared


def _slots(options: Options, room: int) -> list[Slot]:
    """What has no button goes under More."""

    def grouped(group: Group) -> list[Slot]:
        offers = options.group(group)
        relevant = any(offer.default if group in _OCCASIONAL else offer.choices for offer in offers)
        relevant = relevant or group in (Group.VOLLEY, Group.DRONES)
        label = offers[0].label if len(offers) == 1 and group in _SELF_NAMED else group.value
        return [Slot(label, offers, _GROUP_KEYS[group])] if offers and relevant else []

    volley, numbered = grouped(Group.VOLLEY), _numbered(options)
    others = [slot for group in _GROUP_KEYS if group is not Group.VOLLEY for slot in grouped(group)]
    others = others[: room - len(volley) - 1 - min(2, len(numbered))]
    slots = volley + _squeezed(numbered, room - len(volley + others) - 1) + others
    placed = {offer for slot in slots for offer in slot.offers}
    rest = [o for o in options.offers if o.group not in _ELSEWHERE and o not in placed]
    return slots + [Slot("More", rest, _MORE)] * bool(rest)


def action_bar(bar: Canvas, picker: OrderPicker, options: Options) -> Canvas:
    bar.rule(0)
    end = Box(bar.width - 224, 12, 212, 53)
    undo = Box(end.x - 76 - _GAP, 12, 76, 53)
    room = undo.x - 12 - 2 * _GAP
    slots = _slots(options, int((room + _GAP) // (_NARROWEST + _GAP)))
    row = Box(theme.SMALL_PAD, 12, min(room, len(slots) * (_WIDEST + _GAP)), 53)
    for slot, box in zip(slots, row.columns(len(slots), _GAP), strict=True):
        _slot(bar, box, slot, picker, options)
    for slot in _numbered(options):
        if slot.key and slot not in slots:
            action = picker.action_for(slot.offers[0], bar.rect.topleft)
            bar.spot(f"key for {slot.label}", Box(0, 0, 0, 0), action, key=slot.key)
    can_undo = picker.controller.can_undo
    refusal = None if can_undo else "Nothing to take back"
    tip = Tip("Undo", "Takes back an order, until a die is rolled or something is seen.", refusal)
    button(
        bar,
        undo,
        "Undo",
        picker.undo if can_undo else None,
        icon="undo",
        tip=tip,
        key=pygame.K_z,
        style=theme.SMALL_STRONG,
    )
    if question := options.view.find(options.ship, AwaitingAnswer):
        x = row.right + 20
        bar.text(question.question, x, 39, theme.LARGE_STRONG, theme.OBJECTIVE, room=undo.x - x - 8)
        return bar
    ending = options.group(Group.END, Group.READY)[0]
    if ending.group is Group.READY:
        words = f"Deployment: place {options.view.name(options.ship)} in your zone"
        bar.text(words, row.x + 8, 39, theme.LARGE_STRONG, room=undo.x - row.x - 16)
    button(
        bar,
        end,
        ending.label,
        picker.end_activation,
        tip=tip_for(ending),
        key=pygame.K_SPACE,
        show_key=True,
        primary=True,
    )
    return bar


def _uncapitalised(words: str) -> str:
    """A name further on keeps its capital."""
    return words[:1].lower() + words[1:]


def _slot(bar: Canvas, box: Box, slot: Slot, picker: OrderPicker, options: Options) -> None:
    anchor = bar.rect.x + bar.px(box.x), bar.rect.y + bar.px(4)
    usable = [offer for offer in slot.offers if not offer.refusal]
    first, icon = (usable or slot.offers)[0], "chevron-down"
    action: Action | None = partial(picker.open, slot.label, slot.offers, anchor)
    if slot.key == _MORE:
        note, tip = "turn, leave…", Tip("More", ", ".join(o.label for o in slot.offers) + ".")
    else:
        icon, tip, note = first.icon, tip_for(first), first.refusal or _status(first, options)
        if len(slot.offers) == 1:
            action = picker.action_for(first, anchor)
            if not note and first.label != slot.label:
                note = _uncapitalised(first.label)
        elif usable:
            note = f"{len(usable)} to choose" if len(usable) > 1 else _uncapitalised(first.label)
    enabled = action is not None and (bool(usable) or slot.key == _MORE)
    armed = picker.armed in slot.offers or (
        picker.armed is None and first.group is Group.VOLLEY and enabled
    )
    fill = SELECTED if armed else theme.RAISED if enabled else theme.PANEL
    bar.plate(box, fill, theme.ACCENT if armed else theme.BORDER)
    ink = theme.TEXT if enabled else theme.DISABLED
    note = _uncapitalised(note) if first.refusal else note
    roomy = bar.measure(slot.label, theme.SMALL_STRONG) + 38 <= box.w
    cap = key_cap(bar, slot.key, box.right - 7, box.y + 17, ink) if slot.key and roomy else 0
    label_room = box.w - cap - 10
    x, glyph = box.x + 9, theme.ACCENT if armed else ink
    if bar.measure(slot.label, theme.STRONG) + 34 <= label_room:
        bar.icon(icon, box.x + 19, box.y + 17, 20, glyph)
        x += 25
    fits = bar.measure(slot.label, theme.STRONG) + 9 <= label_room
    style = theme.STRONG if fits else theme.SMALL_STRONG
    bar.text(slot.label, x, box.y + 17, style, ink, room=box.x + label_room - x)
    shade = theme.ACCENT if armed else theme.SECONDARY
    if not enabled:
        shade = theme.DAMAGE if first.group is Group.ATTACK and note != "fired" else theme.DISABLED
    while " · " in note and bar.measure(note, theme.SMALL) > box.w - 14:
        note = note.rpartition(" · ")[0]  # the tooltip has it all
    if bar.measure(note, theme.SMALL) <= box.w - 14 or not first.refusal:
        bar.text(note, box.x + 9, box.y + 39, theme.SMALL, shade, room=box.w - 13)
    else:
        bar.paragraph(note, box.x + 9, box.y + 26, box.w - 13, theme.TINY, shade, 2, leading=1.05)
    bar.spot(slot.label, box, action, tip, slot.key)


def _status(offer: Offer, options: Options) -> str:
    choice = options.best_choice(offer)
    if choice is None or not isinstance(choice.order, Attack):
        return offer.words
    guns, summary = choice.order.guns(options.view), offer.words
    if offer.group is Group.VOLLEY and len(options.group(Group.ATTACK)) > 1:
        return f"{len(guns)} ready"
    summary = summary or guns[0].summary
    target = choice.order.target
    odds, name = choice.order.first_glance(options.view), options.view.name(target)
    if odds.hit == 1 and odds.wear:  # range and cover then change its dice, and not its chance
        return f"{odds.wear:.1f} to {name}"
    chance = f"{odds.sign}{percent(odds.hit)} " * (odds.hit < 1)
    return f"{chance}on {name} · {summary}"


def waiting_bar(bar: Canvas, message: str, team: int | None, aside: str) -> Canvas:
    bar.rule(0)
    if team is not None:
        bar.team_mark(team, 30, 39, 16)
    x = 50 + bar.text(message, 50, 39, theme.LARGE_STRONG, room=bar.width - 340)
    bar.text(aside, x + 18, 40, theme.BODY, theme.DISABLED)
    return bar


def begin_bar(bar: Canvas, begin: Action) -> Canvas:
    waiting_bar(bar, "The other side goes first", None, "Read the briefing, and look at the map")
    box = Box(bar.width - 224, 12, 212, 53)
    button(bar, box, "Begin", begin, key=pygame.K_SPACE, show_key=True, primary=True)
    return bar
