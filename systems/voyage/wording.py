"""Times and numbers in words."""

from collections.abc import Sequence

DAY = 24


def duration(hours: int) -> str:
    """Past three days, to the nearest day."""
    in_days = hours >= DAY and (hours > 3 * DAY or not hours % DAY)
    return counted((hours + DAY // 2) // DAY, "day") if in_days else counted(hours, "hour")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def either(names: Sequence[str]) -> str:
    return " or ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}." * bool(words)
