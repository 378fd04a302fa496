"""The offices that a pack can give a step to."""

from enum import StrEnum


class Role(StrEnum):
    ADMINISTRATOR = "administrator"
    ZONING_ADMINISTRATOR = "zoning_administrator"
    CLERK = "clerk"
    PUBLIC_WORKS_SUPERVISOR = "public_works_supervisor"
    ENGINEER = "engineer"
    INSPECTOR = "inspector"
    READ_ONLY = "read_only"

    @property
    def label(self) -> str:
        if self is Role.READ_ONLY:
            return "read-only"
        return self.value.replace("_", " ")
