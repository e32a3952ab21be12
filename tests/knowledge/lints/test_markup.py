import pytest

from knowledge.lints.markup import stray_markup
from knowledge.writeup import Card, Fix


@pytest.mark.parametrize(
    ("title", "fix", "count"),
    [
        ("The `module.` prefix", Fix("Strip it."), 1),
        ("Call super().__init__() first", Fix("Call it."), 1),
        ("Title", Fix("Strip it.", "Fix for **Windows**"), 1),
        ("Title", Fix("Call `x.float() first."), 1),
        ("Title", Fix("**注意：**先备份。"), 1),
        ("K.* and labels of shape [N, 1] in state_dict", Fix("**Note:** `**kwargs`\n```\na ** b\n```"), 0),
    ],
)
def test_markup_that_would_show_as_typed(title, fix, count):
    assert len(list(stray_markup(Card(title, "Cause.", (fix,))))) == count
