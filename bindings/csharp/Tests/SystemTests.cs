using System;
using System.Collections.Generic;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Reprise.Tests
{
    static class SystemTests
    {
        public static void TermsChooseTablesAndColumns()
        {
            var group = new Group(Term.Write<Count>(), Term.MaybeRead<Place>(), Term.Without<Marked>());
            var log = new List<string>();
            Make.Ticks(2, c =>
            {
                if (c.Tick == 0)
                {
                    c.Entities.Create(new Count(1));
                    c.Entities.Create(new Count(2), new Place { At = new Vec2(5, 6) });
                    c.Entities.Create(new Count(3), new Marked());
                }
                foreach (Table table in c.Tables(group))
                {
                    Expect.That(c.IsIn(table.Entities[0], group), "a row is in its group");
                    ReadOnlySpan<Place> places = table.Read<Place>();
                    string place = places.IsEmpty ? "nowhere" : places[0].At.ToString();
                    log.Add($"{table.Write<Count>()[0].Value}:{place}");
                }
            }, Access.Entities, group);
            log.Sort(StringComparer.Ordinal);
            Expect.Log("1:nowhere 2:(5, 6)", log);
        }

        public static void RequestsAndTheirMessages()
        {
            var log = new List<string>();
            Entity parent = default(Entity), child = default(Entity);
            GameSystem system = new GameSystem("Test", Access.Entities, Access.Read<Count>(), Access.Read<Marked>())
                .OnInitialize(c =>
                {
                    parent = c.Entities.Create();
                    child = c.Entities.Create(new Marked());
                    c.Entities.SetParent(child, parent);
                    c.Entities.Add(parent, new Count(4));
                    c.Entities.Disable<Marked>(child);
                })
                .OnRun(c =>
                {
                    if (c.Tick == 0)
                    {
                        foreach (Entity each in c.Entities.ChildrenOf(parent))
                            log.Add(each == child && c.Entities.ParentOf(each) == parent ? "child" : "stranger");
                        Expect.That(c.Entities.IsDisabled<Marked>(child) && !c.Has<Marked>(child), "it is disabled");
                        c.Entities.Enable<Marked>(child);
                        c.Entities.Remove<Count>(parent);
                        c.Entities.Freeze(parent, 5);
                    }
                    else
                    {
                        Expect.That(c.Has<Marked>(child) && !c.TryRead(parent, out Count _),
                            "the requests were applied");
                        Expect.That(c.Entities.IsFrozen(parent) && c.Entities.Count == 2, "it is frozen");
                        Expect.That(c.Entities.Destroy(parent) && !c.Entities.IsAlive(parent), "it is destroyed");
                    }
                })
                .On<Created>((c, _) => log.Add("created"))
                .On<Added<Count>>((c, added) => log.Add($"added:{c.Read<Count>(added.Entity).Value}"))
                .On<Removed<Count>>((c, removed) => log.Add(removed.Entity == parent ? "removed" : "stranger"))
                .On<Destroyed>((c, _) => log.Add("destroyed"))
                .OnDispose(c => log.Add("end"));
            using (World world = Make.WorldOf(system))
                Make.Steps(world, 2);
            Expect.Log("created created added:4 child removed destroyed destroyed end", log);
        }

        public static void MisuseIsAFaultThatNamesItsCause()
        {
            var reads = new Group(Term.Read<Count>());
            Expect.Contains("Count",
                Make.FaultOf(c => c.WriteResource<Count>().Value = 1, Access.ReadResource<Count>()));
            Expect.Contains("has no Count",
                Make.FaultOf(c => c.Write<Count>(default(Entity)).Value = 1, Access.Write<Count>()));
            Expect.Contains("b is not",
                Make.FaultOf(c => c.WriteLocal(new Local<long>("b")) = 1, new Local<byte>("a")));
            Expect.Contains("this group", Make.FaultOf(c => c.Tables(reads)));
            Expect.Contains("no data", Make.FaultOf(c => c.Data<Count>().Value = 1));
            Expect.Contains("no such Count", Make.FaultOf(c => Expect.Equal(0, c.Content<Count>("nothing").Value)));
            Expect.Equal("größe", Make.FaultOf(c => c.ReportFault("größe")));
            using (World world = Make.WorldOf(new GameSystem("Test", reads, Access.Entities)
                .OnInitialize(c => c.Entities.Create(new Count(1)))))
            {
                Expect.Refused(ErrorKind.Access, "no term that writes Count", () =>
                {
                    foreach (Table table in world.Context.Tables(reads))
                        table.Write<Count>();
                });
                Expect.Refused(ErrorKind.NotNow, "callback", () => world.Rewind(world.Context.Tick));
                Expect.Throws<RepriseException>(() => world.Context.Entities.Create());
            }
        }

        public static void AnExceptionIsReportedAndPlayGoesOn()
        {
            var thrown = new InvalidOperationException("oops");
            Exception heard = null;
            using (Game game = Make.GameOf(
                new GameSystem("Thrower").On<Marked>((c, _) => throw thrown),
                new GameSystem("Sender", Access.Emit<Marked>(), Access.WriteResource<Count>()).OnRun(c =>
                {
                    c.Emit(new Marked());
                    c.WriteResource<Count>().Value += 1;
                })))
            using (var world = new World(game))
            {
                game.CallbackThrew += exception => heard = exception;
                game.CallbackThrew += exception => throw new FormatException();
                world.Step();
                world.Step();
                Expect.Equal(2, world.Context.ReadResource<Count>().Value);
                Expect.Equal<Exception>(thrown, heard);
                Expect.Contains("tick 1, system Thrower", world.Faults()[1].ToString());
                Expect.Contains("InvalidOperationException: oops", world.Faults()[1].Message);
            }
        }

        public static void AnOverflowIsAFaultAndALackOfMemoryStopsTheWorld()
        {
            Fixed large = 2000000000;
            using (Game game = Make.GameOf(new GameSystem("Greedy").OnRun(c =>
            {
                if (c.Tick == 1)
                    throw new InsufficientMemoryException();
                Expect.Equal(large / 2, Fixed.Lerp(-large, large, Fixed.Ratio(3, 4)));
                Expect.Equal(large + large, large * 2);
                Expect.Equal(large + large, large / Fixed.Ratio(1, 2));
                Expect.Equal(large + large, Vec2.Dot(new Vec2(large, large), new Vec2(1, 1)));
            })))
            using (var world = new World(game))
            {
                world.Step();
                Expect.Equal(3, world.Faults().Count);
                Expect.Contains("a dot product overflowed", world.Faults()[2].Message);
                Expect.Refused(ErrorKind.Memory, "out of memory", () => world.Step());
            }
        }

        public static void ContentAndInputReachASystem()
        {
            var log = new List<string>();
            GameSystem system = new GameSystem("Test", Access.Input<Held>(), Access.Events<Count>()).OnRun(c =>
            {
                log.Add(Encoding.UTF8.GetString(c.ContentBytes("map").ToArray()));
                log.Add($"{c.TryGetContent("map", out Count _)} {c.Players.IsConnected(0)}");
                log.Add($"{(int)c.Players.Held<Held>(1).Pad}");
                foreach (PlayerEvent<Count> each in c.Players.Events<Count>())
                    log.Add($"{each.Player}:{each.Value.Value}");
            });
            using (Game game = Make.GameOf(system))
            {
                game.AddContentBytes("map", Encoding.UTF8.GetBytes("#.#"));
                using (var world = new World(game, new WorldOptions { Players = 2 }))
                using (var input = new TickInput(world))
                {
                    input.SetConnected(0, false);
                    input.SetHeld(1, new Held { Pad = Pads.FromAnalog(90, 90, 10) });
                    input.AddEvent(1, new Count(8));
                    foreach (PlayerEvent<Count> each in input.Events<Count>())
                        log.Add($"{each.Value.Value} {input.IsConnected(0)} {(int)input.Held<Held>(1).Pad}");
                    world.Step(input);
                    Expect.NoFaults(world);
                    Expect.Refused(ErrorKind.NotNow, "", game.Declare<Marked>);
                }
            }
            Expect.Log("8 False 9 #.# False False 9 1:8", log);
        }

        public static void AReaderGivesCommands()
        {
            var entity = default(Entity);
            int checkedOn = -1;
            using (Game game = Make.GameOf(new GameSystem("Test", Access.Entities, Access.Write<Reader>())
                .OnInitialize(c => entity = c.Entities.Create(new Reader()))
                .OnRun(c =>
                {
                    CommandReader reader = c.ReaderOf(entity, "moves.json");
                    reader.Update(Pads.Button(0) | Pad.Left, Stance.FacingLeft);
                    Expect.That(reader.TryGetFrame(0, out PadFrame frame) && frame.Stance == Stance.FacingLeft,
                        "it faces left");
                    Expect.Equal(Pads.Button(0) | Pad.Left, frame.Pressed);
                    Expect.That(reader.Fired("jab") && reader.TryBest(out NameId best) && best == "jab", "it jabs");
                    Expect.That(!reader.TryTake(default(ReadOnlySpan<NameId>), out _), "none allowed gives none");
                    Expect.That(reader.TryTake(new NameId[] { "jab" }, out _) && !reader.TryBest(out _),
                        "taking consumes");
                    reader.Update(Pads.Button(1));
                    Expect.That(reader.TakePress(Pads.Button(1), 2) && !reader.TakePress(Pads.Button(1), 2), "once");
                    reader.Update(Pads.Button(0));
                    reader.Clear();
                    Expect.That(!reader.TryBest(new NameId[] { "jab" }, out _), "clearing forgets");
                    checkedOn = c.Tick;
                })))
            {
                string file = Make.Json("{`commands`: [{`name`: `jab`, `command`: `LP`}]}");
                Expect.Equal(0, game.AddCommands("moves.json", Encoding.UTF8.GetBytes(file)).Count);
                using (var world = new World(game))
                    Make.Steps(world, 1);
            }
            Expect.Equal(0, checkedOn);
        }

        public static void AnExecutorChangesNothingEvenIfItThrows()
        {
            int batches = 0;
            ulong alone = DigestWith(null);
            Expect.Equal(alone, DigestWith((count, job) =>
            {
                Interlocked.Increment(ref batches);
                Parallel.For(0, count, job);
            }));
            Expect.That(batches > 0, "the executor was used");
            Expect.Equal(alone, DigestWith((count, job) => throw new TimeoutException()));
        }

        static ulong DigestWith(Executor executor)
        {
            using (var game = new Game("test"))
            {
                game.AddSchedule(SystemOrder.Parallel, () =>
                {
                    game.AddSystem(new GameSystem("A", Access.WriteResource<Count>())
                        .OnRun(c => c.WriteResource<Count>().Value += c.Tick));
                    game.AddSystem(new GameSystem("B", Access.WriteResource<Place>())
                        .OnRun(c => c.WriteResource<Place>().At.X += 2));
                });
                if (executor != null)
                    game.SetExecutor(executor, leastMicroseconds: 0);
                using (var world = new World(game))
                {
                    Make.Steps(world, 20);
                    Expect.Contains("B", world.Plan());
                    return world.Digest();
                }
            }
        }
    }
}
