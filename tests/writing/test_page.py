import html
import json
import re
from html.parser import HTMLParser

import pytest

from nercfast import Transcript
from tests.writing.batches import naming, spoken, written
from tests.writing.browser import chromium

MARKUP = """</p></mark><script>document.title='run'</script><img src=x onerror="a='">&amp;<!--"""
NAMES = {"Zoë": "PER", "ZOË": "PER", "New York": "LOC", "new\nyork": "LOC", "Rome": "LOC"}


class Parsed(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(page.decode())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.texts.append(data)


def page_with(text):
    fields = dict.fromkeys(["source", "id", "recording", "channel"], text)
    call = spoken((text, 0.0, 1.0, f"say {text} and then {text} again"), **fields)
    return written("html", naming([call], {f"{text} again": text}))


def two_files():
    first = spoken(("Ann", 0.0, 4.0, "Zoë in New York"), ("Bob", 75.0, 76.0, "Rome"), source="a")
    second = Transcript("ZOË and Zoë left new\nyork", source="b")
    return written("html", naming([first], NAMES), naming([second], NAMES))


def test_markup_in_any_field_stays_text():
    harmless, marked_up = Parsed(page_with("hello")), Parsed(page_with(MARKUP))
    assert [(tag, list(attributes)) for tag, attributes in marked_up.tags] == [
        (tag, list(attributes)) for tag, attributes in harmless.tags
    ]
    assert marked_up.texts == [text.replace("hello", MARKUP) for text in harmless.texts]


def test_text_that_imitates_a_mark_is_not_indexed():
    imitation = '<mark class="c0" data-label="PER">Eve</mark><h2>b</h2>'
    page = written("html", naming([Transcript(imitation, source="a")], NAMES)).decode()
    assert "0 mentions of 0 entities" in page
    assert "<summary>1 file<" in page


def test_the_page_needs_nothing_else_and_its_links_lead_somewhere():
    tags = Parsed(two_files()).tags
    ids = [attributes["id"] for _, attributes in tags if "id" in attributes]
    links = [attributes["href"] for _, attributes in tags if "href" in attributes]
    assert len(ids) == len(set(ids))
    assert len(links) == 5
    assert set(links) <= {f"#{id}" for id in ids}
    assert not [tag for tag, attributes in tags if "src" in attributes or tag == "link"]


def test_the_index_counts_across_files_and_spellings():
    page = two_files().decode()
    entries = re.findall(r"<bdi>(.*?)</bdi> <small>(\w+)</small> <b>(\d+)</b>", page)
    assert entries == [("Zoë", "PER", "3"), ("New York", "LOC", "2"), ("Rome", "LOC", "1")]
    assert "<header><b>Bob</b><time>1:15</time></header>" in page


# Uses the two pages beside it as a reader would, and writes down what they show.
DRIVER = """<!doctype html><meta charset="utf-8">
<iframe src="index.html"></iframe><iframe src="markup.html"></iframe><pre></pre><script>
onload = () => {
  const page = frames[0].document, search = page.querySelector("input"), seen = {};
  const listed = () => [...page.querySelectorAll("#index bdi")]
    .filter((name) => name.offsetParent).map((name) => name.textContent);
  const type = (text) => { search.value = text; search.dispatchEvent(new Event("input")); };
  type("zoe"); seen.searched = listed();
  type(""); page.querySelector("button[data-label=LOC]").click(); seen.filtered = listed();
  page.querySelector("button[data-label=LOC]").click();
  seen.steps = [1, 2, 3, 4].map(() => {
    page.querySelector("#index a").click();
    return page.querySelector("mark.current").textContent;
  });
  seen.colours = new Set([...page.querySelectorAll("mark")]
    .map((mark) => frames[0].getComputedStyle(mark).backgroundColor)).size;
  seen.title = frames[1].document.title;
  seen.words = frames[1].document.querySelector("main p").innerText;
  document.querySelector("pre").textContent = JSON.stringify(seen);
};
</script>"""


@pytest.mark.slow
def test_in_a_browser(tmp_path):
    (tmp_path / "index.html").write_bytes(two_files())
    (tmp_path / "markup.html").write_bytes(page_with(MARKUP))
    (tmp_path / "driver.html").write_text(DRIVER)
    dom = chromium(tmp_path, "--dump-dom", (tmp_path / "driver.html").as_uri())
    assert json.loads(html.unescape(re.search("<pre>(.*)</pre>", dom)[1])) == {
        "searched": ["Zoë"],
        "filtered": ["New York", "Rome"],
        "steps": ["Zoë", "ZOË", "Zoë", "Zoë"],
        "colours": 2,
        "title": "Who, where and when",
        "words": f"say {MARKUP} and then {MARKUP} again",
    }
