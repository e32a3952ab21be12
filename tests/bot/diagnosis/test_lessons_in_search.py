from bot.context import Context
from bot.diagnosis.writeups.similarity import similar
from knowledge.parser import parse_writeup
from tests.writeups import writeup_text


def test_a_lesson_ranks_first_by_words_for_its_own_title(diagnoser):
    """Its index holds one document, so by that index's own counts no word would be rare."""
    title = "CUDA error on the Zephyr cluster when training"
    lesson = parse_writeup(writeup_text("ours").replace("Title of ours", title), "ours.md")
    ranking = similar(diagnoser.with_writeups([lesson])._indexes, title, None, lambda _: True)
    assert ranking.order[0] == "ours"


def test_a_long_post_on_another_subject_is_searched_by_meaning_only_for_the_projects_own_writeups(
    diagnoser, monkeypatch
):
    post = (
        "The scene is empty after I open a saved file. I drew three outlines on the scan yesterday and saved it all "
        "to one folder. Today the list on the left shows their names, but nothing appears in any of the views, "
        "whichever of them I select."
    )
    taught = diagnoser.with_writeups([parse_writeup(writeup_text("ours"), "ours.md")])
    encoded, encode = [], diagnoser.encoder.encode
    monkeypatch.setattr(diagnoser.encoder, "encode", lambda texts: encoded.append(texts) or encode(texts))

    def runs_the_encoder(bot, text):
        encoded.clear()
        bot.diagnose(text, Context(addressed=True))
        return bool(encoded)

    assert not runs_the_encoder(diagnoser, post)
    assert runs_the_encoder(taught, post)
    assert runs_the_encoder(diagnoser, f"{post} It is for training.")
    assert runs_the_encoder(diagnoser, post[:60])
