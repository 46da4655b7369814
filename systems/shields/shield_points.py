"""Shields that soak up damage until they are spent."""

from dataclasses import replace

from components.shields import ShieldPool


def raised(shields: ShieldPool) -> int:
    return 0 if shields.off else shields.points


def absorb(shields: ShieldPool, damage: int) -> tuple[ShieldPool, int]:
    """The shields after a hit, and the damage that gets past them."""
    stopped = min(damage, shields.braced)
    soaked = min(damage - stopped, raised(shields))
    if stopped or soaked:
        shields = replace(shields, points=shields.points - soaked, braced=shields.braced - stopped)
    return shields, damage - stopped - soaked
