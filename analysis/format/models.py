"""The base of the pydantic models of a run folder's JSON files, and the field types that they share."""

import json
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from analysis.format.errors import CURE, RunError, damaged
from analysis.format.files import json_bytes
from analysis.format.layout import FIRST_FORMAT, FORMAT_VERSION

T = TypeVar("T")
Count = Annotated[int, Field(strict=True, ge=0, lt=2**63)]
Positive = Annotated[int, Field(strict=True, gt=0, lt=2**63)]
Number = Annotated[float, Field(strict=True, allow_inf_nan=False)]
NonEmpty = Annotated[T, Field(min_length=1)]


class Model(BaseModel):
    """A JSON file, or an object in one. A field with a default may be absent, and undeclared keys are kept.

    Validators are built on first use, so a command pays only for the files that it reads or writes.
    """

    model_config = ConfigDict(defer_build=True, extra="allow")

    @classmethod
    def read(cls, path: Path) -> Self:
        """Read the file, or raise a RunError that names it."""
        try:
            return cls.model_validate(read_json(path))
        except ValidationError:
            raise damaged(path) from None

    def as_dict(self) -> dict[str, Any]:
        """Return the content as it is saved."""
        return self.model_dump(mode="json", exclude_unset=True)

    def as_bytes(self) -> bytes:
        """Return the bytes of the file."""
        return json_bytes(self.as_dict())


class Progress(Model):
    """The number of games that were planned, and the number that were on disk when the file was last written."""

    planned: Count
    played: Count


def read_json(path: Path) -> dict[str, Any]:
    """Return the object in a JSON file. Raise RunError if it has none, or if it is in a format that cannot be read."""
    try:
        content: dict[str, Any] = json.loads(path.read_bytes())
        version = content.get("format_version", FORMAT_VERSION)
        if version > FORMAT_VERSION:
            raise RunError(
                f"{path}: the run is in format {version}, and this version of Parkbench reads up to "
                f"format {FORMAT_VERSION}. Upgrade Parkbench."
            )
        if version < FIRST_FORMAT:
            raise RunError(f"{path}: no release of Parkbench wrote format {version}. {CURE}")
    except (OSError, ValueError, TypeError, AttributeError, RecursionError):
        raise damaged(path) from None
    return content
