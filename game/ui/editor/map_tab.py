"""The editor's Map tab: size, brushes, and the settings of what has been placed."""

from collections.abc import Callable
from functools import partial

from components.hazards import HazardKind
from components.hexes import COMPASS
from game.catalog.fields import Content
from game.catalog.maps import MOST_HAZARDS, MOST_RADIUS, MOST_ROUNDS
from game.shipyard.battle_setup import Setup
from game.shipyard.forms import Address
from game.shipyard.map_editing import emptied, hazard_toggled, painted, resized, with_hazard
from game.ui import theme
from game.ui.editor.actions import Brush, EditorActions
from game.ui.widgets.canvas import Box, Canvas, Tip
from game.ui.widgets.controls import Item, button

_BRUSHES = [
    Brush(name, prompt, partial(painted, kind=kind), drags=prompt.startswith("Drag"))
    for name, kind, prompt in (
        ("Asteroids", "asteroids", "Drag to paint asteroids"),
        ("Nebula", "nebulae", "Drag to paint a nebula"),
        ("Planet", "planets", "Click to place a planet"),
        ("Erase", None, "Drag to clear hexes"),
        ("Beacon", "beacons", "Click to place a beacon"),
        ("Crate", "salvage", "Click to place a crate"),
        ("Station", "stations", "Click to place a station"),
    )
]
_small = partial(button, style=theme.SMALL_STRONG)


def brush_button(
    editor: EditorActions, page: Canvas, box: Box, brush: Brush, label: str = ""
) -> None:
    chosen = editor.brush is not None and editor.brush.name == brush.name
    _small(
        page, box, label or brush.name, partial(editor.use, brush), selected=chosen, name=brush.name
    )


def map_tab(editor: EditorActions, page: Canvas, area: Box) -> None:
    chart = editor.setup.content["map"]
    size, hazard, clear = area.row(22, theme.FIELD).columns(3, 12)
    editor.caption(page, "Radius in AU", size.x, size.y - 13)
    radii = range(2, MOST_RADIUS + 1)
    editor.stepper(page, size, "Radius", chart["radius"], radii, partial(editor.change, resized))
    room = len(chart.get("hazards", ())) < MOST_HAZARDS
    kinds = [
        Item(it.capitalize(), partial(editor.change, with_hazard, it.value) if room else None)
        for it in HazardKind
    ]
    editor.chooser(page, hazard, "Add a hazard", "Add a hazard", kinds)
    tip = Tip("Open space", "Clears the map of everything but the ships.")
    button(page, clear, "Open space", partial(_empty, editor), tip=tip)
    for box, brush in zip(
        area.row(76, theme.FIELD).columns(len(_BRUSHES), 4), _BRUSHES, strict=True
    ):
        brush_button(editor, page, box, brush)
    rows = [(kind, n) for kind in _ROWS for n in range(len(chart.get(kind, ())))]
    for box, (kind, number) in editor.paged(page, area.row(130, area.h - 130), "things", rows, 43):
        entry, address = chart[kind][number], ("map", kind, number)
        name = entry["kind"].title() if kind == "hazards" else f"{kind[:-1].title()} {entry['at']}"
        page.text(name, box.x + 2, box.centre_y, theme.BODY, room=100)
        _ROWS[kind](editor, page, Box(box.x + 106, box.y, box.w - 150, box.h), entry, address)
        remove = partial(_put_by_hand, editor, address, None)
        button(
            page,
            Box(box.right - 38, box.y, 38, box.h),
            "",
            remove,
            icon="close",
            name=f"Remove {name}",
        )


def _empty(editor: EditorActions) -> None:
    editor.use(None)
    editor.change(emptied)


def _put_by_hand(editor: EditorActions, address: Address, value: object) -> None:
    if value is None:
        editor.use(None)
    editor.change(lambda it: (it.by_hand() if "beacons" in address else it).putting(address, value))


def _landmark(editor: EditorActions, page: Canvas, box: Box, entry: Content, at: Address) -> None:
    def rename(text: str) -> None:
        editor.put((*at, "name"), text or None)

    editor.entry(
        page, box, f"Name at {entry['at']}", entry.get("name", ""), rename, blank="Its name"
    )


def _beacon(editor: EditorActions, page: Canvas, box: Box, entry: Content, at: Address) -> None:
    jumps, worth = box.columns(2, 4)
    flip = partial(_put_by_hand, editor, (*at, "jumps"), not entry.get("jumps"))
    _small(
        page,
        jumps,
        "It jumps" if entry.get("jumps") else "It stays",
        flip,
        name=f"Jumps {entry['at']}",
    )
    value, commit = entry.get("worth", 1), partial(_put_by_hand, editor, (*at, "worth"))
    editor.stepper(
        page, worth, f"Worth {entry['at']}", value, range(1, 10), commit, reading=f"Worth {value}"
    )


def _hazard(editor: EditorActions, page: Canvas, box: Box, entry: Content, at: Address) -> None:
    number, (hexes, begins, way) = int(at[-1]), box.columns(3, 4)

    def marked(setup: Setup) -> list[str]:
        return list(setup.content["map"]["hazards"][number].get("at", ()))

    prompt = "Click hexes to mark or unmark where it starts"
    brush = Brush(
        f"hazard {number + 1}",
        prompt,
        lambda it, where: hazard_toggled(it, number, where),
        False,
        marked,
    )
    brush_button(editor, page, hexes, brush, f"Mark hexes ({len(entry.get('at', ()))})")
    first, rounds = entry.get("begins", 2), range(1, MOST_ROUNDS + 1)
    commit = partial(editor.put, (*at, "begins"))
    editor.stepper(
        page,
        begins,
        f"Begins {number + 1}",
        first,
        rounds,
        commit,
        reading=f"R{first}",
        tip=Tip("The first round in which it strikes"),
    )
    if entry["kind"] == "storm":
        steps, commit = entry.get("spreads", 0), partial(editor.put, (*at, "spreads"))
        editor.stepper(
            page,
            way,
            f"Spreads {number + 1}",
            steps,
            range(MOST_RADIUS + 1),
            commit,
            reading=f"{steps} AU",
            tip=Tip("Storm: how far it spreads"),
        )
        return
    headings = [None] * (entry["kind"] == "flare") + [*COMPASS]
    items = [
        Item((it or "any way").capitalize(), partial(editor.put, (*at, "towards"), it))
        for it in headings
    ]
    editor.chooser(
        page,
        way,
        f"Towards {number + 1}",
        entry.get("towards", "any way").capitalize(),
        items,
        "Towards",
    )


_ROWS: dict[str, Callable[[EditorActions, Canvas, Box, Content, Address], None]] = {
    "hazards": _hazard,
    "beacons": _beacon,
    "planets": _landmark,
    "stations": _landmark,
}
