"""Reads every version of one source file, parsing each distinct chunk once."""

import codecs
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from knowledge.history import rows
from knowledge.history.analysis import Analysis, analyze
from knowledge.history.chunks import Chunk, split_source
from knowledge.history.declarations import Declarations
from knowledge.history.lines import ChunkLines

BINARY_SUFFIXES = (".so", ".pyd", ".pyx")
SUFFIXES = (".py", ".pyi", *BINARY_SUFFIXES)
# A module with such a table names attributes in order to refuse them.
_REFUSALS = re.compile(rb"former_attr|expired_attr|removed_attr", re.IGNORECASE)
_DEEPEST_USE = 4


@dataclass
class FileHistory:
    rows: defaultdict[str, defaultdict[str, int]] = field(default_factory=rows.new_rows)
    versions: defaultdict[tuple[ChunkLines, ...], int] = field(default_factory=lambda: defaultdict(int))
    unparsed: int = 0
    """The releases in which some of the file did not parse."""
    parsed_chunks: int = 0


def module_of(path: str) -> tuple[str, bool]:
    """The dotted name for an installed path, and whether it is a package."""
    *folders, name = path.split("/")
    stem = name.partition(".")[0]
    return (".".join(folders), True) if stem == "__init__" else (".".join([*folders, stem]), False)


def read_file(path: str, contents: Iterable[tuple[bytes | None, int]], keep_source: bool) -> FileHistory:
    """Folds a file's contents, each given with the releases that have it."""
    module, is_package = module_of(path)
    declarations = Declarations(module, is_package)
    history = FileHistory()
    own = history.rows[rows.MODULE + module]
    analyses: dict[Chunk, Analysis] = {}
    masks: defaultdict[Chunk, int] = defaultdict(int)

    def analyzed(chunks: list[Chunk]) -> list[Analysis]:
        analyses.update((chunk, analyze(chunk, declarations)) for chunk in chunks if chunk not in analyses)
        return [analyses[chunk] for chunk in chunks]

    for content, mask in contents:
        own[rows.ITSELF] |= mask
        own[rows.PACKAGE] |= mask if is_package else 0
        if content is None:
            own[rows.DYNAMIC] |= mask
            history.unparsed |= 0 if path.endswith(BINARY_SUFFIXES) else mask
            continue
        source = content.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        chunks = list(split_source(source))
        if not all(analysis.is_parsed for analysis in analyzed(chunks)):
            # Unusual layout can put a cut in the wrong place.
            if analyzed([Chunk(source)])[0].is_parsed:
                chunks = [Chunk(source)]
            else:
                history.unparsed |= mask
        for chunk in chunks:
            masks[chunk] |= mask
        if path.endswith(".py"):
            history.versions[tuple(analyses[chunk].lines for chunk in chunks)] |= mask
    history.parsed_chunks = len(analyses)
    used = [(analyses[chunk], mask) for chunk, mask in masks.items()]
    for analysis, mask in used:
        for key, entry in analysis.facts:
            history.rows[key][entry] |= mask
    _add_served_names(own, used)
    _add_enum_members(own, history.rows)
    if path.endswith(".py"):
        _add_uses(history, path, own, used)
        if keep_source:
            _add_source(history, path, used)
    return history


def _add_served_names(own: defaultdict[str, int], used: list[tuple[Analysis, int]]) -> None:
    """A module's `__getattr__` may serve any name that the module has in a string."""
    serving = 0
    for entry, mask in own.items():
        serving |= mask if entry.startswith("__getattr__") else 0
    own[rows.DYNAMIC] |= serving
    for analysis, mask in used:
        serving &= ~mask if serving and _REFUSALS.search(analysis.code) else -1
    for analysis, mask in used:
        for name in analysis.quoted if mask & serving else ():
            own[rows.MENTIONED + name] |= mask & serving


def _add_enum_members(own: defaultdict[str, int], file_rows: Mapping[str, Mapping[str, int]]) -> None:
    """A module that makes names at run time may copy its enums' members to its top level, as PIL.Image does."""
    if dynamic := own.get(rows.DYNAMIC, 0):
        for row in [row for key, row in file_rows.items() if key.startswith(rows.CLASS)]:
            for member in (entry for entry in row if entry.isupper() and entry.isidentifier()):
                own[rows.MENTIONED + member] |= row[member] & dynamic


def _add_uses(history: FileHistory, path: str, own: dict[str, int], used: list[tuple[Analysis, int]]) -> None:
    """Records the names of other packages, with aliases such as `np` spelled out."""
    root = path.partition("/")[0]
    imports = defaultdict(list)
    for entry, mask in own.items():
        name, _, target = entry.partition("=")
        module, _, attribute = target.partition(":")
        if target and module.partition(".")[0] != root:
            imports[name].append((f"{module}.{name if attribute == '.' else attribute}".rstrip("."), mask))
    for analysis, mask in used:
        # An import inside a function holds for that function.
        local = {spelling[1:] for _, spelling in analysis.uses if spelling.startswith(":")}
        for level, spelling in analysis.uses:
            first, dot, rest = spelling.removeprefix(":").partition(".")
            is_absolute = spelling.startswith(":") or first in local
            for target, imported in [(first, mask)] if is_absolute and first != root else imports.get(first, ()):
                name = ".".join(f"{target}{dot}{rest}".split(".")[:_DEEPEST_USE])
                history.rows[rows.USES + name][f"{level} {path}"] |= mask & imported


def _add_source(history: FileHistory, path: str, used: list[tuple[Analysis, int]]) -> None:
    for analysis, mask in used:
        history.rows[f"{rows.SOURCE}{path}:{analysis.lines.name}"][analysis.code.decode(errors="replace")] |= mask
        for raised in analysis.raise_hashes:
            history.rows[rows.raises_key(raised)][path] |= mask
