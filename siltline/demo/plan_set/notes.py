"""What the sheets say. The figures are this invented design's own, and are not rules of any ordinance."""

GENERAL = [
    "Do not disturb the ground until the permit is issued and posted where it can be read from the street.",
    "Have all buried utilities located and marked before digging.",
    "Keep the approved plans and the inspection log on the site.",
    "Keep all work, storage and parking inside the limit of disturbance.",
    "Check every dimension in the field. Tell the engineer of any conflict before going on.",
    "Put no fill, equipment or waste in the creek or on its banks.",
    "Repair any curb or pavement that the work damages.",
    "Get the reviewer's approval before changing any control shown on these plans.",
]
SEQUENCE = [
    "Mark the limit of disturbance and the trees that are to stay.",
    "Install the tracking pad and the silt fence.",
    "Dig the sediment basin and build its outlet.",
    "Strip and stockpile the topsoil, then rough grade.",
    "Lay the storm sewer. Protect each inlet on the day that it is set.",
    "Build the foundation and the building.",
    "Place the base course, walks and pavement.",
    "Spread topsoil, seed and mulch.",
    "Remove the temporary controls once the grass has taken hold.",
]
USE = [
    "The site, the streets, the survey and the firm are invented. No engineer has sealed these drawings.",
    "Scales are true only on a sheet of 24 by 36 inches. On any other, use the scale bar.",
]
SURVEY = [
    "Contours are one foot apart, on an assumed datum. Bearings are referred to the north line of the street.",
    "The lot falls about three percent to the east, and all of it drains to the creek.",
    "Both borings found eight inches of topsoil over silt loam, and no water within six feet.",
    "Only trees with trunks of eight inches or more are shown.",
    "Buried utilities are not shown.",
]
EROSION_CONTROL = [
    "Install the silt fence and the tracking pad before stripping any topsoil.",
    "Run the silt fence without a break along the whole downhill side of the work.",
    "Inspect all controls weekly and after each rain of half an inch or more. Log each inspection, and repair any "
    "damage by the next day.",
    "Protect every inlet that takes runoff from bare ground. See detail 3, sheet C-4.",
    "Keep stockpiles well back from the creek and ring their downhill side with silt fence. Seed any that will stand "
    "for more than seven days.",
    "Sweep soil from the street by the end of each working day. Do not flush it.",
    "Pump water from trenches to the sediment basin or through a filter bag, never straight to the creek.",
    "Seed and mulch bare ground where work will stop for fourteen days or more.",
    "Water haul routes as needed to keep down dust.",
]
GRADING = [
    "Proposed contours show the finished surface, one foot apart.",
    "Make no slope steeper than three to one.",
    "Slope the ground away from the building on every side.",
    "Place fill in layers of eight inches, and compact each before the next.",
    "Storm sewer is twelve inch pipe. For the basin outlet, see detail 4, sheet C-4.",
]
REVISION = [
    "REVISED AFTER REVIEW:",
    "CLOSED THE GAP IN THE SILT FENCE.",
    "MOVED THE STOCKPILE FROM THE CREEK.",
    "ADDED PROTECTION AT INLET 2.",
]
ACCESS = [
    "All vehicles enter and leave over the tracking pad.",
    "Build the temporary road of six inches of crushed stone. It may stay as base course if it is clean.",
    "Do not park or unload in the street.",
    "Line the concrete washout, and empty it before it is three quarters full.",
]
SEED_MIXES = [
    ("MIX", "SEED", "LB PER ACRE"),
    ("A: LAWN", "BLUEGRASS, FESCUE AND RYEGRASS", "175"),
    ("B: MEADOW", "NATIVE GRASSES AND FLOWERS", "12"),
    ("COVER", "OATS, OR WINTER WHEAT IN FALL", "130"),
]
RESTORATION = [
    "Loosen the subsoil and spread six inches of topsoil on all ground that is not paved.",
    "Seed within seven days of final grading. Sow the cover crop with both mixes.",
    "Mulch mix A with anchored straw. Cover mix B with staked erosion mat.",
    "Clean the sediment out of the basin before seeding it.",
    "Water until the grass has taken hold, and reseed bare patches. Then remove the silt fence and inlet protection.",
]
DETAILS = {
    "SILT FENCE": [
        "Set posts no more than eight feet apart, and turn the ends of the fence uphill.",
        "Join two lengths by rolling their end posts together.",
        "Remove sediment when it reaches half the height of the fabric.",
    ],
    "STONE TRACKING PAD": [
        "Make the pad as wide as the entrance.",
        "Add or replace stone when soil fills the gaps.",
        "Lead runoff away from the pad and the street.",
    ],
    "INLET PROTECTION": [
        "Empty the bag when it is one third full, and replace it if it is torn.",
        "Take out at once any sediment that falls into the inlet.",
    ],
    "SEDIMENT BASIN OUTLET": [
        "Compact the berm in layers, and seed it as soon as it is built.",
        "Dig out the basin when sediment is six inches deep.",
    ],
}
