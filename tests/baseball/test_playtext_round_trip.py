import random
from itertools import islice

import pytest

from perspective_nlg.baseball import playtext
from perspective_nlg.baseball.reading import read_scorecards
from perspective_nlg.baseball.rosters import Rosters
from perspective_nlg.baseball.scorekeeping import keep_score
from perspective_nlg.errors import InputError
from tests.baseball.test_playtext import college, read
from tests.baseball.thesis_dialect import write
from tests.games import game

BATTING = ("pa", "ab", "r", "h", "doubles", "triples", "hr", "rbi", "bb", "so", "hbp", "sb", "sf")
PITCHING = ("outs", "batters_faced", "h", "r", "bb", "so", "hr", "hbp")


def box_score(played):
    """Every figure that the dialect carries. It has no earned runs, and may give a first name's initial."""
    card = keep_score(played)

    def lines(men, figures):
        return [(man.name.split()[-1].lower(), *(getattr(man, key) for key in figures)) for man in men]

    return [
        (
            (box.line, box.hits, box.errors, box.left_on_base),
            sorted(lines([man for man in box.batters if man.pa or man.r], BATTING)),
            lines(box.pitchers, PITCHING),
        )
        for box in (card.away, card.home)
    ]


def random_half(chance, changes):
    """Plays in Retrosheet's notation, up to the second out."""
    words, bases, outs = [], set(), 0
    while outs < 2:
        kind = chance.choice(
            ["S8", "D7", "T9", "HR/F7", "W", "E6", "WP", "SB2", "CS2(26)", *["K", "8/F"] * 3]
        )
        if changes and chance.random() < 0.1:
            words.append(changes.pop())
        steps = {"S8": 1, "D7": 2, "T9": 3, "HR/F7": 4, "E6": 1, "WP": 1, "W": 1}.get(kind, 0)
        moving = {base for base in bases if kind != "W" or set(range(1, base)) <= bases} if steps else set()
        if kind[:2] in ("SB", "CS"):
            if bases & {1, 2} != {1}:
                continue
            bases = bases - {1} | ({2} if kind == "SB2" else set())
        elif kind == "WP" and not bases:
            continue
        runs = ";".join(
            f"{base}-{'H' if base + steps > 3 else base + steps}" for base in sorted(moving)[::-1]
        )
        words.append(f"{kind}.{runs}" if runs else kind)
        arrived = {base + steps for base in moving | ({0} if steps and kind != "WP" else set())}
        bases = bases - moving | {base for base in arrived if base < 4}
        outs += kind in ("K", "8/F", "CS2(26)")
    return words


def random_game(seed):
    chance = random.Random(seed)
    changes = {half: ["pitcher", "hitter", "pitcher", "hitter"] for half in "tb"}
    return game(**{f"{half}{n}": random_half(chance, changes[half]) for n in range(1, 9) for half in "tb"})


@pytest.mark.parametrize("seed", range(30))
def test_a_random_game_survives_being_written_and_read(seed):
    original = random_game(seed)
    text = write(original, columns=seed % 3 > 0, gap=" \t"[seed % 2])
    assert box_score(read(text)) == box_score(original)


def test_a_change_in_mid_at_bat_keeps_the_count():
    original = game(t1="pitcher@BB W@BBBB hitter@CC K@CCS", b1="HR")
    assert box_score(read(write(original))) == box_score(original)


def test_the_pitchers_of_record_follow_the_rules():
    again = read(write(game(t2="HR", t7="pitcher", b7="W pitcher HR.1-H")))
    names = {player.id: player.last for player in again.away.players + again.home.players}
    assert (names[again.winning_pitcher], names[again.losing_pitcher]) == ("Gibson", "Nolan")


@pytest.mark.corpus
def test_retrosheet_games_read_back_to_the_same_box_scores(corpus):
    cards = read_scorecards([corpus / "retrosheet/2006eve.zip"], team="BOS")
    games = [card.game for card in islice(cards, 40)]
    assert len(games) == 40
    for number, original in enumerate(games):
        assert box_score(read(write(original, columns=number % 2))) == box_score(original), original.id


@pytest.mark.parametrize("seed", range(4))
def test_damaged_text_gives_a_game_or_our_own_error(seed):
    chance, faults = random.Random(seed), []
    clean = college() if seed % 2 else write(random_game(seed))
    for _ in range(75):
        start, other = chance.randrange(len(clean)), chance.randrange(len(clean))
        patch = chance.choice(["", "\n", "\t", ", ", "(", "\x00", "9", "é", clean[other : other + 60]])
        text = clean[:start] + patch + clean[start + chance.choice([0, 1, 8, 200]) :]
        for entry in playtext.entries(text, "log.txt", Rosters()):
            try:
                keep_score(entry.parse())
            except InputError as error:
                faults.append(error)
    assert len(faults) > 25
    assert all(fault.source == "log.txt" and fault.line for fault in faults)
