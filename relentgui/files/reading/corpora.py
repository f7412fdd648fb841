"""Files become the documents of a corpus."""

from pathlib import PurePosixPath

from relentgui.files.reading.formats.documents import plain_text
from relentgui.files.reading.import_result import ImportResult
from relentgui.model.data.corpus import Corpus, Document
from relentgui.model.data.document_names import corpus_of


def read_corpus(result: ImportResult) -> Corpus:
    """A corpus with a document for each file."""
    files = result.source.files
    names = [str(PurePosixPath(file).with_suffix("")) for file, _ in files]
    return corpus_of([Document(name, plain_text(result, place)) for place, name in enumerate(names)])
