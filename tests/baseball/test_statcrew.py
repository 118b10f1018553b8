"""StatCrew XML, on a softball game that the tests write, and on a real export."""

import random
import re

import pytest

from perspective_nlg.baseball.game import Base, Mark, Outcome, PlacedRunner, Play, Running, Status
from perspective_nlg.baseball.reading import read_games
from perspective_nlg.baseball.scorekeeping import keep_score
from perspective_nlg.errors import InputError

NAMES = {
    "V": ["Abel", "Boyd", "Cruz", "Dunn", "Egan", "Ford", "Gray", "Hale", "Ives", "Judd", "Kemp"],
    "H": ["Lamb", "Muñoz", "Nash", "Orr", "Pike", "Quinn", "Ross", "Shaw", "Tate", "Udall", "Voss"],
}
#: The fourth batter is the DP, and the pitcher, tenth, is the FLEX.
POSITIONS = ["cf", "ss", "3b", "dp", "1b", "c", "lf", "rf", "2b", "p"]
GROUNDER = 'action="63" out="1" ab="1" gndout="1"'
SINGLE = 'action="1B LF" tobase="1" ab="1" h="1"'
HOMER = 'action="HR LF RBI" tobase="4" ab="1" h="1" hr="1" rbi="1" scored="1"'


class Scorer:
    """Writes a game, play by play."""

    def __init__(self):
        self.halves, self.up = [], {"V": 0, "H": 0}

    def half(self):
        self.side = "VH"[len(self.halves) % 2]
        self.halves.append([])
        return self

    def note(self, inner, attributes=""):
        self.halves[-1].append(f"<play {attributes}>{inner}</play>")
        return self

    def bat(self, result, inner="", attributes="", times=1):
        for _ in range(times):
            name = NAMES[self.side][self.up[self.side] % 9]
            self.up[self.side] += 1
            self.note(f'<batter name="{name}" {result}/>{inner}', attributes)
        return self

    def outs(self, number=3):
        return self.bat(GROUNDER, times=number)

    def quiet(self, halves):
        for _ in range(halves):
            self.half().outs()
        return self

    def xml(self, home_runs, complete="Y"):
        lines = ['<?xml version="1.0"?>', "<bsgame>"]
        lines.append('<venue date="4/3/2021" stadium="Elm Field" location="Salem, Ore." schedinn="7"/>')
        for side, name, runs, decision in (("V", "Alder", 0, "loss"), ("H", "Birch", home_runs, "win")):
            lines += [f'<team vh="{side}" id="{name}" name="{name}" record="9-4">']
            lines += [f'<linescore runs="{runs}"/>', "<starters>"]
            for spot, (who, position) in enumerate(zip(NAMES[side], POSITIONS, strict=False), 1):
                lines.append(f'<starter spot="{spot}" name="{who}" pos="{position}"/>')
            lines.append("</starters>")
            for spot, who in enumerate(NAMES[side], 1):
                pitching = f'<pitching {decision}="5-2"/>' if spot == 10 else ""
                lines.append(f'<player name="Ann {who}" shortname="{who}" gp="1">{pitching}</player>')
            lines.append("</team>")
        lines.append("<plays>")
        for index, plays in enumerate(self.halves):
            lines += [f'<inning number="{index // 2 + 1}"><batting vh="{"VH"[index % 2]}">', *plays]
            lines.append("</batting></inning>")
        return "\n".join([*lines, "</plays>", f'<status complete="{complete}"/>', "</bsgame>"])


def won_after(first_inning, runs=1):
    """A seven-inning game in which only the bottom of the first has any action."""
    return first_inning(Scorer().quiet(1).half()).quiet(11).xml(runs)


PLAIN = won_after(lambda half: half.bat(HOMER).outs())


@pytest.fixture
def read(tmp_path):
    def read(document):
        path = tmp_path / "game.txt"
        path.write_bytes(document if isinstance(document, bytes) else document.encode())
        [result] = read_games([path])
        return result

    return read


def plays(game):
    return [event for event in game.events if isinstance(event, Play)]


def line_of(document, text):
    return document[: document.index(text)].count("\n") + 1


def test_a_softball_game_has_its_names_decisions_and_park(read):
    game = read(PLAIN)
    card = keep_score(game)
    assert (game.softball, game.scheduled_innings, str(game.date)) == (True, 7, "2021-04-03")
    assert (card.away.runs, card.home.runs, game.park.name) == (0, 1, "Elm Field")
    assert [line.name for line in card.home.batters][:2] == ["Ann Lamb", "Ann Muñoz"]
    assert (card.home.batters[0].rbi, card.home.pitchers[0].id) == (1, game.winning_pitcher)


@pytest.mark.parametrize(
    ("typed", "first", "last"),
    [
        ("MCCOY,Ann", "Ann", "McCoy"),
        ("ANN LAMB", "Ann", "Lamb"),
        ("Lamb, Mary Jo", "Mary Jo", "Lamb"),
        ("Ann Lamb, Jr.", "Ann", "Lamb"),
        ("Hoorn, Ada van", "Ada", "van Hoorn"),
    ],
)
def test_names_are_printed_properly(read, typed, first, last):
    person = read(PLAIN.replace("Ann Lamb", typed)).home.players[0]
    assert (person.first, person.last) == (first, last)


def test_a_file_saved_on_windows_is_the_same_game(read):
    assert read("\ufeff" + PLAIN.replace("\n", "\r\n")) == read(PLAIN)


@pytest.mark.parametrize(
    ("old", "new", "softball"),
    [
        ("bsgame", "sbgame", True),
        ("<venue", '<venue gender="W"', True),
        ("<venue", '<venue gender="M"', False),
    ],
)
def test_the_sport_is_told_by_the_root_or_the_gender(read, old, new, softball):
    assert read(PLAIN.replace('"dp"', '"dh"').replace(old, new)).softball is softball


def test_seven_innings_alone_do_not_say_which_sport_it_is(read):
    assert "gender" in read(PLAIN.replace('"dp"', '"dh"')).cause


def test_a_run_rule_ends_the_game_in_the_fifth(read):
    card = keep_score(read(Scorer().quiet(1).half().bat(HOMER, times=8).outs().quiet(7).xml(8)))
    assert (card.run_rule, card.away.line) == (True, (0,) * 5)


@pytest.mark.parametrize(
    ("runs", "innings", "run_rule"), [(10, 7, True), (9, 7, False), (10, 6, False), (10, 9, False)]
)
def test_baseball_has_its_run_rule_at_ten_runs_from_the_seventh(read, runs, innings, run_rule):
    document = Scorer().quiet(1).half().bat(HOMER, times=runs).outs().quiet(2 * innings - 3).xml(runs)
    game = read(document.replace('"dp"', '"dh"').replace('schedinn="7"', 'schedinn="9"'))
    assert (game.softball, keep_score(game).run_rule) == (False, run_rule)


def test_the_tiebreak_runner_starts_on_second(read):
    scorer = Scorer().quiet(15).half().note('<narrative text="Nash placed on second."/>')
    scorer.bat(SINGLE + ' rbi="1"', '<runner base="2" name="Nash" tobase="4" scored="1"/>')
    game = read(scorer.xml(1))
    assert [event.base for event in game.events if isinstance(event, PlacedRunner)] == [Base.SECOND]
    assert [line.name for line in keep_score(game).home.batters if line.r] == ["Ann Nash"]


@pytest.mark.parametrize("spot", [1, 0], ids=["re-entry", "courtesy runner"])
def test_a_starter_bats_again_after_another_runs_for_her(read, spot):
    def inning(half):
        half.bat(SINGLE).note(f'<sub vh="H" spot="{spot}" who="Voss" for="Lamb" pos="pr"/>')
        half.note('<runner base="1" name="Voss" action="+ SB" tobase="2"/>')
        half.bat(HOMER.replace('rbi="1"', 'rbi="2"'), '<runner base="2" name="Voss" scored="1"/>')
        return half.note('<sub vh="H" spot="1" who="Lamb" for="Voss" pos="cf"/>').outs()

    box = {line.name: line for line in keep_score(read(won_after(inning, 2))).home.batters}
    assert (box["Ann Voss"].r, box["Ann Voss"].sb, box["Ann Lamb"].r, box["Ann Lamb"].ab) == (1, 1, 0, 3)


def test_the_flex_may_bat_for_the_dp(read):
    def inning(half):
        half.bat(HOMER).outs(2).note('<sub vh="H" spot="4" who="Udall" for="Orr" pos="p"/>')
        return half.note('<sub vh="H" spot="10" who="/" for="Udall"/>').outs(1)

    home = keep_score(read(won_after(inning).replace('<batter name="Orr"', '<batter name="Udall"'))).home
    assert [(line.name, line.ab) for line in home.batters if line.order == 4] == [
        ("Ann Orr", 0),
        ("Ann Udall", 2),
    ]
    assert [line.outs for line in home.pitchers] == [21]


def test_a_dropped_third_strike_a_sacrifice_fly_and_an_out_stretching(read):
    def inning(half):
        half.bat('action="KS WP" tobase="1" ab="1" k="1"')
        words = '<narrative text="Muñoz singled, out at second; Lamb advanced to third."/>'
        half.bat('action="1B 3B" out="1" ab="1" h="1"', f'<runner base="1" name="Lamb" tobase="3"/>{words}')
        return half.bat(
            'action="F8 SF RBI" out="1" rbi="1"', '<runner base="3" name="Lamb" scored="1"/>'
        ).outs(1)

    strikeout, single, fly = plays(read(won_after(inning)))[3:6]
    assert (strikeout.outcome, strikeout.running) == (Outcome.STRIKEOUT, (Running.WILD_PITCH,))
    assert single.outcome is Outcome.SINGLE
    assert [(move.end, move.out) for move in single.advances] == [(Base.THIRD, False), (Base.SECOND, True)]
    assert (fly.marks, fly.fielder, fly.advances[0].rbi) == ((Mark.SACRIFICE_FLY,), 8, True)


def test_an_unfinished_game_has_no_result(read):
    game = read(Scorer().quiet(1).half().bat(HOMER).xml(1, complete="N"))
    assert (game.status, game.winning_pitcher, game.season) == (Status.IN_PROGRESS, None, None)
    assert read(Scorer().xml(0, complete="N")).status is Status.SCHEDULED


@pytest.mark.parametrize(
    ("totals", "wins"), [('<totals gp="12"/>', 9), ('<totals gp="13"/>', None), ("", None)]
)
def test_a_record_is_used_only_if_it_counts_this_game(read, totals, wins):
    form = read(PLAIN.replace("<starters>", totals + "<starters>")).season.home
    assert (form and form.wins) == wins


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('runs="1"', 'runs="2"', "the totals say 2, but the plays give 1"),
        ('"Lamb" gp="1">', '"Lamb" gp="1"><hitting ab="3" r="1" h="3"/>', "hits of Ann Lamb"),
        ("<pitching win", '<pitching ip="6.2" win', "outs of the pitcher Ann Udall"),
        (HOMER, 'action="ZZ" tobase="1" ab="1"', 'action="ZZ" in <batter> is not understood'),
        ('<batter name="Lamb"', '<batter name="Zed"', "not among the players of Birch"),
        (HOMER + "/>", HOMER + '/><runner base="1" name="Nash" tobase="1"/>', "runner on first"),
        ("4/3/2021", "31/3/2021", "not understood"),
        ("<bsgame>", '<!DOCTYPE bsgame [<!ENTITY a "b">]><bsgame>', "DTD"),
        ("<plays>", "<plays>" + "<a>" * 40, "limit of 32 levels"),
        pytest.param("<plays>", "<plays>" + "<a/>" * 100_000, "limit of 100,000 elements", id="elements"),
        ("</plays>", "</play >", "damaged"),
    ],
)
def test_a_fault_holds_the_game_and_names_the_line(read, old, new, cause):
    document = PLAIN.replace(old, new, 1)
    error = read(document)
    assert cause in error.cause
    assert (error.source, error.line) == ("game.txt", line_of(document, new))


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "UTF-16"])
def test_names_in_another_encoding_are_never_garbled(read, encoding):
    result = read(PLAIN.replace("?>", f' encoding="{encoding}"?>').encode(encoding))
    assert "save the file as UTF-8" in result.cause


def test_damage_gives_our_own_error_or_the_same_score(read):
    rng, refused = random.Random(6), 0
    values = [found.span(1) for found in re.finditer('"([^"]*)"', PLAIN)]
    for _ in range(400):
        if rng.random() < 0.7:
            start, end = rng.choice(values)
            patch = rng.choice(["", "0", "1", "4", "-1", "9" * 5000, "²", "H", "p", "pr", "Lamb", "&x;"])
        else:
            start = rng.randrange(len(PLAIN))
            end, patch = start + rng.choice([1, 20, 9000]), ""
        result = read(PLAIN[:start] + patch + PLAIN[end:])
        if isinstance(result, InputError):
            refused += 1
        else:
            card = keep_score(result)
            assert (card.away.runs, card.home.runs) == (0, 1)
    assert refused > 100


@pytest.mark.corpus
def test_a_real_export_gives_its_own_box_score(corpus):
    [game] = read_games([corpus / "college/statcrew-2026.xml"])
    card = keep_score(game)
    assert [(box.runs, box.hits, box.errors) for box in (card.away, card.home)] == [(3, 5, 2), (4, 8, 1)]
    assert (game.number, game.attendance, game.minutes, game.softball) == (2, 2928, 215, False)
    assert (game.season.away.losses, plays(game)[-1].distance) == (3, 398)
    assert (card.away.pitchers[0].pitches, card.away.pitchers[0].er) == (57, 1)
    assert {"T.J. Schuyler", "Will Moore"} <= {player.name for player in game.away.players}
