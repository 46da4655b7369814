"""Values that files store and people read."""

from enum import StrEnum


class Labelled(StrEnum):
    """The value is what is stored, and must never change. The label is what is shown.

    To reword one, give its label after its value: `OUT = "out", "disabled"`.
    """

    label: str

    def __new__(cls, value: str, label: str = "") -> "Labelled":
        member = str.__new__(cls, value)
        member._value_, member.label = value, label or value.replace("-", " ")
        return member
