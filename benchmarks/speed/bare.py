"""An ordinary SimpleNLG loop, with no facts and no planning: the yardstick for words a second.

Noun phrases are built from their words, as a generator builds them. Canned strings are twice as fast.
"""

import random
from typing import Any

import simplenlg as nlg

SUBJECTS = ("the veteran shortstop", "the catcher", "a rookie outfielder", "Ortiz")
VERBS = ("hit", "drive", "line", "smash", "send")
OBJECTS = ("a two-run double", "a solo homer", "the first pitch", "a hanging slider")
PLACES = (("to", "the left corner"), ("over", "the wall"), ("off", "the tiring starter"), ("into", "the gap"))
TIMES = (("in", "the seventh inning"), ("before", "a full house"), ("after", "a long delay"))


class Bare:
    def __init__(self, seed: int) -> None:
        lexicon = nlg.Lexicon.getDefaultLexicon()
        self._factory, self._realiser = nlg.NLGFactory(lexicon), nlg.Realiser(lexicon)
        self._choose = random.Random(seed).choice

    def sentence(self) -> str:
        factory, choose = self._factory, self._choose
        clause = factory.createClause(
            self._noun(choose(SUBJECTS)), choose(VERBS), self._noun(choose(OBJECTS))
        )
        for phrases in (PLACES, TIMES):
            preposition, noun = choose(phrases)
            clause.addComplement(factory.createPrepositionPhrase(preposition, self._noun(noun)))
        clause.setFeature(nlg.Feature.TENSE, nlg.Tense.PAST)
        return str(self._realiser.realiseSentence(clause))

    def write(self, words: int) -> int:
        """Write at least so many words, and give their number."""
        written = 0
        while written < words:
            written += len(self.sentence().split())
        return written

    def _noun(self, words: str) -> Any:
        """A name, or else a determiner, any modifiers and a noun."""
        *before, head = words.split()
        phrase = self._factory.createNounPhrase(*before[:1], head)
        for modifier in before[1:]:
            phrase.addPreModifier(modifier)
        return phrase
