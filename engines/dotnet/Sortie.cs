// Plays sortie's files from C#. Drop this file into a project, with libsortie.so or libsortie.dll.
// It is C# 7.2 with no unsafe code, and follows <sortie/sortie.h>, which says more of each call.
// A failure throws SortieException. One object serves one thread at a time.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Sortie
{
    public enum Role { Agent, Player, Enemy, Bullet, Shot }
    public enum Shape { Round, Needle, Ring }

    public enum EventType
    {
        Spawned, Entered, Fired, Hit, Destroyed, Removed, PhaseBegan, PhaseEnded, StateChanged,
        Grazed
    }

    public enum Whose { Enemies = 1, Player = 2, All = 3 }

    /// <summary>Its message is worded as the command line words it.</summary>
    public sealed class SortieException : Exception
    {
        internal SortieException(Exception cause = null)
            : base(Native.Text(Native.sortie_error()), cause) { }
    }

    public sealed class Options
    {
        public ulong? Seed;
        public double? Rank;
        public string Difficulty;
        public string Gun;
        /// <summary>A verse or a phase to start at.</summary>
        public string Verse;
        /// <summary>--field, unless both are 0.</summary>
        public double FieldWidth, FieldHeight;
        /// <summary>Each is a --set, PATH=VALUE.</summary>
        public IList<string> Overrides = new List<string>();
        public int Threads = 1;
        public bool SkipHash;
        /// <summary>A file's bytes, or null if there is none. Without it, the disk is read.</summary>
        public Func<string, byte[]> Read;
        /// <summary>A folder's names, with "/" after a folder's, or null. For globs.</summary>
        public Func<string, IEnumerable<string>> List;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Pose
    {
        public double X, Y, VelocityX, VelocityY, Rotation;

        public Pose(double x, double y) : this() { X = x; Y = y; }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Info
    {
        public long Tick, LastTick;
        public double TickRate, FieldX, FieldY, FieldWidth, FieldHeight, PixelsPerUnit;
        [MarshalAs(UnmanagedType.Bool)] public bool YUp;
        public int KindCount;
        public ulong Player;
        public long Hits, Score;
        internal UIntPtr EventCount;
        public long Grazes;
        public double GrazeRadius;
        public long SafeTicks;
    }

    /// <summary>All within Radius of the box that starts at X and Y.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Zone
    {
        public double X, Y, Width, Height, Radius;

        public static Zone Circle(double x, double y, double radius) =>
            new Zone { X = x, Y = y, Radius = radius };

        public static Zone Box(double x, double y, double width, double height) =>
            new Zone { X = x, Y = y, Width = width, Height = height };
    }

    /// <summary>A bullet shows frame Age / FrameTicks % Frames. Frames run to the right.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct BulletSprite
    {
        public double X, Y, Width, Height, DrawnWidth, DrawnHeight;
        public int Frames, FrameTicks;
        [MarshalAs(UnmanagedType.Bool)] public bool Turns;
    }

    /// <summary>Look is 4 * (kind + KindCount * age) + 2 * tail + harmless.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Texel
    {
        public float X, Y, Rotation, Look;
    }

    public struct Kind
    {
        public string Name;
        public long TableId;
        public double Radius, Length;
        public Role Role;
        public Shape Shape;
        /// <summary>0xRRGGBB, or -1.</summary>
        public int Color;
        /// <summary>For bullets, such as "gun 7".</summary>
        public string Gun;
        public BulletSprite? Sprite;
    }

    public struct Agent
    {
        public string Name, State;
        public Pose Pose;
        public double Durability;
        public int Kind;
    }

    public struct WorldEvent
    {
        public EventType Type;
        public int Kind;
        public ulong Id;
        public string Name, State, Gun;
        public double X, Y, Amount;
    }

    /// <summary>The first Count items of each array are in use. Keep one and pass it again.</summary>
    public sealed class Columns
    {
        public int Count;
        public double[] X = { }, Y = { }, Rotation = { };
        public int[] Kind = { };
        /// <summary>An agent's, or a bullet's.</summary>
        public ulong[] Id = { };
        /// <summary>For bullets: 1 while one gives its warning.</summary>
        public byte[] Harmless = { };
        /// <summary>For bullets: steps since the one that fired it.</summary>
        public int[] Age = { };

        internal void Fill(Native.Columns from)
        {
            Count = (int)from.Count;
            if (Count > X.Length)
            {
                int room = Count + Count / 2;
                X = new double[room];
                Y = new double[room];
                Rotation = new double[room];
                Kind = new int[room];
                Id = new ulong[room];
                Harmless = new byte[room];
                Age = new int[room];
            }
            if (Count == 0) return;
            Marshal.Copy(from.X, X, 0, Count);
            Marshal.Copy(from.Y, Y, 0, Count);
            Marshal.Copy(from.Rotation, Rotation, 0, Count);
            Marshal.Copy(from.Kind, Kind, 0, Count);
            if (from.Harmless != IntPtr.Zero) Marshal.Copy(from.Harmless, Harmless, 0, Count);
            if (from.Age != IntPtr.Zero) Marshal.Copy(from.Age, Age, 0, Count);
            // The runtime takes an array of ulong for one of long, and copies only into that.
            Marshal.Copy(from.Id != IntPtr.Zero ? from.Id : from.BulletId, (long[])(object)Id, 0, Count);
        }
    }

    /// <summary>A scene, a stage, a gun or BulletML in play.</summary>
    public sealed class World : IDisposable
    {
        readonly Native.WorldHandle handle;

        World(Native.WorldHandle opened) { handle = opened; }

        public static World Open(string path, Options options = null)
        {
            return new World(Opening.Run(
                options, given => Native.sortie_open(Native.Utf8(path), ref given)));
        }

        /// <summary>Another world in the same state, for rollback.</summary>
        public World Copy()
        {
            var copy = Native.sortie_copy(handle);
            return copy.IsInvalid ? throw new SortieException() : new World(copy);
        }

        public void Dispose() => handle.Dispose();

        public void Step() => Native.Check(Native.sortie_step(handle));

        /// <summary>ToString("x16") is what `sortie sim --hash` prints.</summary>
        public ulong Hash => Native.NotZero(Native.sortie_hash(handle));

        public Info Info => Native.Read<Info>(Native.sortie_get_info(handle), handle);

        public void GetAgents(Columns into) => Fill(into, Native.sortie_get_agents(handle));
        public void GetBullets(Columns into) => Fill(into, Native.sortie_get_bullets(handle));
        /// <summary>Each curved laser's points, from the end of its tail to its head.</summary>
        public void GetTails(Columns into) => Fill(into, Native.sortie_get_tails(handle));

        /// <summary>Returns how many texels are in use. The array is replaced if it is too small.</summary>
        public int PackBullets(ref Texel[] texels)
        {
            int room = texels?.Length ?? 0;
            Native.Check(Native.sortie_pack_bullets(handle, texels, (UIntPtr)room, out UIntPtr needed));
            int count = (int)needed;
            if (count <= room) return count;
            texels = new Texel[count + count / 2];
            return PackBullets(ref texels);
        }

        public Kind GetKind(int index)
        {
            var kind = Native.Read<Native.Kind>(Native.sortie_get_kind(handle, index), handle);
            return new Kind
            {
                Name = Text(kind.Name), TableId = kind.TableId, Radius = kind.Radius,
                Length = kind.Length, Role = kind.Role, Shape = kind.Shape, Color = kind.Color,
                Gun = Text(kind.Gun),
                Sprite = kind.Sprite == IntPtr.Zero ? (BulletSprite?)null
                    : Native.Read<BulletSprite>(kind.Sprite, handle)
            };
        }

        /// <summary>Replaces what the list holds with the last step's events.</summary>
        public void GetEvents(List<WorldEvent> into)
        {
            into.Clear();
            for (uint index = 0, count = (uint)Info.EventCount; index < count; ++index)
            {
                var item =
                    Native.Read<Native.Event>(Native.sortie_get_event(handle, (UIntPtr)index), handle);
                into.Add(new WorldEvent
                {
                    Type = item.Type, Kind = item.Kind, Id = item.Id, Name = Text(item.Name),
                    State = Text(item.State), X = item.X, Y = item.Y, Amount = item.Amount,
                    Gun = Text(item.Gun)
                });
            }
        }

        /// <summary>0 if no live agent has this name.</summary>
        public ulong Find(string name) => Native.sortie_find(handle, Native.Utf8(name));

        /// <summary>False if the agent has gone.</summary>
        public bool TryGetAgent(ulong id, out Agent agent)
        {
            agent = new Agent();
            IntPtr found = Native.sortie_get_agent(handle, id);
            if (found == IntPtr.Zero) return false;
            var item = Native.Read<Native.Agent>(found, handle);
            agent = new Agent
            {
                Name = Text(item.Name), State = Text(item.State), Pose = item.Pose,
                Durability = item.Durability, Kind = item.Kind
            };
            return true;
        }

        public void Move(ulong id, Pose pose) => Native.Check(Native.sortie_move(handle, id, ref pose));

        public void SetValue(ulong id, string name, double value) =>
            Native.Check(Native.sortie_set_value(handle, id, Native.Utf8(name), value));

        public ulong Spawn(string entry, Pose pose) =>
            Native.NotZero(Native.sortie_spawn(handle, Native.Utf8(entry), ref pose));

        public void Remove(ulong id) => Native.Check(Native.sortie_remove(handle, id));

        public void MovePlayer(double x, double y) =>
            Native.Check(Native.sortie_move_player(handle, x, y));

        /// <summary>One of the moves that `sortie dodge` tries: x and y are -1, 0 or 1.</summary>
        public void SteerPlayer(int x, int y, bool focus = false) =>
            Native.Check(Native.sortie_steer_player(handle, x, y, focus ? 1 : 0));

        public void HoldFire(bool hold) => Native.Check(Native.sortie_hold_fire(handle, hold ? 1 : 0));

        public void MakeSafe(long ticks) => Native.Check(Native.sortie_make_safe(handle, ticks));

        public void SetGrazeRadius(double radius) =>
            Native.Check(Native.sortie_set_graze_radius(handle, radius));

        public void Damage(ulong id, double amount) =>
            Native.Check(Native.sortie_damage(handle, id, amount));

        /// <summary>Puts a gun on a body of the game's own. Move and Remove the muzzle that it gives.</summary>
        public ulong Arm(string gun, Pose pose) =>
            Native.NotZero(Native.sortie_arm(handle, Native.Utf8(gun), ref pose));

        public void SetTrigger(ulong id, bool held) =>
            Native.Check(Native.sortie_set_trigger(handle, id, held ? 1 : 0));

        /// <summary>Those that touched the zone in the last step.</summary>
        public void FindBullets(Columns into, Whose whose, Zone? zone = null, string gun = null) =>
            Fill(into, Native.sortie_find_bullets(handle, whose, OrNull(zone), Native.Utf8(gun)));

        public void RemoveBullets(Columns removed, Whose whose, Zone? zone = null, string gun = null) =>
            Fill(removed, Native.sortie_remove_bullets(handle, whose, OrNull(zone), Native.Utf8(gun)));

        public void SetWalls(Whose whose, params Zone[] walls) =>
            Native.Check(Native.sortie_set_walls(handle, whose, walls, (UIntPtr)(walls?.Length ?? 0)));

        static Zone[] OrNull(Zone? zone) => zone.HasValue ? new[] { zone.Value } : null;

        // What was borrowed must be copied before the collector can close the handle.
        void Fill(Columns into, IntPtr columns)
        {
            into.Fill(Native.Read<Native.Columns>(columns, handle));
            GC.KeepAlive(handle);
        }

        string Text(IntPtr text) => Native.Text(text, handle);
    }

    public struct TerrainInfo
    {
        public string PhysicalLayer, VisualLayer;
        public double Offset;
        public int SourceId, TerrainCount;
    }

    /// <summary>AtlasX and AtlasY are -1 where the tile has gone.</summary>
    public struct TileChange
    {
        public int X, Y, AtlasX, AtlasY, Alternative;
    }

    /// <summary>Keeps one terrain's tiles as `sortie tiles build` would draw them.</summary>
    public sealed class Autotiler : IDisposable
    {
        readonly Native.AutotilerHandle handle;

        Autotiler(Native.AutotilerHandle opened) { handle = opened; }

        public static Autotiler Open(string path, int terrain = 0, Options options = null)
        {
            return new Autotiler(Opening.Run(
                options, given => Native.sortie_autotiler_open(Native.Utf8(path), terrain, ref given)));
        }

        public void Dispose() => handle.Dispose();

        public TerrainInfo Terrain
        {
            get
            {
                var item =
                    Native.Read<Native.Terrain>(Native.sortie_autotiler_get_terrain(handle), handle);
                return new TerrainInfo
                {
                    PhysicalLayer = Native.Text(item.PhysicalLayer, handle),
                    VisualLayer = Native.Text(item.VisualLayer, handle),
                    Offset = item.Offset, SourceId = item.SourceId, TerrainCount = item.TerrainCount
                };
            }
        }

        public bool IsSolid(int number, int atlasX, int atlasY)
        {
            Native.Check(Native.sortie_autotiler_test_solid(handle, number, atlasX, atlasY,
                out int solid));
            return solid != 0;
        }

        public TileChange[] Place(int x, int y) => Changes(Native.sortie_autotiler_place(handle, x, y));
        public TileChange[] Erase(int x, int y) => Changes(Native.sortie_autotiler_erase(handle, x, y));

        TileChange[] Changes(IntPtr borrowed)
        {
            var from = Native.Read<Native.TileChanges>(borrowed, handle);
            var changes = new TileChange[(int)from.Count];
            for (int row = 0, at = 0; row < changes.Length; ++row, at += sizeof(int))
            {
                changes[row] = new TileChange
                {
                    X = Marshal.ReadInt32(from.X, at), Y = Marshal.ReadInt32(from.Y, at),
                    AtlasX = Marshal.ReadInt32(from.AtlasX, at),
                    AtlasY = Marshal.ReadInt32(from.AtlasY, at),
                    Alternative = Marshal.ReadInt32(from.Alternative, at)
                };
            }
            GC.KeepAlive(handle);
            return changes;
        }
    }

    /// <summary>Lends Options to the library for the length of one opening call.</summary>
    sealed class Opening
    {
        // Static and marked, since an ahead-of-time compiler cannot hand out any other delegate.
        static readonly Native.ReadFn ReadCallback = OnRead, ListCallback = OnList;

        readonly List<GCHandle> pinned = new List<GCHandle>();
        Options options;
        Exception thrown;

        public static T Run<T>(Options options, Func<Native.Options, T> open) where T : SafeHandle
        {
            var opening = new Opening { options = options ?? new Options() };
            GCHandle self = GCHandle.Alloc(opening);
            try
            {
                T opened = open(opening.ToNative(GCHandle.ToIntPtr(self)));
                return opened.IsInvalid ? throw new SortieException(opening.thrown) : opened;
            }
            finally
            {
                self.Free();
                foreach (GCHandle each in opening.pinned) each.Free();
            }
        }

        Native.Options ToNative(IntPtr self)
        {
            var overrides = new IntPtr[options.Overrides?.Count ?? 0];
            for (int i = 0; i < overrides.Length; ++i)
                overrides[i] = Pin(Native.Utf8(options.Overrides[i]));
            return new Native.Options
            {
                Size = (UIntPtr)Marshal.SizeOf<Native.Options>(),
                Seed = options.Seed ?? 0, HasSeed = options.Seed.HasValue ? 1 : 0,
                Rank = options.Rank ?? 0, HasRank = options.Rank.HasValue ? 1 : 0,
                Difficulty = Pin(Native.Utf8(options.Difficulty)), Gun = Pin(Native.Utf8(options.Gun)),
                Overrides = Pin(overrides), OverrideCount = (UIntPtr)overrides.Length,
                Threads = options.Threads, SkipHash = options.SkipHash ? 1 : 0,
                Read = options.Read == null ? IntPtr.Zero
                    : Marshal.GetFunctionPointerForDelegate(ReadCallback),
                List = options.List == null ? IntPtr.Zero
                    : Marshal.GetFunctionPointerForDelegate(ListCallback),
                User = self, Verse = Pin(Native.Utf8(options.Verse)),
                FieldWidth = options.FieldWidth, FieldHeight = options.FieldHeight
            };
        }

        IntPtr Pin(Array array)
        {
            if (array == null) return IntPtr.Zero;
            pinned.Add(GCHandle.Alloc(array, GCHandleType.Pinned));
            return pinned[pinned.Count - 1].AddrOfPinnedObject();
        }

        [MonoPInvokeCallback(typeof(Native.ReadFn))]
        static int OnRead(IntPtr self, IntPtr path, out IntPtr bytes, out UIntPtr size) =>
            Answer(self, given => given.Read(Native.Text(path)), out bytes, out size);

        [MonoPInvokeCallback(typeof(Native.ReadFn))]
        static int OnList(IntPtr self, IntPtr path, out IntPtr bytes, out UIntPtr size) =>
            Answer(self, given => Lines(given.List(Native.Text(path))), out bytes, out size);

        static byte[] Lines(IEnumerable<string> names) =>
            names == null ? null : Encoding.UTF8.GetBytes(string.Join("\n", names));

        // An exception must not unwind through the library. It counts as a missing file.
        static int Answer(IntPtr self, Func<Options, byte[]> ask, out IntPtr bytes, out UIntPtr size)
        {
            var opening = (Opening)GCHandle.FromIntPtr(self).Target;
            byte[] answer = null;
            try { answer = ask(opening.options); }
            catch (Exception error) { opening.thrown = error; }
            bytes = opening.Pin(answer);
            size = (UIntPtr)(answer?.Length ?? 0);
            return answer == null ? 1 : 0;
        }

        /// <summary>Such compilers know the attribute by its name alone.</summary>
        sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) { }
        }
    }

    static class Native
    {
        // Not "sortie": on Windows that could be a managed Sortie.dll, built from this very file.
        const string Library = "libsortie";
        const CallingConvention C = CallingConvention.Cdecl;

        public static byte[] Utf8(string text)
        {
            if (text == null) return null;
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("the text holds a NUL character");
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        public static string Text(IntPtr text, SafeHandle owner = null)
        {
            int length = 0;
            while (Marshal.ReadByte(text, length) != 0) ++length;
            if (length == 0) return "";
            var bytes = new byte[length];
            Marshal.Copy(text, bytes, 0, length);
            GC.KeepAlive(owner);
            return Encoding.UTF8.GetString(bytes);
        }

        public static T Read<T>(IntPtr borrowed, SafeHandle owner)
        {
            if (borrowed == IntPtr.Zero) throw new SortieException();
            T value = Marshal.PtrToStructure<T>(borrowed);
            GC.KeepAlive(owner);
            return value;
        }

        public static void Check(int status)
        {
            if (status != 0) throw new SortieException();
        }

        public static ulong NotZero(ulong value) => value != 0 ? value : throw new SortieException();

        public sealed class WorldHandle : SafeHandle
        {
            public WorldHandle() : base(IntPtr.Zero, true) { }
            public override bool IsInvalid => handle == IntPtr.Zero;
            protected override bool ReleaseHandle() { sortie_close(handle); return true; }
        }

        public sealed class AutotilerHandle : SafeHandle
        {
            public AutotilerHandle() : base(IntPtr.Zero, true) { }
            public override bool IsInvalid => handle == IntPtr.Zero;
            protected override bool ReleaseHandle() { sortie_autotiler_close(handle); return true; }
        }

        [UnmanagedFunctionPointer(C)]
        public delegate int ReadFn(IntPtr user, IntPtr path, out IntPtr bytes, out UIntPtr size);

#pragma warning disable 649 // The library assigns these fields.
        public struct Options
        {
            public UIntPtr Size;
            public ulong Seed;
            public double Rank;
            public int HasSeed, HasRank;
            public IntPtr Difficulty, Gun, Overrides;
            public UIntPtr OverrideCount;
            public int Threads, SkipHash;
            public IntPtr Read, List, User, Verse;
            public double FieldWidth, FieldHeight;
        }

        public struct Columns
        {
            public UIntPtr Count;
            public IntPtr X, Y, Rotation, Kind, Id, Harmless, BulletId, Age;
        }

        public struct Kind
        {
            public IntPtr Name;
            public long TableId;
            public double Radius, Length;
            public Role Role;
            public Shape Shape;
            public int Color;
            public IntPtr Gun, Sprite;
        }

        public struct Agent
        {
            public IntPtr Name, State;
            public Pose Pose;
            public double Durability;
            public int Kind;
        }

        public struct Event
        {
            public EventType Type;
            public int Kind;
            public ulong Id;
            public IntPtr Name, State;
            public double X, Y, Amount;
            public IntPtr Gun;
        }

        public struct Terrain
        {
            public IntPtr PhysicalLayer, VisualLayer;
            public double Offset;
            public int SourceId, TerrainCount;
        }

        public struct TileChanges
        {
            public UIntPtr Count;
            public IntPtr X, Y, AtlasX, AtlasY, Alternative;
        }
#pragma warning restore 649

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr sortie_error();
        [DllImport(Library, CallingConvention = C)]
        public static extern WorldHandle sortie_open(byte[] path, ref Options options);
        [DllImport(Library, CallingConvention = C)]
        public static extern WorldHandle sortie_copy(WorldHandle world);
        [DllImport(Library, CallingConvention = C)]
        public static extern void sortie_close(IntPtr world);
        [DllImport(Library, CallingConvention = C)]
        public static extern int sortie_step(WorldHandle world);
        [DllImport(Library, CallingConvention = C)]
        public static extern ulong sortie_hash(WorldHandle world);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr sortie_get_info(WorldHandle world);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr sortie_get_agents(WorldHandle world);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr sortie_get_bullets(WorldHandle world);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr sortie_get_kind(WorldHandle world, int kind);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr sortie_get_event(WorldHandle world, UIntPtr index);
        [DllImport(Library, CallingConvention = C)]
        public static extern ulong sortie_find(WorldHandle world, byte[] name);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr sortie_get_agent(WorldHandle world, ulong id);
        [DllImport(Library, CallingConvention = C)]
        public static extern int sortie_move(WorldHandle world, ulong id, ref Pose pose);
        [DllImport(Library, CallingConvention = C)]
        public static extern int sortie_set_value(WorldHandle world, ulong id, byte[] name, double value);
        [DllImport(Library, CallingConvention = C)]
        public static extern ulong sortie_spawn(WorldHandle world, byte[] entry, ref Pose pose);
        [DllImport(Library, CallingConvention = C)]
        public static extern int sortie_remove(WorldHandle world, ulong id);
        [DllImport(Library, CallingConvention = C)]
        public static extern int sortie_move_player(WorldHandle world, double x, double y);
        [DllImport(Library, CallingConvention = C)]
        public static extern int sortie_steer_player(WorldHandle world, int x, int y, int focus);
        [DllImport(Library, CallingConvention = C)]
        public static extern int sortie_hold_fire(WorldHandle world, int hold);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr sortie_get_tails(WorldHandle world);
        [DllImport(Library, CallingConvention = C)]
        public static extern int sortie_pack_bullets(WorldHandle world, [Out] Texel[] texels, UIntPtr room,
            out UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern int sortie_make_safe(WorldHandle world, long ticks);
        [DllImport(Library, CallingConvention = C)]
        public static extern int sortie_set_graze_radius(WorldHandle world, double radius);
        [DllImport(Library, CallingConvention = C)]
        public static extern int sortie_damage(WorldHandle world, ulong id, double amount);
        [DllImport(Library, CallingConvention = C)]
        public static extern ulong sortie_arm(WorldHandle world, byte[] gun, ref Pose pose);
        [DllImport(Library, CallingConvention = C)]
        public static extern int sortie_set_trigger(WorldHandle world, ulong id, int held);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr sortie_find_bullets(WorldHandle world, Whose whose, Zone[] zone, byte[] gun);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr sortie_remove_bullets(WorldHandle world, Whose whose, Zone[] zone, byte[] gun);
        [DllImport(Library, CallingConvention = C)]
        public static extern int sortie_set_walls(WorldHandle world, Whose whose, Zone[] walls, UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern AutotilerHandle sortie_autotiler_open(byte[] path, int terrain,
            ref Options options);
        [DllImport(Library, CallingConvention = C)]
        public static extern void sortie_autotiler_close(IntPtr autotiler);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr sortie_autotiler_get_terrain(AutotilerHandle autotiler);
        [DllImport(Library, CallingConvention = C)]
        public static extern int sortie_autotiler_test_solid(AutotilerHandle autotiler, int number, int atlasX, int atlasY,
            out int solid);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr sortie_autotiler_place(AutotilerHandle autotiler, int x, int y);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr sortie_autotiler_erase(AutotilerHandle autotiler, int x, int y);
    }
}
