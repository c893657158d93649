"""Compares the program for Windows with the one for Linux, and works its window. .ci/wine runs it."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.dont_write_bytecode = True
sys.path.insert(0, str(ROOT / "docs/images"))
from window_driver import Window, open_window  # noqa: E402


def hash_of(program, words):
    done = subprocess.run([program, *map(str, words), "--json"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    return json.loads(done.stdout)["hash"]


def check_hashes(linux, windows):
    projects = sorted(ROOT.glob("assets/**/*.navscope.json"))
    commands = [["bake", project] for project in projects]
    commands += [["simulate", project, "--seconds=10"] for project in projects]
    levels = ROOT.parent / "shared/levels"
    if levels.is_dir():
        commands += [["bake", levels / name, "--scale=0.1"] for name in ("pandora.obj", "alphacorp.obj")]
        commands += [["bake", levels / name] for name in ("undulating.obj", "zdm2.glb", "tower_big_meshopt.glb")]
        commands += [["bake", levels / "nav_test.obj", "--engine=recast"]]
    else:
        print(f"Skipped the real levels, because {levels} is absent")
    different = [words for words in commands if hash_of(linux, words) != hash_of(windows, words)]
    assert not different, different
    print(f"{len(commands)} meshes and runs have the same hashes")


def answer_file_dialogue(window: Window, title, name):
    window.xdotool("search", "--sync", "--onlyvisible", "--name", title)
    time.sleep(1)
    window.xdotool("type", name)
    window.xdotool("key", "Return")


def check_window(windows, picture):
    # A running wine keeps the display that it was started with.
    subprocess.run("wineserver --kill; wineserver --wait", shell=True)
    with tempfile.TemporaryDirectory(prefix="关卡 ") as folder:
        level = Path(shutil.copy(ROOT / "assets/courtyard.obj", Path(folder) / "庭院.obj"))
        with open_window(windows, [level], "1440x860") as window:
            window.xdotool("search", "--name", "navscope$", "windowmove", 0, 0)
            time.sleep(1)
            window.click(window.on_screen((-5, 0, 12)))
            assert window.state["path"]["status"] == "complete"
            window.click("Tool/Spawn", window.on_screen((-10, 0, 3)))
            window.xdotool("key", "ctrl+s")
            answer_file_dialogue(window, "Save the project as", "saved")
            window.wait(lambda: not window.state["document"]["modified"])
            window.save(picture)
            project = json.loads((Path(folder) / "saved.navscope.json").read_text())
            assert project["scenes"][0]["file"] == "庭院.obj" and len(project["spawns"]) == 1
            window.click("Menu/File")
            window.move_to("Menu/Quit")
            window.xdotool("click", 1)
            time.sleep(2)
    assert list(Path(os.environ["WINEPREFIX"]).glob("drive_c/users/*/AppData/Roaming/navscope/window.json"))
    print(f"The window opened a level, took clicks and saved; see {picture}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for argument in ("linux", "windows", "picture"):
        parser.add_argument(argument, type=Path)
    arguments = parser.parse_args()
    check_hashes(arguments.linux, arguments.windows)
    check_window(arguments.windows, arguments.picture)
