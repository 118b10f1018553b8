import datetime
import os

import pytest

from perspective_nlg.baseball import reading
from perspective_nlg.baseball.form import BatterForm, PostseasonSeries
from perspective_nlg.baseball.game import Game
from perspective_nlg.baseball.reading import read_games
from tests.games import event_text

CLUBS = ("AAA", "BBB", "CCC", "DDD")
HOME_WIN, AWAY_WIN, TIE = {"b1": "HR"}, {"t1": "HR"}, {"called_after": "b9"}


def played(day, away, home, description=HOME_WIN, **more):
    return event_text(away=away, home=home, date=datetime.date(2003, 4, day), **description, **more)


def league():
    """AAA wins twice at BBB and twice at home, then loses twice at CCC and wins twice at home."""
    games = {}
    for first, pairs in {1: ("AB", "CD"), 3: ("BA", "DC"), 5: ("AC", "BD"), 7: ("CA", "DB")}.items():
        for day in (first, first + 1):
            for away, home in pairs:
                result = AWAY_WIN if (away, home) == ("A", "B") else HOME_WIN
                games[home * 3, day] = played(day, away * 3, home * 3, result)
    return games


@pytest.fixture
def season(tmp_path):
    def season(games, /, team_file=True, **options):
        for club in {key[0] for key in games}:
            (tmp_path / f"2003{club}.EVA").write_text(
                "".join(games[key] for key in sorted(games) if key[0] == club)
            )
        if team_file:
            rows = [f"{club},A,{club},Nine\n" for club in (*CLUBS, "ALS")]
            (tmp_path / "TEAM2003").write_text("".join(rows) + "NGR,,Negro,Stars\n")
        found = read_games([tmp_path], **options)
        return {(game.home.id, game.date.day): game.season for game in found if isinstance(game, Game)}

    return season


def test_a_club_has_its_record_streak_place_and_series(season):
    figures = season(league())
    fourth, fifth = figures["AAA", 4].home, figures["CCC", 5].away
    assert (fourth.wins, fourth.losses, fourth.streak, fourth.place, fourth.games_behind) == (4, 0, 4, 1, -2)
    assert (fourth.season_series_wins, fourth.series_over) == (4, True)
    assert (fifth.streak, fifth.streak_before, fifth.series_losses, fifth.series_over) == (-1, 4, 1, False)
    assert figures["AAA", 8].home.series_over is None


def test_players_have_their_totals_and_hitting_streaks(season):
    figures = season(league())
    assert figures["AAA", 4].batters["aaa1"] == BatterForm(4, 4, 3)
    assert figures["CCC", 5].batters["aaa1"] == BatterForm(4, 0, 4)
    pitcher = figures["CCC", 5].pitchers["aaap1"]
    assert (pitcher.wins, pitcher.losses, pitcher.starts_before) == (4, 1, 4)


def test_a_traded_player_keeps_his_totals(season):
    games = league()
    games["CCC", 5] = games["CCC", 5].replace("aaa1,", "aaa99,").replace("ccc1,", "aaa1,")
    assert season(games)["CCC", 5].batters["aaa1"].home_runs == 5


def test_games_that_are_filtered_out_still_count(season):
    assert season(league(), games=["AAA200304080"])["AAA", 8].home.wins == 6


def test_no_figures_are_given_without_every_clubs_file(season):
    assert not any(season({key: text for key, text in league().items() if key[0] != "DDD"}).values())


def test_some_real_clubs_without_a_team_file_are_not_a_season(season):
    games = {("BOS", 1): played(1, "TOR", "BOS"), ("TOR", 2): played(2, "BOS", "TOR")}
    assert list(season(games, team_file=False).values()) == [None, None]


def test_games_from_mid_season_are_not_a_season(season):
    games = {key: text.replace("200304", "200307").replace("/04/", "/07/") for key, text in league().items()}
    assert not any(season(games).values())


@pytest.mark.parametrize(
    "spoil",
    [lambda text: text.replace("HR", "ZZ"), lambda text: text.replace("data,", 'com,"Forfeit=V"\ndata,', 1)],
)
def test_a_refused_or_forfeited_game_ends_the_figures_that_depend_on_it(season, spoil):
    games = league()
    games["AAA", 3] = spoil(games["AAA", 3])
    figures = season(games)
    assert figures["BBB", 2].away.wins == 2
    later = figures["CCC", 5]
    assert later.away is None
    assert (later.home.wins, later.home.place) == (3, None)
    assert "aaa1" not in later.batters
    assert later.batters["ccc1"].home_runs == 3


def test_a_file_cut_between_two_games_gives_no_false_record(season):
    whole = season(league())
    cut = season({key: text for key, text in league().items() if key not in (("CCC", 5), ("CCC", 6))})
    assert cut["AAA", 4].home.wins == whole["AAA", 4].home.wins
    assert cut["AAA", 7] is None or cut["AAA", 7].home is cut["AAA", 7].away is None


def test_a_tie_is_no_decision_and_leaves_a_streak_unsaid(season):
    after = season(league() | {("AAA", 3): played(3, "BBB", "AAA", TIE)})["AAA", 4].home
    assert (after.wins, after.losses, after.streak) == (3, 0, None)


def test_a_suspended_game_gives_no_record_until_it_is_finished(season):
    suspended = played(3, "BBB", "AAA", {"b1": 'HR com,"Suspend=20030406,,0,1,6"'})
    figures = season(league() | {("AAA", 3): suspended})
    assert figures["AAA", 4].home is None
    assert figures["AAA", 7].home.wins == 5


def test_a_doubleheader_is_counted_in_order(season):
    both = played(3, "BBB", "AAA", AWAY_WIN, number=2) + played(3, "BBB", "AAA", number=1)
    assert season(league() | {("AAA", 3): both}, games=["AAA200304032"])["AAA", 3].home.streak_before == 3


def test_all_star_and_other_leagues_games_do_not_count(season):
    others = {
        ("ALS", 2): played(2, "NLS", "ALS").replace("als1,", "aaa1,"),
        ("NGR", 2): played(2, "NG2", "NGR"),
    }
    figures = season(league() | others)
    assert figures["AAA", 4].batters["aaa1"].home_runs == 4
    assert figures["ALS", 2] is figures["NGR", 2] is None


def test_the_cache_spares_the_other_games_and_survives_damage(season, tmp_path_factory, monkeypatch):
    cache = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("PNLG_CACHE", str(cache))
    scored, keep_score = [], reading.keep_score
    monkeypatch.setattr(reading, "keep_score", lambda game: scored.append(game.id) or keep_score(game))
    first = season(league(), games=["AAA200304080"])
    scored.clear()
    assert season(league(), games=["AAA200304080"]) == first
    assert scored == ["AAA200304080"]
    (file,) = cache.glob("seasons/*")
    file.write_bytes(file.read_bytes().replace(b"AAA", b"BBB"))
    assert season(league(), games=["AAA200304080"]) == first
    monkeypatch.setenv("PNLG_CACHE", os.devnull)
    assert season(league(), games=["AAA200304080"]) == first


def test_a_corrected_game_is_not_answered_from_the_cache(season):
    assert season(league())["AAA", 8].home.wins == 6
    assert season(league() | {("AAA", 3): played(3, "BBB", "AAA", AWAY_WIN)})["AAA", 8].home.wins == 5


@pytest.mark.parametrize(
    ("year", "skip", "known"), [(2004, None, 4), (2004, 23, 0), (2004, 26, 2), (2040, None, 4), (2040, 23, 0)]
)
def test_a_series_is_counted_only_from_its_first_game(tmp_path, year, skip, known):
    round_ = {"gametype": "worldseries"}
    texts = {
        day: event_text(away="SLN", home="BOS", date=f"{year}-10-{day}", b1="HR", info=round_)
        for day in (23, 24)
    }
    texts |= {
        day: event_text(away="BOS", home="SLN", date=f"{year}-10-{day}", t1="HR", info=round_)
        for day in (26, 27)
    }
    (tmp_path / "series").write_text("".join(text for day, text in texts.items() if day != skip))
    series = [game.season.series for game in read_games([tmp_path]) if game.season]
    sweep = [(1, 0, 1), (2, 0, 2), (3, 3, 0), (4, 4, 0)]
    assert series == [PostseasonSeries(*state, wins_needed=4) for state in sweep[:known]]
