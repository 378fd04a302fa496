"""The text of a PDF's pages."""

from contextlib import closing

import pypdfium2

MOST_CHARACTERS = 100_000  # Of one page. A full page of print has about 5,000.


def texts(pdf: pypdfium2.PdfDocument, first: int, last: int) -> list[str]:
    """The text of each page from `first` to `last`, counted from 1. A scanned page has none."""
    found = []
    for index in range(first - 1, min(last, len(pdf))):
        with closing(pdf[index]) as page, closing(page.get_textpage()) as text:
            found.append(text.get_text_range(count=min(text.count_chars(), MOST_CHARACTERS)))
    return found
