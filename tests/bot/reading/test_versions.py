from bot.reading.versions import differences


def test_a_framework_and_its_package_are_one_difference():
    theirs = {"pytorch": "2.5.1", "torch": "2.5.1", "cuda": "12.4", "numpy": "1.26.4"}
    yours = {"pytorch": "2.3.1", "torch": "2.3.1", "cuda": "12.1", "numpy": "1.26.0"}
    assert differences(theirs, yours) == {"pytorch": ("2.5.1", "2.3.1"), "cuda": ("12.4", "12.1")}
