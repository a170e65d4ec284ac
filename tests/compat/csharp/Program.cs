// A small game that uses most of the C# binding. It prints the same on every machine and with every later library.
// It is the game of ../c/main.c, and has the same digest. It writes and removes `compat_csharp.replay` in the working
// folder.
using System;
using System.IO;
using System.Text;
using Reprise;

namespace Compat
{
    enum Mood : byte { [SavedAs("calm")] Calm, [SavedAs("angry")] Angry = 5 }

    struct Controls { public Pad pad; }
    unsafe struct Vitals { public int health; public Mood mood; public fixed float glow[2]; }
    struct Fighter
    {
        public Vec2 position;
        public Vitals vitals;
        public Entity rival;
        public ContentId weapon;
        public int player;
    }
    struct Shot { public Vec2 position, velocity; public Entity target; }
    struct Hit { public Entity target; public int damage; }
    struct Burn { public int damage { get; set; } public int dealt { get; set; } }
    struct Bot { public int shots; }
    struct Weapon { public Fixed speed; }
    struct Score { public int hits; }
    [SavedAs("Rules")] struct Settings { [SavedAs("health")] public int Health; }
    struct Bang { public int damage; }
    struct Fire { }
    struct Fired { }
    struct Stun { }
    struct Taunt { }

    static class Slings
    {
        public const string Burning = "burning.graph.json";

        const string Commands = @"{""commands"": [{""name"": ""fireball"", ""command"": ""D, DF, F, P""}]}";
        const string Graph = @"{""format"": ""reprise-graph/1"",
            ""variables"": [{""name"": ""Heat"", ""type"": ""int"", ""access"": ""getset""}],
            ""nodes"": [{""id"": ""ignite"", ""type"": ""Entry"", ""name"": ""Ignite""},
                        {""id"": ""burn"", ""type"": ""Burning"", ""damage"": ""third(Heat)""}],
            ""links"": [""ignite.Out -> burn.Begin""]}";

        static readonly Group Fighters = new Group(Term.Write<Fighter>(), Term.Write<Reader>());
        static readonly Group Shots = new Group(Term.Write<Shot>());
        static readonly RandomSource Dice = new RandomSource("random");
        static readonly Receiver<Hit> Hits = new Receiver<Hit>("hits");
        static readonly Local<long> Total = new Local<long>("total");
        static readonly Machines FighterMachines = new Machines("machines", "Fighters");

        public static Game Define()
        {
            var game = new Game("slings");
            game.AddContent("sling", new Weapon { speed = Fixed.Ratio(3, 2) });
            game.AddCommands("commands.json", Encoding.UTF8.GetBytes(Commands));
            game.AddSystem(new GameSystem("Arena", Fighters, Access.Setup<Settings>(), Access.Input<Controls>(),
                    Access.Events<Taunt>(), Access.Entities, Access.Possession, Access.Actors, Access.Graphs)
                .OnInitialize(SetUpArena)
                .OnRun(ReadCommands)
                .On<Added<Fighter>>(PairRivals));
            AddActors(game);
            AddGraphs(game);
            // Damage comes first, so that hits wait in its queue from one tick to the next.
            game.AddSchedule(SystemOrder.Automatic, () =>
            {
                game.AddSystem(new GameSystem("Damage", Hits, Total, FighterMachines, Access.Write<Fighter>(),
                    Access.WriteResource<Score>(), Access.Cues<Bang>(), Access.Graphs, Access.Entities)
                    .OnRun(DealDamage));
                game.AddSystem(new GameSystem("Flight", Shots, Dice, Access.Read<Fighter>(), Access.Emit<Hit>(),
                    Access.Entities).OnRun(Fly));
            });
            game.SetCheck(c => c.ReadResource<Score>().hits >= 0);
            return game;
        }

        static void AddActors(Game game)
        {
            game.AddPlayerControllers<Controls>(Steer);
            game.AddControllers(new ControllerKind<Bot>().OnDecide(Decide));
            game.AddActors(new ActorKind("Fighters", Access.Read<Fighter>(), Access.Entities, Access.Views)
                .Command<Fire>().Inform<Fired>().Event<Stun>());
            game.AddInstructions(new Instructions("fighter", "Fighters",
                new State("active").PushOn<Stun>("stunned"),
                new State("ready", parent: "active").TransitOn<Fire>("firing"),
                new State("firing", parent: "active").Timeout(4).OnEnter(Shoot).TransitOn<TimedOut>("ready"),
                new State("stunned").Timeout(3).PopOn<TimedOut>()));
        }

        static void AddGraphs(Game game)
        {
            game.AddLibrary(new GraphLibrary()
                .Node(new CustomNode("Burning", "Hurts over time.", Access.Write<Fighter>())
                    .Data<Burn>().Property("damage", "For each burn.").OnUpdate(BurnOnce))
                .Function(new CustomFunction("third", null)
                    .Takes(ValueKind.Int).Gives(ValueKind.Int, (c, arguments) => arguments[0].AsInt / 3)));
            game.AddGraph(new GraphSources().Add(Burning, Graph), Burning);
            game.AddGraphSystem();
        }

        static unsafe void SetUpArena(Context c)
        {
            var previous = default(Entity);
            for (int player = 0; player < 2; ++player)
            {
                var fighter = new Fighter
                {
                    position = new Vec2(8, 6) * player,
                    vitals = new Vitals { health = c.Setup<Settings>().Health, mood = Mood.Calm },
                    rival = previous,
                    weapon = "sling",
                    player = player
                };
                fighter.vitals.glow[0] = 0.5f;
                previous = c.Entities.Create(fighter, new Reader(), new Actor(), new Machine("fighter"));
                Entity controller = player == 0
                    ? c.Entities.Create(new PlayerController(0))
                    : c.Entities.Create(new Bot());
                c.Possession.Attach(controller, previous);
                c.Graphs.Start(previous, Burning);
            }
        }

        static void PairRivals(Context c, Added<Fighter> added)
        {
            Entity rival = c.Read<Fighter>(added.Entity).rival;
            if (!rival.IsNull)
                c.Write<Fighter>(rival).rival = added.Entity;
        }

        static void ReadCommands(Context c)
        {
            foreach (Table table in c.Tables(Fighters))
            {
                Span<Fighter> fighters = table.Write<Fighter>();
                for (int row = 0; row < table.Count; ++row)
                {
                    CommandReader reader = c.ReaderOf(table.Entities[row], "commands.json");
                    reader.Update(c.Players.Held<Controls>(fighters[row].player).pad);
                    if (reader.TryTake(out NameId command) && command == "fireball")
                        c.Actors.Send(table.Entities[row], new Fire());
                    foreach (PlayerEvent<Taunt> taunt in c.Players.Events<Taunt>())
                    {
                        if (taunt.Player == fighters[row].player)
                            fighters[row].vitals.mood = Mood.Angry;
                    }
                }
            }
        }

        static void Fly(Context c)
        {
            foreach (Table table in c.Tables(Shots))
            {
                Span<Shot> shots = table.Write<Shot>();
                for (int row = 0; row < table.Count; ++row)
                {
                    ref Shot shot = ref shots[row];
                    shot.position += shot.velocity;
                    if (Vec2.Distance(shot.position, c.Read<Fighter>(shot.target).position) > 2)
                        continue;
                    c.Emit(new Hit { target = shot.target, damage = c.Random(Dice).Between(3, 9) });
                    c.Entities.Destroy(table.Entities[row]);
                }
            }
        }

        static void DealDamage(Context c)
        {
            while (c.TryPop(Hits, out Hit hit))
            {
                c.Write<Fighter>(hit.target).vitals.health -= hit.damage;
                c.WriteResource<Score>().hits += 1;
                c.WriteLocal(Total) += hit.damage;
                c.Cue(new Bang { damage = hit.damage }, hit.target.Index);
                c.Deliver(FighterMachines, hit.target, new Stun());
                GraphInstance burning = c.Graphs.Find(hit.target, Burning);
                c.Graphs.Set(burning, "Heat", hit.damage);
                c.Graphs.Pulse(burning, "Ignite");
                c.Entities.Freeze(hit.target, 2);
            }
            if (c.Tick == 40)
                throw new InvalidOperationException("a fault on purpose");
        }

        static void Shoot(Context c)
        {
            Fighter fighter = c.Read<Fighter>(c.Entity);
            Vec2 way = c.Read<Fighter>(fighter.rival).position - fighter.position;
            Vec2 velocity = Vec2.ClampLength(way, c.Content<Weapon>(fighter.weapon).speed);
            Entity shot = c.Entities.Create(
                new Shot { position = fighter.position, velocity = velocity, target = fighter.rival });
            c.Show<Shot>(shot, (ulong)fighter.player);
            c.Machine.Inform(new Fired());
        }

        static void Steer(Context c, Controls held, Controls before)
        {
            if ((held.pad & ~before.pad & Pads.Button(3)) != 0)
                c.Actors.Send(c.Actor, new Fire(), new SendOptions { Expiry = 5 });
        }

        static void Decide(Context c)
        {
            if (c.Actors.TryGetInform(c.Actor, out Fired _))
                c.Data<Bot>().shots += 1;
            if (c.Tick % 25 == 3 && c.Actors.IsIn(c.Actor, "ready"))
                c.Actors.Send(c.Actor, new Fire());
        }

        static unsafe void BurnOnce(Context c)
        {
            ref Burn burn = ref c.Data<Burn>();
            Vitals vitals = c.Read<Fighter>(c.Entity).vitals;
            vitals.health -= burn.damage;
            vitals.glow[1] += 0.25f;
            c.Write<Fighter>(c.Entity).vitals = vitals;
            burn.dealt += burn.damage;
            c.Node.Sleep(2);
            if (burn.dealt >= 6)
                c.Node.Finish();
        }
    }

    static class Program
    {
        const int Ticks = 90;
        const string ReplayPath = "compat_csharp.replay";

        static readonly Pad[] Motion = { Pad.Down, Pad.Down | Pad.Right, Pad.Right, Pad.Right | Pads.Button(0) };
        static readonly Setup Setup = Setup.Of(new Settings { Health = 100 });
        static readonly WorldOptions Options = new WorldOptions { Players = 2, Seed = 7, History = 8, Setup = Setup };

        static void Main()
        {
            Fixed number = Fixed.Parse("2.25");
            Console.WriteLine($"sqrt(2.25) * sin(2.25) = {Fixed.Sqrt(number) * Fixed.Sin(number)}");
            using (Game game = Slings.Define())
            {
                TestSync(game, PlayOffline(game));
                PlayOnline(game);
            }
        }

        static string Same(ulong a, ulong b) => a == b ? "the same" : "DIFFERENT";

        // The game has a fault on purpose, for which its checks fail.
        static void DespiteFault(Action check)
        {
            try
            {
                check();
            }
            catch (RepriseException refusal) when (refusal.Kind == ErrorKind.Fault)
            {
            }
        }

        static void WriteInput(TickInput input, int tick)
        {
            input.ClearEvents();
            for (int player = 0; player < 2; ++player)
            {
                int phase = (tick + 17 * player) % 30;
                input.SetHeld(player,
                    new Controls { pad = phase < 4 ? Motion[phase] : phase == 20 ? Pads.Button(3) : Pad.None });
            }
            if (tick == 33)
                input.AddEvent(1, new Taunt());
        }

        static ulong PlayToTheEnd(World world, TickInput input)
        {
            while (world.Tick < Ticks)
            {
                WriteInput(input, world.Tick);
                world.Step(input);
            }
            return world.Digest();
        }

        static void PrintReports(World world)
        {
            foreach (CueEvent cue in world.PollCues())
            {
                if (cue.State == CueState.Predicted && cue.TryGet(out Bang bang))
                    Console.WriteLine($"tick {cue.Key.Tick}: bang of {bang.damage}");
            }
            foreach (ViewEvent view in world.PollViews())
            {
                if (view.Change == ViewChange.Appeared && view.Key.Is<Shot>())
                    Console.WriteLine($"tick {view.Key.Tick}: shot of player {view.Key.Key}");
            }
        }

        static unsafe void PrintState(World world)
        {
            Context c = world.Context;
            foreach (Table table in c.Tables(new Group(Term.Read<Fighter>(), Term.Without<Shot>())))
            {
                for (int row = 0; row < table.Count; ++row)
                {
                    Entity entity = table.Entities[row];
                    Vitals vitals = table.Read<Fighter>()[row].vitals;
                    int glow = (int)(4 * vitals.glow[1]);
                    c.Graphs.TryGet(c.Graphs.Find(entity, Slings.Burning), "Heat", out GraphValue heat);
                    Console.WriteLine($"{c.Actors.StateOf(entity)}, {vitals.mood}, health {vitals.health}, " +
                        $"glow {glow}, heat {heat.AsInt}");
                }
            }
            Console.WriteLine($"{c.ReadResource<Score>().hits} hits for {c.ReadLocal<long>("Damage.total")}");
            foreach (Fault fault in world.Faults())
                Console.WriteLine($"fault at tick {fault.Tick} in {fault.System}");
            Console.WriteLine($"digest {world.Digest():x16}");
        }

        static byte[] Record(World world, TickInput input)
        {
            byte[] halfway = null;
            using (var recorder = new Recorder(world, ReplayPath))
            {
                while (world.Tick < Ticks)
                {
                    if (world.Tick == Ticks / 2)
                        halfway = world.Save();
                    WriteInput(input, world.Tick);
                    world.Step(input);
                    recorder.Record(input);
                    PrintReports(world);
                }
                recorder.Finish();
            }
            return halfway;
        }

        static ulong PlayOffline(Game game)
        {
            using (var world = new World(game, Options))
            using (var input = new TickInput(world))
            {
                byte[] halfway = Record(world, input);
                PrintState(world);
                ulong digest = world.Digest();
                world.Rewind(Ticks - 8);
                Console.WriteLine($"rewound: {Same(PlayToTheEnd(world, input), digest)}");
                using (World loaded = World.Load(game, halfway))
                    Console.WriteLine($"loaded: {Same(PlayToTheEnd(loaded, input), digest)}");
                using (var replay = new Replay(game, File.ReadAllBytes(ReplayPath)))
                {
                    File.Delete(ReplayPath);
                    DespiteFault(replay.Verify);
                    replay.Seek(replay.LastTick - 1);
                    replay.Step();
                    Console.WriteLine($"replayed: {Same(replay.World.Digest(), digest)}");
                }
                try
                {
                    World.Load(game, new byte[16]).Dispose();
                }
                catch (RepriseException refusal)
                {
                    Console.WriteLine($"loading what is no save: {refusal.Kind}");
                }
                return digest;
            }
        }

        static void TestSync(Game game, ulong digest)
        {
            using (var test = new SyncTest(game, Options, depth: 4))
            using (var input = new TickInput(test.World))
            {
                for (int tick = 0; tick < Ticks; ++tick)
                {
                    WriteInput(input, tick);
                    DespiteFault(() => test.Step(input));
                }
                DespiteFault(test.CompareFully);
                Console.WriteLine($"sync test: {Same(test.World.Digest(), digest)}");
            }
        }

        static SessionOptions OnlineOptions()
        {
            int tick = 0;
            return new SessionOptions { Key = "a shared secret", ReadInput = (input, _) => WriteInput(input, tick++) };
        }

        static void PlayOnline(Game game)
        {
            var conditions = new NetworkConditions
            {
                Latency = TimeSpan.FromMilliseconds(50),
                Jitter = TimeSpan.FromMilliseconds(10),
                Loss = 0.05
            };
            using (var network = new SimulatedNetwork(conditions, seed: 3))
            using (Transport hostSide = network.Open(1), guestSide = network.Open(2))
            using (Session host = Session.Host(game, OnlineOptions()), guest = Session.Join(game, 1, OnlineOptions()))
            {
                for (int frame = 0; frame < 3000; ++frame)
                {
                    TimeSpan now = network.Advance(TimeSpan.FromMilliseconds(16));
                    host.Update(hostSide, now);
                    guest.Update(guestSide, now);
                    foreach (SessionEvent news in host.Events)
                    {
                        if (news.Kind == SessionEventKind.Joined && news.Player == 1)
                            host.Start(new MatchOptions { Ticks = Ticks, Seed = 7, Setup = Setup });
                    }
                    if (host.Info.Ending != MatchEnding.None && guest.Info.Ending != MatchEnding.None)
                        break;
                }
                Console.WriteLine($"host: {host.Info.Ending} at tick {host.Info.ConfirmedTick}");
                Console.WriteLine($"guest: {guest.Info.Ending} at tick {guest.Info.ConfirmedTick}");
                string rollbacks = host.Info.Rollbacks + guest.Info.Rollbacks != 0 ? "with" : "WITHOUT";
                Console.WriteLine($"online: {Same(host.World.Digest(), guest.World.Digest())}, {rollbacks} rollbacks");
            }
        }
    }
}
