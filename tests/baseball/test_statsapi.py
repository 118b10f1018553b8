import copy
import datetime
import json
import random

import pytest

from perspective_nlg.baseball import statsapi
from perspective_nlg.baseball.form import BatterForm, PitcherForm, PostseasonSeries, TeamForm
from perspective_nlg.baseball.game import (
    Advance,
    Base,
    Ejection,
    Game,
    Mark,
    Outcome,
    Play,
    Position,
    Running,
    Side,
    Stage,
    Status,
)
from perspective_nlg.baseball.reading import read_games, read_scorecards
from perspective_nlg.baseball.rosters import Rosters
from perspective_nlg.baseball.scorekeeping import keep_score
from perspective_nlg.errors import InputError
from perspective_nlg.sources import MAX_NESTING

# The away side's batters are 101 to 109 and its pitcher 110; the home side's are 201 to 210.
PITCH = {"isPitch": True, "type": "pitch", "details": {"code": "B"}}
CLUBS = {
    "away": {"id": 147, "name": "New York Yankees", "teamName": "Yankees"},
    "home": {"id": 111, "name": "Boston Red Sox", "teamName": "Red Sox"},
}


def leg(runner, start, end, kind, index=0, out=False, credit=None, rbi=False):
    details = {"runner": {"id": runner}, "playIndex": index, "eventType": kind, "rbi": rbi, "earned": True}
    return {
        "movement": {"start": start, "outBase" if out else "end": end, "isOut": out},
        "details": details | {"isScoringEvent": end == "score"},
        "credits": [{"credit": credit, "position": {"code": "2"}}] if credit else [],
    }


def action(kind, player=None, position=None, order=None, text=""):
    return {
        "type": "action",
        "details": {"eventType": kind, "description": text},
        "player": player and {"id": player},
        "position": {"code": position or ""},
        "battingOrder": order,
    }


def at_bat(batter, kind, *legs, steps=(PITCH,), inning=1, text=""):
    return {
        "result": {"eventType": kind, "description": text},
        "about": {"inning": inning, "halfInning": "top" if batter < 200 else "bottom"},
        "matchup": {"batter": {"id": batter, "fullName": f"Al No{batter}"}},
        "playEvents": list(steps),
        "runners": list(legs),
    }


def strikeout(batter, inning=1, before=()):
    out = leg(batter, None, "1B", "strikeout", len(before), out=True)
    return at_bat(batter, "strikeout", out, steps=(*before, PITCH), inning=inning)


def hit(batter, kind="single", base="1B"):
    return at_bat(batter, kind, leg(batter, None, base, kind))


def player(number, order, *positions):
    return {
        "person": {"id": number, "fullName": f"Al No{number}"},
        "battingOrder": order,
        "allPositions": [{"code": str(position)} for position in positions],
    }


def squad(base):
    players = [player(base + spot, f"{spot}00", spot + 1) for spot in range(1, 10)]
    players += [player(base + 10, None, 1), player(base + 11, None, 1), player(base + 12, "101", 12)]
    return {"players": {f"ID{one['person']['id']}": one for one in players}, "pitchers": [base + 10]}


def feed(*at_bats, state="I"):
    data = {
        "game": {"pk": 900001, "type": "R"},
        "datetime": {"officialDate": "2024-06-01"},
        "status": {"codedGameState": state},
        "teams": CLUBS,
    }
    box = {"teams": {"away": squad(100), "home": squad(200)}}
    return copy.deepcopy(
        {"gameData": data, "liveData": {"plays": {"allPlays": list(at_bats)}, "boxscore": box}}
    )


def listed(data, number, side=None):
    side = side or ("away" if number < 200 else "home")
    return data["liveData"]["boxscore"]["teams"][side]["players"][f"ID{number}"]


def final():
    """The home side's first batter homers, and everyone else strikes out."""
    ball = PITCH | {"hitData": {"trajectory": "fly_ball", "location": "7", "totalDistance": 412.0}}
    home = leg(201, None, "score", "home_run", rbi=True)
    at_bats = []
    for inning in range(1, 10):
        turns = range(3 * inning - 3, 3 * inning)
        at_bats += [strikeout(101 + turn % 9, inning) for turn in turns]
        if inning == 1:
            at_bats.append(at_bat(201, "home_run", home, steps=[ball], text="Al No201 homers (12) to left."))
        at_bats += [strikeout(201 + (turn + 1) % 9, inning) for turn in turns if inning < 9]
    data = feed(*at_bats, state="F")
    innings = [
        {"num": n, "away": {"runs": 0}, "home": {"runs": int(n == 1)} if n < 9 else {}} for n in range(1, 10)
    ]
    totals = {"away": {"runs": 0, "hits": 0, "errors": 0}, "home": {"runs": 1, "hits": 1, "leftOnBase": 0}}
    data["liveData"]["linescore"] = {"innings": innings, "teams": totals}
    data["liveData"]["decisions"] = {"winner": {"id": 210}, "loser": {"id": 110}}
    data["gameData"]["teams"]["away"]["record"] = {"wins": 1, "losses": 2}
    data["gameData"]["teams"]["home"]["record"] = {"wins": 2, "losses": 1}
    listed(data, 201).update(stats={"batting": {"homeRuns": 1}}, seasonStats={"batting": {"homeRuns": 12}})
    listed(data, 210).update(
        stats={"pitching": {"inningsPitched": "9.0", "strikeOuts": 27, "earnedRuns": 0, "pitchesThrown": 27}},
        seasonStats={"pitching": {"wins": 5, "losses": 2, "saves": 0}},
    )
    return data


def read_all(data):
    found = []
    for entry in statsapi.entries(
        data if isinstance(data, str) else json.dumps(data), "feed.json", Rosters()
    ):
        try:
            found.append(entry if isinstance(entry, InputError) else entry.parse())
        except InputError as error:
            found.append(error)
    return found


def read(data):
    (game,) = read_all(data)
    if isinstance(game, InputError):
        raise game
    return game


def plays(game):
    return [event for event in game.events if isinstance(event, Play)]


def test_a_final_game_has_its_result_and_no_unplayed_ninth():
    game = read(final())
    assert (game.id, game.status, game.called, game.winning_pitcher) == ("900001", Status.FINAL, False, "210")
    assert keep_score(game).home.line == (1, 0, 0, 0, 0, 0, 0, 0)
    assert plays(game)[3].distance == 412
    assert (game.away.id, game.away.nickname, game.away.league) == ("NYY", "Yankees", "AL")
    assert "MLB Advanced Media" in game.notice


def test_season_figures_come_from_the_feed():
    season = read(final()).season
    assert (season.away, season.home) == (TeamForm(1, 2), TeamForm(2, 1))
    assert (season.batters, season.pitchers) == ({"201": BatterForm(12)}, {"210": PitcherForm(5, 2, 0)})


def test_figures_that_may_not_count_this_game_are_left_out():
    data = final()
    data["gameData"]["status"]["codedGameState"] = "O"
    listed(data, 201)["seasonStats"]["batting"]["homeRuns"] = 11
    season = read(data).season
    assert (season.home, season.batters, season.pitchers) == (None, {}, {})


def test_a_post_season_record_is_the_series_and_spring_training_has_none():
    data = final()
    data["gameData"]["game"]["type"] = "D"
    season = read(data).season
    assert (season.series, season.home, season.batters) == (PostseasonSeries(3, 1, 2, 3), None, {})
    data["gameData"]["game"]["type"] = "S"
    assert (read(data).stage, read(data).season) == (Stage.EXHIBITION, None)


@pytest.mark.parametrize("team", ["NYY", "nya", "BOS"])
def test_a_club_is_found_by_either_code_whatever_the_file_is_called(tmp_path, team):
    path = tmp_path / "notes.txt"
    path.write_text(json.dumps(final(), indent=1), encoding="utf-8-sig", newline="\r\n")
    assert [game.id for game in read_games([path], team=team, games=["900001"])] == ["900001"]


def test_a_runners_legs_make_one_advance():
    legs = [leg(101, "1B", "2B", "single"), leg(101, "2B", "3B", "error", credit="f_throwing_error")]
    play = plays(read(feed(hit(101), at_bat(102, "single", leg(102, None, "1B", "single"), *legs))))[1]
    assert play.advances == (Advance(Base.FIRST, Base.THIRD, on_error=True), Advance(Base.BATTER, Base.FIRST))
    assert [(error.position, error.throwing) for error in play.errors] == [(Position.CATCHER, True)]


def test_without_hit_data_the_description_gives_the_trajectory():
    out = at_bat(101, "field_out", leg(101, None, "1B", "field_out", out=True), text="Al No101 pops out.")
    (play,) = plays(read(feed(out)))
    assert (play.trajectory, play.distance) == ("pop", None)


def test_a_run_in_mid_at_bat_is_a_play_of_its_own():
    later = strikeout(102, before=[PITCH, action("balk")])
    later["runners"].append(leg(101, "3B", "score", "balk", 1))
    card = keep_score(read(feed(hit(101, "triple", "3B"), later)))
    assert [(play.play.running, play.runs) for play in card.plays[1:]] == [((Running.BALK,), 1), ((), 0)]


def test_a_double_steal_is_one_play():
    later = strikeout(103, before=[PITCH, action("stolen_base_2b"), action("stolen_base_3b")])
    later["runners"] += [leg(102, "1B", "2B", "stolen_base_2b", 1), leg(101, "2B", "3B", "stolen_base_3b", 2)]
    card = keep_score(read(feed(hit(101, "double", "2B"), hit(102), later)))
    assert (len(card.plays), [line.sb for line in card.away.batters[:2]]) == (4, [1, 1])


def test_a_pickoff_that_ends_an_inning_is_no_plate_appearance():
    picked = at_bat(
        104, "pickoff_1b", leg(103, "1B", "1B", "pickoff_1b", out=True), steps=[{"type": "pickoff"}]
    )
    card = keep_score(read(feed(strikeout(101), strikeout(102), hit(103), picked, strikeout(201))))
    assert (card.plays[3].play.running, card.away.batters[3].pa) == ((Running.PICKOFF,), 0)


@pytest.mark.parametrize(
    ("kind", "legs", "outcome", "at_bats", "errors"),
    [
        ("strikeout", [(None, "strikeout", None), ("1B", "wild_pitch", None)], Outcome.STRIKEOUT, 1, 0),
        ("catcher_interf", [("1B", "catcher_interf", "c_catcher_interf")], Outcome.INTERFERENCE, 0, 1),
        ("field_error", [("1B", "field_error", "f_interference")], Outcome.INTERFERENCE, 0, 1),
        ("sac_bunt", [("1B", "sac_bunt", "f_throwing_error")], Outcome.ERROR, 0, 1),
        ("sac_bunt", [("1B", "sac_bunt", None)], Outcome.FIELDERS_CHOICE, 0, 0),
        ("fan_interference", [("2B", "fan_interference", None)], Outcome.DOUBLE, 1, 0),
    ],
)
def test_rare_ways_of_reaching_base(kind, legs, outcome, at_bats, errors):
    legs = [leg(101, None, end, cause, credit=credit) for end, cause, credit in legs]
    card = keep_score(read(feed(at_bat(101, kind, *legs))))
    (play,) = card.plays
    assert (play.play.outcome, play.after.outs) == (outcome, 0)
    assert (card.away.batters[0].ab, card.home.errors) == (at_bats, errors)
    assert (Mark.SACRIFICE_BUNT in play.play.marks) == (kind == "sac_bunt")


def test_a_dropped_foul_is_an_error_and_the_batter_bats_on():
    dropped = action("error", 201, "2", text="Dropped foul pop error by the catcher.")
    card = keep_score(read(feed(strikeout(101, before=[PITCH, dropped]))))
    assert (card.home.errors, card.away.batters[0].pa) == (1, 1)


def test_a_pitcher_who_leaves_in_mid_at_bat_keeps_his_pitches_and_his_walk():
    steps = [PITCH, PITCH | {"count": {"balls": 2}}, action("pitching_substitution", 211), PITCH, PITCH]
    card = keep_score(read(feed(at_bat(101, "walk", leg(101, None, "1B", "walk", 4), steps=steps))))
    assert [(line.id, line.bb, line.pitches) for line in card.home.pitchers] == [("210", 1, 2), ("211", 0, 2)]


@pytest.mark.parametrize("order", [1, -1])
def test_a_pinch_runner_takes_the_automatic_runners_place(order):
    steps = [action("runner_placed", 109), action("offensive_substitution", 112, "12", "901")][::order]
    data = feed(strikeout(101, before=steps))
    listed(data, 112)["battingOrder"] = "901"
    assert keep_score(read(data)).plays[0].before.bases[1].player == "112"


def test_a_pitcher_stays_in_as_the_designated_hitter():
    change = [action("pitching_substitution", 111, "1", "101"), action("defensive_switch", 101, "10", "100")]
    data = feed(*map(strikeout, (101, 102, 103, 201)), strikeout(202, before=change))
    data["liveData"]["boxscore"]["teams"]["away"]["pitchers"] = [101, 111]
    listed(data, 101)["allPositions"] = [{"code": "1"}, {"code": "10"}]
    box = keep_score(read(data)).away
    assert [(line.id, line.outs) for line in box.pitchers] == [("101", 1), ("111", 1)]
    assert [line.id for line in box.batters] == [str(number) for number in range(101, 110)]


def test_a_pitcher_bats_when_the_designated_hitter_is_given_up():
    data = feed(strikeout(101), strikeout(110))
    listed(data, 110)["battingOrder"] = "201"
    assert [(line.order, line.so) for line in keep_score(read(data)).away.batters if line.id == "110"] == [
        (2, 1)
    ]


def test_a_man_on_both_sides_has_a_line_for_each():
    data = feed(hit(101), strikeout(102, before=[action("defensive_substitution", 101, "2", "101")]))
    data["liveData"]["boxscore"]["teams"]["home"]["players"]["ID101"] = player(101, "101", 2)
    card = keep_score(read(data))
    lines = [line for side in Side for line in card.box(side).batters if line.name == "Al No101"]
    assert [(line.id, line.h) for line in lines] == [("101-away", 1), ("101-home", 0)]


def test_pitching_lines_need_neither_pitches_nor_innings():
    data = final()
    del listed(data, 210)["stats"]["pitching"]["pitchesThrown"]
    del listed(data, 210)["stats"]["pitching"]["inningsPitched"]
    (line,) = keep_score(read(data)).home.pitchers
    assert (line.outs, line.pitches) == (27, 27)


def test_ejections_name_players_and_managers():
    steps = [
        action("ejection", 101, text="Yankees catcher Al No101 ejected by HP umpire Ed Blue."),
        action("ejection", 7, text="Red Sox manager Sam De Witt ejected by HP umpire Ed Blue."),
        action("ejection", 8, text="Somebody ejected."),
    ]
    game = read(feed(strikeout(101, before=steps)))
    ejected = [(one.person.last, one.side, one.manager) for one in game.events if isinstance(one, Ejection)]
    assert ejected == [("No101", Side.AWAY, False), ("De Witt", Side.HOME, True)]
    assert game.home.manager.name == "Sam De Witt"


@pytest.mark.parametrize(
    ("state", "status", "count"),
    [
        ("I", Status.IN_PROGRESS, 1),
        ("U", Status.SUSPENDED, 1),
        ("P", Status.SCHEDULED, 0),
        ("D", Status.POSTPONED, 0),
        ("C", Status.CANCELLED, 0),
    ],
)
def test_an_unfinished_game_needs_no_line_score_or_decisions(state, status, count):
    game = read(feed(hit(101), at_bat(102, None), state=state))
    assert (game.status, len(plays(game)), game.winning_pitcher) == (status, count, None)


def test_a_schedule_gives_unplayed_games_and_asks_for_the_feeds_of_the_rest():
    def day(date, *games):
        teams = {side: {"team": club} for side, club in CLUBS.items()}
        states = [{"gamePk": pk, "status": {"codedGameState": state}} for pk, state in games]
        return {"date": date, "games": [state | {"gameType": "R", "teams": teams} for state in states]}

    put_off, played, coming = read_all(
        {"dates": [day("2024-06-01", (1, "D")), day("2024-06-02", (1, "F"), (2, "S"))]}
    )
    assert (put_off.id, put_off.status, put_off.date) == (
        "1-2024-06-01",
        "postponed",
        datetime.date(2024, 6, 1),
    )
    assert "feed is needed (/api/v1.1/game/1/feed/live)" in str(played)
    assert (coming.id, coming.status) == ("2", Status.SCHEDULED)


def put(data, path, value):
    *parents, last = path
    for key in parents:
        data = data[key]
    data[last] = value


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("linescore teams home runs", 2, "runs of Red Sox: the totals say 2, but the plays give 1"),
        ("linescore teams home leftOnBase", 2, "left on base of Red Sox"),
        ("linescore innings 3 away runs", 1, "runs in inning 4 with Yankees at bat"),
        ("linescore", {}, "no runs to check the plays against"),
        ("boxscore teams home players ID201 stats batting rbi", 2, "runs batted in of Al No201"),
        (
            "boxscore teams home players ID210 stats pitching inningsPitched",
            "8.2",
            "say 26, but the plays give 27",
        ),
        ("plays allPlays 1 result eventType", "moonshot", r"play 1 \(top of inning 1, Al No102 .*'moonshot'"),
        ("plays allPlays 1 result eventType", "os_ruling_pending_primary", "has yet to rule"),
        ("plays allPlays 2 about inning", 2, r"play 2 \(top of inning 2, Al No103 batting\)"),
        ("plays allPlays 2 about inning", "x", r"\$.liveData.plays.allPlays\[2\].about.inning"),
    ],
)
def test_a_feed_that_disagrees_with_itself_is_held(path, value, message):
    data = final()
    put(data["liveData"], [int(key) if key.isdigit() else key for key in path.split()], value)
    with pytest.raises(InputError, match=f"^feed.json: .*{message}"):
        read(data)


def test_nesting_has_a_limit_that_brackets_in_text_do_not_count_towards():
    def nested(depth):
        return json.dumps(final() | {"note": '"' + "[" * 500})[:-1] + f', "x": {"[" * depth}{"]" * depth}}}'

    assert read(nested(MAX_NESTING - 1)).id == "900001"
    with pytest.raises(InputError, match=f"nests more than {MAX_NESTING} deep"):
        read(nested(MAX_NESTING))


def paths(value, path=()):
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, item in items:
        yield (*path, key)
        yield from paths(item, (*path, key))


def test_a_damaged_feed_gives_a_game_or_our_own_error():
    steps = [action("pitching_substitution", 211), action("runner_placed", 109), action("ejection", 101)]
    chance, found = random.Random(6), []
    wrong = [None, [], {}, "", "1B", "score", "single", "error", "F", "100", 0, -1, 1, 101, 210, 10**30, True]
    for sound in (final(), feed(strikeout(101, before=steps), hit(102))):
        text, places = json.dumps(sound), list(paths(sound))
        for _ in range(400):
            data = json.loads(text)
            put(data, chance.choice(places), chance.choice(wrong))
            found += read_all(data)
        for cut in chance.sample(range(len(text)), 20):
            assert isinstance(read_all(text[:cut])[0], InputError)
    assert {type(result) for result in found} == {Game, InputError}


@pytest.mark.corpus
def test_every_finished_feed_gives_its_own_box_score(corpus):
    files = sorted((corpus / "statsapi/final").iterdir())
    assert len(files) == 14
    batting = {
        "atBats": "ab",
        "runs": "r",
        "hits": "h",
        "rbi": "rbi",
        "baseOnBalls": "bb",
        "strikeOuts": "so",
    }
    batting |= {"homeRuns": "hr", "plateAppearances": "pa", "hitByPitch": "hbp", "sacFlies": "sf"}
    pitching = {"outs": "outs", "hits": "h", "runs": "r", "earnedRuns": "er", "baseOnBalls": "bb"}
    pitching |= {"strikeOuts": "so", "battersFaced": "batters_faced", "numberOfPitches": "pitches"}
    for file in files:
        (game,) = read_games([file])
        card, live = keep_score(game), json.loads(file.read_bytes())["liveData"]
        for side in Side:
            box, own = card.box(side), live["boxscore"]["teams"][side]
            totals = {
                "runs": box.runs,
                "hits": box.hits,
                "errors": box.errors,
                "leftOnBase": box.left_on_base,
            }
            assert totals.items() <= live["linescore"]["teams"][side].items()
            assert [int(line.id) for line in box.pitchers] == own["pitchers"]
            in_order = {key for key, one in own["players"].items() if "battingOrder" in one}
            assert {f"ID{line.id}" for line in box.batters} == in_order
            for lines, kind, fields in (
                (box.batters, "batting", batting),
                (box.pitchers, "pitching", pitching),
            ):
                for line in lines:
                    stats = own["players"][f"ID{line.id}"]["stats"][kind]
                    ours = {key: getattr(line, field) for key, field in fields.items()}
                    assert ours == {key: stats.get(key, 0) for key in fields}, (file.name, line.name)


@pytest.mark.corpus
def test_feeds_and_retrosheet_give_the_same_plays_and_lines(corpus):
    same = {"PHI202211030": 715720, "SEA202308090": 717055, "BOS202305030": 718323, "TBA202304130": 718594}
    archives = [corpus / "retrosheet/2023eve.zip", corpus / "retrosheet/postseason.zip"]
    games = [card.game for card in read_scorecards(archives, games=same)]
    assert len(games) == 4

    def shape(record, *but):
        return {key: getattr(record, key) for key in record.__struct_fields__ if key not in but}

    for theirs in games:
        (ours,) = read_games(list((corpus / "statsapi/final").glob(f"{same[theirs.id]}_*")))
        for one, other in zip(plays(ours), plays(theirs), strict=True):
            apart = ("batter", "line", "distance", *(() if other.fielder else ("fielder",)))
            assert shape(one, *apart) == shape(other, *apart)
        for side in Side:
            one, other = keep_score(ours).box(side), keep_score(theirs).box(side)
            for line, twin in zip(one.batters + one.pitchers, other.batters + other.pitchers, strict=True):
                assert shape(line, "id", "name", "positions") == shape(twin, "id", "name", "positions")
            for line, twin in zip(one.batters, other.batters, strict=True):
                assert set(line.positions) ^ set(twin.positions) <= {Position.DESIGNATED_HITTER}


@pytest.mark.corpus
def test_unfinished_feeds_and_schedules_give_no_results(corpus):
    games = [game for file in (corpus / "statsapi/unfinished").iterdir() for game in read_games([file])]
    assert sorted(game.status for game in games) == [Status.IN_PROGRESS] * 5 + [Status.SCHEDULED]
    found = list(read_games([corpus / "statsapi/schedule"]))
    assert [game.status for game in found if isinstance(game, Game)] == [Status.CANCELLED, Status.POSTPONED]
    assert all("feed is needed" in str(error) for error in found if not isinstance(error, Game))


@pytest.mark.parametrize("order", [1, -1])
def test_an_earlier_snapshot_never_hides_the_final(tmp_path, order):
    whole = final()
    early = feed()
    early["liveData"]["plays"]["allPlays"] = whole["liveData"]["plays"]["allPlays"][:1]
    for name, data in zip("ab", [early, whole][::order], strict=True):
        (tmp_path / name).write_text(json.dumps(data))
    (game,) = read_games([tmp_path])
    assert game.status is Status.FINAL
