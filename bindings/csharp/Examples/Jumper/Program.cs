// Plays the jumper alone, in a sync test, and over a simulated network.
using System;
using Reprise;

namespace Jumper
{
    static class Program
    {
        const int Ticks = 240;

        static readonly Group Bodies = new Group(Term.Read<Body>());

        static void Main()
        {
            using (Game game = Rules.Define())
            {
                PlayAlone(game);
                TestSync(game);
                PlayOnline(game);
            }
        }

        static void PlayAlone(Game game)
        {
            using (var world = new World(game))
            using (var input = new TickInput(world))
            {
                for (int tick = 0; tick < 14; ++tick)
                {
                    input.SetHeld(0, new Controls { Stick = tick >= 1 ? 1 : 0, Jump = tick == 2 || tick == 5 });
                    world.Step(input);
                    Print(world.Context, tick);
                }
            }
        }

        static void Print(Context c, int tick)
        {
            foreach (Table table in c.Tables(Bodies))
            {
                ReadOnlySpan<Body> bodies = table.Read<Body>();
                for (int row = 0; row < table.Count; ++row)
                {
                    Entity actor = table.Entities[row];
                    Console.Write($"{tick,2} {c.Actors.StateOf(actor)} at {bodies[row].X},{bodies[row].Y}");
                    foreach (Payload inform in c.Actors.InformsOf(actor))
                    {
                        if (inform.Is<Jumped>())
                            Console.Write(": jumped");
                        if (inform.TryGet(out Landed landed))
                            Console.Write($": landed at {landed.X}");
                        if (inform.TryGet(out TookDamage damage))
                            Console.Write($": health is {damage.Health}");
                    }
                    Console.WriteLine();
                }
            }
        }

        static Controls Mash(int player, int tick) =>
            new Controls { Stick = (tick / (7 + player) + player) % 4 == 0 ? -1 : 1, Jump = tick % (9 + player) == 0 };

        static void TestSync(Game game)
        {
            using (var test = new SyncTest(game, new WorldOptions { Players = 2 }))
            using (var input = new TickInput(test.World))
            {
                for (int tick = 0; tick < Ticks; ++tick)
                {
                    input.SetHeld(0, Mash(0, tick));
                    input.SetHeld(1, Mash(1, tick));
                    test.Step(input);
                }
                test.CompareFully();
                Console.WriteLine($"sync test: {test.World.Tick} ticks, {test.World.Faults().Count} faults");
            }
        }

        static SessionOptions Options()
        {
            int tick = 0;
            return new SessionOptions { ReadInput = (input, player) => input.SetHeld(player, Mash(player, tick++)) };
        }

        static void PlayOnline(Game game)
        {
            var conditions = new NetworkConditions { Latency = TimeSpan.FromMilliseconds(60), Loss = 0.1 };
            using (var network = new SimulatedNetwork(conditions, seed: 1))
            using (Transport hostSide = network.Open(1), guestSide = network.Open(2))
            using (Session host = Session.Host(game, Options()), guest = Session.Join(game, 1, Options()))
            {
                while (host.Info.Ending == MatchEnding.None || guest.Info.Ending == MatchEnding.None)
                {
                    TimeSpan now = network.Advance(TimeSpan.FromMilliseconds(16));
                    if (now > TimeSpan.FromMinutes(1))
                        throw new TimeoutException("the match did not end");
                    host.Update(hostSide, now);
                    guest.Update(guestSide, now);
                    if (host.World == null && host.Info.IsPresent(1))
                        host.Start(new MatchOptions { Ticks = Ticks, Seed = 7 });
                }
                Console.WriteLine($"online: {guest.Info.Ending} at tick {guest.World.Tick}");
                Console.WriteLine($"rolled back: {guest.Info.Rollbacks > 0}");
                Console.WriteLine($"difference: {host.World.DifferenceFrom(guest.World) ?? "none"}");
            }
        }
    }
}
