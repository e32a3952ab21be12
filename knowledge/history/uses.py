"""When a package stopped using a name of another package."""

from collections import defaultdict
from typing import NamedTuple

from knowledge.history import rows
from knowledge.history.history import History
from knowledge.history.release import after, newest, oldest, positions


class StoppedUse(NamedTuple):
    position: int
    """The first release that does without the name."""
    path: str
    """The file that last used it."""
    is_guarded: bool
    """It is still used, but only after a check or, if it used to be on import, only when called."""


def stopped_using(history: History, name: str, path: str, releases: int) -> StoppedUse | None:
    """When the use that a file makes of a dotted name in these releases ends, following it into other files."""
    levels: defaultdict[str, defaultdict[str, int]] = rows.new_rows()
    for key, row in history.store.rows(rows.USES + name):
        if key == rows.USES + name or key.startswith(f"{rows.USES}{name}."):
            for entry, mask in row.items():
                levels[entry[0]][entry[2:]] |= mask
    own = (path, rows.ANY_FILE)
    uses = levels[rows.ON_IMPORT]
    if not any(uses.get(file, 0) & releases for file in own):
        uses = defaultdict(int, {file: uses[file] | mask for file, mask in levels[rows.ON_CALL].items()})
    followed = {file for file in own if uses.get(file, 0) & releases}
    if not followed:
        return None
    last = max(newest(uses[file] & releases) for file in followed)
    for position in positions(history.every & after(1 << last)):
        bit = 1 << position
        # A file that takes the use up just as another drops it is where the code went.
        users = {file for file in followed if uses[file] & bit} or {
            file
            for file, mask in uses.items()
            if mask and oldest(mask & after(1 << last)) == position and not mask & bit >> 1
        }
        if not users:
            is_guarded = any(
                mask & bit for files in levels.values() for file, mask in files.items() if file in followed
            )
            return StoppedUse(position, min(followed - {rows.ANY_FILE}, default=path), is_guarded)
        followed = users
    return None
