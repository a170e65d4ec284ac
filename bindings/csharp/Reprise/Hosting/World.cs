using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Reprise.Interop;
using static Reprise.Interop.Native;

namespace Reprise
{
    /// <summary>
    /// Everything that affects play. One thread at a time may use it. The world of a replay, a sync test or a session
    /// is borrowed: it can be read, polled, saved, recorded and cloned, but not changed, and it goes with its owner.
    /// </summary>
    public sealed unsafe class World : IDisposable
    {
        private CueEvent[] cues = Array.Empty<CueEvent>();
        private ViewEvent[] views = Array.Empty<ViewEvent>();

        /// <summary>Makes a world, and initializes its systems.</summary>
        public World(Game game, WorldOptions options = null)
        {
            using (var scope = new Scope())
            {
                reprise_world_options desc = (options ?? new WorldOptions()).Describe(scope);
                Status.Check(reprise_world_create(Status.NotNull(game, nameof(game)).Handle, &desc, out IntPtr world));
                Handle = new Handle(world, game.Handle.Rules);
            }
        }

        internal World(Handle handle)
        {
            Handle = handle;
        }

        /// <summary>How many ticks have been simulated.</summary>
        public int Tick => Info.tick;

        /// <summary>The earliest tick that it can rewind to.</summary>
        public int OldestTick => Info.oldest_tick;

        /// <summary>The number of player slots.</summary>
        public int Players => Info.players;

        /// <summary>The seed that it started from.</summary>
        public ulong Seed => Info.seed;

        /// <summary>Reports of cues that were dropped because nobody polled for 600 new ticks.</summary>
        public long LostCues => (long)Info.lost_cues;

        /// <summary>What was left out when it was loaded.</summary>
        public IReadOnlyList<string> Warnings { get; private set; } = Array.Empty<string>();

        /// <summary>Reads the world between steps. Hold the world in a using or a field while you use this.</summary>
        public Context Context
        {
            get
            {
                Status.Check(reprise_world_context(Handle, out IntPtr context));
                return new Context(context, null, null);
            }
        }

        internal Handle Handle { get; }

        private reprise_world_info Info
        {
            get
            {
                var info = new reprise_world_info { struct_size = (uint)sizeof(reprise_world_info) };
                Status.Check(reprise_world_get_info(Handle, ref info));
                return info;
            }
        }

        /// <summary>A new world that simulates on exactly as the saved one would. Any bytes are safe to pass.</summary>
        public static World Load(Game game, ReadOnlySpan<byte> save, LoadOptions options = null)
        {
            reprise_load_options desc = (options ?? new LoadOptions()).Describe();
            fixed (byte* bytes = &MemoryMarshal.GetReference(save))
            {
                Status.Check(reprise_world_load(Status.NotNull(game, nameof(game)).Handle, bytes, (ulong)save.Length,
                    &desc, out IntPtr world, out IntPtr warnings));
                return new World(new Handle(world, game.Handle.Rules)) { Warnings = Raw.Lines(warnings) };
            }
        }

        /// <summary>
        /// Frees the world, after <see cref="DisposeSystems"/> unless that has run. A borrowed world is left alone.
        /// </summary>
        public void Dispose()
        {
            if (Handle.Owner == null)
                Handle.Dispose();
        }

        /// <summary>Runs the systems' dispose callbacks. Afterwards the world can only be read and polled.</summary>
        public void DisposeSystems() => Status.Check(reprise_world_dispose(Handle));

        /// <summary>Simulates one tick. Without input nothing is held.</summary>
        public void Step(TickInput input = null) =>
            Status.Check(reprise_world_step(Handle, input?.Handle ?? Handle.None));

        /// <summary>Goes back to how it was before that tick was simulated.</summary>
        public void Rewind(int tick) => Status.Check(reprise_world_rewind(Handle, tick));

        /// <summary>
        /// Promises never to rewind to before that tick, which frees that history and confirms its cues.
        /// </summary>
        public void Confirm(int tick) => Status.Check(reprise_world_confirm(Handle, tick));

        /// <summary>An independent world in the same state, with no past and no cues.</summary>
        public World Clone(int history = 0)
        {
            Status.Check(reprise_world_clone(Handle, history, out IntPtr clone));
            return new World(new Handle(clone, Handle.Rules));
        }

        /// <summary>
        /// Takes another world's state and game. History restarts, and unconfirmed cues are cancelled.
        /// </summary>
        public void Restore(World other)
        {
            Status.Check(reprise_world_restore(Handle, Status.NotNull(other, nameof(other)).Handle));
            Handle.Rules = other.Handle.Rules;
        }

        /// <summary>The whole state, as the bytes of a save file.</summary>
        public byte[] Save()
        {
            Status.Check(reprise_world_save(Handle, out IntPtr bytes, out ulong size));
            return Raw.Copy(bytes, size);
        }

        /// <summary>
        /// A hash that costs only what changed. It is comparable between equal versions of the library.
        /// </summary>
        public ulong Checksum()
        {
            Status.Check(reprise_world_checksum(Handle, out ulong checksum));
            return checksum;
        }

        /// <summary>The hash that files store, which is the same in every version of the library.</summary>
        public ulong Digest()
        {
            Status.Check(reprise_world_digest(Handle, out ulong digest));
            return digest;
        }

        /// <summary>The first difference from another world of the same game, or null.</summary>
        public string DifferenceFrom(World other) =>
            Status.Check(reprise_world_difference(Handle, Status.NotNull(other, nameof(other)).Handle, out IntPtr text))
                ? Raw.Text(text)
                : null;

        /// <summary>For people: which systems run at once, and what each of the others waits for.</summary>
        public string Plan()
        {
            Status.Check(reprise_world_plan(Handle, out IntPtr text));
            return Raw.Text(text);
        }

        /// <summary>What has happened to cues since the last call. The next call overwrites it.</summary>
        public ReadOnlySpan<CueEvent> PollCues()
        {
            Status.Check(reprise_world_poll_cues(Handle, out IntPtr events, out uint count));
            Raw.MakeRoom(ref cues, count);
            for (int index = 0; index < count; ++index)
                cues[index] = CueEvent.From((reprise_cue_event*)events + index);
            GC.KeepAlive(Handle);
            return new ReadOnlySpan<CueEvent>(cues, 0, (int)count);
        }

        /// <summary>
        /// How the views differ from those at the last call; first those that vanished. Call it after a rollback has
        /// caught up. The next call overwrites it.
        /// </summary>
        public ReadOnlySpan<ViewEvent> PollViews()
        {
            Status.Check(reprise_world_poll_views(Handle, out IntPtr events, out uint count));
            Raw.MakeRoom(ref views, count);
            for (int index = 0; index < count; ++index)
                views[index] = ((ViewEvent*)events)[index];
            GC.KeepAlive(Handle);
            return new ReadOnlySpan<ViewEvent>(views, 0, (int)count);
        }

        /// <summary>
        /// The latest 256 faults of the present timeline, oldest first; at most 16 for one tick. It allocates only if
        /// there are any.
        /// </summary>
        public IReadOnlyList<Fault> Faults()
        {
            Status.Check(reprise_world_faults(Handle, out IntPtr first, out uint count));
            return CopyFaults(first, count);
        }

        /// <summary>
        /// The same for notices: what is worth knowing but fails no check, such as a graph's restart after an edit.
        /// </summary>
        public IReadOnlyList<Fault> Notices()
        {
            Status.Check(reprise_world_notices(Handle, out IntPtr first, out uint count));
            return CopyFaults(first, count);
        }

        /// <summary>How many faults the present timeline has had in all.</summary>
        public long FaultCount()
        {
            Status.Check(reprise_world_fault_count(Handle, out ulong count));
            return (long)count;
        }

        private Fault[] CopyFaults(IntPtr first, uint count)
        {
            Fault[] faults = count == 0 ? Array.Empty<Fault>() : new Fault[count];
            for (int index = 0; index < count; ++index)
                faults[index] = new Fault(((reprise_fault*)first)[index]);
            GC.KeepAlive(Handle);
            return faults;
        }
    }
}
