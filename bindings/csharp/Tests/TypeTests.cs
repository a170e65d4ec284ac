using System;
using System.Runtime.InteropServices;

#pragma warning disable 649 // Many of these structs are only described.

namespace Reprise.Tests
{
    static class TypeTests
    {
        enum Size : short { Small = -3, Large = 700, Big = Large }
        [Flags] enum Marks : byte { A = 1, B = 2 }
        struct Pair<T> where T : struct { public bool Used; public T Item; }
        unsafe struct Mixed
        {
            public bool A;
            public char B;
            public bool C;
            public Pair<long> D;
            public Marked E;
            public Size F;
            public fixed byte G[3];
            public Marks H;
            public Entity I;
            public Pair<Pair<byte>> J;
            public double K { get; set; }
            public sbyte L;
        }

        struct WithText { public string Text; }
        struct WithPointer { public IntPtr Address; }
        struct WithOptional { public int? Maybe; }
        struct Nested { public WithText Inner; }
        [StructLayout(LayoutKind.Sequential, Pack = 1)] struct Packed { public byte A; public int B; }
        [StructLayout(LayoutKind.Explicit)]
        struct Union { [FieldOffset(0)] public int A; [FieldOffset(0)] public float B; }
        [StructLayout(LayoutKind.Sequential, Size = 16)] struct Roomy { public int A; }
        struct Slot { [Ranged(1, 3)] public int Index; }
        [SavedAs("Marked")] struct Twin { }
        [SavedAs("Count")] struct NewCount { public long Extra; [SavedAs("Value")] public int Renamed; }

        delegate void Change<T>(ref T value);

        /// <summary>The library names the field that differs, so it reads each where C# wrote it.</summary>
        public static unsafe void TheLibraryFindsEveryFieldWhereCSharpPutsIt()
        {
            Differs("Mixed.A: true", (ref Mixed m) => m.A = true);
            Differs("Mixed.B: 65", (ref Mixed m) => m.B = 'A');
            Differs("Mixed.C: true", (ref Mixed m) => m.C = true);
            Differs("Mixed.D.Used: true", (ref Mixed m) => m.D.Used = true);
            Differs("Mixed.D.Item: -5", (ref Mixed m) => m.D.Item = -5);
            Differs("Mixed.F: Small", (ref Mixed m) => m.F = Size.Small);
            Differs("Mixed.G[2]: 9", (ref Mixed m) => { Mixed copy = m; copy.G[2] = 9; m = copy; });
            Differs("Mixed.H: 3", (ref Mixed m) => m.H = Marks.A | Marks.B);
            Differs("Mixed.J.Item.Item: 7", (ref Mixed m) => m.J.Item.Item = 7);
            Differs("Mixed.K: 0.5", (ref Mixed m) => m.K = 0.5);
            Differs("Mixed.L: -1", (ref Mixed m) => m.L = -1);
        }

#if NET8_0_OR_GREATER
        [System.Runtime.CompilerServices.InlineArray(3)] struct Three { public Place First; }
        struct Route { public byte Length; public Three Stops; }

        public static void AnInlineArrayIsAnArray() =>
            Differs("Route.Stops[2].At.y: 4", (ref Route r) =>
                MemoryMarshal.CreateSpan(ref r.Stops.First, 3)[2].At.Y = 4);
#endif

        public static void WhatCannotBeSavedIsRefusedByName()
        {
            Expect.Refused(ErrorKind.Argument, "Nested.Inner: WithText.Text: String", () => Access.Read<Nested>());
            Expect.Refused(ErrorKind.Argument, "WithPointer.Address", () => Access.Read<WithPointer>());
            Expect.Refused(ErrorKind.Argument, "WithOptional.Maybe", () => Access.Read<WithOptional>());
            Expect.Refused(ErrorKind.Argument, "default layout", () => Access.Read<Packed>());
            Expect.Refused(ErrorKind.Argument, "default layout", () => Access.Read<Union>());
            Expect.Refused(ErrorKind.Argument, "16 bytes", () => Access.Read<Roomy>());
        }

        public static void ARangedFieldRefusesOtherValues()
        {
            using (var game = new Game("test"))
            {
                game.AddContent("good", new Slot { Index = 3 });
                Expect.Refused(ErrorKind.Argument, "Index", () => game.AddContent("bad", new Slot { Index = 4 }));
            }
        }

        public static void TwoStructsOfOneNameAreRefusedWithinAGame()
        {
            using (Game game = new Game("test"), other = new Game("test"))
            {
                game.Declare<Marked>();
                other.Declare<Twin>();
                Expect.Refused(ErrorKind.Argument, "SavedAs", game.Declare<Twin>);
            }
        }

        public static void ASaveOpensAfterARenaming()
        {
            using (Game before = GameWith((ref Count count) => count.Value = 7))
            using (var old = new World(before))
            using (Game game = Make.GameOf(new GameSystem("Test", Access.WriteResource<NewCount>()).OnRun(c => { })))
            using (World loaded = World.Load(game, old.Save()))
                Expect.Equal(7, loaded.Context.ReadResource<NewCount>().Renamed);
        }

        static Game GameWith<T>(Change<T> change) where T : struct =>
            Make.GameOf(new GameSystem("Test", Access.WriteResource<T>())
                .OnInitialize(c => change(ref c.WriteResource<T>())));

        static void Differs<T>(string expected, Change<T> change) where T : struct
        {
            int worlds = 0;
            using (Game game = GameWith((ref T value) =>
            {
                if (++worlds == 1)
                    change(ref value);
            }))
            using (World changed = new World(game), plain = new World(game))
                Expect.Contains(expected, changed.DifferenceFrom(plain));
        }
    }
}
