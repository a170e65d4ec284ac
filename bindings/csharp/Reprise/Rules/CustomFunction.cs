using System;
using Reprise.Interop;

namespace Reprise
{
    /// <summary>A game's own function for the expressions of graphs. If it throws, its result is zero.</summary>
    public sealed unsafe class CustomFunction
    {
        // The library copies a text result only after the callback has returned.
        [ThreadStatic]
        private static Scope resultText;

        private readonly string name;
        private readonly string help;
        private readonly Access[] access;
        private ValueKind result;
        private ValueKind[] parameters = Array.Empty<ValueKind>();
        private Evaluation evaluate;

        /// <summary>
        /// Takes its name in graphs, a line of help for the studio or null, and what it may touch. With access that
        /// changes something, it is refused wherever a graph only reads.
        /// </summary>
        public CustomFunction(string name, string help, params Access[] access)
        {
            this.name = name;
            this.help = help;
            this.access = Status.Items(access, nameof(access));
        }

        /// <summary>Gives the kinds of its parameters, of which it has up to 16.</summary>
        public CustomFunction Takes(params ValueKind[] kinds)
        {
            parameters = (ValueKind[])Status.NotNull(kinds, nameof(kinds)).Clone();
            return this;
        }

        /// <summary>Gives the kind of its result, and how to work it out. It is required.</summary>
        public CustomFunction Gives(ValueKind kind, Evaluation evaluation)
        {
            result = kind;
            evaluate = Status.NotNull(evaluation, nameof(evaluation));
            return this;
        }

        internal reprise_function_desc Describe(Addition addition) => new reprise_function_desc
        {
            struct_size = (uint)sizeof(reprise_function_desc),
            result = (uint)result,
            name = addition.Scope.Text(name),
            help = addition.Scope.Text(help),
            parameters = (uint*)addition.Scope.Array(parameters, kind => (uint)kind),
            parameter_count = (uint)parameters.Length,
            access = addition.Access(access),
            access_count = (uint)access.Length,
            call = addition.Bind(evaluate == null ? null : Body(evaluate, parameters.Length, result), access)
        };

        private static Condition Body(Evaluation evaluation, int count, ValueKind kind) => context =>
        {
            GraphValue value = evaluation(context, new GraphArguments(context.Call->arguments, count)).Expect(kind);
            if (kind == ValueKind.Text)
                (resultText ?? (resultText = new Scope())).Clear();
            *context.Call->result = value.Describe(resultText);
            return true;
        };
    }
}
