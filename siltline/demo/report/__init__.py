"""An invented engineer's report, laid out as HydroCAD prints one. Its claims are computed by our own methods."""

from collections.abc import Mapping

from engineering.hydrographs import Storm
from engineering.network.model import Site
from siltline.demo.report import printing, sites
from siltline.demo.report.binding import pdf_of

__all__ = ["STORMS", "pages", "pdf", "text"]

STORMS = {"1-Year": Storm(2.35, "mse3"), "2-Year": Storm(2.64, "mse3")}
COVER = "STORMWATER REPORT\n\nElm Court\n\nInvented for the Siltline demo. No such site or firm exists."


def pages(
    storms: Mapping[str, Storm] = STORMS,
    *,
    files: Mapping[str, Site] = sites.FILES,
    wrong_inches: Mapping[str, float] | None = None,
    end_hour: float = 72,
    says_routing: bool = False,
) -> list[str]:
    """The text of each page: a cover, and then each project file in each storm.

    To plant a fault, give `wrong_inches` by a storm's name, an `end_hour` that cuts the storm short, or other `files`.
    """
    used = dict(storms)
    for name, inches in (wrong_inches or {}).items():
        used[name] = Storm(inches, storms[name].distribution)
    printed = [COVER]
    for file, site in files.items():
        printed += printing.pages_of(file, site, used, end_hour, says_routing)
    return printed


def text(printed: list[str] | None = None) -> str:
    return "\f".join(printed or pages())


def pdf(printed: list[str] | None = None) -> bytes:
    return pdf_of(printed or pages())
