"""The editor's Ship tab: the chosen ship's name, arrival and harm."""

from functools import partial

from components.hexes import COMPASS
from game.shipyard.battle_setup import Setup
from game.shipyard.starting_harm import StartingHarm, harms_of
from game.ui import theme
from game.ui.editor.actions import EditorActions
from game.ui.widgets.canvas import Box, Canvas, Tip
from game.ui.widgets.controls import Item, button

_ACROSS = 2


def ship_tab(editor: EditorActions, page: Canvas, area: Box) -> None:
    setup, names = editor.setup, editor.setup.names()
    if not (recruit := editor.chosen or next(iter(names), None)):
        return
    ship, at = setup.ship(recruit), ("sides", recruit[0], "ships", recruit[1])
    design = setup.designs[ship["ship"]]
    boxes = [it for down in (22, 96) for it in area.row(down, theme.FIELD).columns(3, 12)]
    for box, words in zip(boxes, ("Ship", "Name", "Facing", "Arrives in round"), strict=False):
        editor.caption(page, words, box.x, box.y - 13)
    ships = [
        Item(name, partial(setattr, editor, "chosen", it), editor.sides[it[0]]["name"])
        for it, name in names.items()
    ]
    editor.chooser(page, boxes[0], "Which ship", names[recruit], ships)
    rename = partial(editor.change, Setup.renaming, recruit)
    editor.entry(
        page,
        boxes[1],
        "Ship name",
        ship.get("name", ""),
        rename,
        blank=design.name,
        most_letters=40,
    )
    usual = "the nearest enemy"
    facings = [
        Item((it or usual).capitalize(), partial(editor.put, (*at, "facing"), it))
        for it in (None, *COMPASS)
    ]
    editor.chooser(page, boxes[2], "Facing", ship.get("facing", usual).capitalize(), facings)
    arrives, ambush = ship.get("arrives", 1), ship.get("ambush", False)

    def arrive(number: int, secretly: bool) -> None:
        editor.change(
            lambda it: it.putting((*at, "arrives"), number).putting(
                (*at, "ambush"), (secretly and number > 1) or None
            )
        )

    rounds = range(1, setup.content["round_limit"] + 1)
    editor.stepper(page, boxes[3], "Arrives", arrives, rounds, partial(arrive, secretly=ambush))
    tip = Tip("Reinforcements: an ambush", "The enemy is not told where or when it arrives.")
    flip = partial(arrive, max(2, arrives), not ambush)
    button(
        page,
        boxes[4],
        f"Ambush: {'on' if ambush else 'off'}",
        flip,
        icon="hidden",
        tip=tip,
        selected=ambush,
        name="Ambush",
    )
    editor.caption(page, "It starts with", area.x, area.y + 160)
    harms = harms_of(design)
    rows = [harms[n : n + _ACROSS] for n in range(0, len(harms), _ACROSS)]
    for row, some in editor.paged(page, area.row(178, area.h - 178), "harm", rows, 41):
        for box, harm in zip(row.columns(_ACROSS, 16), some, strict=False):
            page.text(harm.label, box.x + 2, box.centre_y, theme.BODY, room=box.w - 126)
            value = harm.value(ship)

            def commit(number: int, harm: StartingHarm = harm) -> None:
                editor.put((*at, harm.key), harm.entry(ship, number))

            editor.stepper(
                page,
                Box(box.right - 120, box.y, 120, box.h),
                harm.label,
                value,
                harm.values,
                commit,
            )
