"""Measures masking both ways: python -m tools.masking [--show].

Made-up secrets should be masked. The lines of installed libraries' code and of real reports should not change.
"""

import argparse
import importlib.util
import json
import random
from collections.abc import Iterable, Iterator
from pathlib import Path

from bot.reading.redaction import redact
from tools.made_up_secrets import samples

LIBRARIES = ("transformers", "torch", "huggingface_hub", "sqlalchemy", "aiohttp")
REPORTS = Path(__file__).parents[1] / "tests" / "accuracy" / "threads" / "training"


def library_code(files_each: int, seed: int) -> Iterator[str]:
    """Yield random source files of libraries that handle tokens, keys and passwords."""
    for name in LIBRARIES:
        spec = importlib.util.find_spec(name)
        files = sorted(Path(spec.origin).parent.rglob("*.py")) if spec and spec.origin else []
        for path in random.Random(seed).sample(files, min(files_each, len(files))):
            yield path.read_text(encoding="utf-8")


def real_reports() -> Iterator[str]:
    """Yield the reports that the scorer is trained on."""
    for path in sorted(REPORTS.glob("*.jsonl")):
        yield from (json.loads(line)["text"] for line in path.read_text(encoding="utf-8").split("\n") if line)


def changed_lines(texts: Iterable[str]) -> tuple[list[str], int]:
    """Return the lines in which a credential was seen, and how many lines are not blank."""
    changed, total = [], 0
    for text in texts:
        lines = [line for line in text.split("\n") if line.strip()]
        kept = set(redact(text, keeps_personal=True).text.split("\n"))
        changed += [line for line in lines if line not in kept]
        total += len(lines)
    return changed, total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--secrets", type=int, default=20_000)
    parser.add_argument("--files", type=int, default=150, help="of each library")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", action="store_true", help="print each mistake")
    options = parser.parse_args()
    missed = [
        sample.text
        for sample in samples(options.secrets, options.seed)
        if not sample.is_masked_in(redact(sample.text).text)
    ]
    results = {
        "secrets missed": (missed, options.secrets),
        "lines of code changed": changed_lines(library_code(options.files, options.seed)),
        "lines of reports changed": changed_lines(real_reports()),
    }
    for name, (mistakes, total) in results.items():
        print(f"{name}: {len(mistakes):,} of {total:,} ({len(mistakes) / total:.3%})")
        for mistake in mistakes if options.show else ():
            print(f"  {mistake!r}")


if __name__ == "__main__":
    main()
