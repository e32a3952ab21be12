"""The bot's reasoning, in plain English text, for writeup authors and moderators."""

from bot.diagnosis.result import Diagnosis
from bot.markup import shorten


def explain(diagnosis: Diagnosis) -> str:
    """List what was read from the report, and why each candidate won or lost."""
    report = diagnosis.report
    lines = [f"Verdict: {diagnosis.verdict.value}", f"Tone: {diagnosis.tone}", "Errors:"]
    for error in report.errors:
        role = "root" if error is report.root else "warning" if error.is_warning else "error"
        lines.append(f"  {role}{' (wrapper)' if error.is_wrapper else ''}: {shorten(error.text, 160)}")
    lines.append("Environment:")
    for name, fact in {**report.environment.facts, **report.environment.packages}.items():
        source = f": {shorten(fact.source, 80)}" if fact.source else ""
        lines.append(f"  {name} = {fact.value} ({fact.origin.name.lower()}{source})")
    lines.append("Candidates:")
    for match in (*diagnosis.matches, *diagnosis.losers):
        lines.append(f"  {'offered' if match.offered else 'lost'} {match.id} ({match.confidence:.2f}): {match.reason}")
        counted = sorted(match.counted.items(), key=lambda item: -abs(item[1]))
        if shown := [f"{name} {amount:+.1f}" for name, amount in counted if round(amount, 1)]:
            lines.append(f"    log-odds: {', '.join(shown)}")
    if diagnosis.related:
        lines.append("Related:")
    for related in diagnosis.related:
        state = "shown" if related.shown else "not shown"
        lines.append(f"  {state} {related.quotation.url} ({related.confidence:.2f}): {related.reason}")
    return "\n".join(lines)
