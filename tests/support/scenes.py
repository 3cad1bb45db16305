"""Short ways to write a scene and read its paths."""
import collections


def part(kind, **fields):
    return {"type": kind, **fields}


def agent(name, *components, **fields):
    return {"id": name, **fields, **({"components": list(components)} if components else {})}


def scene(*agents, **fields):
    return {"kind": "scene", "agents": list(agents), **fields}


def event(tick, who, **fields):
    return {"tick": tick, "agent": who, "set": fields}


Sample = collections.namedtuple("Sample", "at velocity rotation")


def play(sortie, *agents, **fields):
    """Each agent's samples by tick. Points are complex numbers."""
    paths = collections.defaultdict(dict)
    for row in sortie.rows(sortie.write("s.json", scene(*agents, **fields)), "--precision", 6):
        paths[row["id"]][int(row["tick"])] = Sample(
            complex(row["x"], row["y"]), complex(row["vx"], row["vy"]), row["rotation"])
    return paths
