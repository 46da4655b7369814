"""How much of the present frame is left for work that could wait for the next."""

import time

_SPARE_SECONDS = 0.005  # into a frame; drawing it takes up to as long again
_began = 0.0


def begin_frame() -> None:
    global _began
    _began = time.perf_counter()


def deadline(seconds: float) -> float:
    """For work that would like this long. Whatever it is, the work should do one slice."""
    return min(time.perf_counter() + seconds, _began + _SPARE_SECONDS)
