"""The page of `compare --html`, in headless Chromium."""

MARKUP = "<img src=x onerror=alert(1)>"
PROBLEM = {
    "p/problem.yaml": f"""
        title: "{MARKUP}"
        input: {{size: n, fields: {{n: {{min: 1, max: 100}}}}}}
    """,
    "p/cases/1.in": "100\n",
    "p/cases/1.out": "4950\n",
    f"p/solutions/{MARKUP}.py": f"# </td>{MARKUP}\nprint(sum(i for i in range(int(input()))))",
    "p/solutions/긴 이름의 풀이.py": f"n = int(input())  # {'long ' * 50}\nprint(n * (n - 1) // 2)",
    "p/solutions/wrong.py": f"print('{MARKUP}')",
}
_BRIGHTNESS = """style => getComputedStyle(document.body)[style].match(/\\d+/g)
    .slice(0, 3).reduce((sum, part) => sum + +part, 0) / 765"""


def test_it_asks_for_nothing_keeps_text_as_text_and_fits_any_screen(browser, judge, write):
    path = write(PROBLEM) / "page.html"
    assert judge("compare", "./p", "--budget", "1s", "--html", path).returncode == 1
    page = browser.new_page()
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda complaint: complaints.append(complaint))
    page.goto(path.as_uri())

    assert (requests, complaints) == ([path.as_uri()], [])
    assert page.locator("img, script").count() == 0
    for part in ("h1", "#standings", "#growth", "#verdicts .output >> nth=1", "#sources"):
        assert MARKUP in page.locator(part).inner_text()
    assert page.locator("#growth svg").count() == 3
    assert page.locator("#sources tr[style*=heat]").count() > 0

    for scheme, sign in ("light", 1), ("dark", -1):
        page.emulate_media(color_scheme=scheme)
        paper, ink = (page.evaluate(_BRIGHTNESS, one) for one in ("backgroundColor", "color"))
        assert sign * (paper - ink) > 0.6
    # Only a busy machine gives such an interval by itself.
    wide = "cell => cell.textContent = '1,234.5 ms (1,000.1-12,345.6)'"
    page.locator(".standings td.figure").first.evaluate(wide)
    for width in (360, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") == width
