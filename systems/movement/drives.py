"""Drives with a fixed speed."""

from components.departments import Drive
from systems.movement.helm import Helm, Thrust

FIXED_HELM = Helm(
    thrust=lambda state, ship: Thrust((state.get(ship, Drive).speed,)),
    burn=lambda table, ship, cost: None,
)
