"""The kinds of row in a history file. A row maps each of its entries to the releases that have it."""

from collections import defaultdict

Row = dict[str, int]
Fact = tuple[str, str]
"""A row's key, and one entry."""

# Key prefixes, with what follows them and what the entries are.
MODULE = "module:"  # dotted module: `name`, `name(parameters)`, `Class:`, `name=module:attribute`, and the marks below
CLASS = "class:"  # module:Class: `member`, `method(parameters)`, and the marks below
DEFINED = "defined:"  # bare name of a function or class: the modules that define it
REPLACED = "replaced:"  # a deprecated name: `successor owner`, where either may be empty
USES = "uses:"  # dotted name in another package: `level path`
REQUIRES = "requires"  # requirements, as declared
# Only learned histories have these, since they hold the project's own text.
SOURCE = "source:"  # path:function: its text, without comments and docstrings
RAISES = "raises:"  # hash of a message or of a raise's line: the paths that have it
COMMITS = "commits:"  # path: `commit message`
NOTES = "notes:"  # a name: `place text` of the changelog entries that mention it

# Marks in the rows of modules and classes.
ITSELF = "."
PACKAGE = "/"
DYNAMIC = "?"  # makes names at run time, so absence proves nothing
STAR = "*"  # before a star-imported module; among parameters, **kwargs
LISTED = "+"  # before a name in __all__; alone, __all__ is computed
MENTIONED = "~"  # before a string that a module's __getattr__ may serve
DELETED = "-"
OPTIONAL = "!"  # before an import inside `try`, until it is known whether its module exists
BASE = "^"
FIELD = "%"  # before an annotated member; alone, the class is a dataclass
INSTANCE = "@"  # before an attribute that a method sets

# How a name of another package is used.
ON_IMPORT, ON_CALL, GUARDED = "i", "c", "g"
ANY_FILE = "*"


def raises_key(hashed: int) -> str:
    """The key of the row for a message's or a line's hash."""
    return f"{RAISES}{hashed:08x}"


def new_rows() -> defaultdict[str, defaultdict[str, int]]:
    """Rows that masks can be added to with `|=`."""
    return defaultdict(lambda: defaultdict(int))
