"""What an overlay's shades and figures mean."""

from game.lab.overlays import Overlay
from game.ui import theme
from game.ui.widgets.canvas import Box, Canvas
from game.ui.widgets.typesetting import measure

_WIDEST, _MOST_SWATCHES = 200, 7


def legend_card(overlay: Overlay, corner: tuple[float, float], scale: float) -> Canvas:
    """`corner` is its bottom left."""
    swatches = overlay.legend
    if len(swatches) > _MOST_SWATCHES:
        swatches = [*swatches[: _MOST_SWATCHES - 1], swatches[-1]]
    pitch = max((measure(words, theme.TINY, scale) + 12 for _, words in swatches), default=0)
    pitch = max(pitch, 38)
    width = 24 + max(
        pitch * len(swatches), min(_WIDEST, measure(overlay.note, theme.SMALL, scale) + 2)
    )
    card = Canvas(Box(0, 0, max(224, width), 160), scale, theme.PANEL)
    card.caption(overlay.title.upper(), theme.SMALL_PAD, 17)
    y = (
        card.paragraph(
            overlay.note, theme.SMALL_PAD, 27, card.width - 24, theme.SMALL, theme.TEXT, 3
        )
        + 4
    )
    for n, (heat, words) in enumerate(swatches):
        swatch = Box(12 + n * pitch, y, pitch - 3, 12)
        card.plate(swatch, theme.heat(heat), radius=2)
        card.text(words, swatch.centre_x, y + 23, theme.TINY, theme.SECONDARY, "centre")
    card.frame(y + (36 if swatches else 4))
    card.rect.bottomleft = card.px(corner[0]), card.px(corner[1])
    card.solid = False
    return card


def rings_legend(ship: str, corner: tuple[float, float], scale: float) -> Canvas:
    """`corner` is its bottom right."""
    card = Canvas(Box(0, 0, 190, 120), scale, theme.PANEL)
    width = card.caption("RINGS", theme.SMALL_PAD, 17)
    card.block(Box(width + 24, 16, 60, 1.5), theme.TEXT)
    words = f"How far {ship[:20]} gets in 1, 2 and 3 rounds, at its present power"
    card.frame(card.paragraph(words, theme.SMALL_PAD, 27, 166, theme.SMALL, theme.TEXT, 4) + 8)
    card.rect.bottomright = card.px(corner[0]), card.px(corner[1])
    card.solid = False
    return card
