"""A report made ready for scanning: unwrapped, and without the words that templates and error messages supply."""

import re
from collections.abc import Iterable, Iterator

import ahocorasick

_BOILERPLATE = tuple(
    (cue, re.compile(pattern, re.IGNORECASE))
    for cue, pattern in (
        ("<!--", r"<!--(?:(?!-->|<!--)[\s\S]){0,1500}+-->"),
        (
            "",
            r"[(\[] ?(?:e\.?g\b|ex[.:]|for example|such as|if |use |please "
            r"|请|如(?!下)|例如|比如|若)[^()\[\]\n]{0,160}[)\]]",
        ),
        ("e.g", r"e\.g\.[^\n:,)]{0,40}"),
        ("如", r"(?:例如|比如|,如(?![下果何图])):?[^\n,。:)]{0,40}"),
        ("python", r"""(?:\bTF [12]\.0: `?)?python3? -c "(?:import|from) [^"\n]{0,500}\""""),
        ("from versions", r"\(from versions:[^)]{0,4000}+\)?"),
        ("ignored the following", r"Ignored the following[^\n]{0,4000}?(?=\n|ERROR|$)"),
        ("set ld_library_path", r"Linux: set LD_LIBRARY_PATH|Windows: set PATH|Mac: set\s+DYLD_LIBRARY_PATH"),
        ("for instance, download", r"For instance, download cudnn\S{1,60}[\s\S]{0,160}?CUDA\\v10\.0"),
        ("on linux and path", r"LD_LIBRARY_PATH on LINUX and PATH on Windows"),
        ("mac os 10.11", r"After Mac OS 10\.11"),
        ("windows", r"(?:linux|windows|mac ?os|mac|android)(?: ?[/|] ?(?:linux|windows|mac ?os|mac|android)){2,}"),
        ("http", r"https?://(?![^\s)]{0,300}\.whl)[^\s)\]\"'\u4e00-\u9fff]{1,300}"),
    )
)
_NARROWEST_CONSOLE = 40
_PLACES_AT_EACH_END = 100


class Vocabulary:
    """The names to look for, all found in one pass."""

    def __init__(self, words: Iterable[str]) -> None:
        self._automaton = ahocorasick.Automaton()
        for word in words:
            self._automaton.add_word(word, word)
        self._automaton.make_automaton()

    def find(self, text: str) -> Iterator[tuple[str, int]]:
        """Yield each of its words that is in the text, with its offset."""
        return ((word, last + 1 - len(word)) for last, word in self._automaton.iter(text))


class ScannedText:
    """`lower` has the same offsets as `original`, and is what the patterns run on."""

    def __init__(self, raw: str, vocabulary: Vocabulary) -> None:
        text = _unwrap(raw).replace("İ", "I")  # the one letter whose lower case is longer
        lower = text.lower()
        for cue, pattern in _BOILERPLATE:
            if cue in lower:
                text = pattern.sub("", text)
        self.original = text
        self.lower = text.lower()
        self.places: dict[str, list[int]] = {}
        """Where each word of the vocabulary starts, other than in the middle of a longer one."""
        for word, at in vocabulary.find(self.lower):
            if not (self.is_letter(at - 1) and self.is_letter(at)):
                self.places.setdefault(word, []).append(at)
        # The two ends of a long log say the most.
        for places in self.places.values():
            del places[_PLACES_AT_EACH_END:-_PLACES_AT_EACH_END]

    def is_letter(self, at: int) -> bool:
        """Tell whether there is a letter at this offset."""
        return at >= 0 and "a" <= self.lower[at : at + 1] <= "z"

    def before(self, at: int, length: int) -> str:
        """Return up to `length` characters before an offset."""
        return self.lower[max(0, at - length) : at]


def _unwrap(text: str) -> str:
    """Rejoins lines that a console broke at its width. Tables have lines of one width too, and stay."""
    lines = text.split("\n")
    width = max(map(len, lines))
    broken = [len(line) == width and "   " not in line.strip() and line[:1] not in "+|-=*" for line in lines]
    if width < _NARROWEST_CONSOLE or sum(broken) < 2:
        return text
    return "".join(line if is_broken else line + "\n" for line, is_broken in zip(lines, broken, strict=True))
