"""Times and numbers in words."""

DAY = 24


def duration(hours: int) -> str:
    number, unit = (hours // DAY, "day") if hours >= DAY and not hours % DAY else (hours, "hour")
    return counted(number, unit)


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"
