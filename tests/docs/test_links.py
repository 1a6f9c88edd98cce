"""Every link within the project, and every page that the code names, leads somewhere."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```$", "", page.read_text("utf-8"))


def anchors(page):
    """Returns the anchor of each heading, as GitHub makes it."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def broken_links(page):
    for link in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        url = urlsplit(link)
        if url.scheme:
            continue
        target = page.parent / unquote(url.path) if url.path else page
        if not target.exists() or (url.fragment and unquote(url.fragment) not in anchors(target)):
            yield link


def test_every_relative_link_and_anchor_resolves():
    assert [(page.name, link) for page in PAGES for link in broken_links(page)] == []


def test_a_broken_link_is_noticed(tmp_path):
    page = tmp_path / "a.md"
    page.write_text("# The `why`?\n[a](#the-why) [b](a.md#how) [`c`](b.md) [d](https://a.b/c)\n")
    assert list(broken_links(page)) == ["a.md#how", "b.md"]


def test_no_two_headings_of_a_page_share_an_anchor():
    assert [page.name for page in PAGES if len(set(anchors(page))) < len(anchors(page))] == []


def test_the_readme_lists_every_page():
    manual = prose(ROOT / "README.md").partition("## The manual")[2]
    listed = set(re.findall(r"\(docs/([^)#]+)", manual))
    assert listed == {page.name for page in ROOT.glob("docs/*.md")}


def test_every_page_that_the_code_names_exists():
    patterns = "judge/**/*.py", "judge/**/*.h", "judge/**/*.jinja", "benchmarks/**/*.py"
    files = [*PAGES, *(path for pattern in patterns for path in ROOT.glob(pattern))]
    files = [path for path in files if ".peers" not in path.parts]  # `make bench` installs these
    named = {one for path in files for one in re.findall(rb"docs/[\w.-]+\.md", path.read_bytes())}
    assert named and [one for one in named if not (ROOT / one.decode()).exists()] == []
