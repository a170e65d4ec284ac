using System;
using System.Collections.Generic;

namespace Reprise.Tests
{
    static class GraphTests
    {
        const string Graph = @"{`format`: `reprise-graph/1`,
            `variables`: [
                {`name`: `b`, `type`: `bool`, `access`: `getset`}, {`name`: `i`, `type`: `int`, `access`: `getset`},
                {`name`: `f`, `type`: `fixed`, `access`: `getset`}, {`name`: `v`, `type`: `vec2`, `access`: `getset`},
                {`name`: `w`, `type`: `vec3`, `access`: `getset`}, {`name`: `s`, `type`: `string`, `access`: `getset`},
                {`name`: `e`, `type`: `entity`, `access`: `getset`}],
            `nodes`: [{`id`: `start`, `type`: `Entry`}, {`id`: `pick`, `type`: `Pick`, `Value`: 2},
                {`id`: `say`, `type`: `Log`, `value`: `greet('wörld', 1.5)`}, {`id`: `hold`, `type`: `Hold`}],
            `links`: [`start.Out -> pick.In`, `pick.Even -> say.In`, `say.Out -> hold.Begin`]}";

        const string Template =
            "{`format`: `reprise-entity/1`, `components`: {`Count`: {`Value`: 6}}, `graphs`: [`a.graph.json`]}";

        public static void NodesFunctionsAndTemplates()
        {
            var log = new List<string>();
            var entity = default(Entity);
            using (Game game = Define(log, c =>
            {
                if (c.Tick == 0)
                    entity = c.Graphs.Spawn("thing.entity.json");
                if (c.Tick != 2)
                    return;
                GraphInstance instance = c.Graphs.Find(entity, "a.graph.json");
                log.Add($"{c.Read<Count>(entity).Value}:{string.Join(",", c.Graphs.ActiveStates(instance))}");
                Expect.That(c.Graphs.Stop(instance) && !c.Graphs.IsRunning(instance), "it stops");
                Expect.That(!c.Graphs.TryGet(instance, "i", out _), "an ended instance has no variables");
            }))
            using (var world = new World(game))
            {
                Make.Steps(world, 3);
                foreach (CueEvent cue in world.PollCues())
                {
                    if (cue.State == CueState.Predicted && cue.TryGetLog(out string line) && !cue.TryGet(out Count _))
                        log.Add(line);
                }
                Expect.Contains("Picks a way.", game.Catalogue());
            }
            Expect.Log("begin 6:hold end hello wörld 3", log);
        }

        public static void EveryKindOfValueComesBack()
        {
            var log = new List<string>();
            using (Game game = Define(log, c =>
            {
                Entity entity = c.Entities.Create();
                GraphInstance instance = c.Graphs.Start(entity, "a.graph.json");
                Expect.Equal(true, Through(c, instance, "b", true).AsBool);
                Expect.Equal(long.MinValue, Through(c, instance, "i", long.MinValue).AsInt);
                Expect.Equal(Fixed.Pi, Through(c, instance, "f", Fixed.Pi).AsFixed);
                Expect.Equal(new Vec2(1, 2), Through(c, instance, "v", new Vec2(1, 2)).AsVec2);
                Expect.Equal(new Vec3(1, 2, 3), Through(c, instance, "w", new Vec3(1, 2, 3)).AsVec3);
                Expect.Equal("größe", Through(c, instance, "s", "größe").AsText);
                Expect.Equal(entity, Through(c, instance, "e", entity).AsEntity);
                c.Graphs.StopAll(entity);
                log.Add("checked");
            }))
            using (var world = new World(game))
                Make.Steps(world, 1);
            Expect.Log("checked", log);
            Expect.Equal<Fixed>(3, ((GraphValue)3).AsFixed);
            Expect.Throws<InvalidCastException>(() => log.Add(((GraphValue)3).AsText));
        }

        static GraphValue Through(Context c, GraphInstance instance, string variable, GraphValue value)
        {
            c.Graphs.Set(instance, variable, value);
            c.Graphs.TryGet(instance, variable, out GraphValue back);
            return back;
        }

        static Game Define(List<string> log, Callback run)
        {
            Game game =
                Make.GameOf(new GameSystem("Test", Access.Entities, Access.Graphs, Access.Read<Count>()).OnRun(run));
            game.AddLibrary(new GraphLibrary()
                .Component<Count>()
                .Node(new CustomNode("Pick", "Picks a way.").Data<Count>().Output("Even").Output("Odd")
                    .OnAct(c => c.Node.Pulse(c.Data<Count>().Value % 2 == 0 ? "Even" : "Odd")))
                .Node(new CustomNode("Hold", null).OnBegin(c => log.Add("begin")).OnEnd(c => log.Add("end")))
                .Function(new CustomFunction("greet", null).Takes(ValueKind.Text, ValueKind.Fixed)
                    .Gives(ValueKind.Text, (c, arguments) =>
                        $"hello {arguments[0].AsText} {arguments[1].AsFixed * 2}")));
            game.AddTemplate(new GraphSources()
                .Add("a.graph.json", Make.Json(Graph))
                .Add("thing.entity.json", Make.Json(Template)), "thing.entity.json");
            game.AddGraphSystem();
            return game;
        }
    }
}
