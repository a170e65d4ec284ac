using Reprise.Interop;

namespace Reprise
{
    /// <summary>A match's set-up, which systems read with <see cref="Context.Setup{T}"/>.</summary>
    public sealed class Setup
    {
        private Setup(Blob value)
        {
            Value = value;
        }

        internal Blob Value { get; }

        /// <summary>Keeps a copy of the value.</summary>
        public static Setup Of<T>(T value) where T : struct => new Setup(Blob.Of(value));
    }

    /// <summary>What a world starts from.</summary>
    public sealed class WorldOptions
    {
        /// <summary>The number of player slots, from 1 to 8. The default is 1.</summary>
        public int Players { get; set; } = 1;

        /// <summary>The seed of all random numbers.</summary>
        public ulong Seed { get; set; }

        /// <summary>How many ticks it can rewind, up to 1,000,000.</summary>
        public int History { get; set; }

        /// <summary>With none, systems read a default set-up.</summary>
        public Setup Setup { get; set; }

        internal unsafe reprise_world_options Describe(Scope scope) => new reprise_world_options
        {
            struct_size = (uint)sizeof(reprise_world_options),
            players = Players,
            seed = Seed,
            history = History,
            setup_type = Setup?.Value.Type.Number ?? 0,
            setup = scope.Bytes(Setup?.Value.Bytes),
            setup_size = Setup?.Value.Size ?? 0
        };
    }

    /// <summary>What a save or a replay is opened with.</summary>
    public sealed class LoadOptions
    {
        /// <summary>How many ticks the new world can rewind.</summary>
        public int History { get; set; }

        /// <summary>Whether a file that was made with other content opens with a warning, or is refused.</summary>
        public bool AcceptOtherContent { get; set; }

        /// <summary>
        /// With <see cref="AcceptOtherContent"/>, for reloading content that is being edited: a state or a variable
        /// that has no place in it is lost with a warning.
        /// </summary>
        public bool LiveEdit { get; set; }

        internal unsafe reprise_load_options Describe() => new reprise_load_options
        {
            struct_size = (uint)sizeof(reprise_load_options),
            history = History,
            accept_other_content = AcceptOtherContent ? 1u : 0u,
            live_edit = LiveEdit ? 1u : 0u
        };
    }
}
