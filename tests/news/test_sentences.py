import textwrap

import pytest

from perspective_nlg.news.article import Article
from perspective_nlg.news.sentences import sentences_of

LEAD = "The council closed the harbour bridge on Monday."


def split(text, title=""):
    return sentences_of([Article("a", text, title)])


def texts(text, title=""):
    return [one.text for one in split(text, title)]


def test_abbreviations_and_times_do_not_end_a_sentence():
    first = "Gov. Ann W. Lee met U.S. officials at 5 p.m. Monday."
    assert texts(f"{first} {LEAD}") == [first, LEAD]


def test_wrapped_lines_and_crlf_give_the_same_sentences():
    text = f"{LEAD} Engineers had found cracks in two of the piers that carry its northern span."
    assert texts("Bridge shut\r\n" + "\r\n".join(textwrap.wrap(text, 60))) == texts(text)


@pytest.mark.parametrize(
    ("original", "trimmed"),
    [
        (f"OSLO (Reuters) - {LEAD}", LEAD),
        (f"Oslo (CNN) {LEAD}", LEAD),
        (f"PORT ELLEN, Maine — {LEAD}", LEAD),
        ("But the bridge is not safe, police said.", "The bridge is not safe, police said."),
        ("Sen. Ann Lee, R-Ohio, denied it.", "Sen. Ann Lee denied it."),
        ("Ann Lee, 54, said it was safe.", "Ann Lee said it was safe."),
        ("Ann Lee, who runs the port, said it was safe.", "Ann Lee said it was safe."),
        ("The bridge (the oldest in town) is shut.", "The bridge is shut."),
    ],
)
def test_datelines_links_and_asides_are_trimmed(original, trimmed):
    assert [(one.original, one.text) for one in split(original)] == [(original, trimmed)]


@pytest.mark.parametrize(
    "sentence",
    [
        "The bridge, which police say is unsafe, will close.",
        "The mayor, who was not there, said it was safe.",
        "The theft (an alleged inside job) shut the port.",
        "Tolls will fall (assuming the loan is repaid).",
        "Al Roe, the father of Ann Lee, who runs the port, said it was safe.",
        "“The bridge, which is old, will close,” the mayor said.",
        "But for the storm, the bridge would be open.",
        "NATO - the alliance of 32 states - met on Monday.",
    ],
)
def test_attributions_negations_conditions_and_quotations_stay_whole(sentence):
    assert texts(sentence) == [sentence]


def test_boilerplate_and_captions_are_left_out_and_not_counted():
    text = f"A ship passes. (AP Photo/Al Roe)\n\nADVERTISEMENT\n\n{LEAD} Click here for more.\n\n© 2020 Post."
    assert [(one.index, one.text) for one in split(text)] == [(0, LEAD)]


def test_an_article_with_no_text_gives_its_title():
    assert texts("", "Council shuts bridge") == ["Council shuts bridge"]


@pytest.mark.parametrize(
    ("text", "dangles"),
    [
        ("She shut the port.", True),
        ("But he shut the port.", True),
        ("“The port is shut,” he said.", True),
        ("“The port is shut.”", True),
        ("The mayor wrote in a statement:\n\nThe port is a disgrace.", True),
        ("The port is a disgrace.\n\n— Ann Lee (@lee) May 3, 2020", True),
        ("“We shut it,” Ann Lee said.", False),
        ("Ann Lee said she shut the port.", False),
    ],
)
def test_a_sentence_dangles_if_its_subject_or_speaker_is_elsewhere(text, dangles):
    assert split(text)[-1].dangles == dangles


def test_a_surname_used_alone_is_noted():
    found = split("Mayor Ann Lee shut the port. Lee gave no date. Ships are waiting.")
    assert [one.surname for one in found] == ["", "Lee", ""]
