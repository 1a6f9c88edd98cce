"""A new learner's path in Chromium: add, pick, read, fail, see why, pass."""

from fixtures.archives import READ
from fixtures.browser import follow, press
from fixtures.browser import write as write_code
from fixtures.served import Server
from playwright.sync_api import expect

SAVED_PAGE = """# [{level}] {title} - {number}

[문제 링크](https://www.acmicpc.net/problem/{number})

### 분류

{tags}

### 문제 설명

<p>N개의 정수 중에서 가장 큰 것을 찾으시오.</p>

### 입력

<p>첫째 줄에 N이, 둘째 줄에 N개의 정수가 주어진다.</p>

### 출력

<p>가장 큰 수를 출력한다.</p>
"""


def saved_folder(number, level, title, tags):
    folder = f"hub/백준/{level.split()[0]}/{number}. {title}"
    page = SAVED_PAGE.format(number=number, level=level, title=title, tags=tags)
    return {f"{folder}/README.md": page, f"{folder}/{title}.py": READ + "print(sorted(a)[-1])"}


def test_the_first_five_minutes_in_korean_on_a_phone(archive, write, judge, open_page):
    archive({"correct_a.py": None})  # so that the saved solution must be its reference
    archive({"metadata.yaml": "title: 어려운 수"}, "boj/1002")
    folder = write(
        saved_folder(1000, "Silver V", "가장 큰 수", "정렬, 구현")
        | saved_folder(1002, "Gold I", "어려운 수", "정렬")
    )
    for added in "ac", "hub":
        assert judge("archive", "add", added).returncode == 0

    with Server(folder) as server:
        page = open_page(server, locale="ko-KR", viewport={"width": 390, "height": 844})
        progress = page.locator(".topics li", has_text="정렬")
        expect(progress).to_contain_text("0 / 2")
        assert page.evaluate("document.documentElement.scrollWidth") == 390

        page.get_by_role("combobox", name="태그").select_option(label="정렬")
        page.get_by_role("combobox", name="난이도").select_option(label="실버")
        press(page, "검색")
        expect(page.locator("td a.strong")).to_have_text(["가장 큰 수"])
        follow(page, "가장 큰 수")
        expect(page.locator("main")).to_contain_text("N개의 정수 중에서 가장 큰 것을 찾으시오.")

        write_code(page, READ + "print(max(0, *a))")
        press(page, "제출")
        expect(page.locator(".verdict")).to_have_text("틀렸습니다")
        press(page, "왜 틀렸나요?")
        expect(page.locator(".why li").first).to_contain_text("print(max(0, *a))")

        write_code(page, READ + "print(max(a))")
        press(page, "제출")
        expect(page.locator(".verdict")).to_have_text("맞았습니다")

        page.goto("/")
        expect(progress).to_contain_text("1 / 2")
        expect(page.locator(".suggestions")).not_to_contain_text("가장 큰 수")
        expect(page.locator("tr", has_text="boj/1000")).to_contain_text("해결")
