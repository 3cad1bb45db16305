"""Crowds that must sort themselves out, as scenes and as the same job for Godot's avoidance."""
import cmath
import math

RADIUS = 8
SPEED = 120


def circle(count):
    """Each goes to the point opposite."""
    size = max(100, count * 4)
    starts = [cmath.rect(size, 2 * math.pi * i / count) for i in range(count)]
    return [(start, -start) for start in starts], []


def corridor():
    """Two blocks of 40 change ends."""
    left = [complex(-400 + 24 * (i // 5), 24 * (i % 5) - 48) for i in range(40)]
    trips = [(at, at + 632) for at in left] + [(at + 632, at) for at in left]
    return trips, [[[-600, y], [600, y]] for y in (-80, 80)]


def door():
    """200 go through a door that is three of them wide, to places of their own."""
    block = [complex(28 * (i // 20), 28 * (i % 20) - 266) for i in range(200)]
    walls = [[[0, -600], [0, -24]], [[0, 24], [0, 600]]]
    return [(at - 360, complex(450 - at.real, at.imag)) for at in reversed(block)], walls


CROWDS = {"circle of 2": circle(2), "circle of 4": circle(4), "circle of 250": circle(250),
          "corridor": corridor(), "door": door()}


def point(at):
    return [round(at.real, 9), round(at.imag, 9)]


def crowd_scene(trips, walls, ticks):
    return {"kind": "scene", "ticks": ticks, "walls": walls, "agents": [
        {"id": f"a{i}", "position": point(start), "radius": RADIUS, "move_speed": SPEED,
         "avoidance": True, "components": [{"type": "navigate", "target": point(goal)}]}
        for i, (start, goal) in enumerate(trips)]}
