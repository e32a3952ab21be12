"""What a forum's search box does, for comparison: `python -m tools.search_baseline THREADS.jsonl [DOCS]`.

It indexes opening posts and the manual's sections with bm25s, and answers each JSON line with three of each.
"""

import json
import sys
from pathlib import Path

import bm25s

from knowledge.files import read_text


def main(threads: str, docs: str | None = None) -> None:
    records = [json.loads(line) for line in read_text(Path(threads)).split("\n") if line]
    collections = [[f"{record['title']}\n{record['posts'][0]['text'][:2000]}" for record in records]]
    if docs:
        collections.append([part for page in Path(docs).rglob("*.md") for part in read_text(page).split("\n#")])
    indexes = [bm25s.BM25() for _ in collections]
    for index, texts in zip(indexes, collections, strict=True):
        index.index(bm25s.tokenize(texts, show_progress=False), show_progress=False)
    for line in sys.stdin:
        (words,) = bm25s.tokenize(json.loads(line)["text"][:4000], return_ids=False, show_progress=False)
        found = [index.retrieve([list(set(words))], k=3, show_progress=False).documents[0] for index in indexes]
        print(json.dumps([rows.tolist() for rows in found]), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
