using System;
using System.Collections.Generic;
using Reprise.Interop;

namespace Reprise
{
    /// <summary>A game's own node for graphs: an action, if it has <see cref="OnAct"/>, or else a state.</summary>
    public sealed class CustomNode
    {
        private readonly string name;
        private readonly string help;
        private readonly Access[] access;
        private readonly List<Listed> properties = new List<Listed>();
        private readonly List<string> outputs = new List<string>();
        private Described data;
        private Condition act;
        private Condition begin;
        private Condition update;
        private Condition end;

        /// <summary>Takes its name in graphs, a line of help for the studio or null, and what it may touch.</summary>
        public CustomNode(string name, string help, params Access[] access)
        {
            this.name = name;
            this.help = help;
            this.access = Status.Items(access, nameof(access));
        }

        /// <summary>
        /// Gives it <see cref="Context.Data{T}"/> of at most 256 bytes: its properties and a state's data.
        /// </summary>
        public CustomNode Data<T>() where T : struct
        {
            data = TypeOf<T>.Described;
            return this;
        }

        /// <summary>Lets a graph give this field of its data. An action that lists none has all of them.</summary>
        public CustomNode Property(string field, string fieldHelp = null)
        {
            properties.Add(new Listed { Name = field, Help = fieldHelp });
            return this;
        }

        /// <summary>Adds an output to those of every state. An action that lists none has <c>Out</c>.</summary>
        public CustomNode Output(string output)
        {
            outputs.Add(output);
            return this;
        }

        /// <summary>Runs when an action is pulsed.</summary>
        public CustomNode OnAct(Callback callback)
        {
            Bodies.Set(ref act, callback);
            return this;
        }

        /// <summary>Runs when a state begins.</summary>
        public CustomNode OnBegin(Callback callback)
        {
            Bodies.Set(ref begin, callback);
            return this;
        }

        /// <summary>Runs on a state's ticks. Without it the state waits at no cost.</summary>
        public CustomNode OnUpdate(Callback callback)
        {
            Bodies.Set(ref update, callback);
            return this;
        }

        /// <summary>Follows every begin exactly once.</summary>
        public CustomNode OnEnd(Callback callback)
        {
            Bodies.Set(ref end, callback);
            return this;
        }

        internal unsafe reprise_node_desc Describe(Addition addition)
        {
            Scope scope = addition.Scope;
            return new reprise_node_desc
            {
                struct_size = (uint)sizeof(reprise_node_desc),
                type = addition.Type(data),
                name = scope.Text(name),
                help = scope.Text(help),
                properties = (reprise_property*)scope.Array(properties,
                    each => new reprise_property { name = scope.Text(each.Name), help = scope.Text(each.Help) }),
                property_count = (uint)properties.Count,
                outputs = (IntPtr*)scope.Array<string, IntPtr>(outputs, scope.Text),
                output_count = (uint)outputs.Count,
                access = addition.Access(access),
                access_count = (uint)access.Length,
                act = addition.Bind(act, access, data),
                begin = addition.Bind(begin, access, data),
                update = addition.Bind(update, access, data),
                end = addition.Bind(end, access, data)
            };
        }

        private sealed class Listed
        {
            internal string Name;
            internal string Help;
        }
    }
}
