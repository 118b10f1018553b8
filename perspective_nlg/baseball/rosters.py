"""Retrosheet's roster and TEAM files, which name the players and clubs of a year."""

import csv
import re
from pathlib import PurePosixPath

from perspective_nlg.baseball import reference
from perspective_nlg.baseball.game import Person
from perspective_nlg.baseball.names import split_name
from perspective_nlg.baseball.reference import Club
from perspective_nlg.errors import InputError
from perspective_nlg.sources import Document, require_utf8

_ROSTER = re.compile(r"(\w{3})(\d{4})\.ROS")
_TEAMS = re.compile(r"TEAM(\d{4})(\.\w+)?")
_LEAGUES = {"A": "AL", "N": "NL", "F": "FL", "AL": "AL", "NL": "NL", "FL": "FL"}
ALL_STARS = ("ALS", "NLS")


class Rosters:
    """The roster and TEAM files of an input. They are known by name, since only the name gives the year."""

    def __init__(self) -> None:
        self._files: dict[tuple[str, int], list[Document]] = {}
        self._year = 0
        self._players: dict[str, dict[str, Person]] = {}
        self._clubs: dict[str, Club] | None = None

    def add(self, document: Document) -> bool:
        """Keep the document if it is a roster or a TEAM file."""
        name = PurePosixPath(document.name).name.upper()
        if roster := _ROSTER.fullmatch(name):
            self._files.setdefault((roster[1], int(roster[2])), []).append(document)
        elif teams := _TEAMS.fullmatch(name):
            self._files.setdefault(("TEAM", int(teams[1])), []).append(document)
        else:
            return False
        return True

    def players(self, club_id: str, year: int) -> dict[str, Person]:
        self._turn_to(year)
        if club_id not in self._players:
            self._players[club_id] = {
                row[0]: split_name(row[0], f"{row[2]} {row[1]}", row[1])
                for row in self._rows(club_id, year)
                if row[1]
            }
        return self._players[club_id]

    def club(self, club_id: str, year: int) -> Club:
        """The reference table has the names of the day; a TEAM file serves for clubs that it lacks."""
        return reference.club(club_id, year) or self._listed(year).get(club_id) or Club(club_id, "")

    def major_clubs(self, year: int) -> dict[str, Club]:
        """The clubs that a whole season needs: those of the TEAM file, or else of the reference table."""
        for key in (key for key, its_year in self._files if its_year == year):
            self._rows(key, year)  # Or games held for a bad roster would be cached as gaps in the season.
        listed = {key for key, club in self._listed(year).items() if club.league and key not in ALL_STARS}
        return {key: self.club(key, year) for key in listed or reference.major_clubs(year)}

    def _listed(self, year: int) -> dict[str, Club]:
        self._turn_to(year)
        if self._clubs is None:
            self._clubs = {
                row[0]: Club(re.sub(r"\bSt\.(?=\S)", "St. ", row[2]), row[3], _LEAGUES.get(row[1], ""))
                for row in self._rows("TEAM", year)
                if len(row) > 3
            }
        return self._clubs

    def _turn_to(self, year: int) -> None:
        """Only one year is held at a time."""
        if year != self._year:
            self._year, self._players, self._clubs = year, {}, None

    def _rows(self, key: str, year: int) -> list[list[str]]:
        """A file that cannot be read holds the games, which would else get poorer names."""
        rows: list[list[str]] = []
        for document in self._files.get((key, year), ()):
            try:
                require_utf8(text := document.read(), document.name)
                rows += csv.reader(text.split("\n"))
            except csv.Error as error:
                raise InputError(f"{document.name}: cannot read the table: {error}") from None
            except InputError as error:
                raise InputError(str(error)) from None  # The reader adds the place of the game.
        return [[cell.strip() for cell in row] for row in rows if len(row) > 2]
