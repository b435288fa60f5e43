import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

import helpers
from helpers.explore.engine.picture import HEIGHT
from tools.lab import command, layer_gap, run_all, slider, type_into

POINTS = ([1, 2, 3, 4, 5], [5, 7, 9, 11, 13])
FIVE = f"helpers.explore.descent{POINTS}"


def words(explorer):
    return explorer.locator(".explorer-words")


def test_the_server_opens_on_lesson_00_and_wants_its_token(lab, page):
    page.goto(f"{lab.address}/?token={lab.token}")
    expect(page.locator(".jp-Cell h1")).to_contain_text("Start here")
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="403"):
        direct.open(f"{lab.address}/api/contents")


def test_typing_a_rate_gives_exactly_that_run(explore):
    explorer = explore(FIVE)
    type_into(slider(explorer, "learning rate"), "0.08")
    expect(words(explorer)).to_contain_text("100 steps at learning rate 0.08:")
    expect(words(explorer)).to_contain_text("cost = 0.003901")
    for text, steps in [("1234", "1,234"), ("1,000", "1,000"), ("10_000", "10,000")]:
        type_into(slider(explorer, "iterations"), text)
        expect(words(explorer)).to_contain_text(f"After {steps} steps at learning rate 0.08:")
        expect(slider(explorer, "iterations").locator("input")).to_have_value("")
    type_into(slider(explorer, "learning rate"), "5")
    expect(explorer.get_by_role("alert")).to_contain_text("“5” was not used. Type a number from")
    expect(words(explorer)).to_contain_text("at learning rate 0.08:")


def test_a_typed_value_between_notches_stays_and_an_arrow_key_nudges_it(explore, page):
    explorer = explore("helpers.explore.line([2600, 3000, 4000], [550e3, 565e3, 725e3])")
    type_into(slider(explorer, "m"), "135.79")
    expect(words(explorer)).to_contain_text("m = 135.79,")
    slider(explorer, "m").locator(".noUi-handle").click()
    page.keyboard.press("ArrowRight")
    expect(words(explorer)).to_contain_text("m = 137,")


def test_a_drag_ends_on_the_picture_for_its_last_value(explore, page):
    explorer = explore(FIVE)
    rate = slider(explorer, "learning rate")
    track = rate.locator(".noUi-base").bounding_box()
    rate.locator(".noUi-handle").hover()
    page.mouse.down()
    for share in (0.99, 0.05, 0.613):
        page.mouse.move(track["x"] + share * track["width"], track["y"], steps=40)
    page.mouse.up()
    notch = round(float(rate.locator(".noUi-handle").get_attribute("aria-valuenow")))
    last = helpers.explore.descent(*POINTS).controls["rate"].notches[notch]
    assert 0.008 < last < 0.011
    type_into(slider(explorer, "iterations"), "7")  # the kernel hears of this after the drag
    expect(words(explorer)).to_contain_text(f"After 7 steps at learning rate {last:g}:")
    expect(rate.locator("input")).to_have_attribute("placeholder", f"{last:g}")


def test_the_layers_are_aligned_and_a_narrow_window_stacks_the_live_panels(explore, page):
    explorer = explore(FIVE)
    assert layer_gap(explorer) <= 0.5

    page.set_viewport_size({"width": 800, "height": 1400})
    columns = explorer.locator(".explorer-stacked > svg")
    expect(columns.first).to_be_visible()
    boxes = [column.bounding_box() for column in columns.all()]
    assert len({box["y"] for box in boxes}) == 3
    assert min(box["height"] for box in boxes) >= HEIGHT - 1  # a 12-point label has 12 pixels
    before = columns.nth(1).screenshot()
    type_into(slider(explorer, "learning rate"), "0.08")
    expect(words(explorer)).to_contain_text("learning rate 0.08:")
    assert columns.nth(1).screenshot() != before


def test_arrow_keys_in_a_list_choose_from_it_and_stay_in_the_cell(explore, page):
    explorer = explore("helpers.explore.own_data()")
    command(page, "notebook:insert-cell-below")
    choice = explorer.get_by_label("x", exact=True)
    choice.focus()
    first = choice.evaluate("list => list.selectedIndex")
    for key, moved in [("ArrowUp", -1), ("ArrowUp", -2), ("ArrowDown", -1)]:
        page.keyboard.press(key)
        expect(choice).to_have_js_property("selectedIndex", first + moved)
        expect(choice).to_be_focused()


def test_running_the_cell_again_leaves_a_live_explorer(explore, page):
    explorer = explore(FIVE)
    type_into(slider(explorer, "iterations"), "5")
    run_all(page)
    expect(words(explorer)).to_contain_text("After 100 steps")
    type_into(slider(explorer, "iterations"), "7")
    expect(words(explorer)).to_contain_text("After 7 steps")


def upload(explorer, file):
    with explorer.page.expect_file_chooser() as chooser:
        explorer.locator(".widget-upload").click()
    chooser.value.set_files(file)


def test_an_upload_with_semicolons_and_decimal_commas(explore, tmp_path):
    explorer = explore("helpers.explore.own_data()")
    file = tmp_path / "miete.csv"
    text = "Größe;pay($) or cost($);<b>c</b>\r\n1,5;4,25;7\r\n2;5,5;3\r\n4,5;11,75;1\r\n"
    file.write_bytes(text.encode("cp1252"))
    upload(explorer, file)
    report = explorer.locator(".explorer-report")
    expect(report.locator("th")).to_have_text(["Größe", "pay($) or cost($)", "<b>c</b>"])
    explorer.get_by_label("y", exact=True).select_option(label="pay($) or cost($)")
    expect(words(explorer)).to_contain_text("Best line: m = 2.5, b = 0.5,")
    type_into(slider(explorer, "predict at x ="), "3")
    expect(words(explorer)).to_contain_text("At x = 3 it predicts 8.")

    file.write_bytes(b"")
    upload(explorer, file)
    expect(explorer).to_contain_text("Could not use miete.csv")
    expect(words(explorer)).to_contain_text("Best line: m = 2.5, b = 0.5,")
    expect(explorer.locator("mjx-container")).to_have_count(0)


def test_uploads_up_to_the_limit_arrive_and_larger_ones_are_refused(explore, tmp_path):
    explorer = explore("helpers.explore.own_data()")
    file = tmp_path / "large.csv"
    rows = b"1.00000000000,5.0000000000\n2.00000000000,7.0000000000\n"
    file.write_bytes(b"x,y\n" + rows * (51_000_000 // len(rows)))
    upload(explorer, file)
    expect(explorer).to_contain_text("larger than the limit of 50 MB")
    file.write_bytes(b"x,y\n" + rows * (49_000_000 // len(rows)))
    upload(explorer, file)
    expect(words(explorer)).to_contain_text("Best line: m = 2, b = 3,")


def test_naming_a_file_and_settling_its_decimal_mark(explore, lab):
    (lab.folder / "notebooks" / "named.csv").write_text("a;b;c\n1;1,500;5\n2;3,000;3\n4;6,000;-1\n")
    explorer = explore("helpers.explore.own_data()")
    explorer.get_by_label("or file name").fill("named.csv")
    explorer.get_by_label("or file name").press("Enter")
    expect(explorer).to_contain_text("could mean 1500 or 1.5")
    explorer.get_by_label("decimal mark").select_option(label="comma: 1,5")
    expect(words(explorer)).to_contain_text("Best line: m = -2, b = 7,")
    explorer.get_by_label("x", exact=True).select_option(label="b")
    expect(words(explorer)).to_contain_text("Best line: m = -1.33333, b = 7,")
