using System.Collections.Generic;
using System.Text;
using Reprise.Interop;

namespace Reprise
{
    /// <summary>Where graphs and templates are read from: the files that were added, and then a folder.</summary>
    public sealed class GraphSources
    {
        private readonly string folder;
        private readonly Dictionary<string, byte[]> files = new Dictionary<string, byte[]>();

        /// <summary>Takes the content folder, or null if all files are added from memory.</summary>
        public GraphSources(string folder = null)
        {
            this.folder = folder;
        }

        /// <summary>Adds or replaces a file in memory, under its path within the content folder.</summary>
        public GraphSources Add(string name, string text)
        {
            files[Status.NotNull(name, nameof(name))] = Encoding.UTF8.GetBytes(Status.NotNull(text, nameof(text)));
            return this;
        }

        internal unsafe reprise_sources Describe(Scope scope) => new reprise_sources
        {
            struct_size = (uint)sizeof(reprise_sources),
            folder = scope.Text(folder),
            files = (reprise_file*)scope.Array(new List<string>(files.Keys), name => new reprise_file
            {
                name = scope.Text(name),
                bytes = scope.Bytes(files[name]),
                size = (uint)files[name].Length
            }),
            file_count = (uint)files.Count
        };
    }
}
