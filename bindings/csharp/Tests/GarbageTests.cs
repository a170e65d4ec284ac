using System;
using System.Text;

namespace Reprise.Tests
{
    /// <summary>
    /// Counts the managed bytes that steady ticks allocate, in a game that uses every kind of callback.
    /// </summary>
    static class GarbageTests
    {
        const string Graph = @"{`format`: `reprise-graph/1`,
            `variables`: [{`name`: `n`, `type`: `int`, `access`: `getset`}],
            `nodes`: [{`id`: `go`, `type`: `Entry`, `name`: `Go`}, {`id`: `add`, `type`: `Add`, `Value`: `twice(n)`}],
            `links`: [`go.Out -> add.In`]}";

        static readonly Group Fighters = new Group(Term.Write<Reader>(), Term.With<Actor>());
        static readonly Group Sparks = new Group(Term.Write<Place>());
        static readonly Group Shown = new Group(Term.Read<Place>());
        static readonly Receiver<Count> Counts = new Receiver<Count>("counts");
        static readonly RandomSource Dice = new RandomSource("dice");

        static long seen;

        public static void TheCounterSeesOneSmallObject() =>
            Expect.That(BytesAllocatedBy(() => GC.KeepAlive(new byte[1])) > 0, "allocations are counted");

        public static void SteppingRewindingAndPollingAllocateNothing()
        {
            using (Game game = Define())
            using (var world = new World(game, new WorldOptions { Players = 2, History = 8 }))
            using (var input = new TickInput(world))
            {
                Expect.Equal(0L, BytesAllocatedBy(() =>
                {
                    for (int step = 0; step < 3; ++step)
                    {
                        Write(input, world.Tick);
                        world.Step(input);
                        input.ClearEvents();
                    }
                    Present(world);
                    world.Rewind(world.Tick - 1);
                }));
                Expect.NoFaults(world);
                Expect.That(world.Context.ReadResource<Count>().Value > 100 && seen > 100, "the game was busy");
            }
        }

        public static void OnlinePlayAllocatesNothing()
        {
            int tick = 0;
            var options = new SessionOptions
            {
                Delay = 0,
                ReadInput = (input, _) => Write(input, tick++ / 2),
                Predict = (input, player, ticksAhead) => ++seen,
                Confirmed = (input, confirmed) => ++seen,
                Finished = c => c.Entities.Count == 0
            };
            using (Game game = Define())
            using (var match = new Match(game, options, options))
            {
                match.Until(() => match.Guest.World != null);
                Expect.Equal(0L, BytesAllocatedBy(() =>
                {
                    match.Frame();
                    seen += match.Guest.Events.Length;
                    Present(match.Guest.World);
                }));
                Expect.NoFaults(match.Guest.World);
                Expect.That(match.Guest.Info.Rollbacks + match.Host.Info.Rollbacks > 10, "it rolled back");
            }
        }

        static long BytesAllocatedBy(Action frame)
        {
            for (int warmUp = 0; warmUp < 50; ++warmUp)
                frame();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int count = 0; count < 200; ++count)
                frame();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        static void Write(TickInput input, int tick)
        {
            input.SetHeld(0, new Held { Pad = tick % 4 == 0 ? Pads.Button(0) : Pad.None });
            input.SetHeld(1, input.Held<Held>(0));
            input.AddEvent(0, new Marked());
        }

        static void Present(World world)
        {
            foreach (CueEvent cue in world.PollCues())
                seen += cue.TryGet(out Count count) ? count.Value : 0;
            foreach (ViewEvent view in world.PollViews())
                seen += view.Key.Is<Place>() && view.Key.GetHashCode() != 0 ? 1 : 0;
            foreach (Table table in world.Context.Tables(Shown))
                seen += (int)(float)table.Read<Place>()[0].At.X;
            seen += world.Faults().Count + (long)(world.Checksum() % 2);
        }

        static Game Define()
        {
            Game game = Make.GameOf(new GameSystem("Arena", Fighters, Sparks, Counts, Dice, Access.Entities,
                    Access.Possession, Access.Actors, Access.Graphs, Access.Input<Held>(), Access.Events<Marked>(),
                    Access.Emit<Count>(), Access.Cues<Count>(), Access.Views)
                .OnInitialize(c =>
                {
                    Entity actor = c.Entities.Create(new Actor(), new Machine("set"), new Reader());
                    c.Possession.Attach(c.Entities.Create(new PlayerController(0)), actor);
                    c.Graphs.Start(actor, "a.graph.json");
                })
                .OnRun(Play)
                .On<Informed>((c, told) => c.Emit(told.Inform.TryGet(out Count count) ? count : new Count(0))));
            game.AddCommands("moves.json",
                Encoding.UTF8.GetBytes(Make.Json("{`commands`: [{`name`: `jab`, `command`: `LP`}]}")));
            game.AddPlayerControllers<Held>((c, held, before) => c.Actors.Send(c.Actor, new Marked()));
            game.AddActors(new ActorKind("Kind").Command<Marked>().Inform<Count>());
            game.AddInstructions(new Instructions("set", "Kind",
                new State("idle").TransitOn<Marked>("busy", (c, _) => c.Clock % 2 == 0),
                new State("busy").Data(new Count(1))
                    .OnEnter(c => c.Machine.Inform(new Count(c.Machine.From.Length + c.Data<Count>().Value)))
                    .On<Marked>((c, _) => c.Machine.Transit("idle"))));
            game.AddLibrary(new GraphLibrary()
                .Node(new CustomNode("Add", null, Access.WriteResource<Count>()).Data<Count>()
                    .OnAct(c => c.WriteResource<Count>().Value += c.Data<Count>().Value))
                .Function(new CustomFunction("twice", null).Takes(ValueKind.Int)
                    .Gives(ValueKind.Int, (c, given) => 2 * given[0].AsInt)));
            game.AddGraph(new GraphSources().Add("a.graph.json", Make.Json(Graph)), "a.graph.json");
            game.AddGraphSystem();
            return game;
        }

        static void Play(Context c)
        {
            foreach (Table table in c.Tables(Fighters))
            {
                Entity actor = table.Entities[0];
                CommandReader reader = c.ReaderOf(actor, "moves.json");
                reader.Update(c.Players.Held<Held>(0).Pad);
                if (reader.TryTake(out NameId command) && command == "jab" && c.Actors.StateOf(actor) != "unknown")
                    c.Show<Place>(c.Entities.Create(new Place()));
                GraphInstance instance = c.Graphs.Find(actor, "a.graph.json");
                c.Graphs.Set(instance, "n", c.Random(Dice).Between(1, 3));
                foreach (PlayerEvent<Marked> _ in c.Players.Events<Marked>())
                    c.Graphs.Pulse(instance, "Go");
            }
            foreach (Table table in c.Tables(Sparks))
            {
                Span<Place> places = table.Write<Place>();
                for (int row = 0; row < table.Count; ++row)
                {
                    places[row].At += Vec2.Normalize(new Vec2(3, 4)) / 2;
                    if (Vec2.Length(places[row].At) > 3)
                        c.Entities.Destroy(table.Entities[row]);
                }
            }
            while (c.TryPop(Counts, out Count count))
                c.Cue(count);
        }
    }
}
