using System;
using System.Collections.Generic;
using Reprise.Interop;

namespace Reprise
{
    /// <summary>One addition to a game, on its way to the library.</summary>
    internal sealed unsafe class Addition : IDisposable
    {
        private readonly Callbacks callbacks;
        private readonly Dictionary<ulong, Described> gameTypes;
        private readonly Dictionary<ulong, Described> newTypes = new Dictionary<ulong, Described>();

        internal Addition(Callbacks callbacks, Dictionary<ulong, Described> gameTypes)
        {
            this.callbacks = callbacks;
            this.gameTypes = gameTypes;
        }

        internal Scope Scope { get; } = new Scope();

        public void Dispose() => Scope.Dispose();

        /// <summary>Throws the library's refusal, or else keeps the types that were named.</summary>
        internal void Finish(int status)
        {
            Status.Check(status);
            foreach (Described type in newTypes.Values)
                gameTypes[type.Id] = type;
        }

        /// <summary>The library would take two structs with one name and equal fields for one type.</summary>
        internal uint Type(Described type)
        {
            if (type == null)
                return 0;
            if ((gameTypes.TryGetValue(type.Id, out Described other) || newTypes.TryGetValue(type.Id, out other)) &&
                other.Type != type.Type && BuiltInTypes.Find(type.Type) == null)
            {
                throw new RepriseException(ErrorKind.Argument,
                    $"{other.Type} and {type.Type} are both named {type.Name}; give one of them a [SavedAs]");
            }
            newTypes[type.Id] = type;
            return type.Number;
        }

        internal uint* Types(List<Described> types) => (uint*)Scope.Array<Described, uint>(types, Type);

        internal reprise_callback Bind(Condition body, Access[] access, Described data = null) =>
            callbacks.Bind(body, access, data);

        internal reprise_handler* Handlers(List<Handler> handlers, Access[] access, Described data = null) =>
            (reprise_handler*)Scope.Array(handlers,
                each => new reprise_handler { message = Type(each.Message), callback = Bind(each.Body, access, data) });

        internal reprise_access* Access(Access[] access) =>
            (reprise_access*)Scope.Array<Access, reprise_access>(access, Describe);

        private reprise_access Describe(Access access)
        {
            Term[] terms = (access as Group)?.Terms ?? Array.Empty<Term>();
            return new reprise_access
            {
                kind = (uint)access.Kind,
                type = Type(access.Type),
                name = Scope.Text(access.Name),
                terms = (reprise_term*)Scope.Array(terms,
                    term => new reprise_term { kind = (uint)term.Kind, type = Type(term.Type) }),
                term_count = (uint)terms.Length,
                kind_name = Scope.Text((access as Machines)?.KindName)
            };
        }
    }
}
