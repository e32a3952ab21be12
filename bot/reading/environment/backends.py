"""What a framework with a choice of backends, such as Keras, is running on."""

import re
from collections.abc import Mapping, Sequence

from bot.reading.environment.text import ScannedText
from knowledge.conditions import in_range
from knowledge.frameworks import Framework

_WORD = r"(?:backend\b|后端)"
_BETWEEN = r"""(?:[ \\/.:='"`\])(,]|is\b|to\b|as\b|[是为用]|设置?[为成]|换成|作为?){0,10}+"""


class Backends:
    def __init__(self, framework: Framework, names: Mapping[str, Sequence[str]]) -> None:
        """`names` holds the spellings of each framework, by id."""
        self.default, *others = framework.backends
        self._since = framework.separate_since
        self._ids = {name: id_ for id_ in others for name in names.get(id_, ())}
        name = "|".join(map(re.escape, self._ids)) or "(?!)"
        self._after = re.compile(rf"{_WORD}{_BETWEEN}({name})\b", re.ASCII)
        self._before = re.compile(rf"\b({name})(?: as(?: the| a| my)?|作为?)?[ `'\"-]{{0,3}}{_WORD}", re.ASCII)

    def is_separate(self, version: str) -> bool:
        """Whether this release can run on a backend other than the default."""
        return bool(in_range(version.partition("+")[0], f">={self._since}"))

    def other_in_use(self, text: ScannedText) -> str | None:
        """The backend that the report shows, when that is not the default."""
        if "backend" not in text.lower and "后端" not in text.lower:
            return None
        found = self._after.search(text.lower) or self._before.search(text.lower)
        return self._ids[found[1]] if found else None
