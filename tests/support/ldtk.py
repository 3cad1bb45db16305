"""Small LDtk projects: one IntGrid layer, "Grid", that draws itself by its own rules."""
ANYTHING = 1000001


def rule(uid, pattern, tiles, **more):
    return {"uid": uid, "size": round(len(pattern) ** 0.5), "pattern": pattern, "chance": 1,
            "tileRectsIds": [[tile] for tile in tiles], "breakOnMatch": True, **more}


def project(rows, rules, groups=(0, 0, 0), seed=7):
    """`rows` are strings of digits. Values 1, 2 and 3 are in `groups`. No tile is saved yet."""
    values = [{"value": value, "groupUid": group} for value, group in enumerate(groups, 1)]
    layer = {"__identifier": "Grid", "__type": "IntGrid", "__cWid": len(rows[0]),
             "__cHei": len(rows), "__gridSize": 8, "layerDefUid": 1, "seed": seed,
             "intGridCsv": [int(digit) for row in rows for digit in row], "autoLayerTiles": []}
    return {"jsonVersion": "1.5.3",
            "defs": {"layers": [{"uid": 1, "tilesetDefUid": 2, "intGridValues": values,
                                 "autoRuleGroups": [{"uid": 3, "name": "All", "rules": rules}]}],
                     "tilesets": [{"uid": 2, "pxWid": 32, "pxHei": 32, "tileGridSize": 8,
                                   "cachedPixelData": {"opaqueTiles": "1" + "0" * 15}}]},
            "levels": [{"identifier": "Cave", "layerInstances": [layer]}]}
