"""A PDF whose pages fit both A4 and Letter, with the few kinds of block that we print."""

from collections.abc import Callable, Sequence
from importlib import resources
from typing import Literal

from fpdf import FPDF
from fpdf.fonts import FontFace

FontFinder = Callable[[str], str | None]  # a letter, to the path of a font that has it

PAGE = (210, 279)  # in millimetres: the width of A4 and the height of Letter
_MARGIN = 14
# TrueType copies of the screen's fonts, as fpdf2 labels their OpenType outlines wrongly.
_FONTS: dict[Literal["", "B"], str] = {"": "Inter-Regular.ttf", "B": "Inter-SemiBold.ttf"}
_BOX, _LABEL = 4.2, 40
_MOST_BOXES = 120


class Pages(FPDF):
    def __init__(self, title: str, find_font: FontFinder) -> None:
        super().__init__(format=PAGE)
        self._find_font, self._tried, self._borrowed = find_font, set[str](), list[str]()
        for style, name in _FONTS.items():
            with resources.as_file(resources.files("assets") / "fonts" / name) as file:
                self.add_font("inter", style, file)
        self.set_title(title)
        self.alias_nb_pages("")  # or {nb} in a name would become the number of pages
        self.set_margins(_MARGIN, _MARGIN)
        self.set_auto_page_break(True, _MARGIN)
        self.lettered(9)

    def normalize_text(self, text: str) -> str:
        """Every text passes through here, so this is where other scripts get their fonts."""
        for letter in sorted({it for it in text if not it.isascii()} - self._tried):
            self._tried.add(letter)
            if (file := self._find_font(letter)) and file not in self._borrowed:
                self._borrowed.append(file)
                self.add_font(f"other{len(self._borrowed)}", "", file)
                names = [f"other{n + 1}" for n in range(len(self._borrowed))]
                self.set_fallback_fonts(names, exact_match=False)
        return super().normalize_text(text)

    def lettered(self, points: float, bold: bool = False) -> None:
        self.set_font("inter", "B" if bold else "", points)

    def words(self, text: str, points: float = 9, bold: bool = False) -> None:
        self.lettered(points, bold)
        self.multi_cell(0, 0.5 * points, text, align="L", new_x="LMARGIN", new_y="NEXT")
        self.ln(1)

    def begin(self, title: str, *lines: str) -> None:
        self.add_page()
        self.words(title, 18, bold=True)
        for line in filter(None, lines):
            self.words(line)

    def rows(
        self, rows: Sequence[Sequence[str]], align: Literal["LEFT", "CENTER"] = "LEFT"
    ) -> None:
        """The first is the heading. Columns share the width by their longest cells."""
        self.lettered(8)
        widths = [
            5 + min(70, max(map(self.get_string_width, it))) for it in zip(*rows, strict=True)
        ]
        self.set_draw_color(150)
        self.ln(1)
        with self.table(
            rows,
            col_widths=widths,
            line_height=4.2,
            text_align=("LEFT", *[align] * (len(widths) - 1)),
            v_align="TOP",
            borders_layout="HORIZONTAL_LINES",
            headings_style=FontFace(emphasis="BOLD"),
        ):
            pass
        self.set_draw_color(0)
        self.ln(2)

    def boxes(self, label: str, number: int, ticked: int = 0) -> None:
        """A track that is too long to tick is a line to write on."""
        self.lettered(8)
        across = int((self.epw - _LABEL) // (_BOX + 1))
        if self.will_page_break(_BOX * (2 + min(number, _MOST_BOXES) // across)):
            self.add_page()
        top = self.y
        self.cell(_LABEL, _BOX, label if len(label) < 27 else f"{label[:25]}…")
        if number > _MOST_BOXES:
            self.cell(0, _BOX, f"{number - ticked} of {number}", border="B")
        for n in range(number) if number <= _MOST_BOXES else ():
            x, top = (
                self.l_margin + _LABEL + (n % across) * (_BOX + 1),
                self.y + n // across * (_BOX + 1),
            )
            self.rect(x, top, _BOX, _BOX)
            if n >= number - ticked:
                self.line(x, top, x + _BOX, top + _BOX)
                self.line(x, top + _BOX, x + _BOX, top)
        self.set_xy(self.l_margin, top + _BOX + 1.2)

    def finished(self) -> bytes:
        return bytes(self.output())
