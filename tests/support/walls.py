"""Holds the outlines of `tiles walls` to what Godot's physics finds at points."""
import json

import numpy


def edges_of(polygons):
    starts = numpy.array([corner for polygon in polygons for corner in polygon]).reshape(-1, 2)
    ends = [corner for polygon in polygons for corner in polygon[1:] + polygon[:1]]
    return starts, numpy.array(ends).reshape(-1, 2)


def is_inside(edges, point):
    a, b = edges
    spans = (a[:, 1] > point[1]) != (b[:, 1] > point[1])
    a, b = a[spans], b[spans]
    crossing = a[:, 0] + (b[:, 0] - a[:, 0]) * (point[1] - a[:, 1]) / (b[:, 1] - a[:, 1])
    return (crossing > point[0]).sum() % 2 == 1


def distance(edges, point):
    a, b = edges
    along = (((point - a) * (b - a)).sum(1) / ((b - a) ** 2).sum(1)).clip(0, 1)
    return numpy.hypot(*(a + along[:, None] * (b - a) - point).T).min(initial=1e9)


def wrong_probes(sortie, level, probes, mask=None):
    """A probe is (x, y, the collision layers there). One within 0.02 px of an edge passes."""
    found = json.loads(sortie("tiles", "walls", level,
                              *(["--collision-mask", mask] if mask else [])).stdout)
    parts = [edges_of(found["polygons"])]
    parts += [edges_of([each["polygon"]]) for each in found.get("one_way", [])]
    return [(x, y) for x, y, layers in probes
            if any(is_inside(edges, (x, y)) for edges in parts) != (layers & (mask or -1) != 0)
            and min(distance(edges, numpy.array([x, y])) for edges in parts) > 0.02]
