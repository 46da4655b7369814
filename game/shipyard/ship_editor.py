"""The ship in hand, where it came from, and its earlier states."""

from dataclasses import replace
from pathlib import Path

from game.catalog.fields import Content, slug
from game.catalog.library import own_folder, read_file, ship_from
from game.shipyard.draft import Draft
from game.storage.disk import is_same
from game.storage.own_files import Original, save_own

_MOST_UNDOS = 200


class ShipEditor:
    def __init__(self, draft: Draft, original: Original | None = None, fresh: bool = False) -> None:
        """A `fresh` draft, such as a pasted one, is worth saving as it stands."""
        self.draft, self.original = draft, original
        self._saved = None if fresh else draft.content
        self._earlier: list[Draft] = []
        self._resumed = False

    @staticmethod
    def of_file(path: Path) -> "ShipEditor":
        original, content = Original.at(path), read_file(path)
        draft = Draft.of(ship_from(content, path), costed="cost" in map(slug, content))
        if is_same(path.parent, own_folder("ship")) and path.suffix.lower() == ".toml":
            return ShipEditor(draft, original)
        return ShipEditor(draft, fresh=True)

    @property
    def unsaved(self) -> bool:
        return self.draft.content != self._saved

    @property
    def touched(self) -> bool:
        """Whether giving it up would lose any work. A fresh draft can be had again."""
        return self.unsaved and (self.can_undo or self._resumed)

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def change(self, draft: Draft) -> None:
        if draft.content != self.draft.content:
            self._earlier = [*self._earlier[-_MOST_UNDOS:], self.draft]
            self.draft = draft

    def undo(self) -> None:
        self.draft = self._earlier.pop()

    def save(self) -> None:
        self.original = save_own("ship", self.draft.file(), self.original)
        self._saved = self.draft.content

    def kept(self) -> Content:
        """All that `taken_up` needs, legal ship or not."""
        return {
            "content": self.draft.content,
            "markup": self.draft.markup,
            "built": self.draft.design.content(),
            "original": self.original and (self.original.path.name, self.original.changed),
        }

    @staticmethod
    def taken_up(kept: Content) -> "ShipEditor":
        built = Draft.of(ship_from(kept["built"], draft=True))
        draft = replace(built, markup=float(kept.get("markup", 1))).rewritten(kept["content"])
        name, changed = kept["original"] or ("", 0)
        original = Original(own_folder("ship") / name, changed) if name else None
        editor = ShipEditor(draft, original, fresh=True)
        editor._resumed = True
        return editor
