"""From a Diagnosis to the Answer that a person reads."""

from collections.abc import Mapping
from dataclasses import replace

from bot.diagnosis.result import Diagnosis, Match, Verdict
from bot.locales import say
from bot.markup import fence, shorten
from bot.reading.report import Report
from bot.replies.answer import REPLY_LIMIT, Answer, Section
from bot.replies.card_text import PLACEHOLDER, filled, opening
from bot.replies.fixes import fitting_fixes
from bot.replies.other_errors import about_other_error
from bot.replies.personal import about_versions, own_frame, provenance
from bot.replies.quotations import quoted_sections
from bot.replies.quoted_text import inline
from bot.replies.releases import about_releases
from knowledge.writeup import Advice, Card, Language

_HEADINGS = {"cause": ("cause", "fix"), "guide": ("meaning", "next_step"), "how-to": ("purpose", "steps")}
_QUOTE_LIMIT = 240
_TITLE_LIMIT = 200


def compose(diagnosis: Diagnosis, language: Language | None = None, limit: int = REPLY_LIMIT) -> Answer:
    """Write the reply to a diagnosis, in at most `limit` characters."""
    language = language or diagnosis.report.language
    if not (quoted := diagnosis.quoted):
        return _verdict(diagnosis, language, limit)
    if diagnosis.leads_with_quotations and not diagnosis.offered:
        title = say(f"quotations.{'docs_title' if quoted[0].quotation.kind == 'docs' else 'title'}", language)
        return _fitted(Answer(title, tuple(quoted_sections(quoted, language, limit - len(title) - 6))), limit)
    # The verdict gives way only to the quotations' titles and links, or when they lead, to half the reply.
    least = len(Answer("", tuple(quoted_sections(quoted, language, 0))).markdown()) + 2
    answer = _verdict(diagnosis, language, limit - max(least, limit // 2 * diagnosis.leads_with_quotations))
    if not diagnosis.leads_with_quotations:
        sections = quoted_sections(quoted, language, limit - len(answer.markdown()))
        # The footer is the verdict's source, and must not seem to be the quotations'.
        own = [*answer.sections, *([Section("", answer.footer)] if answer.footer else [])]
        return _fitted(Answer(answer.title, (*own, *sections)), limit)
    title = say("quotations.title", language)
    sections = quoted_sections(quoted, language, limit - len(answer.markdown()) - len(title) - 8)
    return _fitted(
        Answer(title, (*sections, Section("", f"**{inline(answer.title)}**"), *answer.sections), answer.footer), limit
    )


def _verdict(diagnosis: Diagnosis, language: Language, limit: int) -> Answer:
    if diagnosis.verdict is Verdict.CHAT:
        return Answer("", (Section("", say("answer.chat", language)),))
    if diagnosis.verdict is Verdict.UNKNOWN or not diagnosis.offered:
        return _unknown(diagnosis, language)
    if diagnosis.verdict is Verdict.POSSIBLE:
        return _candidates(diagnosis, language, limit)
    return _fitted(_explained(diagnosis, language), limit)


def compose_card(writeup: Advice, language: Language) -> Answer:
    """Present a writeup by itself, without a report."""
    return _fitted(whole_card(writeup, language), REPLY_LIMIT)


def _with_terms(card: Card, report: Report | None, values: Mapping[str, str]) -> Mapping[str, str]:
    """The report's situation fills the placeholders that the evidence does not."""
    text = "\n".join([card.cause, card.affects, card.check, *(fix.text for fix in card.fixes)])
    is_filled = values.keys() >= set(PLACEHOLDER.findall(text))
    return values if is_filled or not report else {**report.situation.terms, **values}


def whole_card(
    advice: Advice, language: Language, report: Report | None = None, values: Mapping[str, str] | None = None
) -> Answer:
    """Present advice with nothing cut, however long."""
    card = advice.card(language)
    values = _with_terms(card, report, values or {})
    cause, fix = (say(f"answer.{key}", language) for key in _HEADINGS[advice.kind])
    affects = [filled(card.affects, values), *about_versions(advice, language, report)]
    sections = [
        Section(cause, filled(card.cause, values)),
        Section(say("answer.affects", language), "\n".join(filter(None, affects))),
        *(Section(section.heading or fix, section.body) for section in fitting_fixes(card, report, values)),
        Section(say("answer.check", language), filled(card.check, values)),
    ]
    title = shorten(card.title, _TITLE_LIMIT)
    return Answer(title, tuple(section for section in sections if section.body), provenance(advice, language))


def _explained(diagnosis: Diagnosis, language: Language) -> Answer:
    match, report = diagnosis.offered[0], diagnosis.report
    answer = whole_card(match.advice, language, report, match.values)
    sections = list(answer.sections)
    if diagnosis.verdict is Verdict.GUIDE:
        answer = replace(answer, title=say("answer.guide_title", language, title=answer.title))
        if sections and (frame := own_frame(report, language)):
            sections[0] = replace(sections[0], body=f"{sections[0].body}\n{frame}")
    opening_lines = (*_quote(match, report, language), *about_releases(diagnosis, language))
    closing = (*_asked(diagnosis, language), *about_other_error(report, match.evidence, language))
    return replace(answer, sections=(*opening_lines, *sections, *closing))


def _quote(match: Match, report: Report, language: Language) -> list[Section]:
    # Quoting someone's only sentence back at them says nothing.
    if not match.evidence or (not report.errors and match.evidence[0].strip("…") in " ".join(report.prose.split())):
        return []
    # An error quoted as inline code keeps the closing backtick only.
    line = match.evidence[0].removesuffix("`") if match.evidence[0].count("`") == 1 else match.evidence[0]
    return [Section(say("answer.recognised", language), fence(line, _QUOTE_LIMIT))]


def _asked(diagnosis: Diagnosis, language: Language) -> list[Section]:
    texts = [question.text[language] for question in diagnosis.questions]
    heading = say("answer.lacking" if diagnosis.verdict is Verdict.UNKNOWN else "answer.questions", language)
    body = "\n".join(texts if len(texts) == 1 else (f"- {text}" for text in texts))
    return [Section(heading, body)] if texts else []


def _unknown(diagnosis: Diagnosis, language: Language) -> Answer:
    root = diagnosis.report.root
    body = say("answer.unknown", language) + (f"\n{fence(root.text, _QUOTE_LIMIT)}" if root else "")
    sections = (Section("", body), *about_releases(diagnosis, language), *_asked(diagnosis, language))
    return Answer(say("answer.unknown_title", language), sections)


def _candidates(diagnosis: Diagnosis, language: Language, limit: int) -> Answer:
    offered, report = diagnosis.offered, diagnosis.report
    quote = [*_quote(offered[0], report, language), *about_releases(diagnosis, language)]
    evidence = [line for match in offered for line in match.evidence]
    asked = [*_asked(diagnosis, language), *about_other_error(report, evidence, language)]
    title = say("answer.possible_title" if len(offered) == 1 else "answer.possibles_title", language)
    if all(match.advice.kind == "how-to" for match in offered):
        title = say("answer.possible_how_to_title", language)
    footer = provenance(offered[0].advice, language) if len(offered) == 1 else ""
    room = limit - len(Answer(title, (*quote, *asked), footer).markdown())
    sections = []
    for index, match in enumerate(offered):
        card = match.advice.card(language)
        values = _with_terms(card, report, match.values)
        heading = ("" if len(offered) == 1 else f"{index + 1}. ") + shorten(card.title, _TITLE_LIMIT)
        # The likeliest gets the most room, and leaves what it does not use to the next.
        share = int(room * (1, 0.55, 0.42)[len(offered) - index - 1]) - len(heading) - 8
        lead = say("answer.if_so", language)
        fixes = "\n".join(section.body for section in fitting_fixes(card, report, values))
        # The title already names the cause, so its explanation gives way to the fix.
        cause = opening(filled(card.cause, values), max(share // 3, share - len(fixes) - len(lead) - 2))
        fix = opening(fixes, share - len(cause) - len(lead) - 2)
        remedy = fix and lead + ("\n" if fix.startswith(("```", "- ", "1. ")) else "") + fix
        sections.append(Section(heading, "\n".join(filter(None, [cause, remedy]))))
        room -= len(heading) + len(sections[-1].body) + 7
    return _fitted(Answer(title, (*quote, *sections, *asked), footer), limit)


def _fitted(answer: Answer, limit: int) -> Answer:
    """Shortens the longest section until the whole fits. Lint keeps shipped cards from needing much of this."""
    sections = list(answer.sections)
    while sections and (excess := len(replace(answer, sections=tuple(sections)).markdown()) - limit) > 0:
        index = max(range(len(sections)), key=lambda at: len(sections[at].body))
        body = sections[index].body
        shorter = opening(body, max(len(body) - excess, len(body) // 2) - 1)
        sections[index : index + 1] = [replace(sections[index], body=shorter)] if shorter else []
    return replace(answer, sections=tuple(sections))
