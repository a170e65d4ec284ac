using System;
using Reprise.Interop;

namespace Reprise
{
    /// <summary>
    /// How one machine takes part in online play. It starts with the library's defaults. The callbacks run within calls
    /// on the session, and may use neither the session nor its world. If one throws, that call does all its work and
    /// then throws a <see cref="RepriseException"/> around it.
    /// </summary>
    public sealed unsafe class SessionOptions
    {
        private reprise_session_options values;

        /// <summary>The defaults.</summary>
        public SessionOptions()
        {
            values.struct_size = (uint)sizeof(reprise_session_options);
            Status.Check(Native.reprise_session_defaults(ref values));
        }

        /// <summary>The slots that are played here: 1. With 0, a guest watches and a host only serves.</summary>
        public int LocalPlayers
        {
            get => values.local_players;
            set => values.local_players = value;
        }

        /// <summary>How many ticks later local input takes effect: 2, and up to 30.</summary>
        public int Delay
        {
            get => values.delay;
            set => values.delay = value;
        }

        /// <summary>How many ticks may be predicted: 8, and up to 60. With 0 it is lockstep.</summary>
        public int Window
        {
            get => values.window;
            set => values.window = value;
        }

        /// <summary>The confirmed ticks that are kept to find where a desync began: 300, and up to 600.</summary>
        public int History
        {
            get => values.history;
            set => values.history = value;
        }

        /// <summary>Of a host: the number of slots: 2, and from 1 to 8.</summary>
        public int Players
        {
            get => values.players;
            set => values.players = value;
        }

        /// <summary>Of a host: how many may watch: 8, and up to 64.</summary>
        public int MaxSpectators
        {
            get => values.max_spectators;
            set => values.max_spectators = value;
        }

        /// <summary>Of a host: the ticks in a second: 60, and up to 240.</summary>
        public int TickRate
        {
            get => values.tick_rate;
            set => values.tick_rate = value;
        }

        /// <summary>The largest state that is accepted from a peer: 64 MiB.</summary>
        public uint MaxStateBytes
        {
            get => values.max_state_bytes;
            set => values.max_state_bytes = value;
        }

        /// <summary>Of a host: whether a guest takes the host's state after a desync. It is off.</summary>
        public bool Recover
        {
            get => values.recover != 0;
            set => values.recover = value ? 1u : 0u;
        }

        /// <summary>The silence after which a peer counts as gone: 5 s.</summary>
        public TimeSpan Timeout
        {
            get => Raw.Time(values.timeout);
            set => values.timeout = Raw.Microseconds(value);
        }

        /// <summary>How long a guest tries to reach its host: 10 s.</summary>
        public TimeSpan Patience
        {
            get => Raw.Time(values.patience);
            set => values.patience = Raw.Microseconds(value);
        }

        /// <summary>A secret that the host and its guests share. With none, anybody may join.</summary>
        public string Key { get; set; }

        /// <summary>Where both states go after a desync.</summary>
        public string DumpFolder { get; set; }

        /// <summary>Of a guest: an earlier <see cref="Session.Ticket"/>, to return to its slots.</summary>
        public byte[] Ticket { get; set; }

        /// <summary>Writes the local players' input.</summary>
        public InputReader ReadInput { get; set; }

        /// <summary>Replaces the guess for a remote player, which is the last held state and no events.</summary>
        public InputPredictor Predict { get; set; }

        /// <summary>Hears each tick's input once, in order, when it can no longer change.</summary>
        public InputListener Confirmed { get; set; }

        /// <summary>Reads whether the match is over. It must be the same on all machines.</summary>
        public Condition Finished { get; set; }

        internal reprise_session_options Describe(Scope scope, Callbacks callbacks)
        {
            InputReader read = ReadInput;
            InputPredictor predict = Predict;
            InputListener confirmed = Confirmed;
            reprise_session_options desc = values;
            desc.key = scope.Text(Key);
            desc.dump_folder = scope.Text(DumpFolder);
            desc.ticket = scope.Bytes(Ticket);
            desc.ticket_size = (uint)(Ticket?.Length ?? 0);
            if (read != null)
                desc.read_input = callbacks.Bind(Lending((input, c) => read(input, c.Player)));
            if (predict != null)
                desc.predict = callbacks.Bind(Lending((input, c) => predict(input, c.Player, c.Call->ticks_ahead)));
            if (confirmed != null)
                desc.confirmed = callbacks.Bind(Lending((input, c) => confirmed(input, c.Tick)));
            desc.finished = callbacks.Bind(Finished);
            return desc;
        }

        private delegate void InputUser(TickInput input, Context context);

        private static Condition Lending(InputUser callback)
        {
            var input = new TickInput();
            return context =>
            {
                input.Handle.Lend(context.Call->input);
                try
                {
                    callback(input, context);
                }
                finally
                {
                    input.Handle.Lend(IntPtr.Zero);
                }
                return true;
            };
        }
    }

    /// <summary>
    /// Writes the local players' part of one tick's input, given the first of them. Held state carries over, and events
    /// do not.
    /// </summary>
    public delegate void InputReader(TickInput input, int firstPlayer);

    /// <summary>
    /// Guesses a player's part of the input, so many ticks after the last that is known, which it holds.
    /// </summary>
    public delegate void InputPredictor(TickInput input, int player, int ticksAhead);

    /// <summary>Reads one tick's final input.</summary>
    public delegate void InputListener(TickInput input, int tick);

    /// <summary>What a host starts a match with.</summary>
    public sealed class MatchOptions
    {
        /// <summary>The match is over after this many, if not before. With 0 there is no limit.</summary>
        public int Ticks { get; set; }

        /// <summary>The seed of all random numbers.</summary>
        public ulong Seed { get; set; }

        /// <summary>With none, systems read a default set-up.</summary>
        public Setup Setup { get; set; }

        internal unsafe reprise_match_options Describe(Scope scope) => new reprise_match_options
        {
            struct_size = (uint)sizeof(reprise_match_options),
            ticks = Ticks,
            seed = Seed,
            setup_type = Setup?.Value.Type.Number ?? 0,
            setup = scope.Bytes(Setup?.Value.Bytes),
            setup_size = Setup?.Value.Size ?? 0
        };
    }
}
