"""Everything on the map that is not a ship. Results are cached and shared: copy before changing."""

from game.ui.art.asteroids import asteroid_cluster
from game.ui.art.explosions import FIREBALL_FRAMES, fireball
from game.ui.art.nebulae import nebula_cloud
from game.ui.art.planets import planet
from game.ui.art.starfield import sky

__all__ = ["FIREBALL_FRAMES", "asteroid_cluster", "fireball", "nebula_cloud", "planet", "sky"]
