"""Printing from a screen. The PDF library is slow to load, so it is imported late."""

from game.battle.record import Record
from game.catalog.designs import Design
from game.catalog.scenarios import Scenario
from game.storage.disk import StorageError
from game.storage.exports import export
from game.ui.scenes.scene import Scene
from game.ui.widgets.fonts import system_font_for
from systems.core.view import View


def print_to_exports(scene: Scene, title: str, subject: Design | Scenario | View | Record) -> None:
    from game.paper.documents import document

    try:
        path = export(title, ".pdf", document(subject, system_font_for))
    except StorageError as error:
        scene.tell("Not printed", str(error))
    else:
        scene.tell("Ready to print", f"It fits A4 and Letter: {path}")
