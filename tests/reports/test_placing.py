import pytest
from django.urls import reverse

from permits.issued.models import Permit
from tests.reports.files import imported

pytestmark = pytest.mark.both_databases
FILES = {
    "permits": """Permit no,Type,Parcel,Address,Owner,Issued,Status
E-1,EC,,14 North Mill Street,Ann Lee,1/9/2020,closed
E-2,EC,,2 Twin Court,Bo Ray,1/9/2020,closed
E-3,EC,,Low Road,Cy Fox,1/9/2020,closed
E-4,EC,,14 Mill Street,Di Oak,1/9/2020,closed
E-5,EC,9999,14 North Mill Street,Ed Elm,1/9/2020,closed
E-6,EC,,W12 N34 Far Road,Flo Ash,1/9/2020,closed
""",
    "parcels": """PIN,Address,Owner,Mail address
1001,14 N. MILL ST,"LEE, ANN",PO Box 1
1002,2 TWIN CT,A,
1003,2 TWIN CT,B,
1004,LOW RD,C,
1005,W12N34 FAR RD,NEW OWNER,PO Box 5
""",
}


@pytest.mark.parametrize("order", [("permits", "parcels"), ("parcels", "permits")])
def test_an_old_permit_is_placed_on_the_one_parcel_that_has_its_address(office, tmp_path, order):
    _, second = (imported(tmp_path, kind, FILES[kind]) for kind in order)
    assert second["lines"][-1] == "2 old sites placed on a parcel by address"
    projects = [permit.project for permit in Permit.objects.order_by("number")]
    assert [project.parcel_numbers for project in projects] == [["1001"], [], [], [], ["9999"], ["1005"]]
    assert (projects[0].owner.address, projects[5].owner.address) == ("PO Box 1", "")

    clerk = office.browser(office.clerk)
    assert "Placed on parcel 1001" in clerk.read(projects[0].parcels.get().get_absolute_url())
    assert "W12 N34 Far Road" in clerk.read(reverse("projects") + "?q=1005")
    assert "placed" not in imported(tmp_path, "parcels", FILES["parcels"])["lines"][-1]
