using System;
using System.Collections.Generic;
using Reprise.Interop;
using static Reprise.Interop.Native;

namespace Reprise
{
    /// <summary>
    /// A handle to one running graph. It may be kept in the world, and finds nothing once that has ended.
    /// </summary>
    public readonly struct GraphInstance
    {
        /// <summary>The entity that runs it.</summary>
        public Entity Entity { get; }

        /// <summary>Tells it from the entity's other instances.</summary>
        public uint Serial { get; }

        /// <summary>Whether it names no instance, as the default does.</summary>
        public bool IsNull => Serial == 0;
    }

    /// <summary>
    /// Running graphs, which are known by their files' names. Reading needs <see cref="Access.ReadGraphs"/>, and the
    /// rest <see cref="Access.Graphs"/>. For an instance that has ended, nothing is done and the answer is false.
    /// </summary>
    public readonly unsafe ref struct Graphs
    {
        private readonly IntPtr context;

        internal Graphs(IntPtr context)
        {
            this.context = context;
        }

        /// <summary>The entity's oldest instance of a graph, or the null instance.</summary>
        public GraphInstance Find(Entity entity, ContentId graph)
        {
            Status.Check(reprise_graph_find(context, entity, graph.Value, out GraphInstance instance));
            return instance;
        }

        /// <summary>Whether it runs.</summary>
        public bool IsRunning(GraphInstance instance) => Status.Check(reprise_graph_running(context, &instance));

        /// <summary>The ids of its active states. For tools: it allocates.</summary>
        public IReadOnlyList<string> ActiveStates(GraphInstance instance)
        {
            Status.Check(reprise_graph_active(context, &instance, out IntPtr ids));
            return Raw.Lines(ids);
        }

        /// <summary>A variable's value, with its overrides. Throws unless the outside may read it.</summary>
        public bool TryGet(GraphInstance instance, string variable, out GraphValue value)
        {
            bool found = Status.Check(reprise_graph_get(context, &instance, variable, out reprise_value given));
            value = new GraphValue(given);
            return found;
        }

        /// <summary>Writes a variable, beneath its overrides. Throws unless the outside may write it so.</summary>
        public bool Set(GraphInstance instance, string variable, GraphValue value)
        {
            using (Scope scope = value.Kind == ValueKind.Text ? new Scope() : null)
            {
                reprise_value given = value.Describe(scope);
                return Status.Check(reprise_graph_set(context, &instance, variable, &given));
            }
        }

        /// <summary>
        /// A new instance, whose entries are pulsed on the entity's next turn. It is null for a dead entity, and with a
        /// fault for an unknown graph or one too many.
        /// </summary>
        public GraphInstance Start(Entity entity, ContentId graph)
        {
            Status.Check(reprise_graph_start(context, entity, graph.Value, out GraphInstance instance));
            return instance;
        }

        /// <summary>Ends an instance now, with all that it holds.</summary>
        public bool Stop(GraphInstance instance) => Status.Check(reprise_graph_stop(context, &instance));

        /// <summary>Ends all instances of an entity now.</summary>
        public void StopAll(Entity entity) => Status.Check(reprise_graph_stop_all(context, entity));

        /// <summary>Pulses a named entry now. An unknown one is a fault.</summary>
        public bool Pulse(GraphInstance instance, string entry) =>
            Status.Check(reprise_graph_pulse(context, &instance, entry));

        /// <summary>
        /// Creates an entity from a template and starts its graphs. The key is that of its view. An unknown template is
        /// a fault, and gives the null entity.
        /// </summary>
        public Entity Spawn(ContentId template, ulong key = 0)
        {
            Status.Check(reprise_graph_spawn(context, template.Value, key, out Entity entity));
            return entity;
        }
    }

    /// <summary>The node whose callback is running. All of this takes effect when that returns, pulses first.</summary>
    public readonly ref struct OwnNode
    {
        private readonly IntPtr context;

        internal OwnNode(IntPtr context)
        {
            this.context = context;
        }

        /// <summary>Pulses one of its own outputs. An unknown one is a fault.</summary>
        public void Pulse(string output) => Status.Check(reprise_node_pulse(context, output));

        /// <summary>Ends a state as completed.</summary>
        public void Finish() => Status.Check(reprise_node_finish(context));

        /// <summary>Ends a state as aborted.</summary>
        public void Abort() => Status.Check(reprise_node_abort(context));

        /// <summary>Has a state's next update come in so many ticks.</summary>
        public void Sleep(int ticks) => Status.Check(reprise_node_sleep(context, ticks));
    }
}
