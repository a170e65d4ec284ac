using System;
using System.Collections.Generic;
using System.IO;
using System.Threading;

namespace Reprise.Tests
{
    static class WorldTests
    {
        sealed class Tally { public int Value; }

        static GameSystem Counter =>
            new GameSystem("Counter", Access.WriteResource<Count>(), Access.Input<Held>(), Access.Cues<Count>())
            .OnRun(c =>
            {
                c.WriteResource<Count>().Value += 1;
                if (c.Players.Held<Held>(0).Pad != Pad.None)
                    c.Cue(new Count(c.Tick), 5);
            });

        public static void ARewindCancelsCuesAndAConfirmationSettlesThem()
        {
            var log = new List<string>();
            using (World world = Make.WorldOf(Counter))
            using (var input = new TickInput(world))
            {
                Action poll = () =>
                {
                    foreach (CueEvent cue in world.PollCues())
                        log.Add(cue.TryGet(out Count count) ? $"{cue.State}:{count.Value}:{cue.Key.Key}" : "stranger");
                };
                input.SetHeld(0, new Held { Pad = Pad.Up });
                world.Step(input);
                world.Step(input);
                poll();
                world.Rewind(1);
                world.Step();
                poll();
                world.Confirm(2);
                poll();
                Expect.Equal(2, world.OldestTick);
                Expect.Throws<RepriseException>(() => world.Rewind(1));
            }
            Expect.Log("Predicted:0:5 Predicted:1:5 Cancelled:1:5 Confirmed:0:5", log);
        }

        public static void AClonesStateCanBeTakenBack()
        {
            using (World world = Make.WorldOf(Counter), clone = world.Clone())
            {
                clone.Step();
                Expect.That(world.DifferenceFrom(clone) != null, "the clone has gone its own way");
                world.Restore(clone);
                Expect.Equal(clone.Checksum(), world.Checksum());
                world.DisposeSystems();
                Expect.Throws<RepriseException>(() => world.Step());
            }
        }

        public static void TheSyncTestFindsACapturedVariable()
        {
            int outside = 0;
            using (Game game = Make.GameOf(new GameSystem("Leaky", Access.WriteResource<Count>())
                .OnRun(c => c.WriteResource<Count>().Value = ++outside)))
            using (var test = new SyncTest(game))
                Expect.Refused(ErrorKind.Desync, "Leaky", () => test.Step());
        }

        public static void AFaultFailsTheSyncTestAndAReplay()
        {
            const string path = "faulty.replay";
            using (Game game = Make.GameOf(new GameSystem("Thrower").OnRun(c => throw new FormatException("oops"))))
            {
                using (var test = new SyncTest(game))
                    Expect.Refused(ErrorKind.Fault, "tick 0, Thrower", () => test.Step());
                using (var world = new World(game))
                using (var recorder = new Recorder(world, path))
                {
                    world.Step();
                    recorder.Record(null);
                    recorder.Finish();
                }
                using (var replay = new Replay(game, File.ReadAllBytes(path)))
                    Expect.Refused(ErrorKind.Fault, "oops", replay.Verify);
                File.Delete(path);
            }
        }

        struct Purse
        {
            public int Gold;
            public int Debt;
        }

        [SavedAs("Purse"), Dropped("Debt")]
        struct Wallet
        {
            [SavedAs("Gold")] public int Coins;
        }

        public static void ASaveSurvivesDeclaredChanges()
        {
            var paid = new Local<int>("paid");
            byte[] save;
            GameSystem pay = new GameSystem("Pay", Access.WriteResource<Purse>(), Access.WriteResource<Count>(), paid)
                .OnRun(c =>
                {
                    c.WriteResource<Purse>().Gold = 7;
                    c.WriteResource<Purse>().Debt = 3;
                    c.WriteLocal(paid) = 2;
                });
            using (World world = Make.WorldOf(pay))
            {
                world.Step();
                save = world.Save();
            }
            GameSystem earn = new GameSystem("Earn", Access.WriteResource<Wallet>(), paid)
                .OnRun(c =>
                {
                    int amount = c.WriteLocal(paid);
                    c.WriteResource<Wallet>().Coins += amount;
                });
            using (Game careless = Make.GameOf(earn), careful = Make.GameOf(earn))
            {
                Expect.Refused(ErrorKind.Failed, "Count", () => World.Load(careless, save));
                careful.Renamed("Pay", "Earn");
                careful.Dropped("Count");
                using (World loaded = World.Load(careful, save))
                {
                    loaded.Step();
                    Expect.Equal(9, loaded.Context.ReadResource<Wallet>().Coins);
                }
            }
        }

        public static void LoadingHeedsTheCheckAndTheContent()
        {
            using (Game game = Make.GameOf(Counter), other = Make.GameOf(Counter))
            {
                game.AddContent("size", new Count(1));
                other.AddContent("size", new Count(2));
                game.SetCheck(c => c.ReadResource<Count>().Value == 0 ? true : throw new FormatException("too many"));
                using (var world = new World(game))
                {
                    World.Load(game, world.Save()).Dispose();
                    world.Step();
                    Expect.Refused(ErrorKind.Failed, "too many", () => World.Load(game, world.Save()));
                    Expect.Refused(ErrorKind.Failed, "size", () => World.Load(other, world.Save()));
                    using (World loaded =
                        World.Load(other, world.Save(), new LoadOptions { AcceptOtherContent = true }))
                        Expect.Contains("size", string.Join(" ", loaded.Warnings));
                    Expect.Refused(ErrorKind.Failed, "", () => World.Load(game, Array.Empty<byte>()));
                }
            }
        }

        public static void AReplayLendsItsWorldAndGivesItsInput()
        {
            const string path = "größe.replay";
            using (Game game = Make.GameOf(Counter))
            using (var world = new World(game))
            using (TickInput input = new TickInput(world), copy = new TickInput(world))
            {
                using (var recorder = new Recorder(world, path))
                {
                    input.SetHeld(0, new Held { Pad = Pad.Left });
                    world.Step(input);
                    recorder.Record(input);
                    recorder.Finish();
                }
                var replay = new Replay(game, File.ReadAllBytes(path));
                File.Delete(path);
                replay.World.Dispose();
                Expect.That(replay.Step() && !replay.Step() && replay.World.Tick == replay.LastTick, "it has one tick");
                replay.CopyInputTo(copy);
                Expect.Equal(Pad.Left, copy.Held<Held>(0).Pad);
                Expect.Contains("borrowed", Expect.Throws<RepriseException>(() => replay.World.Step()).Message);
                replay.Dispose();
                Expect.Refused(ErrorKind.Handle, "destroyed", () => replay.World.Digest());
                Expect.Throws<ObjectDisposedException>(() => replay.Step());
            }
        }

        public static void AWorldOutlivesItsGameAndCollections()
        {
            World world = null;
            OnAnotherThread(() =>
            {
                using (World first = Make.WorldOf(Counter))
                    world = first.Clone();
            });
            Collect();
            Make.Steps(world, 3);
            Expect.Equal(3, world.Context.ReadResource<Count>().Value);
            world.Dispose();
            world.Dispose();
            Expect.Throws<ObjectDisposedException>(() => world.Step());
        }

        public static void AForgottenWorldIsCollectedThoughItsCallbacksCaptureIt()
        {
            var ended = new Tally();
            OnAnotherThread(() => Forget(ended));
            CollectUntilEnded(ended);
        }

        public static void AWorldThatIsDisposedWithinACallbackGoesLater()
        {
            var ended = new Tally();
            OnAnotherThread(() =>
            {
                World other = Make.WorldOf(new GameSystem("Other").OnDispose(c => ++ended.Value));
                Make.Ticks(1, c => other.Dispose());
            });
            CollectUntilEnded(ended);
        }

        static void Forget(Tally ended)
        {
            World world = null;
            world = new World(Make.GameOf(new GameSystem("Test").OnDispose(c => ended.Value += world != null ? 1 : 0)));
        }

        /// <summary>Mono scans stacks conservatively, so only a thread's end surely drops what it held.</summary>
        static void OnAnotherThread(ThreadStart work)
        {
            var thread = new Thread(work);
            thread.Start();
            thread.Join();
        }

        /// <summary>A thread that has been joined may take a moment to leave the collector's list.</summary>
        static void CollectUntilEnded(Tally ended)
        {
            for (int attempt = 0; attempt < 500 && Volatile.Read(ref ended.Value) == 0; ++attempt)
            {
                Thread.Sleep(attempt == 0 ? 0 : 20);
                Collect();
            }
            Expect.Equal(1, ended.Value);
        }

        static void Collect()
        {
            for (int round = 0; round < 3; ++round)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
        }
    }
}
