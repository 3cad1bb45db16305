#!/usr/bin/env bash
cat >hunt.json <<'JSON'
{"ticks": 240, "walls": [[[100, -60], [100, 60]]], "agents": [
  {"id": "prey", "position": [200, 0], "radius": 8, "solid": true, "slide": "grounded", "smoothing": 4,
   "components": [{"type": "chase", "target": [220, 0], "stop_distance": 5}]},
  {"id": "hunter", "radius": 8, "avoidance": {"time_horizon": 0.5, "max_neighbours": 4},
   "slide": "floating", "acceleration": 900, "state": "wait",
   "transitions": [{"from": "wait", "to": "hunt", "when": [{"after": 0.25}, {"not": {"sees": "prey", "range": 300, "angle": 90}}]}],
   "components": [{"type": "navigate", "target": "prey", "stop_distance": 30, "when": {"state": "hunt"}}]},
  {"id": "dog", "position": [-40, 0], "radius": 4,
   "components": [{"type": "formation", "leader": "hunter", "avoid_walls": true}]}],
 "expect": [{"agent": "hunter", "state": "hunt", "from": 30},
            {"agent": "hunter", "reaches": {"target": "prey", "within": 31}}]}
JSON
sortie sim hunt.json --columns tick,id,state | grep -c '^240,hunter,hunt$'
