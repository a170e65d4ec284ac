using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Reprise.Interop;
using static Reprise.Interop.Native;

namespace Reprise
{
    /// <summary>Plays a replay in a world of its own.</summary>
    public sealed unsafe class Replay : IDisposable
    {
        private readonly Handle handle;

        /// <summary>Checks a whole file, and stands at its first tick. Any bytes are safe to pass.</summary>
        public Replay(Game game, ReadOnlySpan<byte> file, LoadOptions options = null)
        {
            reprise_load_options desc = (options ?? new LoadOptions()).Describe();
            fixed (byte* bytes = &MemoryMarshal.GetReference(file))
            {
                Status.Check(reprise_replay_open(Status.NotNull(game, nameof(game)).Handle, bytes, (ulong)file.Length,
                    &desc, out IntPtr replay, out IntPtr warnings));
                handle = new Handle(replay, game.Handle.Rules);
                Warnings = Raw.Lines(warnings);
            }
            Status.Check(reprise_replay_world(handle, out IntPtr world));
            Status.Check(reprise_replay_range(handle, out int first, out int last));
            World = new World(Handle.Borrowed(world, handle));
            FirstTick = first;
            LastTick = last;
        }

        /// <summary>Its world, which is borrowed.</summary>
        public World World { get; }

        /// <summary>The world's tick at the start of the recording.</summary>
        public int FirstTick { get; }

        /// <summary>The world's tick at the end of the recording.</summary>
        public int LastTick { get; }

        /// <summary>What was left out when it was opened.</summary>
        public IReadOnlyList<string> Warnings { get; }

        /// <summary>Frees it and its world.</summary>
        public void Dispose() => handle.Dispose();

        /// <summary>Simulates the next tick with its recorded input. False at the end.</summary>
        public bool Step() => Status.Check(reprise_replay_step(handle));

        /// <summary>Copies the input of the latest step.</summary>
        public void CopyInputTo(TickInput input) =>
            Status.Check(reprise_replay_input(handle, Status.NotNull(input, nameof(input)).Handle));

        /// <summary>Brings the world to a tick, through history or from the nearest keyframe.</summary>
        public void Seek(int tick) => Status.Check(reprise_replay_seek(handle, tick));

        /// <summary>
        /// Simulates on to the end. Throws <see cref="ErrorKind.Desync"/> if the match plays differently, or else
        /// <see cref="ErrorKind.Fault"/> if a tick had a fault.
        /// </summary>
        public void Verify() => Status.Check(reprise_replay_verify(handle));
    }
}
