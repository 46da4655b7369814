"""A ship's sheet as a page to print."""

from base64 import b64encode
from html import escape

from components.hull import Hull
from components.shields import ShieldPool
from game.catalog.designs import Design
from game.catalog.two_ship_setup import fitted
from game.lab.datasheet import datasheet, ship_facts

_MOST_BOXES = 60
_STYLE = """
body { font: 10.5pt sans-serif; max-width: 180mm; margin: 12mm auto; color: #111 }
h1, td, p { overflow-wrap: anywhere }
h1 { margin: 0 } img { float: right; width: 36mm }
table { border-collapse: collapse; width: 100%; margin-top: 5mm; clear: both }
th, td { text-align: left; vertical-align: top; padding: 1mm 3mm 1mm 0 }
td { border-bottom: 1px solid #bbb }
th { border-bottom: 2px solid #111 } td:not(:last-child) { min-width: 18mm }
tr { break-inside: avoid }
i { display: inline-block; width: 4mm; height: 4mm; margin-right: 1mm; border: 1px solid #111 }
"""


def _cells(tag: str, cells: tuple[str, ...]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"


def printable_sheet(design: Design, picture: bytes) -> bytes:
    """`picture` is a PNG. The page needs no other file, and runs no script."""
    table, ship, _ = fitted(design, design)
    tracks = [
        f"<p>{label}<br>{'<i></i>' * pool.maximum}</p>"
        for label, pool in (
            ("Hull", table.find(ship, Hull)),
            ("Shields", table.find(ship, ShieldPool)),
        )
        if pool and 0 < pool.maximum <= _MOST_BOXES
    ]
    tables = [
        f"<table>{_cells('th', it.columns)}{''.join(_cells('td', row) for row in it.rows)}</table>"
        for it in datasheet(design)
    ]
    page = (
        '<!DOCTYPE html><html lang="en"><meta charset="utf-8">',
        f"<title>{escape(design.name)}</title>",
        f"<style>{_STYLE}</style>",
        f'<img alt="" src="data:image/png;base64,{b64encode(picture).decode()}">',
        f"<h1>{escape(design.name)}</h1><p>{escape(ship_facts(design))}</p>",
        f"<p>{escape(design.about or '')}</p>",
        *tracks,
        *tables,
        "</html>\n",
    )
    return "\n".join(page).encode()
