import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from permits.calculations.tables import AREAS, PHASES, PONDS
from ui.charts import ticks

POND = [{"pond": "Pond 1", "stage": "810", "sqft": "4000"}, {"pond": "Pond 1", "stage": "814.5", "sqft": "12000"}]


@pytest.mark.parametrize(
    "text",
    [
        "Pond 1, 810, 4000\nPond 1, 814.5, 12000",
        "Pond 1\t810.0\t4,000\t\t\r\n\t814.50\t12,000\t\t\r\n\t\t\t\t\r\n",
        "\ufeffStage and area\n\nAREA (SQ FT);Pond;Elevation\n4000;Pond 1;810\n12,000; Pond  1 ;814.5",
        'Pond,Stage (ft),Area (sq ft)\nPond 1,810,"4,000"\n"Pond 1",814.5,12000\nTotal,,16000',
        "Pond 1\t8.1000E+02\t4.0000E+03\nPond 1\t8.1450E+02\t1.2E4",
        "Pond 1;810;4000\n;Subtotal;4000\nPond 1;814.5;12000",
        "Pond;Stage;Remarks;Area (sf)\nPond 1;810;normal water;4000\nPond 1;814.5;;12000",
    ],
)
def test_rows_are_the_same_however_they_are_pasted(text):
    assert PONDS.clean(text) == POND


@pytest.mark.parametrize(
    ("table", "text", "message"),
    [
        (PONDS, "Pond 1, 810, $4000", "is an amount of money, but this figure is in sq ft"),
        (PHASES, "Bare, 5/1/2027, 6/30/2027, 0.32, 4%, 150, 20%", "Line 1, C: “20%” is a percentage"),
        (PONDS, "Pond 1, 810, 12,000", "a comma could be part of a number"),
        (PONDS, "Pond, Stage, Area (sf), Storage (cf)\nP, 810, 14,000", "a comma could be part of a number"),
        (PONDS, "Pond 1\t810,5\t4000", "Line 1, Stage (ft): “810,5” is not a number"),
        (PONDS, "Pond\tStage\tArea (acres)\nP\t1\t2", "“Area (acres)” is not a heading here"),
        (PONDS, "Pond, Area (sf)\nP, 2", "The headings lack Stage (ft)"),
        (PONDS, "Pond, Stage, Elevation\nP, 2, 3", "Two columns are headed"),
        (PONDS, "P, 1, 2\nPond, Stage\nP, 2", "Line 1 comes before the headings"),
        (PONDS, "P, 1, 2, 3, 4, 5", "“5” is under no heading"),
        (PONDS, 'P, "1, 2', "quotation mark"),
        (AREAS, "A, before, X\n\nB, during, X", "Line 3, When: “during” is not before or after"),
        (AREAS, "A, before, X, 9\n" * 51, "more than 50 rows"),
        (AREAS, "A\n" * 500_000, "more than 50 rows"),
        (PHASES, "Bare, 31/5/2027, 6/1/2027, 0.3, 4%, 100, 1", "“31/5/2027” is not a real date"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_what_could_be_misread_is_refused_with_its_cause(table, text, message):
    with pytest.raises(ValidationError) as refused:
        table.clean(text)
    assert message in " ".join(refused.value.messages)


@given(st.text("ab ,;'\"1", min_size=1, max_size=20).map(lambda text: " ".join(text.split())).filter(bool))
def test_stored_rows_are_typed_back_as_they_were(name):
    rows = [{"area": name, "when": "after", "point": "1,200 ft south", "pond": name}]
    assert AREAS.clean(AREAS.as_typed(rows)) == rows


@given(st.floats(0.01, 1e6))
def test_a_charts_scale_takes_in_its_highest_value(most):
    scale = ticks(0, most, 5)
    assert (scale[0], scale[-1] >= most - 1e-9, len(scale) <= 7) == (0, True, True)
