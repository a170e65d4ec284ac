using Reprise.Interop;

namespace Reprise
{
    /// <summary>
    /// A kind of controller: the entities with a <typeparamref name="T"/>, which is each one's
    /// <see cref="Context.Data{T}"/>. Its callbacks have <see cref="Access.ReadActors"/>, and may send to their actor,
    /// flush it and detach themselves.
    /// </summary>
    public sealed class ControllerKind<T> where T : struct
    {
        private readonly Access[] access;
        private bool decidesWhileFrozen;
        private Condition decide;
        private Condition possessed;
        private Condition released;

        /// <summary>Takes its senses, which change nothing but their own locals and cues.</summary>
        public ControllerKind(params Access[] access)
        {
            this.access = Status.Items(access, nameof(access));
        }

        /// <summary>Runs on each tick that it drives an actor that is not frozen. It is required.</summary>
        public ControllerKind<T> OnDecide(Callback callback)
        {
            Bodies.Set(ref decide, callback);
            return this;
        }

        /// <summary>Runs before it decides, when it gains or regains an actor.</summary>
        public ControllerKind<T> OnPossessed(Callback callback)
        {
            Bodies.Set(ref possessed, callback);
            return this;
        }

        /// <summary>Runs when it loses an actor, also by being destroyed or removed.</summary>
        public ControllerKind<T> OnReleased(Callback callback)
        {
            Bodies.Set(ref released, callback);
            return this;
        }

        /// <summary>Has it decide for a frozen actor too.</summary>
        public ControllerKind<T> DecideWhileFrozen()
        {
            decidesWhileFrozen = true;
            return this;
        }

        internal unsafe reprise_controllers_desc Describe(Addition addition) => new reprise_controllers_desc
        {
            struct_size = (uint)sizeof(reprise_controllers_desc),
            component = addition.Type(TypeOf<T>.Described),
            access = addition.Access(access),
            access_count = (uint)access.Length,
            decides_while_frozen = decidesWhileFrozen ? 1u : 0u,
            decide = addition.Bind(decide, access, TypeOf<T>.Described),
            possessed = addition.Bind(possessed, access, TypeOf<T>.Described),
            released = addition.Bind(released, access, TypeOf<T>.Described)
        };
    }
}
