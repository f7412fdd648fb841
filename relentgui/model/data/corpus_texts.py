"""A corpus as one text of letters or of words, with a record for each document, and the way back."""

from dataclasses import replace

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Ints
from relentgui.model.data.corpus import Corpus, Document
from relentgui.model.data.document_names import corpus_of
from relentgui.model.data.encoder import Encoder, smallest_type
from relentgui.model.data.spelling import Spelling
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
        spelling=Spelling(codes, tuple(corpus.documents[row].text for row in rows)) if tokens == "words" else None,
    )
    return replace(text, record_groups=tuple(groups[row] for row in rows)) if groups else text


def written_out(text: Text) -> list[str]:
    """Each record of a text, in the symbols that it was read as."""
    symbols = np.array(text.symbols, dtype=object)
    return [text.separator.join(symbols[codes].tolist()) for codes in np.split(text.codes, text.starts[1:])]


def corpus_of_text(text: Text) -> Corpus:
    """A corpus with a document for each named record of a text, or else one for the whole."""
    records = text.spelling.records if text.spelling else written_out(text)
    if len(text.record_names) > 1:
        return corpus_of(list(map(Document, text.record_names, records)), text.name)
    return corpus_of([Document(text.name, "\n".join(records))], text.name)
