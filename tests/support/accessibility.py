"""axe-core on a Playwright page."""

from axe_playwright_python.sync_playwright import Axe

SERIOUS = {"serious", "critical"}


def assert_accessible(page):
    violations = Axe().run(page).response["violations"]
    found = [
        f"{violation['id']}: {node['html'][:200]}\n{node['failureSummary']}"
        for violation in violations
        if violation["impact"] in SERIOUS
        for node in violation["nodes"]
    ]
    assert not found, f"{page.url}\n" + "\n".join(found)
