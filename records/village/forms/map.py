"""Where the map's background comes from."""

import re

from django.core.exceptions import ValidationError

from records.village.forms.base import SettingsForm
from ui import fields


class MapForm(SettingsForm):
    map_tiles = fields.Line(
        label="Web address of the map tiles",
        help_text="From the county's GIS or a map provider, such as https://tiles.example.gov/{z}/{x}/{y}.png.",
        max_length=500,
        required=False,
    )
    map_credit = fields.Line(label="The credit that the provider asks for", required=False)

    def clean_map_tiles(self) -> str:
        address: str = self.cleaned_data["map_tiles"]
        has_host = re.fullmatch(r"https?://[A-Za-z0-9.-]+(:\d+)?/\S*", address)
        if address and not (has_host and sorted(re.findall(r"\{(.*?)\}", address)) == ["x", "y", "z"]):
            raise ValidationError(
                "The address must start with https://, and have {z}, {x} and {y} and nothing else in braces."
            )
        return address
