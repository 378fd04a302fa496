"""Writing a PDF's objects as plain Python values."""

from typing import Any

from pypdf.generic import (
    ArrayObject,
    BooleanObject,
    DictionaryObject,
    FloatObject,
    NameObject,
    NumberObject,
    PdfObject,
)


def pdf_object(value: Any) -> Any:
    """A string is a name, such as "/Page". People's text must come as a `TextStringObject`."""
    match value:
        case PdfObject():
            return value
        case dict():
            return DictionaryObject({NameObject(key): pdf_object(inner) for key, inner in value.items()})
        case list() | tuple():
            return ArrayObject(map(pdf_object, value))
        case bool():
            return BooleanObject(value)
        case int():
            return NumberObject(value)
        case float():
            return FloatObject(value)
    return NameObject(value)
