"""Long work that yields between short slices, so that a screen can draw while it goes on."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

T = TypeVar("T")

Work: TypeAlias = Generator[None, None, T]


def finish(work: Generator[object, None, T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result


def quietly(work: Generator[object, None, T]) -> Work[T]:
    """Without the early results that it may yield."""
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result
        yield


def within(slices: float, work: Generator[object, None, T]) -> Work[T | None]:
    """None if it takes more. It can then be taken up again where it stopped."""
    while (slices := slices - 1) >= 0:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result
        yield
    return None
