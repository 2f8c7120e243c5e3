import pytest

import termqa


@pytest.mark.parametrize(
    ("typed", "cure"),
    [
        ("debate", "there is a “debate.csv”"),
        ("debat.csv", "there is a “debate.csv”"),
        ("My", "Put a name with spaces in quotes"),
        ("nothing.xlf", "Check the name and the folder"),
        ("nowhere/debate.csv", "Check the name and the folder"),
    ],
)
def test_a_missing_file_is_told_from_one_with_a_like_name(write, tmp_path, typed, cure):
    write("debate.csv", "en,fr\nYes,Oui\n")
    write("My job.csv", "en,fr\nYes,Oui\n")
    with pytest.raises(termqa.InputError, match=cure):
        termqa.check(tmp_path / typed)
