"""The moments in a battle at which a mechanic may act."""

from enum import Enum, auto


class Moment(Enum):
    __hash__ = object.__hash__

    FITTED = auto()  # the ship is made ready, with no dice, even outside a battle
    BATTLE_START = auto()
    ACTIVATION_START = auto()  # rolls no dice, so that previews can look past it
    COMMITTED = auto()  # straight after it, and only in earnest
    STEPPED = auto()  # before the step is reported
    ARRIVED = auto()  # after it
    CONDITION_CHANGED = auto()
    ORDER_RESOLVED = auto()
    ACTIVATION_END = auto()
    ROUND_END = auto()
    LOST = auto()
    CRAFT_LOST = auto()  # announced for a drone or a torpedo, just before it is removed
    POST_TAKEN = auto()  # announced for the crew member
    STOWED = auto()  # taken into another ship, outside its own activation
    SECRETS_MISSING = auto()  # a position is being made from a view, which lacks the secrets
    ROUND_BEGINS = auto()  # this and the rest are announced once, for the battle as a whole
    ROUND_OVER = auto()
    BATTLE_OVER = auto()
