"""A corpus as one text of letters or of words, with a record for each document."""

from dataclasses import replace

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Ints
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.encoder import Encoder, smallest_type
from relentgui.model.data.texts import Text
from relentgui.model.data.words import text_chunks

TOKENS = {
    "letters": "Letters and one blank",
    "words": "Words",
    "characters": "Every character",
    "latin27": "a to z and blank (27)",
}


def text_of(corpus: Corpus, tokens: str, groups: tuple[str, ...] = ()) -> Text:
    """The documents as symbols of one of the `TOKENS`. `groups` has one for each, if any. An empty one is no record."""
    codes: Ints
    if tokens == "words":
        words = corpus.words()
        symbols = words.vocabulary
        codes = np.concatenate(words.codes, dtype=smallest_type(len(symbols)), casting="unsafe")
        lengths = np.array([len(each) for each in words.codes])
    else:
        encoder = Encoder(tokens, keep_case=tokens == "characters")
        lengths = np.array([encoder.add(text_chunks(document.text)) for document in corpus.documents])
        symbols, codes = encoder.finish()
    if not len(codes):
        raise Refusal("These documents have none of these symbols. Count every character instead.", "tokens")
    rows = np.flatnonzero(lengths).tolist()
    text = Text(
        name=corpus.name,
        origin=corpus.origin,
        provenance=corpus.provenance,
        symbols=symbols,
        codes=codes,
        starts=(np.cumsum(lengths) - lengths)[rows],
        record_names=tuple(corpus.names[row] for row in rows),
        separator=" " if tokens == "words" else "",
        alphabet=tokens,
    )
    return replace(text, record_groups=tuple(groups[row] for row in rows)) if groups else text
