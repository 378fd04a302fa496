"""The village's name, address and seal, as they appear on pages and letters."""

import io
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from PIL import Image, ImageOps

from accounts.forms import Email
from records.documents.models import stored_name
from records.village.forms.base import SettingsForm, WebAddress
from ui import fields

SEAL_PIXELS = 400
MOST_SEAL_MEGAPIXELS = 25
SEAL_TOO_LARGE = f"That image is too large. Save a copy of at most {MOST_SEAL_MEGAPIXELS} megapixels."


class LetterheadForm(SettingsForm):
    never_shown = ("seal", "remove_seal")

    name = fields.Line(label="Name of the village", max_length=80)
    address = fields.Address(label="Address of the office")
    phone = fields.phone()
    email = Email(label="E-mail address of the office", help_text="Replies to the site's mail go here.", required=False)
    office_hours = fields.Line(label="Office hours", help_text="Such as “Weekdays, 8 am to 4:30 pm”.", required=False)
    public_url = WebAddress(
        label="Web address of this site",
        help_text="Such as https://permits.example.gov. Without it, e-mails have no links and permits have no QR code.",
    )
    seal = forms.ImageField(
        label="Seal or logo",
        help_text="PNG or JPEG. Leave empty to keep the current one.",
        required=False,
        error_messages={"invalid_image": f"Send a PNG or JPEG of at most {MOST_SEAL_MEGAPIXELS} megapixels."},
    )
    remove_seal = forms.BooleanField(label="Remove the seal", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.village.seal:
            del self.fields["remove_seal"]

    def clean_public_url(self) -> str:
        parts = urlsplit(self.cleaned_data["public_url"])
        if parts.path.strip("/") or parts.query or parts.fragment:
            raise ValidationError(f"Give only the site's own address: {parts.scheme}://{parts.netloc}")
        if not parts.netloc:
            return ""
        return f"{parts.scheme}://{parts.netloc}"

    def clean_seal(self) -> bytes | None:
        """The upload as a small PNG."""
        upload = self.cleaned_data["seal"]
        if not upload:
            return None
        small = io.BytesIO()
        try:
            with Image.open(upload) as image:
                if image.width * image.height > MOST_SEAL_MEGAPIXELS * 10**6:
                    raise ValidationError(SEAL_TOO_LARGE)
                seal = ImageOps.exif_transpose(image)
                if seal.mode.startswith("I"):  # Pillow would turn all but the darkest of 16-bit greys to white.
                    seal = seal.convert("I").point(lambda grey: grey / 256)
                seal = seal.convert("RGBA")
                seal.thumbnail((SEAL_PIXELS, SEAL_PIXELS))
                seal.save(small, "PNG", optimize=True)
        except OSError as error:
            raise ValidationError("That image is damaged. Save it again as PNG or JPEG.") from error
        return small.getvalue()

    def settings(self) -> dict[str, Any]:
        values = super().settings()
        seal = values.pop("seal")
        remove = values.pop("remove_seal", False)
        # An old seal's file is kept: papers that are not rendered yet refer to it.
        if seal:
            values["seal"] = default_storage.save(stored_name(), ContentFile(seal))
        elif remove:
            values["seal"] = ""
        return values
