// A game's use of Sortie.cs. With files, it prints the hash that each ends on, read through the
// callbacks. With none, it checks the other calls.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Text;
using Sortie;

static class Play
{
    static void Check(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds) throw new Exception($"line {line} does not hold");
    }

    static T Thrown<T>(Action action) where T : Exception
    {
        try { action(); }
        catch (T error) { return error; }
        throw new Exception($"no {typeof(T)} was thrown");
    }

    static Options Holding(string text) =>
        new Options { Read = path => path == "敵.json" ? Encoding.UTF8.GetBytes(text.Replace('\'', '"')) : null };

    static void CheckScene()
    {
        Options options = Holding("{'tick_rate': 10, 'agents': [{'id': '見張り', 'values': {'hp': 9}}]}");
        options.Overrides.Add("agents[0].radius=7");
        var world = World.Open("敵.json", options);
        ulong guard = world.Find("見張り");
        world.Move(guard, new Pose(1, 2) { VelocityX = 30 });
        world.SetValue(guard, "hp", 1);
        ulong second = world.Spawn("見張り", new Pose(5, 6));
        world.Step();
        Check(world.TryGetAgent(guard, out Agent agent) && agent.Name == "見張り" && agent.Pose.X == 4);
        Check(world.GetKind(agent.Kind).Radius == 7 && world.Info.TickRate == 10);
        world.Remove(guard);
        var agents = new Columns();
        world.GetAgents(agents);
        Check(agents.Count == 1 && agents.Id[0] == second && agents.Y[0] == 6);
        Check(!world.TryGetAgent(guard, out agent) && world.Find("見張り") == 0);
        Check(Thrown<SortieException>(() => world.Remove(guard)).Message.Contains("no live agent"));
        world.Dispose();
        Thrown<ObjectDisposedException>(world.Step);
    }

    static void CheckGun()
    {
        using (var world = World.Open("敵.json", Holding("{'kind': 'gun', 'bulletSpeedDefault': 2, 'shotTimeInterval': 99}")))
        {
            world.HoldFire(true);
            world.SteerPlayer(1, 0);
            world.Step();
            Check(world.TryGetAgent(world.Info.Player, out Agent player) && player.Pose.X == 196);
            var bullets = new Columns();
            world.GetBullets(bullets);
            Check(bullets.Count == 1 && bullets.Rotation[0] == 90 && bullets.Harmless[0] == 0);
            Check(world.GetKind(bullets.Kind[0]).Role == Role.Bullet);
            World copy = world.Copy();  // Left to the collector.
            copy.MovePlayer(bullets.X[0], bullets.Y[0] + 2);
            copy.Step();
            var events = new List<WorldEvent>();
            copy.GetEvents(events);
            Check(events.Single().Type == EventType.Hit && events[0].Name == "player" && events[0].Amount == 1);
            Check(copy.Info.Hits == 1 && world.Info.Hits == 0 && copy.Hash != world.Hash);
        }
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }

    static void CheckTiles()
    {
        using (var tiles = Autotiler.Open("敵.json", 0, Holding("{'terrains': [{'layout': 'standard', 'solid': 5}]}")))
        {
            TileChange change = tiles.Place(0, 0).Single(each => each.X == 0 && each.Y == 1);
            Check(change.AtlasX == 0 && change.AtlasY == 2);
            Check(tiles.Erase(0, 0).Count(each => each.AtlasX == -1) == 4);
            Check(tiles.IsSolid(5, 0, 0) && !tiles.IsSolid(6, 0, 0));
            Check(tiles.Terrain.Offset == -0.5 && tiles.Terrain.VisualLayer == "visual");
        }
    }

    static void CheckFailures()
    {
        Check(Thrown<SortieException>(() => World.Open("敵.json", Holding("{"))).Message.StartsWith("敵.json:1:"));
        var throwing = new Options { Read = path => throw new IOException() };
        Check(Thrown<SortieException>(() => World.Open("a.json", throwing)).InnerException is IOException);
        Thrown<SortieException>(() => World.Open(null));
    }

    static void Main(string[] paths)
    {
        var disk = new Options
        {
            Read = path => File.Exists(path) ? File.ReadAllBytes(path) : null,
            List = path => !Directory.Exists(path) ? null : Directory.GetFileSystemEntries(path).Select(
                entry => Path.GetFileName(entry) + (Directory.Exists(entry) ? "/" : ""))
        };
        foreach (string path in paths)
        {
            using (var world = World.Open(path, disk))
            {
                while (world.Info.Tick < world.Info.LastTick) world.Step();
                Console.WriteLine(world.Hash.ToString("x16"));
            }
        }
        if (paths.Length > 0) return;
        CheckScene();
        CheckGun();
        CheckTiles();
        CheckFailures();
    }
}
