from relentgui.model.data.texts import Grams


def test_gram_counts(look, read):
    grams = read("gram,count\nab,3\nb_,2\nNA,1\n")
    assert isinstance(grams, Grams) and grams.symbols == tuple("ab NA") and grams.length == 6
    assert read("bigram;n\nof the;3\nin the;2\n").symbols == ("of", "the", "in")
    assert "“abc” in row 3" in str(look("gram,count\nab,3\nabc,2\n").refusal)
