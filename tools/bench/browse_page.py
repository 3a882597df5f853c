"""browse_page.py PAGE [PICTURE]: time a page of ud2html in headless Chromium, or photograph it.

Timing fails if the page takes over two seconds to open and answer a first search, or if a
search or filter finds other utterances than a plain reading of the page's data does.
"""

import json
import re
import shutil
import sys
import time
from io import BytesIO
from pathlib import Path
from statistics import median

from PIL import Image
from playwright.sync_api import sync_playwright

from tools.measure import print_table

RUNS = 5
PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def is_unsure(word):
    return min(word.get("confidence", 1), word.get("parse", 1)) < 0.99


def speech_of(utterance):
    said = [*utterance.get("counted", ()), *utterance.get("uncounted", ())]
    return " ".join([utterance.get("text", ""), *(" ".join(it[:2]) for it in said)]).lower()


def steps(page, url, utterances):
    """Each thing that a user does, and the utterances that it should leave."""
    found = [one for one in utterances if "cookie" in speech_of(one)]
    child = [one for one in found if one["speaker"] == "CHI"]
    unsure = [one for one in child if any(map(is_unsure, one.get("words", ())))]
    return {
        "Open": (lambda: page.goto(url), utterances),
        "Search": (lambda: page.fill("[name=q]", "cookie"), found),
        "Choose a speaker": (lambda: page.select_option("[name=speaker]", "CHI"), child),
        "Choose low confidence": (lambda: page.select_option("[name=show]", "0.99"), unsure),
    }


def cpu_seconds(session):
    metrics = session.send("Performance.getMetrics")["metrics"]
    return next(metric["value"] for metric in metrics if metric["name"] == "ProcessTime")


def visit(browser, path, utterances):
    """Each step in a fresh tab, until it is painted: seconds on the clock, and of the tab's CPU."""
    page, seconds = browser.new_page(), {}
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable")
    for name, (act, expected) in steps(page, path.as_uri(), utterances).items():
        cpu, start = cpu_seconds(session), time.perf_counter()
        act()
        page.evaluate(PAINTED)
        seconds[name] = time.perf_counter() - start, cpu_seconds(session) - cpu
        if not (count := page.text_content("#count")).startswith(f"{len(expected):,} "):
            sys.exit(f"{name}: the page says {count!r}, and {len(expected)} were expected")
    page.close()
    return seconds


def bench(browser, path):
    data = re.search('id="data".*?>(.*?)</script>', path.read_text("utf-8"), re.DOTALL)[1]
    utterances = [json.loads(line) for line in data.strip().split("\n")]
    visits = [visit(browser, path, utterances) for _ in range(RUNS)]
    print(f"{len(utterances):,} utterances, {path.stat().st_size / 1e6:.1f} MB\n")
    medians = {
        name: [median(seconds[name][kind] for seconds in visits) for kind in (0, 1)]
        for name in visits[0]
    }
    rows = ([name, f"{wall:.2f}", f"{cpu:.2f}"] for name, (wall, cpu) in medians.items())
    print_table(["Step", "Seconds", "CPU seconds of the tab"], rows)
    return medians["Open"][0] + medians["Search"][0] > 2


def photograph(browser, path, picture):
    """The page as far as its third utterance, or a report as far as its second section."""
    page = browser.new_page(viewport={"width": 1100, "height": 900})
    page.goto(path.as_uri())
    is_report = page.locator("section").count()
    last = (page.locator(".bands") if is_report else page.locator("article").nth(2)).bounding_box()
    frame = page.locator("article").first.bounding_box()
    top = frame["y"] if is_report else 0
    clip = {**frame, "y": top, "height": last["y"] + last["height"] - top}
    shot = Image.open(BytesIO(page.screenshot(clip=clip, full_page=True)))
    shot.convert("RGB").quantize(96, Image.Quantize.MAXCOVERAGE, kmeans=2).save(
        picture, optimize=True
    )


def main(name, picture=None):
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        return "no chromium on PATH"
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        path = Path(name).resolve()
        return photograph(browser, path, picture) if picture else bench(browser, path)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else __doc__)
