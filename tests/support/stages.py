"""Short ways to write a stage and its queue."""


def event(kind, entry="a", tick=0, **fields):
    return {"tick": tick, "type": kind, "entryId": entry, **fields}


def spawn(entry="a", tick=0, **fields):
    place = {} if fields.get("parent") else {"x": 100, "y": 100}
    return {"tick": tick, "type": "spawn", "entryId": entry, "enemyId": 1, **place, **fields}


def arm(entry="a", tick=0, gunId=1, **fields):
    return event("arm", entry, tick, gunId=gunId, **fields)


def stage(sortie, *queue, **tables):
    """Writes a stage that has enemy 1, and returns its name."""
    return sortie.write("s.json", {"kind": "stage", "enemies": [{"enemyId": 1}],
                                   "queue": list(queue), **tables})
