import perspective_nlg as pnlg
from perspective_nlg.baseball.game_json import SAMPLE
from tests.docs.pages import README


def test_its_stories_are_what_the_demo_prints():
    for story in pnlg.recap(SAMPLE, length="short"):
        assert "<br><br>".join([f"**{story.headline}**", *story.paragraphs[:2]]) in README.read_text("utf-8")
