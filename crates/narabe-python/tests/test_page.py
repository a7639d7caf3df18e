"""The page that `narabe show` writes, in a real browser."""

import shutil
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect, sync_playwright

LINKED = [
    "fixtures/ja/sister.cabocha",
    "--links",
    "fixtures/ja/sister.links",
    "--link-tokens",
    "fixtures/ja/sister.tokens",
]


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ["chromium", "google-chrome", "chromium-browser"])), None)
    assert program, "these tests need Chromium on the path"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])


@pytest.fixture
def show(browser, cli, tmp_path):
    """Opens a page, and checks afterwards that it asked for nothing and met no error."""
    page, troubles = browser.new_page(), []
    page.on("request", lambda request: request.url.startswith(("file:", "blob:")) or troubles.append(request.url))
    page.on("pageerror", lambda error: troubles.append(error))
    page.on("console", lambda message: troubles.append(message.text))
    page.on("dialog", lambda dialog: (troubles.append("dialog"), dialog.dismiss()))

    def open_page(*args, stdin=""):
        cli("show", *args, "-o", tmp_path / "page.html", stdin=stdin)
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield open_page
    page.close()
    assert troubles == []


def test_methods_stand_side_by_side_with_their_rules_and_tau(show):
    page = show(
        *LINKED, "--target", "fixtures/ja/sister.en", "--method", "rev", "--method", "pas", "--without", "passive"
    )
    card = page.locator("#s2")
    # Of 15 pairs of linked words, 隣 crosses two and 本 one; pas leaves only 若い, which crosses 先生 and 隣.
    expect(card.locator("h3").nth(1)).to_have_text("pastau 0.800 → 0.867")
    expect(card.locator("summary").nth(1)).to_contain_text("subject-phrase")
    expect(card.get_by_role("img", name="pas: が 先生 の 隣 若い た 書い を 本 。")).to_contain_text("teacher")
    expect(card.get_by_role("img", name="The tree")).to_contain_text("名詞")


def test_the_keyboard_sorts_moves_and_exports(show):
    page = show(*LINKED, "--method", "pas")
    page.keyboard.press("s")
    expect(page.locator("article h2")).to_have_text(["2", "1"])
    page.keyboard.type("jj")
    expect(page.locator("#s1")).to_be_focused()
    with page.expect_download() as download:
        page.keyboard.press("e")
    figure = ElementTree.parse(download.value.path()).getroot()
    assert download.value.suggested_filename == "sentence-1.svg"
    assert "手紙" in figure.itertext() and b"var(" not in ElementTree.tostring(figure)
    page.keyboard.type("/先生")
    expect(page.locator("article h2")).to_have_text(["2"])


def test_it_follows_the_theme(show):
    page = show("fixtures/ja/dog.knp")

    def brightness():
        return int(page.evaluate("getComputedStyle(document.body).backgroundColor")[4:].split(",")[0])

    assert brightness() > 200
    page.emulate_media(color_scheme="dark")
    assert brightness() < 50
    page.keyboard.press("t")
    assert brightness() > 200


def test_text_stays_text(show):
    words = ["</script><script>alert(1)</script>", "<!--", "<img/src=x/onerror=alert(1)>", "&amp;", "\x01", '"']
    page = show("--from", "tokens", "--method", "none", stdin=" ".join(words))
    expect(page.locator("article header p")).to_have_text(" ".join(words))
    with page.expect_download() as download:
        page.get_by_role("button", name="Export SVG").click()
    assert set(words[:4]) <= set(ElementTree.parse(download.value.path()).getroot().itertext())


def test_clauses_are_drawn_with_their_patterns(show):
    page = show("--divide", stdin="If the Sea Group wins, it means that there will be a good haul.")
    expect(page.locator("article")).to_contain_text("(SBAR (IN if)")
    expect(page.get_by_role("row", name="X0 there will be a good haul")).to_be_visible()


def test_only_what_is_near_the_view_is_drawn(show, english):
    page = show(stdin="\n".join(english))
    expect(page.locator("article")).to_have_count(len(english))
    page.locator("article").last.scroll_into_view_if_needed()
    expect(page.locator("article").last.locator("svg").first).to_be_visible()
    assert page.locator("article:not(.undrawn)").count() < 50
