using System;
using Reprise.Interop;

namespace Reprise
{
    internal enum AccessKind : uint
    {
        Read, Write, Group, ReadResource, WriteResource, Local, Random, Setup, Input, Events, Emit, Receive, Cues,
        Views, ReadEntities, Entities, ReadActors, Actors, Possession, Machines, ReadGraphs, Graphs
    }

    /// <summary>
    /// One thing that callbacks may touch. It holds no state, so it can be kept in a static field and serve many games.
    /// </summary>
    public class Access
    {
        internal Access(AccessKind kind, Described type = null, string name = null)
        {
            Kind = kind;
            Type = type;
            Name = name;
        }

        /// <summary>Asks about life, family and clocks.</summary>
        public static Access ReadEntities { get; } = new Access(AccessKind.ReadEntities);

        /// <summary>Asks about entities, and creates, destroys and changes them.</summary>
        public static Access Entities { get; } = new Access(AccessKind.Entities);

        /// <summary>Reads any actor's state and informs; includes <see cref="ReadEntities"/>.</summary>
        public static Access ReadActors { get; } = new Access(AccessKind.ReadActors);

        /// <summary>Reads actors, and sends them commands.</summary>
        public static Access Actors { get; } = new Access(AccessKind.Actors);

        /// <summary>Decides who drives whom.</summary>
        public static Access Possession { get; } = new Access(AccessKind.Possession);

        /// <summary>Reads running graphs.</summary>
        public static Access ReadGraphs { get; } = new Access(AccessKind.ReadGraphs);

        /// <summary>Reads, starts, stops and drives graphs.</summary>
        public static Access Graphs { get; } = new Access(AccessKind.Graphs);

        /// <summary>Marks entities for the application to follow.</summary>
        public static Access Views { get; } = new Access(AccessKind.Views);

        internal AccessKind Kind { get; }
        internal Described Type { get; }
        internal string Name { get; }

        /// <summary>Reads any entity's component.</summary>
        public static Access Read<T>() where T : struct => Typed<T>(AccessKind.Read);

        /// <summary>Reads and changes any entity's component.</summary>
        public static Access Write<T>() where T : struct => Typed<T>(AccessKind.Write);

        /// <summary>Reads the world's one value of the type.</summary>
        public static Access ReadResource<T>() where T : struct => Typed<T>(AccessKind.ReadResource);

        /// <summary>Reads and changes the world's one value of the type.</summary>
        public static Access WriteResource<T>() where T : struct => Typed<T>(AccessKind.WriteResource);

        /// <summary>Reads the match's set-up. A game has one such type.</summary>
        public static Access Setup<T>() where T : struct => Typed<T>(AccessKind.Setup);

        /// <summary>Reads what players hold. A game has one such type, of at most 256 bytes.</summary>
        public static Access Input<T>() where T : struct => Typed<T>(AccessKind.Input);

        /// <summary>Reads players' one-shot events, of at most 256 bytes.</summary>
        public static Access Events<T>() where T : struct => Typed<T>(AccessKind.Events);

        /// <summary>Sends messages.</summary>
        public static Access Emit<T>() where T : struct => Typed<T>(AccessKind.Emit);

        /// <summary>Emits cues, of at most 96 bytes.</summary>
        public static Access Cues<T>() where T : struct => Typed<T>(AccessKind.Cues);

        private static Access Typed<T>(AccessKind kind) where T : struct => new Access(kind, TypeOf<T>.Described);
    }

    /// <summary>Private state, kept in the world. It starts as the type's default.</summary>
    public sealed class Local<T> : Access where T : struct
    {
        /// <summary>Saves know it by its owner and this name, which is an identifier.</summary>
        public Local(string name) : base(AccessKind.Local, TypeOf<T>.Described, name)
        {
        }
    }

    /// <summary>A private <see cref="RandomGenerator"/>, seeded from the world's seed and its name.</summary>
    public sealed class RandomSource : Access
    {
        /// <summary>Saves know it by its owner and this name, which is an identifier.</summary>
        public RandomSource(string name) : base(AccessKind.Random, null, name)
        {
        }
    }

    /// <summary>A queue, in the world, of every such message.</summary>
    public sealed class Receiver<T> : Access where T : struct
    {
        /// <summary>Saves know it by its owner and this name, which is an identifier.</summary>
        public Receiver(string name) : base(AccessKind.Receive, TypeOf<T>.Described, name)
        {
        }
    }

    /// <summary>Delivers events to the actors of one kind.</summary>
    public sealed class Machines : Access
    {
        /// <summary>Takes an identifier of its own, and the name of an <see cref="ActorKind"/>.</summary>
        public Machines(string name, string kind) : base(AccessKind.Machines, null, name)
        {
            KindName = kind;
        }

        internal string KindName { get; }
    }

    /// <summary>
    /// The entities that match some terms. A callback declares it as access; an application may use any that does not
    /// write.
    /// </summary>
    public sealed class Group : Access
    {
        /// <summary>Takes up to 16 terms.</summary>
        public Group(params Term[] terms) : base(AccessKind.Group)
        {
            Terms = Status.Items(terms, nameof(terms));
            if (Terms.Length > Native.MaxTerms)
                throw new ArgumentException($"a group has at most {Native.MaxTerms} terms", nameof(terms));
        }

        internal Term[] Terms { get; }
    }

    internal enum TermKind : uint
    {
        Read, Write, MaybeRead, MaybeWrite, With, Without, Any
    }

    /// <summary>What a group asks of an entity. One that gives a column also allows that access by entity.</summary>
    public sealed class Term
    {
        private Term(TermKind kind, Described type)
        {
            Kind = kind;
            Type = type;
        }

        internal TermKind Kind { get; }
        internal Described Type { get; }
        internal bool Writes => Kind == TermKind.Write || Kind == TermKind.MaybeWrite;
        internal bool HasColumn => Kind <= TermKind.MaybeWrite;

        /// <summary>It has the component, whose column is read.</summary>
        public static Term Read<T>() where T : struct => new Term(TermKind.Read, TypeOf<T>.Described);

        /// <summary>It has the component, whose column may be changed.</summary>
        public static Term Write<T>() where T : struct => new Term(TermKind.Write, TypeOf<T>.Described);

        /// <summary>Requires nothing. Where the component is absent, its column is empty.</summary>
        public static Term MaybeRead<T>() where T : struct => new Term(TermKind.MaybeRead, TypeOf<T>.Described);

        /// <summary>The same as <see cref="MaybeRead{T}"/>, and the column may be changed.</summary>
        public static Term MaybeWrite<T>() where T : struct => new Term(TermKind.MaybeWrite, TypeOf<T>.Described);

        /// <summary>It has the component.</summary>
        public static Term With<T>() where T : struct => new Term(TermKind.With, TypeOf<T>.Described);

        /// <summary>It lacks the component.</summary>
        public static Term Without<T>() where T : struct => new Term(TermKind.Without, TypeOf<T>.Described);

        /// <summary>Of neighbouring terms of this kind, it has at least one.</summary>
        public static Term Any<T>() where T : struct => new Term(TermKind.Any, TypeOf<T>.Described);
    }
}
