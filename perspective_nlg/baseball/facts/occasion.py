"""The game itself: when and where, who took part, who won, and the perspectives that it can be told from."""

from perspective_nlg.baseball.facts.naming import DATA, Names
from perspective_nlg.baseball.game import Person, Side, Stage
from perspective_nlg.baseball.scorecard import Scorecard
from perspective_nlg.knowledge.turtle import Document, iri

_IN_SEASON = (Stage.REGULAR, Stage.EXHIBITION, Stage.ALL_STAR)


def describe_occasion(out: Document, names: Names, card: Scorecard) -> None:
    _game(out, names, card)
    for side in Side:
        team = card.game.team(side)
        out.describe(
            names.teams[side],
            "Team",
            pn_id=team.id,
            rdfs_label=f"{team.city} {team.nickname}".strip() or side.title(),
            pn_key=[name for name in (team.city, team.nickname) if name],
            city=team.city,
            nickname=team.nickname,
            league=team.league,
            division=team.division,
            manager=names.person(team.manager.id) if team.manager else None,
        )
        for player in team.players:
            _person(out, names, player, "Player", side)
        if team.manager:
            _person(out, names, team.manager, "Manager", side)
    for index, favoured in enumerate((None, Side.HOME, Side.AWAY)):
        label = str(favoured or "neutral")
        perspective = iri(names.game, "perspective", label)
        out.describe(names.game, pn_perspective=perspective)
        favours = favoured and names.teams[favoured]
        out.describe(perspective, "pn:Perspective", rdfs_label=label, pn_index=index, pn_favours=favours)
    _ejections(out, names, card)


def _game(out: Document, names: Names, card: Scorecard) -> None:
    game, margin = card.game, card.home.runs - card.away.runs
    ahead = None if not margin else Side.HOME if margin > 0 else Side.AWAY
    winner = ahead if game.final and not game.forfeit else None
    innings = card.half_innings[-1].inning if card.half_innings else 0
    series = game.season.series if game.season else None
    park = iri(DATA, "park", game.park.id) if game.park else None
    kinds = {
        "Game": True,
        "UnfinishedGame": not game.final,
        "SoftballGame": game.softball,
        "Tie": game.final and not margin and not game.forfeit,
        "Forfeit": game.final and game.forfeit,
        "CalledGame": game.final and (game.called or card.run_rule),
        "RunRuleGame": card.run_rule,
        "NightGame": game.night,
        "SuspendedGame": game.final and game.completed_on,
        "PostseasonGame": game.stage not in _IN_SEASON,
    }
    out.describe(
        names.game,
        *(kind for kind, holds in kinds.items() if holds),
        pn_id=game.id,
        pn_source=names.source,
        rdfs_label=" at ".join(
            game.team(side).nickname or game.team(side).city or side.title() for side in Side
        ),
        pn_dateline=game.park.city if game.park else None,
        homeTeam=names.teams[Side.HOME],
        awayTeam=names.teams[Side.AWAY],
        winner=winner and names.teams[winner],
        loser=winner and names.teams[winner.other],
        forfeitedTo=game.forfeited_to and names.teams[game.forfeited_to],
        margin=abs(margin) if game.final else None,
        status=game.status,
        park=park,
        date=game.date.isoformat() if game.date else None,
        year=game.date.year if game.date else None,
        weekday=game.date.isoweekday() if game.date else None,
        completedMonth=game.completed_on.month if game.completed_on else None,
        completedDay=game.completed_on.day if game.completed_on else None,
        gameNumber=game.number or None,
        stage=game.stage,
        scheduledInnings=game.scheduled_innings,
        innings=innings,
        extraInnings=innings - game.scheduled_innings,
        attendance=game.attendance or None,
        minutes=game.minutes or None,
        seriesGame=series.game if series else None,
        winsNeeded=series.wins_needed if series else None,
        halfInning=names.halves,
        lastPlay=names.plays[-1:],
    )
    if park and game.park:
        out.describe(park, "Park", rdfs_label=game.park.name, city=game.park.city)


def _person(out: Document, names: Names, person: Person, kind: str, side: Side | None) -> None:
    out.describe(
        names.person(person.id),
        kind,
        pn_id=person.id,
        rdfs_label=person.name,
        pn_key=person.last,
        firstName=person.first,
        surname=person.last,
        team=side and names.teams[side],
    )


def _ejections(out: Document, names: Names, card: Scorecard) -> None:
    halves = [name for name, half in zip(names.halves, card.half_innings, strict=True) for _ in half.plays]
    for number, (after, ejection) in enumerate(card.ejections, 1):
        person, name = ejection.person, iri(names.game, "ejection", number)
        if person.id not in names.players:
            _person(out, names, person, "Manager" if ejection.manager else "Person", ejection.side)
        # Between two half-innings, the record does not say in which of them it happened.
        around = set(halves[max(after, 0) : after + 2])
        out.describe(names.game, ejection=name)
        out.describe(
            name,
            "Ejection",
            rdfs_label=f"ejection of {person.name}",
            pn_index=number,
            pn_source=names.source,
            pn_line=ejection.line or None,
            game=names.game,
            person=names.person(person.id),
            team=ejection.side and names.teams[ejection.side],
            half=around.pop() if len(around) == 1 and after >= 0 else None,
            reason=ejection.reason,
        )
