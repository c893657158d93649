#!/usr/bin/env python3
"""Writes the level of each fault sample into faults/. The faults themselves are in the projects beside them."""

import math
from collections.abc import Sequence

from solids import BEDROCK, Level, Plan, Range


def add_ground(level: Level, x: Range, z: Range, name: str = "Ground") -> None:
    level.begin(name)
    level.box(x, (BEDROCK, 0), z)


def add_trees(level: Level, places: Sequence[Plan], foot: float = 0) -> None:
    level.begin("Trees")
    for number, place in enumerate(places):
        level.tree(place, (1.0, 0.85, 1.1)[number % 3], foot)


def add_column(level: Level, centre: Plan, top: float, foot: float = 0) -> None:
    level.lathe(centre, [(0.42, foot), (0.42, foot + 0.5), (0.28, foot + 0.7), (0.26, top - 0.3), (0.42, top)], 12)


def add_wall(level: Level, start: Plan, end: Plan, height: float = 1.3, foot: float = 0) -> None:
    """Along X or Z, with a capped pier at each end."""
    level.box((start[0] - 0.2, end[0] + 0.2), (foot, foot + height), (start[1] - 0.2, end[1] + 0.2))
    for pier in (start, end):
        top = foot + height + 0.2
        level.lathe(pier, [(0.4, foot), (0.4, top), (0, top + 0.35)], 4)


def add_bridge(level: Level, name: str, x: Range, z: Range) -> None:
    """Level with its banks, and crossed along Z."""
    level.begin(name)
    level.box(x, (-0.35, 0), z)
    level.begin(f"{name} parapets")
    for side in (x[0] - 0.2, x[1] + 0.2):
        add_wall(level, (side, z[0]), (side, z[1]), 1.05, -0.35)


def engine_door(level: Level) -> None:
    add_ground(level, (-10, 10), (-7, 7))
    level.begin("Garden wall")
    add_wall(level, (0, -6.6), (0, -3))
    add_wall(level, (0, 3), (0, 6.6))
    level.begin("Gate")
    for side in ((-2.8, -0.65), (0.65, 2.8)):
        level.box((-0.3, 0.3), (0, 1.5), side)
    add_trees(level, [(-8, -5), (7, -5), (8, 5)])


def goal_off_mesh(level: Level) -> None:
    add_ground(level, (-11, 11), (-7, 7))
    level.begin("Monument")
    level.lathe((4, 0), [(1.7, 0), (1.7, 0.7), (1.4, 0.7), (1.4, 1.0)], 8)
    level.lathe((4, 0), [(0.7, 1.0), (0.45, 3.4), (0, 4.1)], 4)
    level.begin("Colonnade")
    for x in (-6, -3, 0, 3, 6):
        add_column(level, (x, -5.5), 3)
    level.box((-6.5, 6.5), (3, 3.4), (-5.9, -5.1))
    add_trees(level, [(-9.5, -5.5), (9.5, -5.5), (9.5, 5.5)])


def wide_collider(level: Level) -> None:
    add_ground(level, (-12, 12), (-7, 7))
    level.begin("Walls")
    add_wall(level, (-5, -6.6), (-5, 2))
    add_wall(level, (0, -2), (0, 6.6))
    add_wall(level, (5, -6.6), (5, 2))
    add_trees(level, [(-11, -6), (11, -6), (-11, 6)])


def long_way_round(level: Level) -> None:
    add_ground(level, (-14, 14), (-8, -1.5), "North bank")
    add_ground(level, (-14, 14), (1.5, 8), "South bank")
    for name, x in (("West bridge", -11.0), ("Middle bridge", 0.0), ("East bridge", 11.0)):
        add_bridge(level, name, (x - 1.3, x + 1.3), (-1.5, 1.5))
    level.begin("Weeds")
    for x, z, height in ((-11.7, 0.3, 0.7), (-11, -0.3, 0.85), (-10.3, 0.2, 0.65)):
        for blade in range(5):
            angle = math.tau * blade / 5 + x
            foot = (x + 0.13 * math.cos(angle), z + 0.13 * math.sin(angle))
            level.lathe(foot, [(0.09, 0), (0, height - 0.04 * blade)], 4, 30 * blade)
    add_trees(level, [(-6, -6.8), (-3.5, -7), (5.5, -6.8), (13, -7)])


def circling(level: Level) -> None:
    level.begin("Arena")
    level.lathe((0, 0), [(9.5, BEDROCK), (10.5, -0.3), (10.5, 0)], 24)
    level.begin("Columns")
    for number in range(7):
        angle = math.radians(30 * number - 15)
        add_column(level, (9.6 * math.cos(angle), -9.6 * math.sin(angle)), (3, 3, 1.8)[number % 3])


def crowd_jam(level: Level) -> None:
    add_ground(level, (-7, 7), (-11, -3.5), "North bank")
    add_ground(level, (-7, 7), (3.5, 11), "South bank")
    add_bridge(level, "Footbridge", (-0.82, 0.82), (-3.5, 3.5))
    add_trees(level, [(-6, -10), (6, -10), (-6, 10)])


def dune_height(x: float, z: float) -> float:
    def dune(centre: Plan, radius: float, height: float) -> float:
        reach = math.hypot(x - centre[0], z - centre[1]) / radius
        return height / 2 * (1 + math.cos(math.pi * reach)) if reach < 1 else 0

    return dune((-7, -2), 5, 1.9) + dune((1, 2.5), 3.5, 0.9) + dune((7, -1.5), 4.5, 1.2)


def floating(level: Level) -> None:
    level.begin("Dunes")
    level.terrain(range(-12, 12), range(-7, 7), dune_height)
    add_trees(level, [(0, -6), (11, -6), (-11, 6)])


def no_way_back(level: Level) -> None:
    add_ground(level, (-4, 6), (-7, 7), "Garden")
    level.begin("Terrace")
    level.box((-12, -4), (BEDROCK, 2.5), (-7, 7))
    level.begin("Balustrade")
    add_wall(level, (-4.3, -6.6), (-4.3, -0.5), 0.8, 2.5)
    level.begin("Lookout")
    level.lathe((11, -2), [(2.4, BEDROCK), (2.4, 1.6), (3, 2.1), (3, 2.5)], 12)
    add_trees(level, [(-11, -6), (-8, -6)], 2.5)
    add_trees(level, [(1, -6)])


def frame_spikes(level: Level) -> None:
    add_ground(level, (-15, 15), (-9, 9), "Market")
    level.begin("Columns")
    for x in range(-10, 11, 4):
        for z in (-6, -2, 2, 6):
            add_column(level, (x, z), 2.2)
    add_trees(level, [(-14, -8), (14, -8)])


def main() -> None:
    for build in (engine_door, goal_off_mesh, wide_collider, long_way_round, circling, crowd_jam, floating,
                  no_way_back, frame_spikes):
        level = Level("make_faults.py")
        build(level)
        level.write(f"faults/{build.__name__}.obj")


if __name__ == "__main__":
    main()
