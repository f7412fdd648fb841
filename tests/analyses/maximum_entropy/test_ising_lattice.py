import pytest

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.errors import Cancelled
from relentgui.model.options import AvailableData
from relentgui.model.request import Request


def test_watching_the_lattice_does_not_change_its_end_and_it_can_be_stopped():
    request = Request(CATALOGUE["ising-lattice"], AvailableData(), {"sweeps": "4"})
    frames = []
    assert request.run(preview=frames.append, is_watched=True).values == request.run().values
    assert [frame.values["sweeps"] for frame in frames] == [0, 2]

    def stop(share):
        if share:
            raise Cancelled

    with pytest.raises(Cancelled):
        request.run(stop)
