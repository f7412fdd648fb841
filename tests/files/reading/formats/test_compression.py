import gzip
import io
import tarfile

import pytest

from relentgui.errors import Refusal
from relentgui.files.reading import read_file
from relentgui.files.reading.formats import sources
from relentgui.model.data.datasets import same_content
from tests.support.paths import ROOT

FILES = {
    "coin.csv": b"side,count\nheads,14\ntails,6\n",
    "genes.fasta": b">a\n" + b"ACGTTGCAAGCT" * 5,
    "reads.fastq": b"@a\nACGTTGCA\n+\nIIIIIIII\n",
    "votes.sav": (ROOT / "tests/data/formats/votes.sav").read_bytes(),
}


@pytest.mark.parametrize("name", FILES)
def test_a_gz_file_reads_as_the_file_inside(tmp_path, name):
    content = FILES[name]
    (tmp_path / name).write_bytes(content)
    # bgzip, as for genomes, packs a file in many pieces.
    (tmp_path / f"{name}.GZ").write_bytes(gzip.compress(content[:9]) + gzip.compress(content[9:]))
    plain = read_file(tmp_path / name)
    packed = read_file(tmp_path / f"{name}.GZ")
    assert same_content(packed, plain)
    assert packed.name == plain.name
    assert packed.source.files[0][0] == f"{name}.GZ"


def tar_archive():
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w") as archive:
        archive.addfile(tarfile.TarInfo("a.txt"))
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (gzip.compress(FILES["coin.csv"])[:-5], "is damaged"),
        (gzip.compress(b"a" * 20_001), "unpacks to more than"),
        (gzip.compress(tar_archive()), "is a tar archive"),
        (gzip.compress(b""), "is empty"),
    ],
    ids=["cut short", "too large", "tar", "empty"],
)
def test_a_bad_one_is_refused_with_its_cause(tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr(sources, "MOST_BYTES", 20_000)
    (tmp_path / "a.gz").write_bytes(content)
    with pytest.raises(Refusal, match=f"a.gz: It {cause}"):
        read_file(tmp_path / "a.gz")
