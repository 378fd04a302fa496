import gzip

from django.test import Client

from tests.services import ROOT


def test_styles_and_scripts_are_compressed_for_a_browser_that_asks_and_are_not_sent_twice():
    browser, style = Client(headers={"Accept-Encoding": "gzip, br"}), (ROOT / "static" / "site.css").read_bytes()
    response = browser.get("/static/site.css")
    sent = response.getvalue()
    assert (gzip.decompress(sent), response["Vary"]) == (style, "Accept-Encoding")
    assert len(sent) < len(style) / 3
    assert browser.get("/static/site.css", headers={"If-Modified-Since": response["Last-Modified"]}).status_code == 304
    assert browser.get("/static/site.css", headers={"Range": "bytes=0-9"}).getvalue() == style[:10]
    assert browser.get("/static/site.css", headers={"Accept-Encoding": "identity"}).getvalue() == style
    others = "leaflet/leaflet.js", "django_htmx/htmx-2.min.js", "leaflet/images/layers.png"
    assert [browser.get(f"/static/{name}").get("Content-Encoding") for name in others] == ["gzip", "gzip", None]
