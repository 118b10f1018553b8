"""The page, driven in headless Chromium against `pnlg serve`."""

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.games import event_text
from tests.workbench.serving import SAMPLE, command

CHROMIUM = shutil.which("chromium")
WALK, DOUBLE = "Bottom 4, David Ortiz: walk", "Bottom 6, Bill Mueller: double"

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs `chromium` on the PATH")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    for part in ("planner", "grammar"):
        (folder / part / "baseball").mkdir(parents=True)
    return folder


@pytest.fixture(scope="module")
def address(library):
    with command("--library", library) as (_, address):
        yield address


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])


@pytest.fixture
def page(browser, address):
    """The sample game. Any test fails on a script error, a breach of the policy or a request elsewhere."""
    permissions, faults = ["clipboard-read", "clipboard-write"], []
    with browser.new_context(viewport={"width": 1440, "height": 900}, permissions=permissions) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
        page.goto(f"{address}?game={SAMPLE.stem}")
        expect(page.locator("article")).to_have_count(3)
        yield page
    assert not faults


def play(page, label):
    return page.locator(f'.play[aria-label^="{label}"]')


def home_text(page):
    expect(page.locator("#stories")).to_have_attribute("aria-busy", "false")
    return page.locator("article.home").inner_text()


def drop_file(page, name, text):
    files = page.evaluate_handle(
        "([name, text]) => { const d = new DataTransfer(); d.items.add(new File([text], name)); return d }",
        [name, text],
    )
    page.dispatch_event("body", "drop", {"dataTransfer": files})


def run_query(page, text):
    page.get_by_label("SPARQL query").fill(text)
    page.keyboard.press("Control+Enter")


def test_recaps_stand_side_by_side_under_the_line_score_and_a_copy_has_the_notice(page):
    expect(page.locator("article .side")).to_have_text(["Toronto Blue Jays", "Neutral", "Boston Red Sox"])
    expect(page.locator("#line-score td:nth-last-child(3)")).to_have_text(["4", "6"])
    tops = {article.bounding_box()["y"] for article in page.locator("article").all()}
    assert len(tops) == 1 and tops.pop() > page.locator("#line-score").bounding_box()["y"]

    page.get_by_label("Copy the Boston Red Sox recap").click()
    expect(page.locator("#toast")).to_contain_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith(page.locator("article.home h2").inner_text() + "\n\nBOSTON — ")
    assert all(text in copied for text in page.locator("article.home .sentence").all_inner_texts())
    assert "copyrighted by Retrosheet" in copied.splitlines()[-1]


def test_a_sentence_shows_its_plays_its_tree_and_its_operators(page):
    page.locator("article.home .sentence", has_text="Mueller").first.click()
    expect(page.get_by_role("region", name="Plays")).to_contain_text(DOUBLE)
    expect(play(page, DOUBLE)).to_have_class(re.compile("selected"))
    expect(page.get_by_role("region", name="RST tree")).to_contain_text("elaboration")
    operators = page.get_by_role("region", name="Operators")
    expect(operators.locator("li").last).to_contain_text(re.compile(r"inverted-pyramid.*rhetoric\.plan:\d+"))
    page.get_by_role("button", name="Weigh their rivals").click()
    expect(operators).to_contain_text(re.compile(r"Beat \S+ by"))


def test_a_play_left_out_has_a_reason_and_can_be_pinned_and_a_told_one_dropped(page):
    before = home_text(page)
    expect(play(page, WALK).locator(".told.home")).to_have_count(0)
    play(page, WALK).click()
    expect(page.locator("#detail .home")).to_contain_text(re.compile("Left out.*Why not .*: walk", re.S))
    page.get_by_role("button", name="Pin", exact=True).click()
    expect(play(page, WALK).locator(".told")).to_have_count(3)
    expect(page.locator("#detail .home")).to_contain_text(re.compile("Told in sentence.*walk"))
    page.get_by_label("Undo: Pinned").click()
    assert home_text(page) == before

    expect(play(page, DOUBLE).locator(".told.home")).to_have_count(1)
    play(page, DOUBLE).click()
    page.get_by_role("button", name="Drop", exact=True).click()
    expect(page.locator("#detail .home")).to_contain_text("It was dropped")
    expect(play(page, DOUBLE).locator(".told")).to_have_count(0)


def test_seed_length_and_focus_change_the_stories(page):
    before = home_text(page)
    page.get_by_role("button", name="Reword").click()
    expect(page.get_by_label("Seed")).to_have_value("1")
    assert home_text(page) != before
    page.get_by_label("Length").select_option("flash")
    expect(page.locator(".sentence")).to_have_count(3)
    assert "Damon" not in home_text(page)
    page.get_by_label("Focus").select_option(label="Johnny Damon")
    expect(page.locator("article.home .sentence")).to_contain_text("Damon")


def test_a_late_answer_does_not_replace_a_newer_one(page):
    held = []
    page.route("**/recaps", lambda route: held.append(route), times=1)
    with page.expect_request("**/recaps"):
        page.get_by_label("Length").select_option("short")
    page.get_by_label("Length").select_option("flash")
    expect(page.locator(".sentence")).to_have_count(3)

    held[0].fulfill(json={"stories": [], "errors": ["late"]})
    page.evaluate("fetch('/api/queries').then((response) => response.text())")
    assert page.locator(".sentence").count() == 3
    assert page.locator("#story-errors").inner_text() == ""


def test_it_works_by_keyboard_alone(page):
    def tab_to(selector):
        for _ in range(25):
            page.keyboard.press("Tab")
            if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
                return
        pytest.fail(f"Tab does not reach {selector}")

    tab_to(".play")
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#detail h2")).to_contain_text("Top 1, Vernon Wells")
    tab_to("#pin")
    page.keyboard.press("Space")
    expect(page.locator("#play-2 .told")).to_have_count(3)
    expect(page.locator("#pin")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("#play-2")).to_be_focused()

    tab_to("article.home .sentence")
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#detail h2")).to_have_text("Boston Red Sox, sentence 2")
    page.keyboard.press("Escape")
    expect(page.locator("#home-1")).to_be_focused()

    tab_to("#query-form button")
    page.keyboard.press("Enter")
    expect(page.locator("#query-status")).to_contain_text("row")


def test_a_dropped_file_opens_and_a_search_finds_a_game(page):
    drop_file(page, "notes.txt", "Buy milk.")
    expect(page.locator("#game-errors")).to_contain_text("notes.txt")
    drop_file(page, "game.EVA", event_text(away="NYA", home="BAL", date="2005-08-09", b3="S8 HR.1-H"))
    expect(page.locator("#date")).to_have_text("Tuesday, August 9, 2005")
    expect(page.locator("#game-errors")).to_be_empty()
    assert "2-0" in home_text(page)

    page.get_by_label("Find a game").fill("no such team")
    expect(page.locator("#count")).to_have_text("No game matches.")
    page.get_by_label("Find a game").fill("toronto 2005-07-02")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#games button")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#date")).to_have_text("Saturday, July 2, 2005")
    expect(page.locator("#found")).to_be_hidden()


def test_a_name_with_markup_stays_text(page):
    name = "<i>Mueller</i>&amp;"
    text = SAMPLE.read_text().replace('"Mueller"', f'"{name}"').replace('"Blue Jays"', '"<i>Jays</i>"')
    text = text.replace("2005-07-02", "2005-07-03").replace(SAMPLE.stem, "BOS200507030")
    page.locator("#file").set_input_files({"name": "a.json", "mimeType": "", "buffer": text.encode()})
    expect(page.locator("#title")).to_contain_text("<i>Jays</i>")
    page.locator("article.home .sentence", has_text=name).first.click()
    expect(page.get_by_role("region", name="Rests on")).to_contain_text(name)
    expect(page.get_by_label("Focus")).to_contain_text(name)
    page.get_by_label("This game only").check()
    run_query(page, 'SELECT DISTINCT ?name { ?who rdfs:label ?name FILTER CONTAINS(?name, "Mueller") }')
    expect(page.locator("#results td")).to_contain_text([name])
    assert "Bill Mueller" not in page.locator("#results").inner_text()  # As in the other game.
    page.get_by_label("Find a game").click()
    expect(page.locator("#games")).to_contain_text("<i>Jays</i>")
    assert page.locator("i").count() == 0


def test_the_editor_runs_named_queries_and_every_form_and_shows_errors(page):
    page.get_by_label("Named query").select_option("home-run-leaders")
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.locator("#results")).to_contain_text("Manny Ramirez")
    expect(page.locator("#query-notice")).to_contain_text("Retrosheet")
    run_query(page, "ASK { ?play a bb:HomeRn }")
    expect(page.locator("#query-status")).to_have_text("No")
    expect(page.locator("#query-errors")).to_contain_text("HomeRn")
    run_query(page, "CONSTRUCT WHERE { ?play a bb:HomeRun }")
    expect(page.locator("#results pre")).to_contain_text("HomeRun")
    run_query(page, "SELECT ?play { ?play a }")
    expect(page.locator("#query-errors")).not_to_be_empty()
    expect(page.locator("#results")).to_be_empty()


def test_it_fits_a_phone_and_follows_a_dark_theme(page):
    def brightness():
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return max(map(int, re.findall(r"\d+", colour)))

    assert brightness() > 200
    page.emulate_media(color_scheme="dark")
    assert brightness() < 50

    page.set_viewport_size({"width": 360, "height": 740})
    sentence = page.locator("article.home .sentence").last
    sentence.click()
    expect(page.locator(".tree")).to_be_visible()
    assert len({article.bounding_box()["x"] for article in page.locator("article").all()}) == 1
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    box = sentence.bounding_box()
    assert 0 < box["y"] + box["height"] <= page.locator("#inspector").bounding_box()["y"]


def test_saving_an_operator_updates_the_text_or_shows_the_error_in_place(page, library):
    plan, frames = library / "planner/baseball/sign-off.plan", library / "grammar/baseball/sign-off.frames"
    try:
        plan.write_text("operator sign-off for\n")
        expect(page.locator("#library-errors")).to_contain_text("sign-off.plan:")
        expect(page.locator("article")).to_have_count(3)
        frames.write_text("frame home-time(): the crowd <go> home\n")
        plan.write_text(
            "message home-time() words 4\n"
            "operator sign-off for outlook()\n  utility 20\n  nucleus inform home-time()\n"
        )
        expect(page.locator("article.neutral")).to_contain_text("crowd went home")
        expect(page.locator("#library-errors")).to_be_empty()
    finally:
        plan.unlink()
        frames.unlink(missing_ok=True)


def test_the_lengths_and_audiences_on_offer_are_the_librarys(page, library):
    lengths, audiences = (page.locator(f"select[name={name}]") for name in ("words", "audience"))
    expect(lengths).to_have_value("standard")
    audiences.select_option("expert")
    manifest = library / "domain/baseball/domain.toml"
    manifest.parent.mkdir(parents=True)
    text = (SAMPLE.parents[1] / "domain.toml").read_text().replace('"expert"]', '"expert", "child"]')
    try:
        manifest.write_text(text.replace("[lengths]", "[lengths]\nbrief = { words = 80, price = 0.1 }"))
        expect(lengths.locator("option")).to_have_text(["flash", "brief", "short", "standard", "long"])
        expect(audiences.locator("option")).to_have_text(["general", "casual", "expert", "child"])
        expect(audiences).to_have_value("expert")
    finally:
        manifest.unlink()
