using System;
using System.Collections.Generic;

namespace Reprise.Tests
{
    struct Count { public int Value; public Count(int value) => Value = value; }
    struct Place { public Vec2 At; }
    struct Held { public Pad Pad; }
    struct Marked { }

    sealed class TestFailedException : Exception
    {
        public TestFailedException(string message) : base(message) { }
    }

    static class Expect
    {
        public static void That(bool condition, string what)
        {
            if (!condition)
                throw new TestFailedException($"expected that {what}");
        }

        public static void Equal<T>(T expected, T actual, string what = "")
        {
            if (!Equals(expected, actual))
                throw new TestFailedException($"expected {expected}, got {actual} {what}");
        }

        public static void Contains(string part, string text) =>
            That(text != null && text.Contains(part, StringComparison.Ordinal), $"'{text}' contains '{part}'");

        public static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T expected)
            {
                return expected;
            }
            throw new TestFailedException($"expected a {typeof(T).Name}");
        }

        public static void Refused(ErrorKind kind, string part, Action action)
        {
            RepriseException refusal = Throws<RepriseException>(action);
            Contains(part, refusal.Message);
            Equal(kind, refusal.Kind);
        }

        /// <summary>An expectation that fails within a callback shows as a fault.</summary>
        public static void NoFaults(World world) => Equal("", string.Join("\n", world.Faults()));

        public static void Log(string expected, List<string> log) => Equal(expected, string.Join(" ", log));
    }

    static class Make
    {
        public static Game GameOf(params GameSystem[] systems)
        {
            var game = new Game("test");
            foreach (GameSystem system in systems)
                game.AddSystem(system);
            return game;
        }

        public static World WorldOf(params GameSystem[] systems)
        {
            using (Game game = GameOf(systems))
                return new World(game, new WorldOptions { Players = 2, History = 16 });
        }

        /// <summary>Runs one callback on each of so many ticks, and expects no fault.</summary>
        public static void Ticks(int count, Callback run, params Access[] access)
        {
            using (World world = WorldOf(new GameSystem("Test", access).OnRun(run)))
                Steps(world, count);
        }

        public static void Steps(World world, int count)
        {
            for (int tick = 0; tick < count; ++tick)
                world.Step();
            Expect.NoFaults(world);
        }

        /// <summary>The message of the one fault that a callback causes.</summary>
        public static string FaultOf(Callback run, params Access[] access)
        {
            using (World world = WorldOf(new GameSystem("Test", access).OnRun(run)))
            {
                world.Step();
                Expect.Equal(1, world.Faults().Count);
                return world.Faults()[0].Message;
            }
        }

        public static string Json(string text) => text.Replace('`', '"');
    }
}
