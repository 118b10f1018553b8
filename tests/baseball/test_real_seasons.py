import zipfile

import pytest

from benchmarks.scorekeeping import Comparison, chadwick_rows, compare_players, compare_season
from perspective_nlg.baseball.game_json import SAMPLE, to_json
from perspective_nlg.baseball.reading import read_games, read_scorecards

pytestmark = pytest.mark.corpus


@pytest.mark.parametrize("name", ["1919", "2005", "2020", "post"])
def test_every_game_and_season_figure_agrees_with_the_game_logs(corpus, name):
    result = Comparison()
    compare_season(corpus / "retrosheet", name, players=False, result=result)
    assert [difference for difference in result.differences if difference[0] != "errors"] == []
    assert len(result.differences) < 0.005 * result.checked["errors"]
    assert result.checked["series" if name == "post" else "record"] > 0.9 * result.checked["games"]


def test_player_lines_agree_with_chadwick(corpus):
    events, result = corpus / "retrosheet/2023eve.zip", Comparison()
    cards = list(read_scorecards([events], team="ANA"))
    compare_players(cards, chadwick_rows(events, "2023", "2023ANA.EVA"), result)
    assert result.differences == []
    assert result.checked["batting lines"] > 1500


def test_the_bundled_game_is_the_real_one(corpus):
    (game,) = read_games([corpus / "retrosheet/2005eve.zip"], games=["BOS200507020"])
    assert to_json(game) == SAMPLE.read_text(encoding="utf-8")


def test_a_season_without_its_deduced_games_has_no_figures(corpus, tmp_path):
    with zipfile.ZipFile(corpus / "retrosheet/1919eve.zip") as archive:
        archive.extractall(tmp_path, [name for name in archive.namelist() if ".ED" not in name])
    assert {game.season for game in read_games([tmp_path], team="CIN")} == {None}
