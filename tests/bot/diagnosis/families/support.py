from bot.diagnosis.candidate import Strength
from bot.diagnosis.families import FAMILIES
from bot.reading.reader import Reader
from knowledge.frameworks import load_frameworks
from knowledge.history.catalog import shipped_catalog

READER = Reader(load_frameworks())


def findings(text):
    report = READER.read(text)
    found = (candidate for family in FAMILIES for candidate in family.explain(report, shipped_catalog()))
    return sorted(found, key=lambda candidate: (candidate.kind != "cause", -candidate.strength, -candidate.weight))


def verdict(text):
    """The best finding's id, and the verdict that it leads to."""
    for best in findings(text):
        return best.id, "guide" if best.kind == "guide" else "known" if best.strength is Strength.PROVED else "possible"
    return None


def card(text, language="en"):
    best = findings(text)[0].advice.cards[language]
    return "\n".join([best.title, best.cause, best.fixes[0].text, best.check])


def traceback(path, statement, error):
    return f'Traceback (most recent call last):\n  File "{path}", line 8, in <module>\n    {statement}\n{error}'
