import itertools

import numpy as np
import pytest

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.errors import Cancelled, Refusal
from relentgui.files.examples import examples
from relentgui.maths.maximum_entropy import ising, ising_lattice
from relentgui.model.analysis import Request
from relentgui.model.data.datasets import Axis, Table
from relentgui.model.options import AvailableData


def spins(size):
    return np.array(list(itertools.product([-1.0, 1.0], repeat=size)))


def fit(counts):
    return ising.fit(counts / counts.sum(), np.ones(counts.shape, dtype=bool))


def run(counts, labels=("0", "1"), **fields):
    counts = np.array(counts, dtype=float)
    axes = tuple(Axis(f"v{i}", labels) for i in range(counts.ndim))
    return Request(CATALOGUE["ising"], AvailableData(Table(name="x", axes=axes, values=counts, **fields))).run().values


@pytest.mark.parametrize(("size", "cases"), [(2, 50), (3, 5), (5, 12), (6, 500), (9, 25), (12, 30), (16, 3000)])
def test_the_fit_has_the_moments_of_the_data(size, cases):
    rng, states = np.random.default_rng(size), spins(size)
    rows = rng.normal(size=(cases, size)) + rng.normal(size=(cases, 1)) > 0.4
    counts = np.bincount(rows @ (1 << np.arange(size)), minlength=2**size).reshape((2,) * size)
    found, ones = fit(counts), np.column_stack([np.ones(2**size), states])
    data, model = (ones.T * law.ravel() @ ones for law in (counts / cases, found.fitted))
    assert model == pytest.approx(data, abs=1e-9)
    assert ising.pair_moments(found.fitted).means == pytest.approx(data[0, 1:], abs=1e-9)


def test_known_parameters_come_back_and_pairs_explain_everything():
    rng, states = np.random.default_rng(1), spins(6)
    fields, couplings = rng.normal(size=6), np.triu(rng.normal(size=(6, 6)) / 2, 1)
    found = fit(np.exp(states @ fields + (states @ couplings * states).sum(axis=1)).reshape((2,) * 6))
    assert found.fields == pytest.approx(fields) and np.triu(found.couplings) == pytest.approx(couplings)
    assert found.share == pytest.approx(1)


def test_the_exam_questions_agree_with_r():
    """loglin with the one-way margins, and with all the two-way margins."""
    found = Request(CATALOGUE["ising"], AvailableData(examples()["lsat"].read())).run().values
    assert (2000 * found["mutual_information"], 2000 * found["k"]) == pytest.approx((74.796271984, 16.484494159))


def test_pairs_explain_nothing_of_parity():
    found = run([[[9, 0], [0, 9]], [[0, 9], [9, 0]]])
    assert (found["share"], found["k"]) == pytest.approx((0, np.log(2)))


def test_empty_cells_make_parameters_infinite_or_open():
    assert run([[5, 0], [3, 4]])["couplings"][0][1] == np.inf
    assert run([[5, 3], [4, 0]])["couplings"][0][1] == -np.inf
    corners = run([[[0, 3], [4, 5]], [[6, 7], [8, 0]]])
    assert corners["couplings"][0][1] is None and corners["k"] == pytest.approx(0, abs=1e-9)


def test_degenerate_tables():
    assert run([[2, 4], [3, 6]])["share"] is None
    assert run([[1e12, 1], [1, 1e12]])["couplings"][0][1] == pytest.approx(np.log(1e24) / 4, rel=1e-3)
    assert run([[0.4, 0.1], [0.1, 0.4]])["couplings"][0][1] == pytest.approx(np.log(2))
    assert run([[8, 1], [1, 2]], ("yes", "no"))["fields"] == pytest.approx([np.log(4) / 4] * 2)
    excluded = np.arange(8).reshape(2, 2, 2) == 0
    assert run(np.ones((2, 2, 2)), excluded=excluded)["mutual_information"] == pytest.approx(0, abs=1e-12)
    for counts, cause in (
        ([[0, 0], [0, 0]], "Every count"),
        ([[1, 0], [0, 0]], "vary"),
        (np.ones((2,) * 17), "not 17"),
    ):
        with pytest.raises(Refusal, match=cause):
            run(counts)


@pytest.mark.parametrize(("temperature", "moment", "magnetisation"), [(2.0, 0.87278, 0.91132), (3.0, 0.40865, 0.0)])
def test_the_lattice_agrees_with_onsager(temperature, moment, magnetisation):
    rng, states = np.random.default_rng(1), [np.ones((64, 64), dtype=np.int8)]
    for _ in range(600):
        states.append(ising_lattice.sweep(states[-1], temperature, rng))
    assert np.mean([ising_lattice.neighbour_moment(state) for state in states[100:]]) == pytest.approx(
        moment, abs=0.005
    )
    assert np.mean(states[100:]) == pytest.approx(magnetisation, abs=0.02)
    assert ising_lattice.exact_magnetisation(np.array(temperature)) == pytest.approx(magnetisation, abs=1e-5)


def test_the_entropy_of_the_lattice():
    # At the critical point ln Z = ln √2 + 2G/π, with G Catalan's constant, and the energy is −√2.
    critical = np.log(2) / 2 + 2 * 0.915965594 / np.pi - 2**0.5 / ising_lattice.CRITICAL_TEMPERATURE
    found = [ising_lattice.exact_entropy(t) for t in (0.1, ising_lattice.CRITICAL_TEMPERATURE, 100)]
    assert found == pytest.approx([0, critical, np.log(2)], abs=2e-4)


def test_watching_the_lattice_does_not_change_its_end_and_it_can_be_stopped():
    request, frames = Request(CATALOGUE["ising-lattice"], AvailableData(), {"sweeps": "4"}), []
    assert request.run(preview=frames.append, is_watched=True).values == request.run().values
    assert [frame.values["sweeps"] for frame in frames] == [0, 2]

    def stop(share):
        if share:
            raise Cancelled

    with pytest.raises(Cancelled):
        request.run(stop)
