using System.Collections.Generic;
using Reprise.Interop;

namespace Reprise
{
    /// <summary>An instruction set: the states of one kind of actor.</summary>
    public sealed class Instructions
    {
        private readonly string name;
        private readonly State[] states;
        private readonly List<Transition> transitions = new List<Transition>();
        private Condition defaultAction;
        private Condition defaultTransition;

        /// <summary>Takes its name in the content, the name of its <see cref="ActorKind"/>, and its states.</summary>
        public Instructions(string name, string kind, params State[] states)
        {
            this.name = name;
            KindName = Status.NotNull(kind, nameof(kind));
            this.states = Status.Items(states, nameof(states));
        }

        internal string KindName { get; }

        /// <summary>Runs on the way between two states, after the exits and before the entries.</summary>
        public Instructions OnTransition(string from, string to, Callback callback)
        {
            transitions.Add(new Transition { From = from, To = to, Body = Bodies.Of(callback) });
            return this;
        }

        /// <summary>Runs between states that have no transition of their own.</summary>
        public Instructions OnDefaultTransition(Callback callback)
        {
            Bodies.Set(ref defaultTransition, callback);
            return this;
        }

        /// <summary>Runs on each tick for an innermost state that has no update.</summary>
        public Instructions OnDefaultAction(Callback callback)
        {
            Bodies.Set(ref defaultAction, callback);
            return this;
        }

        internal unsafe reprise_instructions_desc Describe(Addition addition, Access[] access)
        {
            Scope scope = addition.Scope;
            return new reprise_instructions_desc
            {
                struct_size = (uint)sizeof(reprise_instructions_desc),
                name = scope.Text(name),
                kind_name = scope.Text(KindName),
                states = (reprise_state_desc*)scope.Array(states, state => state.Describe(addition, access)),
                state_count = (uint)states.Length,
                transitions = (reprise_transition*)scope.Array(transitions, each => new reprise_transition
                {
                    from = scope.Text(each.From),
                    to = scope.Text(each.To),
                    callback = addition.Bind(each.Body, access)
                }),
                transition_count = (uint)transitions.Count,
                default_action = addition.Bind(defaultAction, access),
                default_transition = addition.Bind(defaultTransition, access)
            };
        }

        private sealed class Transition
        {
            internal string From;
            internal string To;
            internal Condition Body;
        }
    }
}
