"""What the top of a saved README.md says. The extensions let a user lay the folders out freely."""

import html
import re
import unicodedata
from pathlib import Path

from msgspec import Struct

from judge.storage.files import without_byte_order_mark

README = "readme.md"

_TOP_BYTES = 4000
_BAEKJOONHUB = re.compile(
    r"\s*# +\[(?P<level>[^\]\n]*)\](?P<title>.*) - (?P<number>\d{1,7})\s+"
    r"\[[^\]\n]*\]\((?P<link>http[^)\s]*)\)"
)
_LEETHUB = re.compile(
    r'\s*<h2>(?:<a href="(?P<link>[^"]*)">)?(?:(?P<number>\d{1,5})\. )?(?P<title>[^<]+)(?:</a>)?'
    r"</h2>\s*(?:<h3>(?P<level>[^<]*)</h3>\s*)?<hr"
)
_SITES = {"acmicpc.net/": "boj", "programmers.co.kr/": "programmers"}
_LEETCODE_LINK = re.compile(r"https://leetcode\.(?:com|cn)/(?:.*/)?problems/([a-z0-9-]{1,200})")


class Heading(Struct, frozen=True):
    site: str  # the first part of its id. It is empty for a site that we do not read
    key: str  # the rest of its id
    title: str
    level: str
    link: str
    number: str = ""  # LeetCode's

    @property
    def id(self) -> str:
        return f"{self.site}/{self.key}"


def is_saved_problem(place: Path) -> bool:
    """The place of a saved problem is its README, since its folder may be one of pairs too."""
    return place.name.lower() == README and bool((one := heading_of(place)) and one.site)


def readme_in(folder: Path) -> Path | None:
    return next(folder.glob("[Rr][Ee][Aa][Dd][Mm][Ee].[Mm][Dd]"), None)


def heading_of(readme: Path) -> Heading | None:
    """Returns None for a README that neither extension wrote, whatever its size and encoding."""
    if readme.is_symlink() or not readme.is_file():
        return None
    with readme.open("rb") as file:
        top = without_byte_order_mark(file.read(_TOP_BYTES)).decode(errors="replace")
    top = unicodedata.normalize("NFC", top).replace("\xa0", " ")
    if found := _BAEKJOONHUB.match(top):
        link = re.split("[?#]", found["link"])[0]
        site = next((site for host, site in _SITES.items() if host in link), "")
        return Heading(site, found["number"], _words(found["title"]), _words(found["level"]), link)
    found = _LEETHUB.match(top)
    return _of_leethub(found, readme.absolute().parent.name) if found else None


def _of_leethub(found: re.Match[str], folder: str) -> Heading:
    """Early versions saved no link, and named the folder for the problem."""
    if found["link"]:
        slug = link[1] if (link := _LEETCODE_LINK.match(found["link"])) else ""
    else:
        slug = re.sub(rf"^0*{found['number']}-", "", folder) if found["number"] else ""
    site = "leetcode" if re.fullmatch(r"[a-z0-9-]+", slug) else ""
    title, level = _words(html.unescape(found["title"])), _words(found["level"] or "")
    address = f"https://leetcode.com/problems/{slug}"
    return Heading(site, slug, title, level, address, found["number"] or "")


def _words(text: str) -> str:
    """BaekjoonHub writes `undefined` where the page did not tell it."""
    return "" if text == "undefined" else " ".join(text.split())
