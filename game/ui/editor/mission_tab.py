"""The editor's Mission tab: the story, and a side's objective and deployment zone."""

from functools import partial

from components.hexes import Hex
from components.missions import Goal
from game.catalog.fields import Content, slug
from game.catalog.maps import MOST_CRATES, MOST_RADIUS
from game.catalog.scenarios import GRADES, OBJECTIVE_KEYS
from game.shipyard.battle_setup import Setup
from game.ui import theme
from game.ui.editor.actions import Brush, EditorActions
from game.ui.editor.battle_tab import side_tabs
from game.ui.editor.map_tab import brush_button
from game.ui.widgets.canvas import Box, Canvas
from game.ui.widgets.controls import Item, button

_REACHES = range(MOST_RADIUS + 1)
_MOST_BRIEFING = 2000  # letters


def mission_tab(editor: EditorActions, page: Canvas, area: Box) -> None:
    content = editor.setup.content
    title, grade = area.row(22, theme.FIELD).columns(2, 12)
    briefing = area.row(96, theme.FIELD)
    for box, words in ((title, "Title"), (grade, "Meant for"), (briefing, "Briefing")):
        editor.caption(page, words, box.x, box.y - 13)
    for box, label, key, most in (
        (title, "Title", "name", 60),
        (briefing, "Briefing", "briefing", _MOST_BRIEFING),
    ):

        def commit(text: str, key: str = key) -> None:
            editor.put((key,), text or content[key])

        editor.entry(page, box, label, content[key], commit, most_letters=most)
    labels = {None: "Any side"} | {it: f"One person: {it}" for it in GRADES}
    grades = [Item(label, partial(editor.put, ("grade",), it)) for it, label in labels.items()]
    editor.chooser(page, grade, "Meant for", labels[content.get("grade")], grades)
    page.paragraph(content["briefing"], area.x, area.y + 142, area.w, theme.SMALL, most_lines=4)
    side_tabs(editor, page, area.row(232, theme.FIELD))
    _zone(editor, page, area.row(308, theme.FIELD))
    _objective(editor, page, area.row(382, theme.FIELD))


def _zone(editor: EditorActions, page: Canvas, row: Box) -> None:
    at, zone = ("sides", editor.side, "zone"), editor.sides[editor.side].get("zone")
    editor.caption(page, "Its deployment zone", row.x, row.y - 13)
    centre, within, clear = row.columns(3, 12)

    def place(setup: Setup, where: Hex) -> Setup:
        old = setup.content["sides"][editor.side].get("zone", {})
        return setup.putting(("sides", editor.side, "zone"), old | {"at": setup.chart.label(where)})

    brush = Brush("Zone", "Click the centre of the zone", place, drags=True)
    brush_button(editor, page, centre, brush, f"Centre: {zone['at']}" if zone else "Place a zone")
    if zone:
        reach, commit = zone.get("within", 2), partial(editor.put, (*at, "within"))
        editor.stepper(page, within, "Zone size", reach, _REACHES, commit, reading=f"{reach} AU")
        button(page, clear, "No zone", partial(editor.put, at, None))


def _objective(editor: EditorActions, page: Canvas, row: Box) -> None:
    side, aim = editor.side, editor.sides[editor.side].get("objective", {})

    def put(key: str, value: object) -> None:
        editor.change(lambda it: it.by_hand().putting(("sides", side, "objective", key), value))

    editor.caption(page, "Its objective", row.x, row.y - 13)
    kind, which, _ = row.columns(3, 12)
    kinds = [
        Item(
            (it or "none").capitalize(),
            partial(editor.change, Setup.with_objective, side, it and it.value),
        )
        for it in (None, *Goal)
    ]
    editor.chooser(page, kind, "Its objective", aim.get("kind", "none").capitalize(), kinds)
    needs, takes = OBJECTIVE_KEYS[Goal(aim["kind"])] if aim else (set(), set())
    if "number" in needs:
        editor.stepper(
            page,
            which,
            "How many",
            aim["number"],
            range(1, MOST_CRATES + 1),
            partial(put, "number"),
        )
    if "ships" in needs:
        items = [
            Item(name, partial(put, "ships", ships), icon="check" if marked else "close")
            for name, marked, ships in _markable(editor, aim)
        ]
        editor.chooser(
            page,
            which._replace(w=row.right - which.x),
            "Which ships",
            ", ".join(aim["ships"]) or "Choose ships",
            items,
        )
    if "to" in needs | takes:
        goal, within, clear = row.row(50, theme.FIELD).columns(3, 12)

        def place(setup: Setup, where: Hex) -> Setup:
            now = setup.content["sides"][side].get("objective", {}).get("kind")
            address = "sides", side, "objective", "to"
            return (
                setup.by_hand().putting(address, setup.chart.label(where))
                if now == aim["kind"]
                else setup
            )

        brush = Brush(f"Goal {side + 1}", "Click the hex to be reached", place, drags=True)
        brush_button(editor, page, goal, brush, f"Goal: {aim.get('to', 'a jump')}")
        reach = aim.get("within", 1)
        editor.stepper(
            page,
            within,
            "Goal size",
            reach,
            _REACHES,
            partial(put, "within"),
            reading=f"{reach} AU",
        )
        if "to" in takes:
            button(page, clear, "By a jump", partial(put, "to", None), selected="to" not in aim)


def _markable(editor: EditorActions, aim: Content) -> list[tuple[str, bool, list[str]]]:
    """Each ship, whether the objective names it, and the list that a click on it would leave."""
    team, own = editor.sides[editor.side]["team"], aim["kind"] == Goal.ESCORT
    names = [
        name
        for it, name in editor.setup.names().items()
        if (editor.sides[it[0]]["team"] == team) == own
    ]
    marked = [it for it in names if slug(it) in map(slug, aim["ships"])]
    return [
        (name, name in marked, [it for it in names if (it in marked) != (it == name)])
        for name in names
    ]
