"""Tables as CSV files that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterable, Sequence

Row = Sequence[str | float]

_FORMULA_SIGNS = "=+-@＝＋－＠"  # noqa: RUF001


def _as_text(cell: str | float) -> str | float:
    """A spreadsheet would run a cell that starts as a formula does, unless it is quoted so."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(tuple(_FORMULA_SIGNS))
    return f"'{cell}" if risky else cell


def spreadsheet(rows: Iterable[Row]) -> bytes:
    """The byte-order mark says UTF-8."""
    csv.writer(sheet := io.StringIO()).writerows(map(_as_text, row) for row in rows)
    return sheet.getvalue().encode("utf-8-sig")
