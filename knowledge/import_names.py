"""Which package provides an import name."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from packaging.utils import canonicalize_name

from knowledge.files import DATA, read_yaml
from knowledge.writeup import Language


@dataclass(frozen=True)
class Provider:
    module: str
    package: str
    """Empty when pip cannot simply install it; the note says how to get it."""
    is_ml: bool
    is_also_local: bool
    """Projects often have a folder of their own with this name."""
    note: Mapping[Language, str] | None


def provider_of(module: str) -> Provider | None:
    """Return the distribution that provides a module, if the table has it."""
    return providers().get(module)


def provider_named(name: str) -> Provider | None:
    """Return the provider with this distribution name or, failing that, this import name, in any spelling."""
    return _by_name().get(canonicalize_name(name))


@cache
def _by_name() -> Mapping[str, Provider]:
    known = providers().values()
    by_module: dict[str, Provider] = {canonicalize_name(provider.module): provider for provider in known}
    return by_module | {canonicalize_name(provider.package): provider for provider in known if provider.package}


@cache
def providers() -> Mapping[str, Provider]:
    """Return the whole table, by module."""
    data = read_yaml(DATA / "tables" / "import_names.yaml")
    return {
        module: Provider(module, package or "", group == "ml", module in data["also_local"], data["notes"].get(module))
        for group in ("ml", "general")
        for module, package in data[group].items()
    }
