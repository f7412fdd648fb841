"""Changing the metadata of a corpus."""

from dataclasses import replace

import msgspec

from relentgui.model.data.cases import Cases
from relentgui.model.data.corpus import Corpus, CorpusRoles
from relentgui.model.data.steps import EditCell


def with_metadata(corpus: Corpus, metadata: Cases, roles: CorpusRoles | None = None) -> Corpus:
    """The corpus with other metadata, and perhaps other roles. A column that is not there plays no role."""
    played = msgspec.structs.asdict(roles or corpus.roles)
    kept = CorpusRoles(**{role: name for role, name in played.items() if name in metadata.by_name})
    provenance = corpus.provenance
    if (corpus.source or corpus.origin) and any(isinstance(step, EditCell) for step in metadata.steps):
        provenance = replace(provenance, is_edited=True)
    return replace(corpus, metadata=metadata, roles=kept, provenance=provenance)
