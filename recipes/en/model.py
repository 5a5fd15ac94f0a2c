"""Training `en`."""

from dataclasses import replace
from pathlib import Path
from random import Random

from nercfast import Tagger
from nercfast._features.sets import feature_set
from nercfast._training.fit import Example, Settings, fit
from recipes.en import mixture
from recipes.en.cards import CARDS
from recipes.en.knowledge import Knowledge

# Small tables and a tight screen keep tagging in the processor's cache, and cost no accuracy.
SETTINGS = Settings(
    cost=0.005, pair_weight=0.2, linear_bits=17, pair_bits=17, screen_cut=-0.5, training_cut=-0.85
)
# People's labels count for more than a model's.
_WEIGHTS = {"slue": 6.0, "slue, written": 2.0}


def train(data: Path, knowledge: Knowledge) -> Tagger:
    gazetteer, lexicon = knowledge.gazetteer, knowledge.lexicon
    examples = [
        Example(sentence.text, sentence.spans, weight=_WEIGHTS.get(source, 1.0))
        for sentence, source in mixture.training_texts(data, knowledge.pools, Random(0))
    ]
    return fit(
        examples,
        feature_set("fast", columns=lexicon.columns, kinds=gazetteer.kinds),
        gazetteer=gazetteer,
        lexicon=lexicon,
        settings=SETTINGS,
        held_out=[Example(s.text, s.spans) for s in mixture.calibration_texts(data, Random(1))],
        card=CARDS["en"],
    )


def with_card(tagger: Tagger, **entries: object) -> Tagger:
    return Tagger(replace(tagger._model, card=tagger._model.card | entries))
