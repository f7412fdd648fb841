from pathlib import Path

FOLDER = Path(__file__).parents[2] / "data" / "series"


def test_a_log_out_of_order_lands_on_the_order_of_its_sequences(user, tmp_path):
    _, *rows = (FOLDER / "rows-out-of-order.csv").read_text().split()
    grouped = [row.replace(",", ",wild," if row.startswith("A1") else ",tame,", 1) for row in rows]
    path = tmp_path / "log.csv"
    path.write_text("\n".join(["animal,group,time,behaviour", *grouped]))
    user.drop(path)
    user.wait()
    assert user.project.dataset.roles.time == "time"
    user.go("test")
    user.wait()
    assert "more often than chance explains" in user.reads()
    user.analyse("markov-order")
    assert "a Markov chain of order 1" in user.reads()


def test_a_grid_of_years_and_months_lands_on_its_cycle(user):
    user.drop(FOLDER / "year-by-month.csv")
    user.wait()
    user.go("test")
    user.wait()
    assert user.project.dataset.summary == "96 values"
    assert "a season that repeats every 12 months" in user.reads()
