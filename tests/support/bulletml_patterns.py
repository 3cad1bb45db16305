"""BulletML for the tests: Debian's patterns, random ones, and libbulletml's traces of them."""
import math
import random
import subprocess
from pathlib import Path

FOLDERS = ["/usr/share/games/rrootage", "/usr/share/games/noiz2sa",
           "/usr/share/doc/libbulletml-dev"]
CORPUS = sorted(path for folder in FOLDERS for path in Path(folder).rglob("*.xml"))
# The odd margin keeps last-bit differences from deciding when a bullet leaves.
MARGIN = 32.0001


def build_oracle(shared, build):
    """Compiles the program that plays a pattern with libbulletml, unless that has been done."""
    source, program = shared / "oracles/bulletml_trace.cpp", build / "bulletml_trace"
    if not program.exists() or program.stat().st_mtime < source.stat().st_mtime:
        draft = program.with_suffix(f".{random.SystemRandom().getrandbits(32)}")
        subprocess.run(["g++", "-O2", "-w", "-std=c++17", source, "-lbulletml", "-o", draft],
                       check=True)
        draft.replace(program)
    return program


def wandering_player(ticks):
    return [(round(192 + 150 * math.sin(tick / 37), 3), round(330 + 90 * math.cos(tick / 53), 3))
            for tick in range(ticks + 1)]


class Generator:
    """Random patterns that use every element and type. References only go down a level."""
    LEVELS = 4

    def __init__(self, seed):
        self.random = random.Random(seed)

    def pattern(self):
        parts = [f'<action label="top{n}"><repeat><times>4</times><action>{self.commands(0, 0)}'
                 f'{self.fire(0)}<wait>7</wait></action></repeat></action>'
                 for n in range(self.random.randint(1, 3))]
        for level in range(1, self.LEVELS + 1):
            for _ in range(self.random.randint(1, 2)):  # Of two equal labels, the last wins.
                parts += [f'<action label="a{level}">{self.commands(level, 0)}</action>',
                          self.bullet(level, f' label="b{level}"'),
                          self.fire(level, f' label="f{level}"')]
        parts.append(f'<action label="loop">{self.commands(self.LEVELS, 1)}<wait>9</wait>'
                     f'<actionRef label="loop">{self.params()}</actionRef></action>')
        self.random.shuffle(parts)
        kind = self.random.choice(["", ' type="none"', ' type="vertical"', ' type="horizontal"'])
        return f'<?xml version="1.0" ?>\n<bulletml{kind}>\n' + "\n".join(parts) + "\n</bulletml>\n"

    def value(self, low, high):
        a, b = (round(self.random.uniform(low, high), 2) for _ in range(2))
        n = self.random.randint(1, 4)
        return self.random.choice([
            f"{a}", f"{a}", f"{a}+({b}-{a})*$rand", f"{a}*$rank+{b}*(1-$rank)", f"{a} * ${n}",
            f"({a}+$rand-$rand/2)/(1+$rank)", f"{a}-(-${n}+1)/3", f"-(-(1+${n}))/4+{b}"
        ]).replace("--", "+")

    def typed(self, name, kinds, absolute, change):
        kind = self.random.choice([None, "absolute", "relative", "sequence", *kinds])
        value = self.value(*(change if kind in ("relative", "sequence") else absolute))
        return f'<{name} type="{kind}">{value}</{name}>' if kind else f"<{name}>{value}</{name}>"

    def direction(self, turn=400):
        return self.typed("direction", ["aim"], (-400, 400), (-turn, turn))

    def speed(self):
        return self.typed("speed", [], (-0.5, 2.5), (-0.1, 0.2))

    def maybe(self, text):
        return text if self.random.random() < 0.6 else ""

    def params(self):
        return "".join(f"<param>{self.random.choice(['$rand+0.3', '$2', '1.3*$rank', '0.7'])}"
                       "</param>" for _ in range(self.random.randint(0, 4)))

    def reference(self, name, level):
        return f'<{name}Ref label="{name[0]}{level + 1}">{self.params()}</{name}Ref>'

    def action(self, level, depth):
        if level < self.LEVELS and self.random.random() < 0.4:
            return self.reference("action", level)
        return f"<action>{self.commands(level, depth + 1)}</action>"

    def bullet(self, level, label=""):
        count = self.random.choice([0, 1, 1, 2, 3]) if level < self.LEVELS else 0
        actions = "".join(self.action(level + 1, 0) for _ in range(count))
        if level == 1 and self.random.random() < 0.1:
            actions += '<actionRef label="loop"/>'
        return (f"<bullet{label}>{self.maybe(self.direction())}{self.maybe(self.speed())}"
                f"{actions}</bullet>")

    def fire(self, level, label=""):
        named = level < self.LEVELS and self.random.random() < 0.5
        bullet = self.reference("bullet", level) if named else self.bullet(level)
        return (f"<fire{label}>{self.maybe(self.direction())}{self.maybe(self.speed())}"
                f"{bullet}</fire>")

    def commands(self, level, depth):
        count = self.random.randint(0, 7 - 2 * depth)
        return "".join(self.command(level, depth) for _ in range(count))

    def command(self, level, depth):
        term = f"<term>{self.value(-3, self.random.choice([3, 40]))}</term>"
        kind = self.random.choice(["fire", "fire", "fireRef", "wait", "wait", "wait", "turn",
                                   "pace", "accel", "repeat", "action", "vanish"])
        if kind == "fire":
            return self.fire(level)
        if kind == "fireRef" and level < self.LEVELS:
            return self.reference("fire", level)
        if kind == "turn":
            return f"<changeDirection>{self.direction(6)}{term}</changeDirection>"
        if kind == "pace":
            return f"<changeSpeed>{self.speed()}{term}</changeSpeed>"
        if kind == "accel":
            axes = (self.maybe(self.typed(axis, [], (-1, 1), (-0.05, 0.05)))
                    for axis in ("horizontal", "vertical"))
            return f"<accel>{''.join(axes)}{term}</accel>"
        if kind == "repeat" and depth < 2:
            return f"<repeat><times>{self.value(-1, 5)}</times>{self.action(level, depth)}</repeat>"
        if kind == "action" and depth < 2:
            return self.action(level, depth)
        if kind == "vanish" and self.random.random() < 0.3:
            return "<vanish/>"
        return f"<wait>{self.value(-2, 14)}</wait>"
