"""How long the console takes among many games, in a real browser."""

import random
import shutil
from functools import partial

from playwright.async_api import async_playwright

from tests.benchmarks import tables
from tests.benchmarks.bench import report_all
from tests.benchmarks.scale import fill
from tests.harness.toolchains import CHROMIUM

# Follows a link, and gives the milliseconds until the frame after the one that shows all of it.
_VISIT = """async (link) => {
    const frame = () => new Promise(requestAnimationFrame);
    const start = performance.now();
    await new Promise((resolve) => { onhashchange = resolve; location.hash = link; });
    while (document.querySelector("main").textContent.includes("Loading…")) await frame();
    await frame();
    await frame();
    const ms = performance.now() - start;
    if (!document.querySelector("tbody tr")) throw new Error(document.body.textContent);
    return ms;
}"""


async def measure(bench, games=100_000):
    service = bench.service(http=True)
    sought = await tables.create(service, 100, labels={"cup": "spring"})  # These are the oldest.
    await fill(service, games)

    def player():
        return random.choice(sought).seats[0].player_id

    links = {
        "the console's first screen": lambda: "#/",
        "a search by player": lambda: f"#/games?player={player()}",
        "a search by label and status": lambda: "#/games?label=cup%3Dspring&status=active",
    }
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which(CHROMIUM))
        page = await browser.new_page()
        await page.goto(f"{service.url}/console#/games")
        await page.wait_for_selector("tbody tr")

        async def visit(link):
            return await page.evaluate(_VISIT, link())

        results = await bench.alternate(
            {f"{what} among {games:,} games": partial(visit, link) for what, link in links.items()}
        )
        await browser.close()
    report_all(results, "ms")
