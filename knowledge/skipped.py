"""What a reader yields in place of a record that it cannot use."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Skipped:
    """A record or file that was left out.

    `where` names the file and the line or index. Records are counted by `reason`, so what varies goes in `detail`.
    `is_error` tells a record that could not be read from one that holds no answer by its nature, such as a licence.
    """

    where: str
    reason: str
    detail: str = ""
    is_error: bool = True
