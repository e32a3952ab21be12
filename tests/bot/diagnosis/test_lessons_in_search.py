from bot.diagnosis.writeups.similarity import similar
from knowledge.parser import parse_writeup
from tests.writeups import writeup_text


def test_a_lesson_ranks_first_by_words_for_its_own_title(diagnoser):
    """Its index holds one document, so by that index's own counts no word would be rare."""
    title = "CUDA error on the Zephyr cluster when training"
    lesson = parse_writeup(writeup_text("ours").replace("Title of ours", title), "ours.md")
    ranking = similar(diagnoser.with_writeups([lesson])._indexes, title, None, lambda _: True)
    assert ranking.order[0] == "ours"
