"""The manual's rules for a shot and a flight, in arithmetic of their own. Points are complex."""
import cmath
import math
from dataclasses import dataclass

WIDTH, HEIGHT, MARGIN = 384, 448, 32


def unit(degrees):
    return cmath.rect(1, math.radians(degrees))


def bearing(way):
    return math.degrees(cmath.phase(way))


@dataclass
class Bullet:
    number: int
    gun: dict
    at: complex
    heading: float
    speed: float
    drift: complex = 0
    age: int = 0
    bounced: int = 0
    aim: float = 0
    before: tuple = None  # Its place and heading a step ago.
    center: complex = 0
    path: tuple = ()  # Where it has been, the latest last.


def shot_due(gun, age):
    """The shot's place in its burst, or None."""
    count, gap = gun.get("shotBlazeCount", 1), gun.get("shotBlazeInterval", 1)
    burst, within = divmod(age, (count - 1) * gap + gun["shotTimeInterval"])
    is_due = within % gap == 0 and within // gap < count
    return within // gap if is_due and burst < gun.get("burstCount", math.inf) else None


class Field:
    """One gun, which draws nothing at random, played alone."""

    def __init__(self, gun, origin=192 + 96j, size=(WIDTH, HEIGHT)):
        self.size = size
        self.gun = Bullet(0, {"trailGun": gun}, origin, 90, 0)
        self.bullets = []
        self.fired = self.tick = 0

    def fire(self, carrier, gun, age, shot, player):
        if gun.get("aim") == "shot" or (gun.get("aim") == "burst" and shot == 0):
            carrier.aim = bearing(player - carrier.at)
        facing = {"fixed": 0, None: carrier.heading}.get(gun.get("aim"), carrier.aim)
        angle = gun.get("shotAngle", 0)
        middle = (facing + (bearing(player - carrier.at) if angle == "bearing" else angle)
                  + gun.get("shotAngularSpeed", 0) * age
                  + gun.get("shotAngularAcceleration", 0) * age ** 2 / 2)
        lanes = gun.get("shotWays", 1)
        for lane in range(lanes):
            heading = middle + (lane - (lanes - 1) / 2) * gun.get("shotWaysAngleInterval", 0)
            for layer in range(gun.get("shotSpeedLayers", 1)):
                self.fired += 1
                speed = gun["bulletSpeedDefault"] + layer * gun.get("shotSpeedLayerStep", 0)
                self.bullets.append(Bullet(self.fired, gun, carrier.at, heading, speed,
                                           center=carrier.at))

    def move(self, bullet, player):
        gun = bullet.gun
        bullet.before = bullet.at, bullet.heading
        bullet.path += (bullet.at,)
        bullet.age += 1
        bullet.heading += gun.get("bulletTurnSpeed", 0)
        most = gun.get("bulletHomingSpeed", 0)
        wanted = math.remainder(bearing(player - bullet.at) - bullet.heading, 360)
        bullet.heading += max(-most, min(most, wanted))
        speed = (bullet.speed + gun.get("bulletAcceleration", 0)) * gun.get("bulletFriction", 1)
        bullet.speed = max(gun.get("bulletSpeedMin", -1e9),
                           min(gun.get("bulletSpeedMax", 1e9), speed))
        bullet.drift += complex(*gun.get("bulletGravity", [0, 0]))
        bullet.at += unit(bullet.heading) * bullet.speed + bullet.drift
        if orbit := gun.get("bulletOrbitSpeed"):
            bullet.at = bullet.center + (bullet.at - bullet.center) * unit(orbit)
            bullet.heading += orbit
        if bullet.bounced < gun.get("bulletBounces", 0):
            self.bounce(bullet, bullet.before[0])

    def bounce(self, bullet, was):
        start = bullet.at
        for edge, outwards in ((0, -1), (self.size[0], 1)):
            if (bullet.at.real - edge) * outwards > 0 >= (was.real - edge) * outwards:
                bullet.at = 2 * edge - bullet.at.conjugate()
                bullet.heading, bullet.drift = 180 - bullet.heading, -bullet.drift.conjugate()
        for edge, outwards in ((0, -1), (self.size[1], 1)):
            if (bullet.at.imag - edge) * outwards > 0 >= (was.imag - edge) * outwards:
                bullet.at = 2j * edge + bullet.at.conjugate()
                bullet.heading, bullet.drift = -bullet.heading, bullet.drift.conjugate()
        bullet.bounced += bullet.at != start

    def is_kept(self, bullet):
        ends = bullet.at, bullet.at + unit(bullet.heading) * bullet.gun.get("bulletLength", 0)
        path = (*bullet.path, bullet.at)[-1 - bullet.gun.get("bulletTailTicks", 0):]
        return any(all(max(parts) >= -MARGIN and min(parts) <= side + MARGIN for side, parts in
                       zip(self.size, ((a.real, b.real), (a.imag, b.imag))))
                   for a, b in (ends, *zip(path, path[1:])))

    def step(self, player):
        """Returns every bullet that was there in the step, gone or not."""
        self.tick += 1
        moved = list(self.bullets)
        for bullet in moved:
            self.move(bullet, player)
        self.gun.age = self.tick
        ended = set()
        for bullet in [*moved, self.gun]:
            if bullet.age == bullet.gun.get("bulletLifetime"):
                ended.add(bullet.number)
                if "childGun" in bullet.gun:
                    self.fire(bullet, bullet.gun["childGun"], 0, 0, player)
            elif trail := bullet.gun.get("trailGun"):
                if (shot := shot_due(trail, bullet.age - 1)) is not None:
                    self.fire(bullet, trail, bullet.age - 1, shot, player)
        there = self.bullets
        self.bullets = [each for each in there if each.number not in ended and self.is_kept(each)]
        return there
