"""What an attribution rests on: the words and r-grams that decide it, and the evidence along a document."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.analyses.texts.attribute_result import (
    DocumentEvidence,
    Explanation,
    GramEvidence,
    RunningLeads,
    ScoredText,
    WordEvidence,
)
from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.sequences.grams import largest
from relentgui.maths.texts.attribution import Ranking, running_lead, symbol_evidence
from relentgui.model.data.texts import Text

MOST_LISTED = 60
"""The most deciding words or grams in a table."""

_MOST_POINTS = 400
_MOST_RIVALS = 3


@dataclass(frozen=True, eq=False)
class Explainer:
    """Finds what decides between candidates. `logs` (candidates, grams) holds each one's ln p of every gram."""

    candidates: Sequence[ScoredText]
    logs: Floats
    by_words: bool

    def overall(self, documents: Sequence[ScoredText], ranking: Ranking) -> Explanation:
        """What decides for the candidate that wins most documents, against its most frequent runner-up."""
        winners = ranking.candidates[:, 0]
        best = int(np.bincount(winners).argmax())
        won = np.flatnonzero(winners == best)
        rival = int(np.bincount(ranking.candidates[won, 1]).argmax())
        return self._explain([documents[index] for index in won.tolist()], best, rival)

    def of_document(self, document: ScoredText, ranked_candidates: Ints) -> DocumentEvidence:
        """What decides one document, given its candidates from best to worst."""
        best, *rivals = ranked_candidates.tolist()
        explanation = self._explain([document], best, rivals[0])
        if document.places is None:
            return DocumentEvidence(explanation, None)
        windows_read = np.unique(np.linspace(0, len(document.places), _MOST_POINTS).astype(np.int64))
        leads = {
            rival: running_lead(self.logs[best] - self.logs[rival], document.gram_indices)[windows_read]
            for rival in rivals[:_MOST_RIVALS]
        }
        return DocumentEvidence(explanation, RunningLeads(windows_read, leads))

    def _explain(self, documents: Sequence[ScoredText], best: int, rival: int) -> Explanation:
        words = self._word_evidence(documents, best, rival) if self.by_words else None
        return Explanation(documents, best, rival, self._gram_evidence(documents, best, rival), words)

    def _gram_evidence(self, documents: Sequence[ScoredText], best: int, rival: int) -> GramEvidence:
        """Over all grams, the evidence adds up to the log likelihood ratio."""
        size = self.logs.shape[1]
        counts = np.sum([np.bincount(each.gram_indices, each.weights, size) for each in documents], axis=0)
        evidence = counts * (self.logs[best] - self.logs[rival])
        strength = np.where(counts > 0, np.abs(evidence), -1)
        rows = largest(strength, min(MOST_LISTED, int(np.count_nonzero(counts))))
        return GramEvidence(rows, evidence[rows], counts[rows])

    def _word_evidence(self, documents: Sequence[ScoredText], best: int, rival: int) -> WordEvidence:
        """A word that a candidate likes and the documents lack counts against that candidate."""
        document_counts = np.sum([_word_counts(document) for document in documents], axis=0)
        best_counts = _word_counts(self.candidates[best])
        rival_counts = _word_counts(self.candidates[rival])
        evidence = symbol_evidence(document_counts, best_counts, rival_counts)
        return WordEvidence(evidence, document_counts, best_counts, rival_counts)


def _word_counts(scored: ScoredText) -> Ints:
    assert isinstance(scored.text, Text)
    return np.bincount(scored.text.codes, minlength=len(scored.text.symbols))
