"""Make the manual's pictures by working the window on the samples. `./run pictures` runs this."""

import argparse
import subprocess
from collections.abc import Callable
from pathlib import Path

from window_driver import Window, open_window

IMAGES = Path(__file__).resolve().parent
LEVEL = IMAGES.parent.parent / "assets/courtyard.obj"
PROJECT = LEVEL.with_suffix(".navscope.json")
SIZE = "1440x860"
ACROSS = ["--from=-15,3.4,-8", "--to=15.5,2.6,-7"]
FEW_COLOURS = ["+dither", "-colors", "255"]


def overview(program: Path) -> None:
    with open_window(program, [PROJECT, "--from=-19,0,12", "--to=17.5,0,12.5"], SIZE) as window:
        window.click("Tab/Crowd")
        window.keys("shift+Right", "shift+Right")
        window.click("Layer/Paths", "Tab/Path")
        window.save(IMAGES / "window.png")


def open_search(window: Window) -> None:
    window.click("Layer/Paths", "Tab/Search")
    window.wait(lambda: window.state["search"]["timeline"] is not None)


def search(program: Path) -> None:
    with open_window(program, [LEVEL, *ACROSS], SIZE) as window:
        open_search(window)
        window.click("Follow", window.widget("Timeline", 0.4), window.on_screen((-3, 0, 0)))
        window.save(IMAGES / "search.png", *FEW_COLOURS)


def animation(program: Path) -> None:
    with open_window(program, [LEVEL, *ACROSS], "1040x720") as window:
        open_search(window)
        window.click("Dock/left", "Dock/right", "Follow")
        window.keys("f", "Home")
        frames: list[Path] = []
        while (timeline := window.state["search"]["timeline"])["step"] < timeline["steps"]:
            in_funnel = timeline["step"] >= timeline["search_steps"]
            window.keys(*(["Right"] * 2 if in_funnel else ["shift+Right"] * 3))
            frames.append(window.folder / f"{len(frames)}.miff")
            window.save(frames[-1], "-crop", "1040x620+0+72", "+repage")
        palette = window.folder / "palette.miff"
        subprocess.run(["convert", *frames[::6], "-append", "+dither", "-colors", "128", palette], check=True)
        subprocess.run(["convert", "-delay", "30", *frames[:-1], "-delay", "250", frames[-1], "+dither", "-remap",
                        palette, "-layers", "Optimize", IMAGES / "search.gif"], check=True)


def why(program: Path) -> None:
    with open_window(program, [LEVEL, "--radius=1.3", "--from=-10,0,1", "--to=-10,0,11"], SIZE) as window:
        window.click("Why?")
        window.wait(lambda: any(name.startswith("Apply/") for name in window.state["widgets"]))
        window.save(IMAGES / "why.png", *FEW_COLOURS)


def engine(program: Path) -> None:
    route = ["--from=-7,0,2", "--to=6,0,-1"]
    with open_window(program, [LEVEL.parent / "faults/engine_door.obj", "--engine=godot", *route], SIZE) as window:
        window.wait(lambda: window.state["findings"]["shut_openings"] == 1)
        window.save(IMAGES / "engine.png", *FEW_COLOURS)


def stages(program: Path) -> None:
    with open_window(program, [LEVEL, *ACROSS], SIZE) as window:
        window.click("Layer/Mesh", "Tab/Profile", "Profile/Filter")
        window.zoom(window.on_screen((-10, 0, 0)), 3)
        window.save(IMAGES / "stages.png", *FEW_COLOURS)


def crowd(program: Path) -> None:
    with open_window(program, [PROJECT, *ACROSS], SIZE) as window:
        window.click("Tool/Agent")
        window.keys("shift+Right", "shift+Right")
        door = window.on_screen((-16.5, 0, 6))
        window.drag(door, window.widget("View"), button=2)
        window.zoom(window.widget("View"), 7)
        window.click("Item/Agent #4", "Tool/Agent", "Draw/Neighbours", "Draw/Trails")
        window.save(IMAGES / "crowd.png", *FEW_COLOURS)


PICTURES: dict[str, Callable[[Path], None]] = {
    make.__name__: make for make in (overview, search, animation, why, engine, stages, crowd)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("names", nargs="*", help=f"of {', '.join(PICTURES)}; all when none is given")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in PICTURES]:
        parser.error(f"there is no picture called {unknown[0]}; choose from {', '.join(PICTURES)}")
    for name in arguments.names or PICTURES:
        print(name, flush=True)
        PICTURES[name](arguments.program)


if __name__ == "__main__":
    main()
