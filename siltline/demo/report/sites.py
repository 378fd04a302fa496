"""Elm Court, an invented site of 2.8 acres. Each node's name is its number and its title."""

from engineering.network.model import read_site

PAVED = {"cn": 98, "description": "Paved parking, HSG B"}
GRASS = {"cn": 74, "description": ">75% Grass cover, Good, HSG C"}
CROPS = {"acres": 2.8, "cn": 68, "description": "Row crops, HSG B"}
PIPE = {"diameter_in": 12, "invert_ft": 810, "outlet_invert_ft": 809.6, "length_ft": 40, "n": 0.013}

BEFORE = read_site(
    {
        "areas": [{"name": "1S: Field", "covers": [CROPS], "tc_minutes": 18, "to": "1L: South ditch"}],
        "junctions": [{"name": "1L: South ditch"}],
    }
)
AFTER = read_site(
    {
        "areas": [
            {
                "name": "1S: Parking",
                "covers": [{"acres": 1.3, **PAVED}, {"acres": 0.9, **GRASS}],
                "tc_minutes": 12,
                "to": "1P: Wet pond",
            },
            {
                "name": "2S: Walks",
                "covers": [{"acres": 0.1, **PAVED}, {"acres": 0.3, **GRASS}],
                "tc_minutes": 6,
                "to": "2P: Rain garden",
            },
            {"name": "3S: Verge", "covers": [{"acres": 0.2, **GRASS}], "tc_minutes": 15, "to": "1L: South ditch"},
        ],
        "ponds": [
            {
                "name": "1P: Wet pond",
                "start_ft": 810,
                "storage": [{"stages": [[806, 1500], [810, 5000], [812, 7200], [815, 11_000]]}],
                "outlets": [
                    {"name": "pipe", "kind": "culvert", **PIPE},
                    {"name": "low", "kind": "orifice", "diameter_in": 3, "invert_ft": 810, "through": "pipe"},
                    {"name": "top", "kind": "grate", "diameter_in": 24, "invert_ft": 812.5, "through": "pipe"},
                    {"name": "spillway", "kind": "weir", "length_ft": 10, "breadth_ft": 5, "invert_ft": 814},
                ],
                "to": "1R: Swale",
            },
            {
                "name": "2P: Rain garden",
                "storage": [
                    {"stages": [[813, 600], [815, 600]], "voids": 0.4},
                    {"stages": [[815, 600], [817, 1400]]},
                ],
                "outlets": [
                    {"name": "soil", "kind": "exfiltration", "inches_per_hour": 0.5},
                    {"name": "berm", "kind": "weir", "length_ft": 4, "breadth_ft": 2, "invert_ft": 815.3},
                ],
                "to": "1P: Wet pond",
            },
        ],
        "reaches": [
            {
                "name": "1R: Swale",
                "length_ft": 120,
                "slope": 0.01,
                "n": 0.03,
                "bottom_ft": 2,
                "depth_ft": 1.5,
                "side_slope": 3,
                "to": "1L: South ditch",
            }
        ],
        "junctions": [{"name": "1L: South ditch"}],
    }
)
FILES = {"Elm Court existing": BEFORE, "Elm Court proposed": AFTER}
