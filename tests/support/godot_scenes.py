"""Godot scenes as text, for tests of whole levels."""
import struct


def node(path, kind, **properties):
    """A section for the node at `path`. `kind` is a type, or a reference to an instanced scene."""
    parent, _, name = path.rpartition("/")
    origin = f"instance={kind}" if kind.startswith("ExtResource") else f'type="{kind}"'
    return f'[node name="{name}" {origin} parent="{parent or "."}"]\n' + lines(properties)


def resource(name, kind, **properties):
    return f'[sub_resource type="{kind}" id="{name}"]\n' + lines(properties)


def external(path):
    kind = {"tscn": "PackedScene", "tres": "Resource"}.get(path.split(".")[-1], "Texture2D")
    return f'[ext_resource type="{kind}" path="res://{path}" id="{path.replace(".", "_")}"]\n'


def ext(path):
    return f'ExtResource("{path.replace(".", "_")}")'


def sub(name):
    return f'SubResource("{name}")'


def lines(properties):
    def spelled(value):
        if isinstance(value, tuple):
            return f"Vector2{value}"
        if isinstance(value, list):
            return f"PackedVector2Array({', '.join(map(str, value))})"
        return str(value).lower() if isinstance(value, bool) else value
    return "".join(f"{key} = {spelled(value)}\n" for key, value in properties.items())


def cells(*each):
    """`tile_map_data` for cells of (x, y, source, column, row, alternative)."""
    data = b"\0\0" + b"".join(struct.pack("<hhHHHH", *cell) for cell in each)
    return f"PackedByteArray({', '.join(map(str, data))})"


def scene(*parts, root="Node2D", **properties):
    resources = sorted((part for part in parts if not part.startswith("[node")),
                       key=lambda part: part.startswith("[sub"))
    return "\n".join(["[gd_scene format=3]", *resources,
                      f'[node name="Level" type="{root}"]\n' + lines(properties),
                      *(part for part in parts if part.startswith("[node"))])
