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

    /// <summary>
    /// Names a field or a value that a struct or an enum once had, and that was removed on purpose. Loading throws its
    /// data away, and without this refuses the file.
    /// </summary>
    [AttributeUsage(AttributeTargets.Struct | AttributeTargets.Enum, AllowMultiple = true)]
    public sealed class DroppedAttribute : Attribute
    {
        /// <summary>Gives the name that files know it by.</summary>
        public DroppedAttribute(string name)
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
