"""The sky behind the screens that have no map."""

from game.ui import theme
from game.ui.art.starfield import sky
from game.ui.map.map_view import SKY_SEED
from game.ui.widgets.canvas import Box, Canvas


def starry(width: float, height: float, scale: float) -> Canvas:
    canvas, stars = Canvas(Box(0, 0, width, height), scale, theme.SPACE), sky(SKY_SEED)
    for x in range(0, canvas.rect.width, stars.get_width()):
        for y in range(0, canvas.rect.height, stars.get_height()):
            canvas.surface.blit(stars, (x, y))
    return canvas
