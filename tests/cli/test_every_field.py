"""A field that changes how the game plays fails a default suite, on every difficulty.

The schemas list the fields. Each is set in one of the files below, and changed there in turn.
"""
import copy
import json
import shutil

import pytest

from driver import ROOT

# Fields that no run should notice: for people, for pictures, or for a game's own bookkeeping.
NOT_PLAY = {
    "$schema", "kind", "version", "comment", "allow", "name", "color", "shape", "sprite",
    "debug_draw",
    "pixelsPerUnit", "moveAnimationId", "explosionAnimationId", "expect", "budgets",
    "colliderKind", "owner", "direction", "bulletSpeed", "counter", "magazine", "isEaseReversing"}
# Fields that hold, name or lead to other fields, each of which is changed by itself.
STRUCTURE = {
    "gun": {"difficulties", "gunId", "childGun", "trailGun", "bulletml", "isTriggered",
            "isNoInterval", "bulletAcceralation", "shotAngluarReverse"},
    "stage": {"difficulties", "field", "player", "include", "bullets", "guns", "enemies",
              "components", "queue", "enums"},
    "stage/player": {"guns"}, "stage/bullet": {"bulletId"}, "stage/enemy": {"enemyId"},
    "stage/spawnEvent": {"entryId", "motion", "components"},
    "stage/motionEvent": {"motion", "components"}, "stage/phaseEvent": {"entryId"},
    "scene": {"agents", "events", "walls", "obstacles", "bounds", "level", "recording"},
    "scene/agent": {"scatter", "components", "transitions"}, "scene/transition": {"when"},
    "scene/condition": {"not"}}
PARTS = {
    "stage": "field player playerGun bullet enemy spawnEvent armEvent triggerEvent disarmEvent "
             "motionEvent despawnEvent phaseEvent linearPart circularPart springPart attractedPart "
             "waitEvent toPart curvePart formulaPart",
    "scene": "agent avoidance transition scatter condition cruise path formation flank chase "
             "navigate retreat seek flee arrive pursuit evade wander follow_path wall_avoidance "
             "obstacle_avoidance separation alignment cohesion wall obstacle bounds"}


class To:
    """A value, and what to change it to where adding a little would not do."""

    def __init__(self, value, other):
        self.value, self.other = value, other


class Of(dict):
    """An object whose own fields are to be changed, and the definition that lists them."""

    def __init__(self, definition, *shared, **fields):
        super().__init__({key: value for more in shared for key, value in more.items()}, **fields)
        self.definition, self.changed = definition, list(fields)

    def __reduce__(self):
        return dict, (dict(self),)


def gun(*shared, **fields):
    return Of("gun", {"kind": "gun", "ticks": 40, "shotTimeInterval": 10}, *shared, **fields)


def stage(*queue, **tables):
    return {"kind": "stage", "ticks": 60, "guns": [{"gunId": 1, "shotTimeInterval": 9},
                                                   {"gunId": 2, "shotTimeInterval": 7}],
            "enemies": [{"enemyId": 1, "durability": 500}, {"enemyId": 2}],
            "queue": [spawn("a"), spawn("b", x=150), *queue], **tables}


def spawn(entry, **fields):
    return {"type": "spawn", "tick": 0, "entryId": entry, "enemyId": 1, "x": 100, "y": 50, **fields}


def event(kind, *shared, **fields):
    return Of(f"stage/{kind}Event", {"type": kind, "tick": 10, "entryId": "a"}, *shared, **fields)


def part(kind, **fields):
    return stage(spawn("c", motion=[Of(f"stage/{kind}Part", {"type": kind}, **fields)]))


def scene(*agents, **fields):
    lead = {"id": "lead", "position": [200, 40], "velocity": [10, 40], "groups": ["g"],
            "max_speed": 99, "components": [{"type": "cruise", "speed": 60, "turn_rate": 30}]}
    other = {"id": "other", "position": [-30, 60], "velocity": [-20, 5], "groups": ["h"],
             "max_speed": 99}
    return {"kind": "scene", "ticks": 120, "agents": [lead, other, *agents], **fields}


def steered(kind, *shared, world=(), me=(), **fields):
    return scene({"id": "me", "velocity": [40, 0], "max_speed": 300, "max_force": 900, **dict(me),
                  "components": [Of(f"scene/{kind}", {"type": kind}, *shared, **fields)]},
                 **dict(world))


def agent(*shared, world=(), **fields):
    return scene(Of("scene/agent", {"id": "me"}, *shared, **fields), **dict(world))


def machine(when):
    return scene({"id": "me", "values": {"hp": 5, "mp": 1}, "state": "calm", "velocity": [9, 2],
                  "transitions": [{"to": "cross", "when": when}]})


def condition(*shared, **fields):
    return machine(Of("scene/condition", *shared, **fields))


ARM = {"type": "arm", "tick": 0, "entryId": "a", "gunId": 1}
MOVING = spawn("c", motion=[{"type": "linear", "velocity": [1, 0]}])
WHO = To("lead", "other")
CHASE = {"components": [{"type": "chase", "target": "lead"}]}
SEEK = {"components": [{"type": "seek", "target": "lead", "weight": 9}]}
WALL = {"walls": [[[50, -90], [40, 90]]]}
PATH = [[0, 0], [30, 0], [30, 30]]
CROWD = {"radius": 12, "position": [-90, 64], "components": [{"type": "chase", "target": [90, 60]}]}
STANDING = [{"id": "post", "radius": 12, "position": [-20, 60], "solid": True},
            {"id": "pole", "radius": 12, "position": [-10, 84], "solid": True}]
BLEND = {"components": [*CHASE["components"], {"type": "seek", "target": [0, 900], "weight": 99},
                        {"type": "flee", "target": [9, -9], "weight": 99}]}
FORCES = dict(mass=2, max_speed=50, max_force=80, friction=0.5)

GUNS = [
    gun(ticks=40, seed=1, damage=1, bulletSpeedDefault=2, bulletSpeedRandomize=0.5,
        bulletAcceleration=0.01, shotSpeedStep=0.1, shotBlazeCount=2, shotBlazeInterval=2,
        shotTimeInterval=10, shotWays=2, shotWaysAngleInterval=20, shotSimultaneousCount=2,
        shotBulletAngleInterval=4, shotBulletPlaceInterval=3, shotOffsetRadius=5, shotAngle=10,
        shotAngularRandomize=3, shotAngularSpeed=2, shotAngularEaseType=1, shotAngularReverse=True,
        sweepTicks=8, shotSpeedLayers=2, shotSpeedLayerStep=0.3, shotAngularAcceleration=0.1,
        shotOffsetRandomize=[1, 2], burstCount=2),
    gun({"shotAngle": 9, "shotOffsetRandomize": [30, 0]}, aim=To("none", "shot")),
    gun(bulletTurnSpeed=1, bulletHomingSpeed=0.5, bulletFriction=To(0.99, 0.9),
        bulletGravity=[0.01, 0], bulletLifetime=20),
    gun({"bulletAcceleration": -0.2}, bulletSpeedMin=1),
    gun({"bulletAcceleration": 0.2}, bulletSpeedMax=3),
    gun({"bulletSpeedDefault": 40}, bulletBounces=1),
    gun({"bulletSpeedDefault": 40, "bulletBounces": 1},
        bulletBounceEdges=To(["bottom"], ["top"])),
    gun(bulletAngle=5, bulletOrbitSpeed=1, bulletTailTicks=4),
    gun(aim=To("fixed", "none"), bulletWarnTicks=To("2 + burst", "3 + burst"),
        bulletSpeedDefault=To("1 + age / 9", "1 + age / 8")),
    gun({"bulletSpeedDefault": "1 + a + b + c"}, shotVariables=To("a = 1", "a = 2"),
        bulletVariables=To("b = 1", "b = 2"), bulletFlightVariables=To("c = 1", "c = 2"),
        bulletUntil=To("age > 5", "age > 6")),
    gun({"bulletLifetime": 30}, bulletLength=50, bulletWarnTicks=5),
    gun({"bulletLifetime": 9, "childGun": Of("gun", damage=2, bulletLength=4)}),
    gun({"trailGun": Of("gun", {"shotTimeInterval": 5}, damage=2)}),
    Of("gun", {"kind": "gun", "ticks": 9, "bulletml": "../rank.xml"}, rank=To(0.5, 0.7))]

STAGES = [
    Of("stage", stage(ARM, spawn("j", parent="a", xOffset=20), MOVING, guns=[
        {"gunId": 1, "shotAngularRandomize": 9, "shotAngle": 9}]),
       ticks=60, seed=1, tickRate=60, speedUnit=To("tick", "second"), yAxis=To("down", "up"),
       gunnerAngle=80, rotateOffsets=False),
    stage(MOVING, {**ARM, "entryId": "c"}, guns=[Of("gun", {"gunId": 1}, bulletAttached=False)]),
    stage(field=Of("stage/field", width=300, height=400, margin=20, origin=[0, 0])),
    stage(player=Of("stage/player", {"guns": [{"gunId": 1}]}, x=100, y=300, radius=2, speed=4,
                    focusSpeed=2, grazeRadius=9, angle=-90, isTriggered=True, isNoInterval=False)),
    stage(player={"guns": [Of("stage/playerGun", gunId=1, xOffset=3, yOffset=4,
                              rotateOffsets=False)]}),
    stage(ARM, guns=[Of("gun", {"gunId": 1}, bulletId=1)], bullets=[
        Of("stage/bullet", {"bulletId": 1}, radius=2), {"bulletId": 2, "radius": 9}]),
    stage(spawn("c", motion=[{"type": "linear", "velocity": [9, 0]}]),
          components=[{"componentId": 1}], enemies=[Of(
              "stage/enemy", {"enemyId": 1}, componentIds=To([1], []), maxSpeed=3, durability=9,
              contactDamage=1, score=10, radius=9)]),
    stage(event("spawn", {"entryId": "c"}, enemyId=1, x=9, y=9, repeat=2, every=5, xStep=3,
                yStep=4, angle=30)),
    stage(event("spawn", {"entryId": "c", "enemyId": 1}, parent=To("a", "b"), xOffset=5, yOffset=6,
                rotateOffsets=False)),
    stage(event("spawn", spawn("c"), isTriggered=True, isNoInterval=False),
          {**ARM, "entryId": "c"}),
    stage(event("spawn", spawn("c"), {"components": [{"type": "chase", "target": "player"}]},
                move_speed=90, acceleration=200, intent_delay=0)),
    stage(event("arm", entryId=To("a", "b"), gunId=1, xOffset=3, yOffset=4, rotateOffsets=False)),
    stage(ARM, event("trigger", entryId=To("a", "b"), isTriggered=True, isNoInterval=True,
                     angle=20)),
    stage(ARM, {**ARM, "gunId": 2}, {**ARM, "entryId": "b"},
          event("disarm", entryId=To("a", "b"), gunId=1)),
    stage(event("motion", {"motion": [{"type": "linear", "velocity": [1, 0]}]},
                entryId=To("a", "b"))),
    stage(event("despawn", entryId=To("a", "b"))),
    stage(event("phase", {"phaseId": "p"}, untilTicks=900, untilDurability=9, clearBullets=False,
                loopTicks=90)),
    stage(event("arm", {"gunId": 1}, repeat=2, every=5)),
    stage(ARM, event("trigger", {"angle": "9 * n"}, repeat=2, every=5)),
    stage({**ARM, "repeat": 9, "every": 5}, event("disarm", repeat=2, every=9)),
    stage(event("motion", {"motion": [{"velocity": ["n", 1]}]}, repeat=2, every=5)),
    stage(event("wait", entryId=To("a", "b"), untilTicks=9),
          {"type": "despawn", "tick": 5, "entryId": "b"}, {**ARM, "tick": 20}),
    *(stage(event(kind, fields, variables=To("v = 1", "v = 2")),
            {**ARM, "tick": 9, "entryId": fields["entryId"]},
            guns=[{"gunId": 1, "bulletSpeedDefault": "v"}, {"gunId": 2}])
      for kind, fields in [("spawn", spawn("c")), ("arm", {"entryId": "a", "gunId": 2}),
                           ("trigger", {"entryId": "a"}), ("motion", {"entryId": "a"})]),
    stage(event("motion", {"components": [{"type": "chase", "target": "player"}]}, move_speed=90)),
    part("formula", velocity=To(["age / 9", 0], ["age / 8", 0])),
    part("to", x=9, y=9, ticks=20, ease=1),
    part("curve", points=[[9, 9], [50, 9]], ticks=20, ease=1),
    part("linear", velocity=[1, 0], acceleration=[0, 0.1]),
    part("circular", radius=9, angularSpeed=2, phase=10),
    part("spring", anchor=[9, 9], stiffness=To(0.01, 0.02), damping=To(0.1, 0.2), velocity=[1, 0]),
    part("attracted", target=To("player", "a"), acceleration=0.1, velocity=[1, 0])]

SCENES = [
    Of("scene", scene({"id": "me", "components": [{"type": "wander"}]}),
       ticks=120, tick_rate=60, seed=1),
    agent(id=To("me", "you"), position=[1, 2], rotation=9, radius=3,
          values=To({"hp": 1}, {"hp": 2}), state=To("calm", "cross")),
    agent({"max_speed": 99}, velocity=[3, 4]),
    agent({"scatter": Of("scene/scatter", radius=9, speed=3)}, count=2, seed=4),
    agent({"count": 2, "scatter": Of("scene/scatter", size=[9, 9])}),
    agent(CHASE, move_speed=90, acceleration=200, intent_delay=0),
    agent(CHASE, smoothing=To(5, 9)),
    agent(BLEND, combine=To("sum", "priority")),
    agent(SEEK, **FORCES),
    agent(CHASE, {"radius": 4}, world=WALL, collide=True, slide=To("grounded", "floating")),
    scene(*STANDING, Of("scene/agent", {"id": "me"}, CROWD, solid=False, avoidance=False)),
    scene(*STANDING, {"id": "me", **CROWD, "avoidance": Of(
        "scene/avoidance", time_horizon=To(1, 0.2), max_neighbours=1)}),
    scene(Of("scene/agent", {"id": "me"}, groups=To(["g"], ["h"])),
          {"id": "you", "components": [{"type": "cohesion", "group": "g"}]}),
    scene({"id": "me", "state": "calm", "transitions": [
        {"from": "dead", "to": "calm", "when": {"after": 9}},
        {"from": "cross", "to": "dead", "when": {"after": 9}},
        Of("scene/transition", {"when": {"after": 1}}, **{"from": To("calm", "dead")},
           to=To("cross", "dead"))]}),
    condition(value=To("hp", "mp"), above=To(3, 6)),
    condition({"value": "hp"}, below=To(6, 4), at_least=To(2, 5.5)),
    condition({"value": "hp"}, at_most=To(6, 4)),
    condition({"below": 99}, distance_to=WHO),
    condition(sees=WHO, range=To(300, 99), angle=To(90, 1)),
    condition(after=To(1, 1.5)),
    condition(state=To("calm", "cross")),
    steered("cruise", speed=9, turn_rate=9),
    steered("path", points=PATH, speed=90, loop=True, face=True),
    steered("formation", leader=WHO, formation_type=To("wedge", "circle"), formation_index=1,
            spacing=40, follow_distance=30, move_speed=4, use_leader_rotation=True,
            max_distance_before_snap=To(500, 9), face_leader_direction=False),
    steered("formation", {"leader": "lead", "formation_type": "grid", "formation_index": 4},
            columns=3),
    steered("formation", {"leader": "lead", "formation_type": "circle", "formation_index": 1},
            ring_size=3),
    steered("formation", {"leader": "lead", "formation_type": "custom"}, slots=[[9, 9]]),
    steered("formation", {"leader": "lead"}, world=WALL, me={"radius": 4, "collide": False},
            avoid_walls=False),
    steered("flank", me={"move_speed": 300}, target=WHO, desired_distance=100,
            flank_intensity=To(0.7, 0.5), max_engage_distance=To(600, 150),
            target_lock_smoothness=To(0.15, 0.5), flank_side=To("clockwise", "counter_clockwise"),
            attack_range=To(0, 190)),
    steered("flank", {"target": "lead"}, me={"position": [140, 40]},
            close_range_flank_damp=To(0.3, 0.6), min_engage_distance=To(40, 99)),
    steered("flank", {"target": "lead", "flank_side": "auto"}, auto_side_bias=To(0, 1)),
    steered("flank", {"target": "lead", "flank_side": "auto"}, me={"move_speed": 300},
            auto_side_hold=To(1, 900)),
    steered("chase", target=WHO, stop_distance=To(9, 150)),
    steered("navigate", target=WHO, stop_distance=To(9, 150)),
    *(steered(kind, target=WHO) for kind in ("retreat", "seek", "pursuit")),
    *(steered(kind, target=WHO, radius=To(999, 9)) for kind in ("flee", "evade")),
    steered("arrive", target=WHO, deceleration=2),
    steered("wander", radius=9, jitter=9, distance=9),
    steered("follow_path", points=PATH, waypoint_radius=To(9, 20), loop=False, deceleration=2),
    steered("wall_avoidance", world=WALL, feeler_length=30),
    steered("obstacle_avoidance", box_length=30, world={"obstacles": [
        Of("scene/obstacle", center=[60, 3], radius=9)]}),
    *(steered(kind, group=To("g", "h"), radius=To(999, 9))
      for kind in ("separation", "alignment", "cohesion")),
    agent(CHASE, {"radius": 4}, world={"walls": [
        Of("scene/wall", **{"from": [50, -90], "to": [40, 90]})]}),
    scene(bounds=Of("scene/bounds", size=[220, 90], mode=To("wrap", "clamp")))]

RANK = ('<bulletml><action label="top"><fire><speed>1+$rank</speed><bullet/></fire></action>'
        '</bulletml>')


def plain(value):
    if isinstance(value, To):
        return value.value
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    return [plain(each) for each in value] if isinstance(value, list) else value


def changed(value):
    if isinstance(value, To):
        return value.other
    if isinstance(value, list):
        return [changed(each) for each in value]
    return not value if isinstance(value, bool) else value + 1


def fields_in(value, path=()):
    """The definition, the path and the changed value of each field that is to be changed."""
    for key in getattr(value, "changed", ()):
        yield value.definition, (*path, key), changed(value[key])
    if isinstance(value, (dict, list)):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from fields_in(each, (*path, key))


def test_every_field_of_the_schemas_is_changed_here_or_is_not_play():
    tried = {(definition, path[-1]) for document in GUNS + STAGES + SCENES
             for definition, path, _ in fields_in(document)}
    # A stage's steered enemies are a scene's agents, and share their fields.
    tried |= {(f"stage/{kind}Event", field) for kind in ("spawn", "motion")
              for owner, field in tried if owner == "scene/agent"}
    left = []
    for kind in ("gun", "stage", "scene"):
        schema = json.loads((ROOT / f"lib/formats/schema/assets/{kind}.schema.json").read_text())
        parts = {f"{kind}/{name}": schema["definitions"][name]
                 for name in PARTS.get(kind, "").split()}
        for name, definition in {kind: schema, **parts}.items():
            left += [f"{name} {field}" for field in definition["properties"]
                     if (name, field) not in tried
                     and field not in NOT_PLAY | STRUCTURE.get(name, set()) | {"transitions"}]
    assert left == []


@pytest.mark.parametrize("documents, suffix, failing", [
    (GUNS + STAGES, "", {"", "hard"}), (GUNS + STAGES, "@hard", {"hard"}), (SCENES, "", {""})],
    ids=["bullets", "only-on-hard", "scenes"])
def test_each_change_fails_a_default_suite(sortie, documents, suffix, failing):
    sortie.write("rank.xml", RANK)
    sortie.write("sortie.suite.json", {"cases": [{"files": "data/*.json", "run": "sim"}]})
    bases = [plain(document) for document in documents]
    for number, base in enumerate(bases):
        if base["kind"] != "scene":
            base["difficulties"] = ["easy", "hard"]
        sortie.write(f"data/{number}.json", base)
    sortie("test", "--update")

    expected, golden = {}, sortie.folder / "golden/data"
    for number, document in enumerate(documents):
        goldens = [*golden.glob(f"{number}.*"), *golden.glob(f"{number}@*")]
        for _, path, value in fields_in(document):
            name = "-".join(map(str, (number, *path)))
            mutant = owner = copy.deepcopy(bases[number])
            for key in path[:-1]:
                owner = owner[key]
            owner[path[-1] + suffix] = value
            sortie.write(f"data/{name}.json", mutant)
            expected[f"data/{name}.json"] = failing
            for file in goldens:
                shutil.copy(file, golden / (name + file.name.removeprefix(str(number))))

    failed = {}
    for case in json.loads(sortie("test", "--json", code=1).stdout)["cases"]:
        errors = [found for found in case["diagnostics"] if found["severity"] == "error"]
        assert not errors, "a changed file must still be valid"
        if case["status"] == "failed":
            failed.setdefault(case["file"], set()).add(case["label"].partition("--difficulty ")[2])
    assert {file: failed.get(file) for file in {*expected, *failed}
            if failed.get(file) != expected.get(file)} == {}
