using System;
using Reprise.Interop;
using static Reprise.Interop.Native;

namespace Reprise
{
    /// <summary>The tables of a group, for <c>foreach</c>.</summary>
    public unsafe ref struct Tables
    {
        private readonly IntPtr context;
        private readonly Term[] terms;
        private readonly uint? access;
        private reprise_span span;

        internal Tables(IntPtr context, Group group, uint? access)
        {
            this.context = context;
            terms = Status.NotNull(group, nameof(group)).Terms;
            this.access = access;
            span = default(reprise_span);
        }

        /// <summary>The present table.</summary>
        public Table Current => new Table(terms, span);

        /// <summary>Starts a loop.</summary>
        public Tables GetEnumerator() => this;

        /// <summary>Goes to the next table that has entities.</summary>
        public bool MoveNext()
        {
            if (access.HasValue)
                return Status.Check(reprise_group_next(context, access.Value, ref span));
            reprise_term* query = stackalloc reprise_term[MaxTerms];
            for (int index = 0; index < terms.Length; ++index)
                query[index] = new reprise_term { kind = (uint)terms[index].Kind, type = terms[index].Type.Number };
            return Status.Check(reprise_query_next(context, query, (uint)terms.Length, ref span));
        }
    }

    /// <summary>Entities with the same components, and those components side by side.</summary>
    public readonly unsafe ref struct Table
    {
        private readonly Term[] terms;
        private readonly reprise_span span;

        internal Table(Term[] terms, reprise_span span)
        {
            this.terms = terms;
            this.span = span;
        }

        /// <summary>The number of rows.</summary>
        public int Count => (int)span.count;

        /// <summary>The entity of each row.</summary>
        public ReadOnlySpan<Entity> Entities => new ReadOnlySpan<Entity>(span.entities, Count);

        /// <summary>
        /// The column of a term that reads or writes. It is empty where an optional component is absent, and for a
        /// component of the library.
        /// </summary>
        public ReadOnlySpan<T> Read<T>() where T : struct => Column<T>(false);

        /// <summary>The column of a term that writes. It is empty where an optional component is absent.</summary>
        public Span<T> Write<T>() where T : struct => Column<T>(true);

        private Span<T> Column<T>(bool writes) where T : struct
        {
            Described type = TypeOf<T>.Described;
            if (type.IsTag)
                throw new RepriseException(ErrorKind.Argument, $"{type.Name} has no column to show");
            reprise_span copy = span;
            for (int index = 0; index < terms.Length; ++index)
            {
                Term term = terms[index];
                if (term.Type.Number == type.Number && (writes ? term.Writes : term.HasColumn))
                    return new Span<T>((void*)copy.columns[index], copy.columns[index] != 0 ? Count : 0);
            }
            throw new RepriseException(ErrorKind.Access,
                $"the group has no term that {(writes ? "writes" : "reads")} {type.Name}");
        }
    }
}
