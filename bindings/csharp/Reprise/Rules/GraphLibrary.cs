using System.Collections.Generic;
using Reprise.Interop;

namespace Reprise
{
    /// <summary>
    /// What a game adds to the standard nodes and functions, and the structs that its graphs may name.
    /// </summary>
    public sealed class GraphLibrary
    {
        private readonly List<Described> components = new List<Described>();
        private readonly List<Described> messages = new List<Described>();
        private readonly List<Described> cues = new List<Described>();
        private readonly List<CustomNode> nodes = new List<CustomNode>();
        private readonly List<CustomFunction> functions = new List<CustomFunction>();

        /// <summary>Adds a component. Nodes that read input commands need <see cref="Reader"/>.</summary>
        public GraphLibrary Component<T>() where T : struct
        {
            components.Add(TypeOf<T>.Described);
            return this;
        }

        /// <summary>Adds a message.</summary>
        public GraphLibrary Message<T>() where T : struct
        {
            messages.Add(TypeOf<T>.Described);
            return this;
        }

        /// <summary>Adds a cue.</summary>
        public GraphLibrary Cue<T>() where T : struct
        {
            cues.Add(TypeOf<T>.Described);
            return this;
        }

        /// <summary>Adds a node.</summary>
        public GraphLibrary Node(CustomNode node)
        {
            nodes.Add(Status.NotNull(node, nameof(node)));
            return this;
        }

        /// <summary>Adds a function.</summary>
        public GraphLibrary Function(CustomFunction function)
        {
            functions.Add(Status.NotNull(function, nameof(function)));
            return this;
        }

        internal unsafe reprise_library_desc Describe(Addition addition) => new reprise_library_desc
        {
            struct_size = (uint)sizeof(reprise_library_desc),
            components = addition.Types(components),
            component_count = (uint)components.Count,
            messages = addition.Types(messages),
            message_count = (uint)messages.Count,
            cues = addition.Types(cues),
            cue_count = (uint)cues.Count,
            nodes = (reprise_node_desc*)addition.Scope.Array(nodes, node => node.Describe(addition)),
            node_count = (uint)nodes.Count,
            functions = (reprise_function_desc*)addition.Scope.Array(functions, each => each.Describe(addition)),
            function_count = (uint)functions.Count
        };
    }
}
