using System;

namespace Reprise
{
    /// <summary>
    /// The name by which saves, digests and graphs know a struct, an enum or one of their members, in place of its
    /// name in C#.
    /// </summary>
    [AttributeUsage(AttributeTargets.Struct | AttributeTargets.Enum | AttributeTargets.Field)]
    public sealed class SavedAsAttribute : Attribute
    {
        /// <summary>Gives the name.</summary>
        public SavedAsAttribute(string name)
        {
            Name = name;
        }

        /// <summary>The name.</summary>
        public string Name { get; }
    }

    /// <summary>Bounds an <c>int</c> field, such as an index. A save or a peer with another value is refused.</summary>
    [AttributeUsage(AttributeTargets.Field)]
    public sealed class RangedAttribute : Attribute
    {
        /// <summary>Gives the bounds, which are both included.</summary>
        public RangedAttribute(int least, int most)
        {
            Least = least;
            Most = most;
        }

        /// <summary>The lower bound.</summary>
        public int Least { get; }

        /// <summary>The upper bound.</summary>
        public int Most { get; }
    }
}
