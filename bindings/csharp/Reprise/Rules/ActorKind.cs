using System.Collections.Generic;
using Reprise.Interop;

namespace Reprise
{
    /// <summary>
    /// A kind of actor: what its states may touch, and the messages that it knows, which take at most 128 bytes each.
    /// </summary>
    public sealed class ActorKind
    {
        private readonly List<Described> commands = new List<Described>();
        private readonly List<Described> informs = new List<Described>();
        private readonly List<Described> events = new List<Described>();

        /// <summary>Its states have <see cref="Access.ReadActors"/> besides, and may send to their own actor.</summary>
        public ActorKind(string name, params Access[] access)
        {
            Name = name;
            Declared = Status.Items(access, nameof(access));
        }

        internal string Name { get; }
        internal Access[] Declared { get; }

        /// <summary>Adds a command that it can be sent.</summary>
        public ActorKind Command<T>() where T : struct
        {
            commands.Add(TypeOf<T>.Described);
            return this;
        }

        /// <summary>Adds an inform that it can give.</summary>
        public ActorKind Inform<T>() where T : struct
        {
            informs.Add(TypeOf<T>.Described);
            return this;
        }

        /// <summary>Adds an event for <see cref="Context.Deliver{T}"/>.</summary>
        public ActorKind Event<T>() where T : struct
        {
            events.Add(TypeOf<T>.Described);
            return this;
        }

        internal unsafe reprise_actors_desc Describe(Addition addition) => new reprise_actors_desc
        {
            struct_size = (uint)sizeof(reprise_actors_desc),
            name = addition.Scope.Text(Name),
            access = addition.Access(Declared),
            access_count = (uint)Declared.Length,
            commands = addition.Types(commands),
            command_count = (uint)commands.Count,
            informs = addition.Types(informs),
            inform_count = (uint)informs.Count,
            events = addition.Types(events),
            event_count = (uint)events.Count
        };
    }
}
