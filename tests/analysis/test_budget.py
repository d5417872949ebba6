from boardlab.analysis import federal_budget, federal_outlays_2025, federal_revenue_2025


def test_the_parts_of_2025_add_up_to_its_totals_but_for_rounding():
    totals = federal_budget().set_index("year").loc[2025]
    outlays = federal_outlays_2025().set_index("category")["amount"]
    assert abs(outlays.sum() - totals["outlays"]) <= 1
    assert abs(federal_revenue_2025()["amount"].sum() - totals["revenue"]) <= 1
    assert outlays["Net interest"] == totals["net_interest"]


def test_of_the_years_listed_only_2000_had_a_surplus():
    assert federal_budget().query("revenue > outlays")["year"].tolist() == [2000]


def test_a_table_carries_its_source():
    assert "Congressional Budget Office" in federal_revenue_2025().attrs["source"]
