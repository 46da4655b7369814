"""A row of tiles, each with a figure over its label."""

from collections.abc import Sequence

from game.ui import theme
from game.ui.widgets.canvas import Box, Canvas, Tip
from systems.core.mechanic import Stat


def stat_tiles(
    page: Canvas,
    row: Box,
    gap: float,
    stats: Sequence[Stat],
    figure: tuple[theme.Style, float],
    label: tuple[theme.Style, float],
) -> None:
    """`figure` and `label` are each a style, and how far down the tile its middle is."""
    for box, stat in zip(row.columns(len(stats), gap), stats, strict=True):
        page.plate(box, theme.RAISED)
        x = box.centre_x
        page.text(stat.value, x, box.y + figure[1], figure[0], align="centre", room=box.w)
        page.text(stat.label, x, box.y + label[1], label[0], theme.SECONDARY, "centre", box.w)
        if stat.about:
            page.spot(stat.label, box, tip=Tip(stat.label, stat.about))
