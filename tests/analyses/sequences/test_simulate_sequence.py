def test_a_typed_matrix_must_be_square_and_may_name_its_states(values, refusal):
    assert "must be 3 rows" in refusal("simulate-sequence", "--row", "1,1,1", "--row", "1,1,1")
    result = values("simulate-sequence", "--row", "0,1", "--row", "0,1", "--states", "wet, dry", "--length", 3)
    assert result["text"] == "wet dry dry"
