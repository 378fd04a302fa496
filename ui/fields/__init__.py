"""Fields that take dates, amounts and lists as people type them, and say what is wrong in plain words."""

from ui.fields.choices import Checkboxes, Radios, labelled
from ui.fields.common import as_typed, with_defaults
from ui.fields.dates import Day, Days, Moment, MomentWidget, TimeOfDay, received_on
from ui.fields.figures import NUMBER, Area, AreaWidget, Count, Extent, Money, Number, Scale, area_and_unit, gives_sides
from ui.fields.text import Address, Items, Line, Phone, Reason, Secret, Text, phone

__all__ = [
    "NUMBER",
    "Address",
    "Area",
    "AreaWidget",
    "Checkboxes",
    "Count",
    "Day",
    "Days",
    "Extent",
    "Items",
    "Line",
    "Moment",
    "MomentWidget",
    "Money",
    "Number",
    "Phone",
    "Radios",
    "Reason",
    "Scale",
    "Secret",
    "Text",
    "TimeOfDay",
    "area_and_unit",
    "as_typed",
    "gives_sides",
    "labelled",
    "phone",
    "received_on",
    "with_defaults",
]
