using System.Collections.Generic;
using Reprise.Interop;

namespace Reprise
{
    /// <summary>A system: at least one callback, and what they may touch.</summary>
    public sealed class GameSystem
    {
        private readonly string name;
        private readonly Access[] access;
        private readonly List<Handler> reactions = new List<Handler>();
        private Condition initialize;
        private Condition run;
        private Condition dispose;

        /// <summary>Reports and saves know it by its name.</summary>
        public GameSystem(string name, params Access[] access)
        {
            this.name = name;
            this.access = Status.Items(access, nameof(access));
        }

        /// <summary>Runs once for a new world; not for one that is loaded or cloned.</summary>
        public GameSystem OnInitialize(Callback callback)
        {
            Bodies.Set(ref initialize, callback);
            return this;
        }

        /// <summary>Runs on every step.</summary>
        public GameSystem OnRun(Callback callback)
        {
            Bodies.Set(ref run, callback);
            return this;
        }

        /// <summary>Runs when the world goes, last system first.</summary>
        public GameSystem OnDispose(Callback callback)
        {
            Bodies.Set(ref dispose, callback);
            return this;
        }

        /// <summary>Runs as soon as such a message is emitted.</summary>
        public GameSystem On<T>(Callback<T> callback) where T : struct
        {
            reactions.Add(new Handler { Message = TypeOf<T>.Described, Body = Bodies.Of(callback) });
            return this;
        }

        internal unsafe reprise_system_desc Describe(Addition addition) => new reprise_system_desc
        {
            struct_size = (uint)sizeof(reprise_system_desc),
            name = addition.Scope.Text(name),
            access = addition.Access(access),
            access_count = (uint)access.Length,
            initialize = addition.Bind(initialize, access),
            run = addition.Bind(run, access),
            dispose = addition.Bind(dispose, access),
            reactions = addition.Handlers(reactions, access),
            reaction_count = (uint)reactions.Count
        };
    }
}
