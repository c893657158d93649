"""Works the real window on a display of its own, through the state file that docs/window.md describes."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

Point = tuple[float, float, float]
Pixel = tuple[float, float]


class Window:
    def __init__(self, folder: Path, display: str) -> None:
        self.folder = folder
        self.display = display
        self.state: dict[str, Any] = {}

    def wait(self, condition: Callable[[], object] = lambda: True) -> None:
        """Until the condition holds and nothing is left to bake or to draw."""
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline:
            if (self.folder / "state.json").exists():
                self.state = json.loads((self.folder / "state.json").read_text())
                if self.state["settled"] and not self.state["working"] and not self.state["keys_down"] and condition():
                    return
            time.sleep(0.02)
        raise TimeoutError("The window did not come to rest.")

    def xdotool(self, *words: object) -> None:
        subprocess.run(["xdotool", *map(str, words)], env={**os.environ, "DISPLAY": self.display}, check=True)

    def send(self, inputs: int, *words: object) -> None:
        """`inputs` is how many presses and releases the words make at least."""
        expected = self.state["inputs"] + inputs
        self.xdotool(*words)
        self.wait(lambda: self.state["inputs"] >= expected)

    def widget(self, name: str, across: float = 0.5, down: float = 0.5) -> Pixel:
        x, y, width, height = self.state["widgets"][name]
        return x + width * across, y + height * down

    def on_screen(self, point: Point) -> Pixel:
        view = self.state["view"]
        from_eye = [place - eye for place, eye in zip(point, view["eye"])] + [1]
        x, y, _, w = (sum(view["clip_from_eye"][4 * column + row] * from_eye[column] for column in range(4))
                      for row in range(4))
        return self.widget("View", (1 + x / w) / 2, (1 - y / w) / 2)

    def move_to(self, target: str | Pixel) -> None:
        pixel = [round(part) for part in (self.widget(target) if isinstance(target, str) else target)]
        self.xdotool("mousemove", *pixel)
        self.wait(lambda: self.state["mouse"] == pixel)

    def click(self, *targets: str | Pixel) -> None:
        for target in targets:
            self.move_to(target)
            self.send(2, "click", 1)

    def zoom(self, target: Pixel, turns: int) -> None:
        self.move_to(target)
        self.send(abs(turns), "click", "--repeat", abs(turns), 4 if turns > 0 else 5)

    def drag(self, start: Pixel, end: Pixel, button: int = 1) -> None:
        self.move_to(start)
        self.send(1, "mousedown", button)
        self.move_to(end)
        self.send(1, "mouseup", button)

    def keys(self, *names: str) -> None:
        self.send(sum(2 + 2 * name.count("+") for name in names), "key", *names)

    def type(self, text: str) -> None:
        self.send(2 * len(text), "type", "--", text)

    def save(self, file: Path, *options: str) -> None:
        """The options are ImageMagick's."""
        # A frame reaches the screen a little after it is reported.
        time.sleep(0.3)
        subprocess.run(["convert", f"xwd:{self.folder}/Xvfb_screen0", *options, "-strip", file], check=True)


@contextmanager
def open_window(program: Path, words: Sequence[str | Path], size: str, scale: float = 1) -> Iterator[Window]:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        def start(*command: str | Path, **variables: str) -> "subprocess.Popen[str]":
            environment = {name: value for name, value in os.environ.items() if name != "WAYLAND_DISPLAY"} | variables
            process = stack.enter_context(subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True))
            stack.callback(process.terminate)
            return process

        server = start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-nocursor", "-fbdir", folder,
                       "-screen", "0", f"{size}x24")
        assert server.stdout is not None
        window = Window(Path(folder), ":" + server.stdout.readline().strip())
        start(program, "view", "--size", size, *words, DISPLAY=window.display, XDG_CONFIG_HOME=folder,
              NAVSCOPE_STATE_FILE=f"{folder}/state.json", NAVSCOPE_SCALE=str(scale))
        window.wait()
        yield window
