"""Reads, writes and autotiles levels without sortie, so that tests have something to hold it to."""
import base64
import json
import os
import random
import re
import struct
import subprocess

from driver import need


def table(pairs):
    return {mask: (int(pair[0]), int(pair[1])) for mask, pair in enumerate(pairs.split(), 1)}


FIVE = table("03 01 20 02 23 10 32 00 11 24 30 22 33 31 40")
STANDARD = table("33 00 32 02 12 23 31 13 01 30 20 10 22 11 21")
H, V, T = 4096, 8192, 16384


def masks(solid, offset=-0.5):
    solid, low = set(solid), -1 if offset < 0 else 0
    corners = [(low, low), (low, low + 1), (low + 1, low), (low + 1, low + 1)]
    places = {(x - dx, y - dy) for x, y in solid for dx, dy in corners}
    return {(x, y): sum(((x + dx, y + dy) in solid) << bit for bit, (dx, dy) in enumerate(corners))
            for x, y in places}


def autotiled(solid, tiles=None, source=0, offset=-0.5):
    """A layer, as {(x, y): (source, u, v, alt)}."""
    return {at: (source, *(tiles or FIVE)[mask], 0) for at, mask in masks(solid, offset).items()}


def plain(places):
    return dict.fromkeys(places, (0, 0, 0, 0))


def blobs(width, height, seed=1, left=0, top=0):
    draw = random.Random(seed)
    return plain((left + x, top + y) for y in range(height) for x in range(width)
                 if draw.random() < 0.6)


def json_level(**layers):
    return {name: {"tile_set": "res://tiles.tres", "cells": [
        {"pos": at, "source_id": source, "atlas_coords": [u, v], "alt": alt}
        for at, (source, u, v, alt) in cells.items()]} for name, cells in layers.items()}


def json_layers(text):
    return {name: {tuple(cell["pos"]): (cell["source_id"], *cell["atlas_coords"], cell["alt"])
                   for cell in layer["cells"]}
            for name, layer in json.loads(text).items() if isinstance(layer, dict)}


def packed(cells):
    return b"".join(struct.pack("<hhHHHH", *at, *tile) for at, tile in cells.items())


def layer_node(name, cells, parent=".", decimal=False):
    data = b"\0\0" + packed(cells)
    text = ", ".join(map(str, data)) if decimal else f'"{base64.b64encode(data).decode()}"'
    return (f'\n[node name="{name}" type="TileMapLayer" parent="{parent}"]\n'
            + (f"tile_map_data = PackedByteArray({text})\n" if cells else ""))


def int_array(cells):
    return "PackedInt32Array({})".format(
        ", ".join(str(word) for word, in struct.iter_unpack("<i", packed(cells))))


def scene(*nodes, head="[gd_scene format=4]\n"):
    return head + '\n[node name="Level" type="Node2D"]\n' + "".join(nodes)


DATA_LINE = re.compile(r"^(tile_map_data|layer_(\d+)/tile_data) = Packed\w+\((.*)\)\r?\n", re.M)


def scene_layers(data):
    """Each layer that has data, under its node's name, with :N for a TileMap's."""
    layers = {}
    for node in data.decode("utf-8-sig").split('[node name="')[1:]:
        for _, index, text in DATA_LINE.findall(node):
            if text.startswith('"'):
                raw = base64.b64decode(text)[2:]
            else:
                numbers = json.loads(f"[{text}]")
                raw = struct.pack(f"<{len(numbers)}i", *numbers) if index else bytes(numbers[2:])
            layers[node.split('"')[0] + (index and f":{index}")] = {
                cell[:2]: cell[2:] for cell in struct.iter_unpack("<hhHHHH", raw)}
    return layers


def without_data(data, name):
    """A scene's bytes, less the data of one node."""
    text = data.decode()
    found = DATA_LINE.search(text, text.index(f'[node name="{name}"'))
    return (text[:found.start()] + text[found.end():]).encode()


def run_tiled(folder, program, *args):
    env = {**os.environ, "QT_QPA_PLATFORM": "offscreen", "HOME": str(folder),
           "XDG_RUNTIME_DIR": str(folder)}
    done = subprocess.run([need(program), *args], cwd=folder, env=env, capture_output=True,
                          text=True, timeout=120)
    assert done.returncode == 0, done.stderr
