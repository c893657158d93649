#!/usr/bin/env python3
"""Writes courtyard.obj, the sample level, beside this script.

Metres, Y up. Sizes are chosen against the default agent (radius 0.5, height 2, slope 45, step 0.4), so that each
limit has something that passes it and something that does not.
"""

import math

from solids import BEDROCK, Level

UPPER_FLOOR = 3.4


def hill_height(x: float, z: float) -> float:
    reach = math.hypot((x - 15.5) / 6.5, (z + 7) / 8)
    return 1.3 * (1 + math.cos(math.pi * reach)) if reach < 1 else 0


def add_ground(level: Level) -> None:
    level.begin("Courtyard ground")
    level.box((-22, 4), (BEDROCK, 0), (-15, 15))
    level.begin("East bank")
    level.box((9, 22), (BEDROCK, 0), (1, 7))
    level.begin("Hill")
    level.terrain(range(9, 22), range(-15, 1), hill_height)
    level.begin("Island")
    level.lathe((15.5, 12), [(2.6, BEDROCK), (3.4, -0.3), (3.4, 0)], 8)
    level.begin("Obelisk")
    level.lathe((15.5, 12), [(0.6, 0), (0.4, 2.6), (0, 3.2)], 4)


def add_bridge(level: Level) -> None:
    def deck(x: float) -> float:
        return 0.9 * math.sin(math.pi * (x - 3) / 7)

    for name, strips, below, above in (
        ("Bridge", [(2.5, 5.5)], 0.35, 0.0),
        ("Bridge parapets", [(2.25, 2.5), (5.5, 5.75)], 0.45, 0.7),
    ):
        level.begin(name)
        for z in strips:
            for piece in range(10):
                x = (3 + 0.7 * piece, 3.7 + 0.7 * piece)
                heights = [deck(x[0]), deck(x[0]), deck(x[1]), deck(x[1])]
                level.block(x, z, [y - below for y in heights], [y + above for y in heights])


def add_house(level: Level) -> None:
    ceiling = UPPER_FLOOR - 0.3
    level.begin("House walls")
    level.box((-22, -6), (0, ceiling), (-15, -14.6))
    level.box((-22, -21.6), (0, ceiling), (-14.6, -7))
    level.box((-14.2, -13.8), (0, ceiling), (-14.6, -11))
    level.begin("Columns")
    for x in (-21.5, -17.75, -14, -10.25, -6.5):
        level.lathe((x, -6.5), [(0.42, 0), (0.42, 0.5), (0.28, 0.7), (0.26, ceiling - 0.3), (0.42, ceiling)], 12)
    level.begin("Upper floor")
    level.box((-22, -6), (ceiling, UPPER_FLOOR), (-15, -6))
    level.box((-6, -2.5), (ceiling, UPPER_FLOOR), (-15, -11))
    level.begin("Parapet")
    rail = (UPPER_FLOOR, UPPER_FLOOR + 0.8)
    level.box((-22, -2.5), rail, (-15, -14.75))
    level.box((-22, -21.75), rail, (-14.75, -6))
    level.box((-21.75, -13.4), rail, (-6.25, -6))
    level.box((-10.8, -6), rail, (-6.25, -6))
    level.box((-6.25, -6), rail, (-11, -6.25))
    level.begin("Pavilion")
    eaves = UPPER_FLOOR + 2.7
    for x in (-20.6, -17.0):
        for z in (-13.6, -10.0):
            level.post((x, z), 0.3, (UPPER_FLOOR, eaves))
    level.lathe((-18.8, -11.8), [(3.0, eaves), (3.0, eaves + 0.15), (0, eaves + 2.5)], 4)
    level.begin("Stairs")
    steps = 14
    for step in range(steps):
        front = -11 + 0.5 * (steps - step)
        level.box((-5.8, -2.5), (0, UPPER_FLOOR * (step + 1) / steps), (front - 0.5, front))
    level.begin("Landing piers")
    level.box((-3.1, -2.5), (0, ceiling), (-15, -14.4))
    level.begin("Ramp too steep")
    level.block((-13.4, -10.8), (-6, -3.4), [0] * 4, [UPPER_FLOOR, 0, 0, UPPER_FLOOR])


def add_garden_wall(level: Level) -> None:
    z = (5.8, 6.2)
    level.begin("Garden wall")
    for x in ((-22, -18.2), (-14.8, -10.9), (-9.1, -5.5), (-1.5, 0.5)):
        level.box(x, (0, 1.8), z)
    level.box((0.1, 0.5), (0, 1.8), (6.2, 15))
    for name, centre, width in (("Wide door", -16.5, 2.4), ("Narrow door", -10, 0.8)):
        level.begin(name)
        left, right = centre - width / 2, centre + width / 2
        level.box((left - 0.5, left), (0, 2.5), (5.7, 6.3))
        level.box((right, right + 0.5), (0, 2.5), (5.7, 6.3))
        level.box((left - 0.7, right + 0.7), (2.5, 2.9), (5.6, 6.4))
    level.begin("Low beam")
    level.box((-5.5, -1.5), (1.4, 1.7), (5.85, 6.15))


def add_furniture(level: Level) -> None:
    level.begin("Fountain")
    level.lathe((-8, 0.8), [(1.7, 0), (1.7, 0.6)], 16)
    level.lathe((-8, 0.8), [(0.5, 0.6), (0.25, 1.2), (0.9, 1.6), (0.9, 1.7)], 16)
    level.begin("Crates")
    level.post((-19.8, -1.5), 1.3, (0, 1.3), 12)
    level.post((-19.9, -1.5), 0.9, (1.3, 2.2), 40)
    level.post((-18.4, -0.7), 1.0, (0, 1.0), -20)
    level.begin("Dais")
    level.lathe((-11.5, 11.2), [(2.2, 0), (2.2, 0.25)], 8)
    level.begin("Trees")
    for x, z, size in ((-20, 12.8, 1.0), (1.5, -12.5, 1.15), (1.2, -7.5, 0.9), (20.2, -13.2, 1.1), (20, 2.5, 0.9)):
        level.tree((x, z), size, hill_height(x, z))


def main() -> None:
    level = Level("make_courtyard.py")
    for add in (add_ground, add_bridge, add_house, add_garden_wall, add_furniture):
        add(level)
    level.write("courtyard.obj")


if __name__ == "__main__":
    main()
