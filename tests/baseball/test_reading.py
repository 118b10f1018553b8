import datetime
import zipfile

import pytest

from perspective_nlg import sources
from perspective_nlg.baseball.game import Ejection, Game, Person, Side
from perspective_nlg.baseball.names import split_name
from perspective_nlg.baseball.reading import read_games, read_scorecards
from perspective_nlg.errors import InputError
from tests.games import event_text, game

FIRST = event_text(t1="K@CBSS S8@BX HR.1-H", date="2005-07-01")
SECOND = event_text(away="NYA", b1="HR")


@pytest.fixture
def read(tmp_path):
    def read(text, name="games.txt", **options):
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return list(read_games([tmp_path / name], **options))

    return read


def told(results):
    return [result.id if isinstance(result, Game) else str(result) for result in results]


def test_a_file_a_folder_and_a_zip_give_the_same_game_once(tmp_path):
    (tmp_path / "2005BOS.EVA").write_text(FIRST)
    (tmp_path / "notes.txt").write_text("Nothing to do with baseball.")
    with zipfile.ZipFile(tmp_path / "2005eve.zip", "w") as archive:
        archive.writestr("2005BOS.EVA", FIRST)
    (found,) = read_games([tmp_path / "2005eve.zip", tmp_path, tmp_path / "2005BOS.EVA"])
    assert (found.id, found.source) == ("BOS200507010", "2005eve.zip/2005BOS.EVA")
    assert "Retrosheet" in found.notice


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", ",,,\n").replace('"', ""),
        lambda text: text.replace("\n", "  \n"),
        lambda text: text.rstrip() + "\n\n,,,\n\x1a",
        lambda text: "\n".join(
            '"' + line.replace('"', "").replace(",", '","') + '"' for line in text.splitlines()
        ),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(read, save):
    assert read(save(FIRST + SECOND)) == read(FIRST + SECOND)


def test_a_bad_game_is_reported_and_the_others_still_come(read):
    text = FIRST.replace("HR.1-H", "HR.1-Z") + "\n" + SECOND
    line = text[: text.index("HR.1-Z")].count("\n") + 1
    assert told(read(text)) == [
        f"games.txt:{line}: BOS200507010: cannot read the play 'HR.1-Z'",
        "BOS200507020",
    ]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("id,BOS200507010\n", "", "no id"),
        ("info,visteam,TOR\n", "", "info,visteam"),
        ("play,1,0,tor1,", "play,1,0,", "7 fields"),
        ("play,1,0,tor1,", "play,one,0,tor1,", "the inning must be a number"),
        ("play,1,0,tor1,", "ploy,1,0,tor1,", "not a Retrosheet record"),
        ('start,tor1,"Al Abbott",0,1,8\n', "", "needs nine batters"),
    ],
)
def test_a_malformed_record_is_named(read, old, new, cause):
    error, other = read(FIRST.replace(old, new, 1) + SECOND)
    assert cause in error.cause
    assert other.id == "BOS200507020"


def test_a_file_that_ends_within_its_last_play_is_cut_short(read):
    _, error = read(FIRST + SECOND[: SECOND.index("\ndata,") - 2])
    assert isinstance(error, InputError)
    assert error.subject == "BOS200507020"


def test_filters_keep_a_game_a_team_or_a_day(read):
    assert told(read(FIRST + SECOND, games=["BOS200507020"])) == ["BOS200507020"]
    assert told(read(FIRST + SECOND, team="tor")) == ["BOS200507010"]
    assert told(read(FIRST + SECOND, date=datetime.date(2005, 7, 2))) == ["BOS200507020"]


def test_a_fault_in_a_game_that_was_not_asked_for_is_not_told(read):
    assert told(read(FIRST.replace("HR", "ZZ") + SECOND, team="NYA")) == ["BOS200507020"]


def test_asking_for_what_is_not_there_is_an_error(read, tmp_path):
    assert told(read(FIRST, games=["NYA200507010"])) == ["NYA200507010: no game in the input has this id"]
    assert told(read(FIRST, team="SEA")) == ["the input has no game of SEA (its teams are BOS, TOR)"]
    assert "no such file" in told(read_games([tmp_path / "absent"]))[0]
    assert "holds no games" in told(read(""))[0]
    assert "damaged or cut short" in told(read(b"PK\x03\x04 and no more"))[0]


def test_sizes_are_limited(read, tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "MAX_FILE_BYTES", 100)
    monkeypatch.setattr(sources, "MAX_UNPACKED_BYTES", 100)
    with zipfile.ZipFile(tmp_path / "big.zip", "w") as archive:
        archive.writestr("2005BOS.EVA", FIRST)
    assert "file is over the limit" in told(read(FIRST))[0]
    assert "unpacks to over the limit" in told(read_games([tmp_path / "big.zip"]))[0]


def test_a_box_score_is_passed_over_where_the_plays_are_given(read):
    box = FIRST[: FIRST.index("play,")] + "stat,bline,tor1,0,1,1,4,0,0\n"
    assert told(read(box + FIRST)) == ["BOS200507010"]
    assert "it has no plays" in told(read(box))[0]


def test_rosters_and_team_files_name_players_and_unknown_clubs(tmp_path):
    (tmp_path / "2005BOS.EVA").write_text(event_text(away="ZZZ"))
    (tmp_path / "BOS2005.ROS").write_text("bos1,Sawyer Smith,Sammy,L,L,BOS,OF\n")
    (tmp_path / "TEAM2005").write_text("ZZZ,,St.Paul,Saints\n")
    (found,) = read_games([tmp_path])
    assert found.home.players[0] == Person("bos1", "Sawyer Smith", "Sammy")
    assert (found.away.city, found.away.nickname) == ("St. Paul", "Saints")


@pytest.mark.parametrize("read", [read_games, read_scorecards])
@pytest.mark.parametrize(
    ("name", "row"), [("BOS2005.ROS", "bos1,Peña,José,L,L,BOS,OF"), ("TEAM2005", "ZZZ,,Montréal,Royaux")]
)
def test_a_roster_that_is_not_utf8_holds_the_game_and_names_its_line(tmp_path, name, row, read):
    (tmp_path / "2005BOS.EVA").write_text(event_text(away="ZZZ"))
    (tmp_path / name).write_text(f"\n{row}\n", "cp1252")
    (error,) = read([tmp_path])
    assert f"{name}:2: this is not UTF-8 text" in str(error)


@pytest.mark.parametrize(
    ("person", "name", "parts"),
    [
        ("delaj001", "Jorge De La Rosa", ("Jorge", "De La Rosa", "")),
        ("x", "Andy Van Slyke", ("Andy", "Van Slyke", "")),
        ("parkc002", "Chan Ho Park", ("Chan Ho", "Park", "")),
        ("grifk002", "Ken Griffey Jr.", ("Ken", "Griffey", "Jr.")),
        ("martj006", "J. D. Martinez", ("J.D.", "Martinez", "")),
        ("x", "Ichiro", ("", "Ichiro", "")),
    ],
)
def test_a_name_is_split_without_a_roster(person, name, parts):
    split = split_name(person, name)
    assert (split.first, split.last, split.suffix) == parts


@pytest.mark.parametrize(
    ("club", "year", "expected"),
    [
        ("ANA", 2004, "Anaheim Angels AL West"),
        ("ANA", 2005, "Los Angeles Angels AL West"),
        ("HOU", 2012, "Houston Astros NL Central"),
        ("SLA", 1919, "St. Louis Browns AL "),
        ("CLE", 2023, "Cleveland Guardians AL Central"),
    ],
)
def test_a_club_has_the_name_and_division_of_its_year(club, year, expected):
    team = game(away=club, date=f"{year}-07-02").away
    assert f"{team.city} {team.nickname} {team.league} {team.division}" == expected


@pytest.mark.parametrize(("year", "name"), [(2001, "Enron Field"), (2002, ""), (2005, "Minute Maid Park")])
def test_a_park_has_the_name_of_its_year_or_none(year, name):
    park = game(date=f"{year}-07-02", info={"site": "HOU03"}).park
    assert (park.name, park.city) == (name, "Houston")


@pytest.mark.parametrize(
    ("record", "prose", "expected"),
    [
        ("tor2,P", "Baker ejected", [("Ben Baker", Side.AWAY, False)]),
        ("doylp801,M", "Red Sox Manager Pete Doyle ejected", [("Pete Doyle", Side.HOME, True)]),
        ("doylp801,M", "$Doyle ejected by HP umpire Paul Doyle", [("Doyle", None, True)]),
        ("doylp801,M", "The manager was ejected", []),
    ],
)
def test_an_ejection_says_only_what_is_sure(record, prose, expected):
    events = game(t1=["K", f'com,"ej,{record},umpi901,Balls and strikes"', f'com,"{prose}"']).events
    assert [(e.person.name, e.side, e.manager) for e in events if isinstance(e, Ejection)] == expected
