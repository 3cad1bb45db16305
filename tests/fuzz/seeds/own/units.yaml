%YAML 1.2
--- !unit
id: knight
role: melee
reach: 0x2
tags: ["urn:a", 1.5]
mount: &horse {id: "horse\uD83D\uDC0E", role: melee}
? icon
: >-
  units.csv
---
<<: [&base {role: ranged, reach: !!str 3}]
id: archer # a note
guard: knight
since: 2024-02-29T23:59:60Z
mount: {<<: *base, id: pony}
