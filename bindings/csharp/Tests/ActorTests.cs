using System.Collections.Generic;

namespace Reprise.Tests
{
    static class ActorTests
    {
        public static void StatesAndControllersRunInOrder()
        {
            var log = new List<string>();
            Entity actor = default(Entity), controller = default(Entity);
            GameSystem level = new GameSystem("Level", Access.Entities, Access.Possession)
                .OnInitialize(c =>
                {
                    actor = c.Entities.Create(new Actor(), new Machine("set"));
                    controller = c.Entities.Create(new Count(10));
                    c.Possession.Attach(controller, actor);
                })
                .OnRun(c =>
                {
                    if (c.Tick != 5)
                        return;
                    Expect.That(c.Possession.ActorOf(controller) == actor &&
                        c.Possession.ControllerOf(actor) == controller, "it drives");
                    c.Possession.Detach(controller);
                })
                .On<Ignored>((c, ignored) => log.Add(ignored.Command.Is<Marked>() ? "ignored" : "stranger"))
                .On<StateChanged>((c, changed) => log.Add(changed.To == "busy" ? "[busy]" : "[other]"));
            using (Game game = Make.GameOf(level))
            {
                game.AddControllers(new ControllerKind<Count>()
                    .OnPossessed(c => log.Add("possessed"))
                    .OnReleased(c => log.Add($"released:{c.Data<Count>().Value}"))
                    .OnDecide(c =>
                    {
                        c.Data<Count>().Value += 1;
                        if (c.Tick == 0)
                            c.Actors.Send(c.Actor, new Marked());
                        if (c.Tick == 1 || c.Tick == 2)
                            c.Actors.Send(c.Actor, new Count(c.Tick));
                    }));
                game.AddActors(new ActorKind("Kind").Command<Count>().Command<Marked>());
                game.AddInstructions(new Instructions("set", "Kind",
                        new State("busy").Data(new Count(30))
                            .OnEnter(c =>
                            {
                                Expect.That(c.TryGetCause(out Count cause) && !c.TryGetCause(out Marked _),
                                    "a Count led here");
                                log.Add($"{c.Machine.From}>{c.Machine.To}:{cause.Value + c.Data<Count>().Value}");
                                c.Machine.SetTimeout(1);
                            })
                            .On<TimedOut>((c, _) => c.Machine.Push("paused"))
                            .OnSuspend(c => log.Add("suspend"))
                            .OnResume(c => log.Add("resume")),
                        new State("paused").PopWhen(c => c.Machine.Elapsed >= 1),
                        new State("idle").Initial()
                            .Offer<Marked>((c, _) => false)
                            .TransitOn<Count>("busy", (c, count) => count.Value == 2)
                            .Offer<Count>((c, count) => count.Value == 1))
                    .OnTransition("idle", "busy", c => log.Add("between")));
                using (var world = new World(game))
                {
                    Make.Steps(world, 7);
                    Expect.That(world.Context.Actors.TryGetData(actor, out Count data) && data.Value == 30,
                        "the host sees its data");
                    Expect.Equal(null, world.Context.Actors.StateOf(controller));
                }
            }
            Expect.Log(
                "possessed [other] ignored between idle>busy:32 [busy] suspend [other] resume [busy] released:15", log);
        }

        public static void AMachineChangesItsInstructionsAndDropsFlushedCommands()
        {
            var log = new List<string>();
            using (Game game = Make.GameOf(new GameSystem("Level", Access.Entities)
                .OnInitialize(c => c.Entities.Create(new Actor(), new Machine("first")))))
            {
                game.AddActors(new ActorKind("Kind").Command<Count>());
                game.AddInstructions(new Instructions("first", "Kind", new State("idle").OnUpdate(c =>
                {
                    c.Actors.Send(c.Entity, new Count(1), new SendOptions { Delay = 1 });
                    c.Actors.Flush(c.Entity);
                    c.Actors.Send(c.Entity, new Count(2), new SendOptions { Delay = 2 });
                    c.Actors.Send(c.Entity, new Count(3), new SendOptions { Delay = 2, Priority = 1 });
                    c.Machine.Use("second");
                })));
                game.AddInstructions(new Instructions("second", "Kind",
                        new State("idle").On<Count>((c, count) => log.Add($"{c.Tick}:{count.Value}")))
                    .OnDefaultAction(c => log.Add("idle")));
                using (var world = new World(game))
                    Make.Steps(world, 3);
            }
            Expect.Log("idle 2:3 2:2 idle", log);
        }

        public static void BadInstructionsAreRefused()
        {
            using (var game = new Game("test"))
            {
                var lost = new Instructions("set", "Kind", new State("idle").TransitOn<Marked>("nowhere"));
                Expect.Contains("Kind", Expect.Throws<RepriseException>(() => game.AddInstructions(lost)).Message);
                game.AddActors(new ActorKind("Kind").Command<Marked>());
                Expect.Contains("nowhere", Expect.Throws<RepriseException>(() => game.AddInstructions(lost)).Message);
                Expect.Throws<System.InvalidOperationException>(() =>
                    new State("idle").OnEnter(c => { }).OnEnter(c => { }));
            }
        }
    }
}
