using System.Collections.Generic;
using Reprise.Interop;

namespace Reprise
{
    internal enum StepKind : uint
    {
        Transit, Push, Pop
    }

    /// <summary>
    /// One state of an actor. Its handlers come before its rules, and of its rules the first that applies is taken.
    /// </summary>
    public sealed class State
    {
        private readonly string name;
        private readonly string parent;
        private readonly List<Handler> handlers = new List<Handler>();
        private readonly List<Rule> rules = new List<Rule>();
        private bool initial;
        private int timeout;
        private Blob data;
        private Condition enter;
        private Condition exit;
        private Condition update;
        private Condition suspend;
        private Condition resume;

        /// <summary>Takes its name, and that of the state that it is nested in.</summary>
        public State(string name, string parent = null)
        {
            this.name = name;
            this.parent = parent;
        }

        /// <summary>Has it entered among its siblings, in place of the first.</summary>
        public State Initial()
        {
            initial = true;
            return this;
        }

        /// <summary>Has it sent <see cref="TimedOut"/> so many ticks after each entry.</summary>
        public State Timeout(int ticks)
        {
            timeout = ticks;
            return this;
        }

        /// <summary>
        /// Gives it <see cref="Context.Data{T}"/>, with this value on each entry. Guards do not get it.
        /// </summary>
        public State Data<T>(T onEntry) where T : struct
        {
            data = Blob.Of(onEntry);
            return this;
        }

        /// <summary>Runs when it is entered.</summary>
        public State OnEnter(Callback callback)
        {
            Bodies.Set(ref enter, callback);
            return this;
        }

        /// <summary>Runs when it is left.</summary>
        public State OnExit(Callback callback)
        {
            Bodies.Set(ref exit, callback);
            return this;
        }

        /// <summary>Runs on each tick that it is current, or is around the current state.</summary>
        public State OnUpdate(Callback callback)
        {
            Bodies.Set(ref update, callback);
            return this;
        }

        /// <summary>Runs when another state is pushed over it.</summary>
        public State OnSuspend(Callback callback)
        {
            Bodies.Set(ref suspend, callback);
            return this;
        }

        /// <summary>Runs when the state that was pushed over it is popped.</summary>
        public State OnResume(Callback callback)
        {
            Bodies.Set(ref resume, callback);
            return this;
        }

        /// <summary>Handles a command, an event or <see cref="TimedOut"/>.</summary>
        public State On<T>(Callback<T> callback) where T : struct => AddHandler<T>(Bodies.Of(callback));

        /// <summary>Is offered a message, which bubbles up if it returns false.</summary>
        public State Offer<T>(Condition<T> handler) where T : struct =>
            AddHandler<T>(Bodies.Asking(Status.NotNull(handler, nameof(handler))));

        /// <summary>A rule: goes to another state on a message, if the guard allows.</summary>
        public State TransitOn<T>(string target, Condition<T> guard = null) where T : struct =>
            AddRule(StepKind.Transit, target, TypeOf<T>.Described, Bodies.Asking(guard));

        /// <summary>A rule: suspends the current states for another on a message, if the guard allows.</summary>
        public State PushOn<T>(string target, Condition<T> guard = null) where T : struct =>
            AddRule(StepKind.Push, target, TypeOf<T>.Described, Bodies.Asking(guard));

        /// <summary>A rule: resumes the states that were suspended last on a message, if the guard allows.</summary>
        public State PopOn<T>(Condition<T> guard = null) where T : struct =>
            AddRule(StepKind.Pop, null, TypeOf<T>.Described, Bodies.Asking(guard));

        /// <summary>A rule that is tried on every tick: goes to another state.</summary>
        public State TransitWhen(string target, Condition guard) => AddRule(StepKind.Transit, target, null, guard);

        /// <summary>A rule that is tried on every tick: suspends the current states for another.</summary>
        public State PushWhen(string target, Condition guard) => AddRule(StepKind.Push, target, null, guard);

        /// <summary>A rule that is tried on every tick: resumes the states that were suspended last.</summary>
        public State PopWhen(Condition guard) => AddRule(StepKind.Pop, null, null, guard);

        internal unsafe reprise_state_desc Describe(Addition addition, Access[] access)
        {
            Scope scope = addition.Scope;
            Described dataType = data?.Type;
            return new reprise_state_desc
            {
                struct_size = (uint)sizeof(reprise_state_desc),
                name = scope.Text(name),
                parent = scope.Text(parent),
                initial = initial ? 1u : 0u,
                timeout = timeout,
                data_type = addition.Type(dataType),
                data_size = data?.Size ?? 0,
                data = scope.Bytes(data?.Bytes),
                enter = addition.Bind(enter, access, dataType),
                exit = addition.Bind(exit, access, dataType),
                update = addition.Bind(update, access, dataType),
                suspend = addition.Bind(suspend, access, dataType),
                resume = addition.Bind(resume, access, dataType),
                handlers = addition.Handlers(handlers, access, dataType),
                handler_count = (uint)handlers.Count,
                rules = (reprise_rule*)scope.Array(rules, rule => new reprise_rule
                {
                    message = addition.Type(rule.Message),
                    step = (uint)rule.Step,
                    target = scope.Text(rule.Target),
                    guard = addition.Bind(rule.Guard, access)
                }),
                rule_count = (uint)rules.Count
            };
        }

        private State AddHandler<T>(Condition body) where T : struct
        {
            handlers.Add(new Handler { Message = TypeOf<T>.Described, Body = body });
            return this;
        }

        private State AddRule(StepKind step, string target, Described message, Condition guard)
        {
            rules.Add(new Rule { Step = step, Target = target, Message = message, Guard = guard });
            return this;
        }

        private sealed class Rule
        {
            internal StepKind Step;
            internal string Target;
            internal Described Message;
            internal Condition Guard;
        }
    }
}
