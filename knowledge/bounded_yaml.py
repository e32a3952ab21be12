"""Reads the YAML in a writeup, which any community's moderator may have typed."""

from typing import Any

import yaml

from knowledge.files import SafeLoader

YAML_ERRORS = (yaml.YAMLError, RecursionError, ValueError, LookupError, AttributeError)
"""What PyYAML raises for bad text. The last two come from a value that does not fit its tag, as in `!!bool x`."""
MAX_DEPTH = 20


def check_size(source: str, aliases: int = 0) -> None:
    """Raise a YAMLError for deep nesting, and for more aliases, which can make a small text expand without bound."""
    depth = 0
    for event in yaml.parse(source, Loader=SafeLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        aliases -= isinstance(event, yaml.AliasEvent)
        if aliases < 0:
            problem = "aliases are not allowed; quote text that starts with *"
        elif depth > MAX_DEPTH:
            problem = f"it is nested over {MAX_DEPTH} deep"
        else:
            continue
        mark: Any = event.start_mark  # the C parser has a class of its own
        raise yaml.MarkedYAMLError(problem=problem, problem_mark=mark)


def load(source: str, aliases: int = 0) -> Any:
    """Parse a text that passes `check_size`. Raises one of YAML_ERRORS."""
    check_size(source, aliases)
    return yaml.load(source, Loader=SafeLoader)
