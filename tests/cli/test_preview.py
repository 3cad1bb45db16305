"""`sortie preview`: pictures are read back with Pillow and held to arithmetic."""
import io
import math
import os
import subprocess

import pytest
from PIL import Image, ImageChops, ImageFilter, ImageSequence

from driver import PROGRAM, file_name
from pages import Page, run_chromium

GROUND = (14, 17, 32)
MODES = ["snapshot", "trails", "sheet", "heatmap", "timeline"]
FAN = {"kind": "gun", "shotWays": 5, "shotWaysAngleInterval": 15, "shotTimeInterval": 20,
       "bulletSpeedDefault": 2}
STAGE = {
    "kind": "stage", "ticks": 200,
    "bullets": [{"bulletId": 1, "radius": 5, "color": "#20c0f0"}],
    "guns": [{"gunId": 1, "bulletId": 1, "shotTimeInterval": 50},
             {"gunId": 2, "shotWays": 4, "shotWaysAngleInterval": 30}],
    "enemies": [{"enemyId": 1, "radius": 12, "durability": 10}],
    "queue": [{"tick": 0, "type": "verse", "verseId": 1},
              {"tick": 0, "type": "spawn", "entryId": "a", "enemyId": 1, "x": 100, "y": 60},
              {"tick": 0, "type": "arm", "entryId": "a", "gunId": 1},
              {"tick": 80, "type": "verse", "verseId": 2},
              {"tick": 80, "type": "spawn", "entryId": "b", "enemyId": 1, "x": 300, "y": 60},
              {"tick": 80, "type": "arm", "entryId": "b", "gunId": 2}]}
SCENE = {"kind": "scene", "ticks": 60, "bounds": {"size": [300, 200], "mode": "clamp"},
         "agents": [{"id": "a", "position": [50, 100], "velocity": [120, 0]}]}


def picture(sortie, data, *flags):
    sortie("preview", sortie.write("in.json", data), "-o", "out.png", *flags)
    return Image.open(io.BytesIO(sortie.read("out.png"))).convert("RGB")


def lit(image, x, y):
    return max(image.getpixel((round(x), round(y)))) > 150


@pytest.mark.parametrize("scale", [1, 2])
def test_bullets_are_where_arithmetic_puts_them_and_nowhere_else(sortie, scale):
    image = picture(sortie, FAN, "--tick", 71, "--bare", "--scale", scale)
    assert image.size == (384 * scale, 448 * scale)
    bullets = [(192 + 2 * age * math.cos(math.radians(angle)),
                96 + 2 * age * math.sin(math.radians(angle)))
               for age in (70, 50, 30, 10) for angle in (60, 75, 90, 105, 120)]
    for x, y in bullets:
        assert lit(image, x * scale, y * scale)
    assert lit(image, 192 * scale, 400 * scale)
    marked = [*bullets, (192, 96), (192, 400)]
    for y in range(0, 448, 3):
        for x in range(0, 384, 3):
            if min(math.dist((x, y), each) for each in marked) > 12:
                assert image.getpixel((x * scale, y * scale)) == GROUND


def test_bullets_are_smooth_and_in_their_tables_colour(sortie):
    image = picture(sortie, STAGE, "--tick", 41)
    assert image.getpixel((100, 140)) == (0x20, 0xc0, 0xf0)
    assert len(set(image.crop((93, 133, 108, 148)).getdata())) > 10
    assert lit(image, 111, 60) and not lit(image, 115, 60)


def test_the_default_tick_is_two_thirds_through_the_peak(sortie):
    # The second of two shots is born at tick 31, and the first is last listed at tick 193.
    gun = {"kind": "gun", "shotBlazeCount": 2, "shotBlazeInterval": 30, "shotTimeInterval": 300}
    assert picture(sortie, gun) == picture(sortie, gun, "--tick", 31 + 108)


def test_an_agent_points_the_way_it_moves_and_at_rest_points_nowhere(sortie):
    def agent(**fields):
        scene = {**SCENE, "agents": [{"id": "a", "position": [150, 100], **fields}]}
        return picture(sortie, scene, "--tick", 0, "--bare")

    down = agent(velocity=[0, 50])
    assert lit(down, 150, 105) and not lit(down, 155, 100)
    assert agent(rotation=0) == agent(rotation=90) != down


def test_the_flags_of_sim_reach_the_picture(sortie):
    image = picture(sortie, FAN, "--field", "200x120", "--origin", "20,10", "--player", "150,90",
                    "--set", "shotWays=1", "--set", "shotAngle=-90", "--tick", 11, "--bare")
    assert image.size == (200, 120)
    assert lit(image, 40, 10) and lit(image, 150, 90) and not lit(image, 20, 30)


def test_a_scene_is_drawn_at_its_last_tick(sortie):
    image = picture(sortie, SCENE)
    assert image.size == (300, 200)
    assert lit(image, 170, 100) and not lit(image, 50, 100)


def test_a_verse_is_its_range_of_ticks(sortie):
    for verse, first, last in [(1, 1, 80), (2, 81, 200)]:
        flags = ["--mode", "trails", "--bare"]
        assert (picture(sortie, STAGE, *flags, "--verse", verse)
                == picture(sortie, STAGE, *flags, "--from", first, "--to", last))


def test_only_leaves_the_rest_out(sortie):
    image = picture(sortie, STAGE, "--tick", 91, "--only", "a/*", "--bare")
    assert lit(image, 100, 240) and lit(image, 100, 140)
    assert image.crop((200, 0, 384, 448)).getcolors() == [(184 * 448, GROUND)]


def test_a_heat_map_shows_the_lane_as_wide_as_both_radii(sortie):
    image = picture(sortie, {**FAN, "shotWays": 1}, "--mode", "heatmap", "--bare")
    assert [x for x in range(384) if image.getpixel((x, 300)) != GROUND] == [*range(187, 198)]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("data", [FAN, STAGE, SCENE], ids=["gun", "stage", "scene"])
def test_every_mode_draws_every_kind_and_bare_drops_its_text(sortie, mode, data):
    flags = ["--mode", mode, "--ticks", 100]
    full, bare = picture(sortie, data, *flags), picture(sortie, data, *flags, "--bare")
    assert full != bare and len(bare.getcolors(1 << 24)) > 4
    sortie("preview", sortie.write("別の.json", data), "-o", "other.png", *flags, "--bare")
    assert sortie.read("other.png") == sortie.read("out.png")


def animation(sortie, data, *flags):
    sortie("preview", sortie.write("in.json", data), "-o", "out.gif", *flags)
    gif = Image.open(io.BytesIO(sortie.read("out.gif")))
    assert gif.info["loop"] == 0
    return [(frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)]


@pytest.mark.parametrize("flags, count, milliseconds", [
    (["--ticks", 120], 60, 2000), (["--from", 30, "--to", 90, "--every", 5], 12, 1000),
    (["--ticks", 60, "--every", 1], 30, 1000), (["--ticks", 120, "--frames", 8], 8, 2000),
    (["--ticks", 120, "--frames", 8, "--every", 2], 8, 2000),
    (["--ticks", 120, "--frames", 8, "--every", 30], 4, 2000),
    (["--ticks", 2700, "--scale", 0.05], 1350, 45000),
    (["--ticks", 2760, "--scale", 0.05], 920, 46000),
    (["--ticks", 2760, "--scale", 0.05, "--every", 2], 1380, 46000)])
def test_a_gif_loops_at_true_speed(sortie, flags, count, milliseconds):
    delays = [delay for _, delay in animation(sortie, FAN, *flags)]
    assert (len(delays), sum(delays)) == (count, milliseconds)
    assert min(delays) >= 20, "browsers slow a shorter frame down"


def test_a_gif_is_the_same_on_any_number_of_threads(sortie):
    for threads in (1, 2, 11):
        sortie("preview", sortie.write("in.json", STAGE), "--ticks", 60, "--threads", threads,
               "-o", f"{threads}.gif")
    assert sortie.read("1.gif") == sortie.read("2.gif") == sortie.read("11.gif")


def test_a_gif_follows_a_scenes_tick_rate(sortie):
    assert sum(delay for _, delay in animation(sortie, {**SCENE, "tick_rate": 25})) == 2400


def test_each_frame_of_a_gif_shows_its_tick_in_true_colour(sortie):
    frames = animation(sortie, STAGE, "--from", 21, "--to", 45)
    for index, (frame, _) in enumerate(frames):
        y = 100 + 4 * index
        assert frame.getpixel((100, y)) == (0x20, 0xc0, 0xf0)
        assert not lit(frame, 100, y - 8)


def test_a_frame_made_of_changes_is_the_frame_drawn_whole(sortie):
    # So busy that the encoder's table fills several times a frame.
    spray = {**FAN, "shotWays": 40, "shotTimeInterval": 2, "shotAngularRandomize": 180}
    frames = animation(sortie, spray, "--bare", "--from", 100, "--to", 120, "--threads", 3)
    for index in (1, 3, 9):
        tick = 100 + 2 * index
        [(whole, _)] = animation(sortie, spray, "--bare", "--from", tick, "--to", tick)
        assert frames[index][0].tobytes() == whole.tobytes()


@pytest.mark.parametrize("shape", ["round", "ring", "needle"])
@pytest.mark.parametrize("radius", [6, 45])
def test_a_gifs_bullets_are_within_a_pixel_of_a_stills(sortie, shape, radius):
    stage = {**STAGE, "bullets": [{"bulletId": 1, "radius": radius, "shape": shape}],
             "guns": [{"gunId": n, "bulletId": 1, "shotWays": 11, "shotWaysAngleInterval": 31,
                       "shotTimeInterval": 40} for n in (1, 2)]}
    [(frame, _)] = animation(sortie, stage, "--bare", "--from", 150, "--to", 150)
    still = picture(sortie, stage, "--bare", "--tick", 150)

    def above(image, level):
        red, green, blue = image.split()
        brightest = ImageChops.lighter(red, ImageChops.lighter(green, blue))
        return brightest.point(lambda value: 255 * (value > level))
    # The dimmer level is above a still's glow.
    for one, other in ((frame, still), (still, frame)):
        assert above(one, 220).histogram()[255] > 500
        near = above(other, 150).filter(ImageFilter.MaxFilter(3))
        assert ImageChops.subtract(above(one, 220), near).getbbox() is None


def test_standard_input_and_output(sortie):
    picture(sortie, FAN, "--bare")
    piped = subprocess.run([PROGRAM, "preview", "-", "-o", "-", "--bare"], check=True,
                           input=sortie.read("in.json"), capture_output=True)
    assert piped.stdout == sortie.read("out.png")
    sortie.write("stage.json", STAGE)
    sortie("preview", "-", "--each-gun", "-o", "guns", stdin=sortie.read("stage.json").decode())
    assert sorted(os.listdir(sortie.folder / "guns")) == ["1.png", "2.png", "index.html"]


@pytest.mark.parametrize("flags, words", [
    (["--scale", 37], "16,384"),
    (["--tick", 201], "--ticks 201"), (["--from", 9, "--to", 3], "after"),
    (["--verse", 7], "verses are 1 and 2"), (["--verse", 1, "--tick", 3], "--verse"),
    (["--mode", "trails", "--tick", 3], "--from"), (["--frames", 3], "--mode sheet"),
    (["--mode", "gif"], ".gif"), (["--mode", "heat"], "heatmap"), (["--scale", 0], "--scale"),
    (["--only", "nobody"], "nobody"), (["--each-gun"], "folder"), (["--gun", 5], "5")])
def test_a_refusal_names_its_cause_and_keeps_the_old_picture(sortie, flags, words):
    sortie.write("out.png", "old")
    name = sortie.write("in.json", STAGE)
    assert words in sortie("preview", name, "-o", "out.png", *flags, code=2).stderr
    assert sortie.read("out.png") == b"old"
    assert sorted(os.listdir(sortie.folder)) == ["in.json", "out.png"]


@pytest.mark.parametrize("output, flags", [
    *(("out.png", ["--mode", mode, "--scale", 37]) for mode in MODES),
    ("out.png", ["--field", "16385x100", "--bare"]), ("out.gif", ["--field", "100x16385"]),
    ("out.png", ["--mode", "sheet", "--frames", 200, "--scale", 4]), ("out/", ["--scale", 37])])
def test_a_picture_past_the_limit_is_refused_by_its_files_name(sortie, output, flags):
    error = sortie("preview", sortie.write("a/in.json", FAN), "-o", output, *flags, code=2).stderr
    assert error.startswith("a/in.json: error[limit]") and "16,384" in error


def test_the_largest_side_is_drawn(sortie):
    assert picture(sortie, FAN, "--field", "16384x8", "--origin", "4,4", "--player", "9,4",
                   "--ticks", 5).size == (16384, 8)


@pytest.mark.parametrize("mode", ["snapshot", "gif"])
def test_a_full_disk_is_an_error(sortie, mode):
    sortie("preview", sortie.write("in.json", FAN), "-o", "/dev/full", "--mode", mode, code=2)


def test_a_gallery_keeps_names_as_text_and_pictures_apart(sortie):
    odd = "<script>a&b #1 100% ボス.json"
    names = [sortie.write("a/fan.json", FAN), sortie.write("b/Fan.json", STAGE),
             sortie.write(odd, SCENE)]
    sortie("preview", *names, "-o", "out")
    page = Page(sortie.read("out/index.html").decode())
    assert page.images == ["fan.png", "Fan-2.png", "_script_a&b #1 100% ボス.png"]
    assert "script" not in page.tags and odd in page.text
    for name, image in zip(names, page.images):
        sortie("preview", name, "-o", "alone.png")
        assert sortie.read(f"out/{image}") == sortie.read("alone.png")


def test_one_bad_file_does_not_stop_a_gallery(sortie):
    done = sortie("preview", sortie.write("bad.json", "{"), sortie.write("fan.json", FAN),
                  "-o", "out", "--mode", "gif", "--ticks", 10, code=2)
    assert "bad.json:1" in done.stderr
    page = Page(sortie.read("out/index.html").decode())
    assert page.images == ["fan.gif"] and "Could not be drawn" in page.text


def test_each_gun_draws_what_gun_draws(sortie):
    sortie("preview", sortie.write("stage.json", STAGE), "--each-gun", "-o", "out")
    for gun in (1, 2):
        sortie("preview", "stage.json", "--gun", gun, "-o", "one.png")
        assert sortie.read(f"out/{gun}.png") == sortie.read("one.png")
    assert sortie.read("out/1.png") != sortie.read("out/2.png")


def test_a_gallery_names_each_gun_as_its_table_does(sortie):
    sortie("preview", sortie.write("g.csv", "gunId,name\n1,<b>自機狙い\n"), "--each-gun", "-o", "out")
    assert "gun 1 <b>自機狙い" in Page(sortie.read("out/index.html").decode()).text


def test_a_browser_shows_the_gallery(sortie):
    sortie("preview", sortie.write(file_name("#1 ボス?.json"), STAGE), "-o", "out/", "--tick", 41)
    run_chromium(sortie.folder / "out/index.html", f"--screenshot={sortie.folder}/page.png")
    page = Image.open(sortie.folder / "page.png").convert("RGB")
    assert (0x20, 0xc0, 0xf0) in set(page.getdata())


def test_sim_plot_draws_the_debug_marks_only_on_request(sortie):
    def colours(debug):
        sortie.write("in.json", {"kind": "scene", "ticks": 120, "agents": [
            {"id": "player", "components": [{"type": "cruise", "speed": 60}]},
            {"id": "ally", "components": [
                {"type": "formation", "leader": "player", "debug_draw": debug}]},
            {"id": "foe", "position": [0, 200], "components": [
                {"type": "flank", "flank_side": "clockwise", "debug_draw": debug}]}]})
        sortie("sim", "in.json", "-o", "trace.csv", "--plot", "plot.png")
        image = Image.open(io.BytesIO(sortie.read("plot.png"))).convert("RGB")
        return set(image.crop((0, 0, image.width - 200, image.height)).getdata())

    yellow_blue_green = {(0xff, 0xe1, 0x4d), (0x4d, 0x8d, 0xff), (0x4d, 0xe0, 0x6a)}
    assert yellow_blue_green <= colours(True)
    assert not yellow_blue_green & colours(False)
