// A shooter's use of Sortie.cs: bombs, weapons, walls, graze, practice, muzzles and art.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Text;
using Sortie;

static class Play
{
    // In its second phase, the boss at (192, 100) fires straight down at 10 pixels a tick.
    const string Stage = @"{'kind': 'stage', 'player': {'grazeRadius': 20},
      'bullets': [{'bulletId': 1, 'sprite': {'x': 16, 'width': 8, 'height': 4, 'frames': 3, 'frameTicks': 2}}],
      'enemies': [{'enemyId': 1, 'durability': 50, 'score': 7}],
      'guns': [{'gunId': 1, 'bulletId': 1, 'bulletSpeedDefault': 10, 'shotTimeInterval': 10},
               {'gunId': 2, 'bulletSpeedDefault': 5, 'shotTimeInterval': 99, 'bulletTailTicks': 2}],
      'queue': [{'tick': 0, 'type': 'spawn', 'entryId': 'boss', 'enemyId': 1, 'x': 192, 'y': 100},
        {'type': 'phase', 'entryId': 'boss', 'phaseId': 'calm', 'untilTicks': 60, 'untilDurability': 30},
        {'type': 'phase', 'entryId': 'boss', 'phaseId': 'storm', 'untilTicks': 999},
        {'phaseId': 'storm', 'tick': 0, 'type': 'arm', 'entryId': 'boss', 'gunId': 1}]}";

    static void Check(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds) throw new Exception($"line {line} does not hold");
    }

    static World Open() => World.Open("stage.json", new Options
    {
        Verse = "storm", FieldWidth = 500, FieldHeight = 448,
        Read = path => Encoding.UTF8.GetBytes(Stage.Replace('\'', '"'))
    });

    static void Step(World world, int ticks)
    {
        while (ticks-- > 0) world.Step();
    }

    static void CheckBullets(World world)
    {
        Columns bullets = new Columns(), picked = new Columns();
        var events = new List<WorldEvent>();
        Check(world.Info.Tick == 60 && world.Info.FieldWidth == 500 && world.Info.GrazeRadius == 20);
        Step(world, 11);
        world.GetEvents(events);
        Check(events.Single().Type == EventType.Fired && events[0].Gun == "gun 1");
        world.GetBullets(bullets);
        Check(bullets.Count == 2 && bullets.Age[0] == 10 && bullets.Id[1] == bullets.Id[0] + 1);
        Kind kind = world.GetKind(bullets.Kind[0]);
        BulletSprite sprite = kind.Sprite.Value;
        Check(kind.Gun == "gun 1" && sprite.X == 16 && sprite.DrawnHeight == 4);
        Check(sprite.Frames == 3 && sprite.FrameTicks == 2 && sprite.Turns);
        Texel[] texels = null;
        Check(world.PackBullets(ref texels) == 2 && texels[0].Y == 200 && texels[1].Look == 4 * bullets.Kind[1]);
        world.FindBullets(picked, Whose.All, Zone.Box(0, 194, 500, 1));
        Check(picked.Count == 1 && picked.Id[0] == bullets.Id[0]);
        world.RemoveBullets(picked, Whose.Enemies, Zone.Circle(192, 195, 1), "1");
        Check(picked.Count == 1 && picked.Y[0] == 200);
        world.SetWalls(Whose.Enemies, Zone.Box(0, 250, 500, 1));
        Step(world, 100);
        world.SetWalls(Whose.All);
        world.RemoveBullets(picked, Whose.All);
        Check(picked.Count == 2 && world.Info.Hits == 0);
        world.MakeSafe(45);
        world.SetGrazeRadius(9);
        Step(world, 39);
        world.GetEvents(events);
        Check(events.Single().Type == EventType.Grazed && events[0].Gun == "gun 1");
        Step(world, 5);
        Check(world.Info.Hits == 0 && world.Info.Grazes == 1 && world.Info.SafeTicks == 1);
    }

    static void CheckEnemies(World world)
    {
        world.Damage(world.Find("boss"), 30);
        Check(world.Info.Score == 7 && world.Find("boss") == 0);
        ulong muzzle = world.Arm("2", new Pose(10, 20));
        world.Step();
        world.Move(muzzle, new Pose(10, 300));
        world.SetTrigger(muzzle, false);
        Step(world, 3);
        var rows = new Columns();
        world.GetTails(rows);
        Check(rows.Count == 3 && rows.X[0] == 15 && rows.X[2] == 25 && rows.Y[2] == 20);
        Check(world.GetKind(rows.Kind[0]).Sprite == null);
        Step(world, 200);
        world.GetBullets(rows);
        Check(rows.Count == 0);
    }

    static void Main()
    {
        using (World world = Open()) CheckBullets(world);
        using (World world = Open()) CheckEnemies(world);
    }
}
