import pytest
from support import SAMPLES, fits_its_width, run, serious_findings


@pytest.mark.parametrize(("width", "scheme"), [(1000, "light"), (340, "dark")])
def test_the_page_fits_and_is_accessible(visit, width, scheme):
    html = run("standings", SAMPLES / "league", "--format", "html", "--crosstable").out
    page = visit(html, "", width, scheme)
    assert page.locator("#standings tbody bdi").all_inner_texts() == [
        "Flo",
        "Ann",
        "Di",
        "Ed",
        "Bob",
        "Cy",
    ]
    assert page.inner_text(".why >> nth=0") == "above Bob on direct"
    assert (
        page.locator(".chart > svg polyline").count() == page.locator(".cross .self").count() == 6
    )
    assert fits_its_width(page)
    assert serious_findings(page) == []


def test_a_name_stays_text(visit):
    name = "<img src=x onerror=alert(1)>&amp;</title>"
    sheet = f"Event,Round,Player 1,Score 1,Player 2,Score 2\n{name},{name},{name},21,Bob,21\n"
    page = visit(run("standings", "-", "--format", "html", "--crosstable", stdin=sheet).out)
    assert page.locator("img").count() == 0
    assert page.title() == page.inner_text("#standings bdi >> nth=0") == name
