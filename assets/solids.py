"""The solids that the sample levels are made of. Metres, Y up."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path

Point = tuple[float, float, float]
Plan = tuple[float, float]
Range = tuple[float, float]

BEDROCK = -1.6


class Level:
    """Collects closed solids under names. Faces are counter-clockwise seen from outside."""

    def __init__(self, script: str) -> None:
        self.lines = [f"# Written by {script}; change that script, not this file."]
        self.numbers: dict[str, int] = {}

    def begin(self, name: str) -> None:
        self.lines.append(f"o {name}")

    def vertex(self, point: Point) -> int:
        line = "v " + " ".join(f"{round(value, 3) + 0.0:g}" for value in point)
        if line not in self.numbers:
            self.numbers[line] = len(self.numbers) + 1
            self.lines.append(line)
        return self.numbers[line]

    def face(self, points: Sequence[Point]) -> None:
        numbers = list(dict.fromkeys(self.vertex(point) for point in points))
        if len(numbers) >= 3:
            self.lines.append("f " + " ".join(map(str, numbers)))

    def loft(self, rings: Sequence[Sequence[Point]]) -> None:
        """A solid through rings from the bottom up, each counter-clockwise seen from above."""
        self.face(rings[0][::-1])
        for low, high in zip(rings, rings[1:]):
            for i in range(len(low)):
                self.face([low[i - 1], low[i], high[i], high[i - 1]])
        self.face(rings[-1])

    def block(self, x: Range, z: Range, bottoms: Sequence[float], tops: Sequence[float]) -> None:
        """Heights go by corner: north-west, south-west, south-east, north-east. North is -Z."""
        plan = [(x[0], z[0]), (x[0], z[1]), (x[1], z[1]), (x[1], z[0])]
        self.loft([[(px, y, pz) for (px, pz), y in zip(plan, heights)] for heights in (bottoms, tops)])

    def box(self, x: Range, y: Range, z: Range) -> None:
        self.block(x, z, [y[0]] * 4, [y[1]] * 4)

    def lathe(self, centre: Plan, profile: Sequence[Range], sides: int, yaw: float = 0) -> None:
        """`profile` holds (radius, height) from the bottom up."""
        angles = [math.radians(yaw) + math.tau * (i + 0.5) / sides for i in range(sides)]
        self.loft([[(centre[0] + r * math.cos(a), y, centre[1] - r * math.sin(a)) for a in angles] for r, y in profile])

    def post(self, centre: Plan, width: float, y: Range, yaw: float = 0) -> None:
        self.lathe(centre, [(width / math.sqrt(2), height) for height in y], 4, yaw)

    def tree(self, centre: Plan, size: float = 1, foot: float = 0) -> None:
        self.lathe(centre, [(0.22, foot - 0.2), (0.18, foot + 1.1)], 8)
        for tier in range(3):
            base = foot + 1.1 + 0.9 * size * tier
            self.lathe(centre, [((1.15 - 0.25 * tier) * size, base), (0, base + 1.8 * size)], 8)

    def terrain(self, x: range, z: range, height: Callable[[float, float], float]) -> None:
        """A slab with a grid of one metre on top. `height` must be 0 along its rim."""
        for x0 in x:
            for z0 in z:
                corners = ((x0, z0), (x0, z0 + 1), (x0 + 1, z0 + 1), (x0 + 1, z0))
                a, b, c, d = ((px, height(px, pz), pz) for px, pz in corners)
                self.face([a, b, c])
                self.face([a, c, d])
        rim: list[Plan] = [(x.start, z.start), (x.start, z.stop), (x.stop, z.stop), (x.stop, z.start)]
        self.face([(px, BEDROCK, pz) for px, pz in rim[::-1]])
        for (xa, za), (xb, zb) in zip(rim, rim[1:] + rim[:1]):
            self.face([(xa, BEDROCK, za), (xb, BEDROCK, zb), (xb, 0, zb), (xa, 0, za)])

    def write(self, name: str) -> None:
        """`name` is relative to the folder of this script."""
        (Path(__file__).parent / name).write_text("\n".join(self.lines) + "\n", encoding="utf-8")
