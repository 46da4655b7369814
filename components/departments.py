"""Crews that lend dice to their department's rolls."""

from dataclasses import dataclass
from enum import StrEnum


class Department(StrEnum):
    ENGINEERING = "engineering"
    SCIENCE = "science"
    SECURITY = "security"
    NAVIGATION = "navigation"


@dataclass(frozen=True, slots=True)
class Posting:
    department: Department
    bonus: int = 1
    stressed: bool = False


@dataclass(frozen=True, slots=True)
class Departments:
    rolled: tuple[Department, ...] = ()  # in this activation


@dataclass(frozen=True, slots=True)
class Drive:
    speed: int
