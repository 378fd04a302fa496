import pytest

from ordinances.calculate import answer

RUNOFF = {"areas": [{"acres": 100, "cn": 75}], "tc_minutes": 64, "rain_inches": 5.68, "distribution": "mse3"}
ROWS = [(0, 0, 0), (1, 7000, 4), (2, 18_000, 13)]
PHASE = {"first_day": "2027-05-16", "last_day": "2027-07-14", "k": 0.32, "slope_percent": 9, "length_ft": 72.6, "c": 1}


def pond(rows=ROWS, cfs=5):
    rating = [dict(zip(("depth_ft", "storage_cuft", "discharge_cfs"), row, strict=True)) for row in rows]
    return {"rating": rating, "inflow": [{"hour": 0, "cfs": 0}, {"hour": 1, "cfs": cfs}, {"hour": 2, "cfs": 0}]}


@pytest.mark.parametrize(("distribution", "published"), [("mse3", 167), ("type_ii", 151)])
def test_mndots_stearns_county_example(distribution, published):
    assert answer("runoff", RUNOFF | {"distribution": distribution})["peak_cfs"] == pytest.approx(published, rel=0.025)


def test_soil_loss_takes_the_seasons_share_of_r():
    got = answer("soil_loss", {"r": 150, "phases": [PHASE | {"efficiency_percent": 75}]})
    lost = 150 * (0.52 - 0.14) * 0.32
    assert (got["soil_loss_tons"], got["discharged_tons"]) == pytest.approx((lost, lost / 4), rel=0.002)


def test_a_figure_can_be_given_as_text():
    as_text = {"r": "1.5000E+02", "phases": [PHASE | {"efficiency_percent": "75%"}]}
    assert answer("soil_loss", as_text) == answer(
        "soil_loss", {"r": 150, "phases": [PHASE | {"efficiency_percent": 75}]}
    )

    def screened(area):
        return answer("screening", {"ordinance": "hales-corners", "facts": {"disturbed_sqft": area}})

    assert screened("9.0000E+04") == screened("90,000") == screened(90_000) != screened(900)
    assert "an amount of money" in screened("$90,000")["error"]["message"]


@pytest.mark.parametrize(
    ("kind", "question", "field", "says"),
    [
        ("runoff", RUNOFF | {"areas": [{"acres": 1, "cn": 101}]}, "cn", "is 101"),
        ("runoff", RUNOFF | {"areas": [{"acres": 0, "cn": 70}]}, "acres", "is 0 acres"),
        ("runoff", RUNOFF | {"areas": [{"acres": 1, "cn": 70}] * 501}, "areas", "at most 500"),
        ("runoff", RUNOFF | {"tc_minutes": 0}, "tc_minutes", "from 1 to 600"),
        ("runoff", RUNOFF | {"rain_inches": float("nan")}, "rain_inches", "finite"),
        ("runoff", RUNOFF | {"rain_inches": True}, "rain_inches", "number"),
        ("runoff", RUNOFF | {"rain_inches": "1_0"}, "rain_inches", "not a number"),
        ("soil_loss", {"r": 150, "phases": [PHASE | {"c": "20%"}]}, "c", "is a percentage"),
        ("pond", pond(cfs=60), "rating", "passes the table's last row, 2 ft"),
        ("pond", pond([*ROWS, (3, 17_000, 20)]), "storage_cuft", "from 18,000 to 17,000"),
        ("pond", pond(ROWS[1:]), "discharge_cfs", "no discharge"),
        ("soil_loss", {"r": 150, "phases": [PHASE, PHASE]}, "first_day", "Two phases cover 05/16/2027"),
        ("soil_loss", {"r": 150, "phases": [PHASE | {"k": 32}]}, "k", "K is 32"),
        ("soil_loss", {"r": 150, "phases": [PHASE | {"last_day": "9999-12-31"}]}, "last_day", "10 years"),
    ],
)
def test_a_value_outside_the_method_is_named(kind, question, field, says):
    error = answer(kind, question)["error"]
    assert (error["field"], says in error["message"]) == (field, True)
