"""Election reports, audited against the CSV files by a reader that shares nothing with the library.

The reader goes from left to right. Every word must belong to a claim that it can test, or be a
word that claims nothing. PNLG_ALL_ELECTIONS=1 audits every party's report in every seat.
"""

import csv
import os
import random
import re
import shutil
import unicodedata
from collections import defaultdict
from pathlib import Path

import pytest

import perspective_nlg as pnlg

SAMPLE = Path(__file__).parents[2] / "domain/elections/sample"
HENDON = "E14001279"
# The Speaker, a hold against a sitting MP, an independent MP, a tie, a gain by an MP, and two Greg Smiths.
AWKWARD = {"Chorley", "Rochdale", "Islington North", "Birmingham Yardley", "Hitchin", "Mid Buckinghamshire"}

PRESS_NAMES = {
    "Lab": "Labour",
    "Con": "Conservatives|Conservative",
    "LD": "Liberal Democrats|Liberal Democrat|Lib Dems",
    "Green": "Greens|Green",
    "UUP": "Ulster Unionists|Ulster Unionist",
    "APNI": "Alliance Party|Alliance",
    "SF": "Sinn Féin",
    "Lib": "Liberal Party",
    "CPA": "Christian Peoples Alliance",
    "PBPA": "People Before Profit",
    "BUP": "British Unionist Party",
    "CHP": "Christian Party",
    "Comm L": "Communist League",
    "LNIN": "Lincolnshire Independents",
    "CANDI": "Chesterfield and North Derbyshire Independents",
    "PCFIRG": "Putting Crewe First",
    "Ind": "Independent|independent",
    "Spk": "Commons Speaker|Speaker",
} | {code: code for code in ("SNP", "DUP", "SDLP", "TUV", "UKIP")}
CARDINALS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]
PIECES = {
    "NUM": rf"(\d{{1,3}}(?:,\d{{3}})*(?![\d%]|[.,]\d)|{'|'.join(CARDINALS)})",
    "PCT": r"(less than 0\.1|[\d.]+)%",
    "PTS": r"([\d.]+) (?:percentage )?points?",
    "NTH": rf"(joint )?(\d+th|{'|'.join(ORDINALS)})",
    "PARTY": r"(?:the )?<p(\d+)>",
    "WHO": r"<c(\d+)>",
}
NEUTRAL_WORDS = re.compile(
    r"[ ,.()]|(?:and|while|as|where|which|has|have|been|was|with|in|a|the seat|<seat>)(?!\w)"
)


def number(text):
    words = CARDINALS if text in CARDINALS else ORDINALS
    return words.index(text) + 1 if text in words else int(re.sub(r"\D", "", text))


def near(text, value):
    return value < 0.1 if text.startswith("less") else abs(float(text) - value) <= 0.05001


def read_seats(folder):
    """Each constituency's row, with its candidates' rows under "field", the winner first."""
    seats, fields = {}, defaultdict(list)
    for path in folder.glob("*.csv"):
        for row in csv.DictReader(path.read_text(encoding="utf-8").splitlines()):
            if "Result" in row:
                seats[row["ONS ID"]] = row
            else:
                fields[row["ONS ID"]].append(row)
    return {
        key: row | {"field": sorted(fields[key], key=lambda c: -int(c["Votes"]))}
        for key, row in seats.items()
    }


class Audit:
    """Candidates are numbered from 0, the winner. `who` and `party` are those being spoken of."""

    def __init__(self, seat, perspective):
        field = self.field = seat["field"]
        self.seat, self.valid, self.majority = seat, int(seat["Valid votes"]), int(seat["Majority"])
        self.turnout = 100 * self.valid / int(seat["Electorate"])
        result = seat["Result"].split()
        self.gain, self.loser = result[1] == "gain", result[3] if result[1] == "gain" else None
        self.code = [c["Party abbreviation"] for c in field]
        self.parties = sorted({*self.code, result[-1] if self.gain else result[0]})
        self.names = [
            " ".join(f"{c['Candidate first name']} {c['Candidate surname']}".split()) for c in field
        ]
        self.votes = [int(c["Votes"]) for c in field]
        self.forfeits = [at for at, votes in enumerate(self.votes) if votes * 20 <= self.valid]
        self.ours = None
        if perspective != "neutral":
            labels = [n if code == "Ind" else code for n, code in zip(self.names, self.code, strict=True)]
            self.ours = [self.letters(label) for label in labels].index(self.letters(perspective))
        self.who = self.party = self.previous = None
        self.named = []

    @staticmethod
    def letters(text):
        return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", text).lower())

    def tagged(self, text):
        """The text with tags for names. A surname counts only if it is one candidate's."""
        tags = {
            self.seat["Constituency name"]: "<seat>",
            "Labour and Co-operative": "<co-op>",
            "the Commons": "the Commons",
        }
        surnames = [c["Candidate surname"].strip() for c in self.field]
        tags |= {name: f"<c{at}>" for at, name in enumerate(surnames) if surnames.count(name) == 1}
        tags |= {name: f"<c{at}>" for at, name in reversed(list(enumerate(self.names)))}
        tags |= {name[0].upper() + name[1:]: tag for name, tag in tags.items() if tag.startswith("<c")}
        for at, code in enumerate(self.parties):
            stated = PRESS_NAMES.get(code) or self.field[self.code.index(code)]["Party name"].removeprefix(
                "The "
            )
            for name in stated.split("|"):
                # Someone may be called Green.
                tags[name] = f"<p{at}>" if name not in tags else (f"<p{at}>", tags[name])

        def tag(match):
            found = tags[match[0]]
            if isinstance(found, str):
                return found
            return found[0] if re.match(" candidate| share", text[match.end() :]) else found[1]

        longest_first = "|".join(map(re.escape, sorted(tags, key=len, reverse=True)))
        return re.sub(rf"(?<!\w)(?:{longest_first})(?!\w)", tag, text).lower()

    def person(self, at, party=None):
        """Of two with one name, the party tells which."""
        twins = [other for other, name in enumerate(self.names) if name == self.names[int(at)]]
        at = next((other for other in twins if party and self.code[other] == self.parties[int(party)]), at)
        self.previous, self.who = self.who, int(at)
        self.named.append(self.who)
        self.party = self.code[self.who]
        return party is None or self.party == self.parties[int(party)]

    def side(self, party):
        self.party = self.parties[int(party)]
        self.who = self.code.index(self.party) if self.party in self.code else None
        return True

    def fact(self, column):
        return self.field[self.who][column]

    def share(self):
        return 100 * self.votes[self.who] / self.valid

    def change(self, code=None):
        return 100 * float(self.field[self.code.index(code or self.party)]["Change"] or "nan")

    def place(self, joint, nth):
        votes = self.votes[self.who]
        return number(nth) == 1 + sum(v > votes for v in self.votes) and bool(joint) == (
            self.votes.count(votes) > 1
        )

    def swing(self, size, source, target):
        return near(
            size, (self.change(self.parties[int(target)]) - self.change(self.parties[int(source)])) / 2
        )

    def is_winner(self, party):
        return self.parties[int(party)] == self.code[0]

    def gendered(self, word):
        return self.fact("Candidate gender") == {"he": "Male", "his": "Male", "their": "Non-binary"}.get(
            word, "Female"
        )

    def former(self):
        return (self.fact("Sitting MP"), self.fact("Former MP")) == ("No", "Yes")

    def counted(self, some, of):
        return (number(some), number(of)) == (len(self.forfeits), len(self.field))

    def claims(self):
        """Each form of words, and its test. The first that matches is used."""
        s = self
        return {
            "<co-op> candidate WHO": lambda c: (
                s.person(c) and s.fact("Party name") == "Labour and Co-operative"
            ),
            "PARTY(?:'s| candidate)? WHO": lambda p, c: s.person(c, p),
            "WHO of PARTY": s.person,
            "WHO": s.person,
            "(he|she)": s.gendered,
            "(?:the share won by )?PARTY(?:'s)?(?: share)?(?: of the vote)?": s.side,
            "the party's share of the vote": lambda: s.who == s.ours,
            "for PARTY": lambda p: s.parties[int(p)] == s.party,
            "from PARTY": lambda p: s.parties[int(p)] == s.loser,
            "(?:gain(?:s|ed)?|take[sn]?|taking)": lambda: s.gain and s.who == 0,
            "(?:holds?|held|retain(?:s|ed)?|holding <seat> for the party)": lambda: not s.gain and s.who == 0,
            "(?:wins?|won|elected)": lambda: s.who == 0,
            "re-elected": lambda: s.who == 0 and s.fact("Sitting MP") == "Yes",
            "(?:defeated|beaten(?= by)|miss(?:es|ed)? out|loses(?= in))": lambda: s.who > 0,
            "(?:defeating|beaten)": lambda: s.who == 0,
            "to (win|gain)": lambda verb: s.previous == 0 and s.who > 0 and (s.gain or verb == "win"),
            "loses to PARTY": lambda p: s.who > 0 and s.is_winner(p),
            "(?:loses? <seat>|the party lost the seat)": lambda: s.party == s.loser,
            "to PARTY(?: candidate WHO)?": lambda p, c: (
                s.is_winner(p) and (c is None or (c == "0" and s.person(c)))
            ),
            "(?:finish(?:es|ed)?|comes?|came|falls? to|was) NTH": s.place,
            "(?:by (just )?NUM votes?)": lambda just, n: (
                number(n) == s.majority and (not just or s.majority < 500)
            ),
            "majority of (just )?NUM": lambda just, n: (
                number(n) == s.majority and (not just or s.majority < 500)
            ),
            "with NUM majority": lambda n: number(n) == s.majority,
            "(?:by a landslide|commanding)": lambda: s.majority > s.valid / 3,
            "NUM fewer than the winner": lambda n: number(n) == s.votes[0] - s.votes[s.who],
            "(?:polled|polling|received|had|with|on) NUM(?: votes)?": lambda n: number(n) == s.votes[s.who],
            "(?:took |share of )?PCT(?: of the (?:total|vote))?": lambda x: near(x, s.share()),
            "(?:rose by|increased by|was up) PTS": lambda x: near(x, s.change()) and s.change() > 0,
            "(?:fell by|dropped by|was down) PTS": lambda x: near(x, -s.change()) and s.change() < 0,
            "almost unchanged": lambda: abs(s.change()) < 0.1,
            "vote share rises": lambda: s.change() > 0,
            "(?:vote share falls|despite fall in vote share)": lambda: s.change() < 0,
            "(?:the swing was|there was a swing of) PCT from PARTY to PARTY": s.swing,
            "(?:sitting mp|an mp in the last parliament)": lambda: s.fact("Sitting MP") == "Yes",
            "(?:former mp|return(?:s|ed) to (?:the )?commons(?: after a spell away)?)": s.former,
            "(?:becomes an mp|enters the commons) for the first time": lambda: (
                s.who == 0 and s.fact("Former MP") == "No"
            ),
            "the result counts as a (?:gain from PARTY|hold for PARTY)": lambda lost, held: (
                s.parties[int(lost)] == s.loser if lost else not s.gain and s.is_winner(held)
            ),
            "because it is measured against the last general election": lambda: True,
            "(?:loses? deposit|lost (his|her|their) deposit)": lambda word: (
                s.who in s.forfeits and (not word or s.gendered(word))
            ),
            "NUM of the NUM candidates lost their deposits": s.counted,
            "NUM of the NUM candidates failed to pass the 5% needed to keep their deposits": s.counted,
            "after failing to pass 5% of the vote": lambda: bool(s.forfeits),
            r"including(?=([^.]*))": lambda rest: (
                {int(c) for c in re.findall(r"<c(\d+)>", rest)} <= set(s.forfeits)
            ),
            "turnout (?:was|reached|of) PCT": lambda x: near(x, s.turnout),
            "from an electorate of NUM": lambda n: number(n) == int(s.seat["Electorate"]),
            "fewer than half of the NUM registered voters took part": lambda n: (
                number(n) == int(s.seat["Electorate"]) and s.turnout < 50
            ),
        }

    def faults(self, text):
        claims = [
            (re.compile(re.sub("|".join(PIECES), lambda m: PIECES[m[0]], form) + r"(?!\w)"), test)
            for form, test in self.claims().items()
        ]
        text, at, found = self.tagged(text), 0, []
        while at < len(text):
            for form, test in claims:
                if match := form.match(text, at):
                    if not test(*match.groups()):
                        found.append(f"false: {match[0]}")
                    break
            else:
                if not (match := NEUTRAL_WORDS.match(text, at)):
                    return [*found, f"unread: {text[at : at + 40]}"]
            at = match.end()
        return found


def faults(seat, perspective, headline, text):
    audit = Audit(seat, perspective)
    found = Audit(seat, perspective).faults(headline) + audit.faults(" ".join(text.split()))
    if 0 not in audit.named:
        found.append("the winner is not named")
    if audit.ours is not None and audit.named[:1] != [audit.ours]:
        found.append("it does not open on its own candidate")
    if audit.ours in audit.forfeits and not re.search("lost (his|her|their) deposit", text):
        found.append("it hides a lost deposit")
    return found


def audited(seats, stories):
    return {
        (story.game, story.perspective): found
        for story in stories
        if (found := faults(seats[story.game], story.perspective, story.headline, story.text))
    }


def report(source=SAMPLE, **request):
    return pnlg.recap(source, domain="elections", **request)


@pytest.mark.parametrize("length", ["short", "standard", "long"])
def test_the_samples_reports_are_true_and_carry_the_licence(length):
    stories = report(length=length)
    assert len(stories) == 18
    assert audited(read_seats(SAMPLE), stories) == {}
    assert all("Open Parliament Licence" in story.notice for story in stories)


@pytest.mark.parametrize(
    ("perspective", "right", "wrong"),
    [
        ("neutral", "gained|taken|won(?= Hendon)", "held"),
        ("neutral", "from the Conservatives", "from the Greens"),
        ("neutral", "^Labour", "Reform UK"),
        ("neutral", "Hendon", "Harrow"),
        ("neutral", "15,855", "15,840"),
        ("neutral", "15,855", "15855"),
        ("neutral", " 15(?!,)", " 16"),
        ("neutral", "38.4%", "38.6%"),
        ("neutral", "55.1%", "56.1%"),
        ("neutral", "He ", "She "),
        ("neutral", "Ameet Jogia", "Joshua Pearl"),
        ("neutral", "Ameet Jogia", "Amit Jogia"),
        ("neutral", "Jogia", "Jogia, a sitting MP,"),
        ("neutral", "third", "fourth"),
        ("neutral", "fell by|was down", "rose by"),
        ("neutral", "Conservatives to Labour", "Greens to Labour"),
        ("neutral", "Four of", "Five of"),
        ("neutral", "elected|won the seat", "re-elected"),
        ("ld", ", and lost her deposit", ""),
        ("ruk", "of the total", "of the total, and lost his deposit"),
        (
            "ruk",
            r"of the total\.",
            "of the total. The party's share of the vote was up 7.4 percentage points.",
        ),
    ],
)
def test_the_audit_catches_a_planted_error(perspective, right, wrong):
    (story,) = report(game=HENDON, perspective=perspective)
    planted, changes = re.subn(right, wrong, story.text, count=1)
    assert changes == 1
    assert faults(read_seats(SAMPLE)[HENDON], perspective, story.headline, planted)


@pytest.mark.parametrize("name", ["LD", "ld", "Liberal Democrat", "Liberal Democrats"])
def test_a_seat_and_a_party_can_be_asked_for_by_name(name):
    (story,) = report(team="Hendon", perspective=name)
    assert (story.game, story.perspective) == (HENDON, "ld")


def test_a_seat_with_a_candidate_missing_gets_no_report(tmp_path):
    shutil.copytree(SAMPLE, tmp_path, dirs_exist_ok=True)
    rows = (SAMPLE / "candidates.csv").read_text().splitlines(keepends=True)
    (tmp_path / "candidates.csv").write_text("".join(row for row in rows if "Pearl" not in row))
    with pytest.raises(pnlg.PnlgError):
        report(tmp_path, game=HENDON, perspective="neutral")


@pytest.mark.corpus
def test_neutral_reports_are_true(corpus):
    seats = read_seats(corpus / "elections")
    chosen = sorted(seats)[:: 1 if os.environ.get("PNLG_ALL_ELECTIONS") else 5]
    stories = report(corpus / "elections", game=chosen, perspective="neutral")
    assert (len(seats), len(stories)) == (650, len(chosen))
    assert audited(seats, stories) == {}


@pytest.mark.corpus
def test_every_party_and_independent_gets_a_true_report(corpus):
    seats = read_seats(corpus / "elections")
    chosen = set(seats)
    if not os.environ.get("PNLG_ALL_ELECTIONS"):
        chosen = set(random.Random(2024).sample(sorted(seats), 10))
        chosen |= {key for key, seat in seats.items() if seat["Constituency name"] in AWKWARD}
    stories = report(corpus / "elections", game=sorted(chosen))
    assert len(stories) == sum(len(seats[key]["field"]) + 1 for key in chosen)
    assert audited(seats, stories) == {}


def test_votes_that_do_not_add_up_are_named_and_get_no_report(tmp_path):
    for file in SAMPLE.iterdir():
        text = file.read_text("utf-8")
        (tmp_path / file.name).write_text(text.replace(",3038,", ",3039,"), "utf-8")
    errors = []
    stories = pnlg.recap(tmp_path, domain="elections", perspective="neutral", on_error=errors.append)
    assert len(stories) == len(errors) == 1
    assert "votes come to 41257, but the valid votes are 41256" in str(errors[0])
