using System;
using Reprise.Interop;
using static Reprise.Interop.Native;

namespace Reprise
{
    /// <summary>
    /// Writes a replay as a match goes on. If it is never finished, the file opens up to its last digest.
    /// </summary>
    public sealed unsafe class Recorder : IDisposable
    {
        private readonly Handle handle;
        private readonly World world;

        /// <summary>
        /// Starts the file from the world as it is now, with a digest and a keyframe every so many ticks.
        /// </summary>
        public Recorder(World world, string path, int digestEvery = 30, int keyframeEvery = 600)
        {
            this.world = Status.NotNull(world, nameof(world));
            var options = new reprise_record_options
            {
                struct_size = (uint)sizeof(reprise_record_options),
                digest_every = digestEvery,
                keyframe_every = keyframeEvery
            };
            Status.Check(reprise_recorder_create(world.Handle, path, &options, out IntPtr recorder));
            handle = new Handle(recorder);
        }

        /// <summary>Closes the file, finished or not.</summary>
        public void Dispose() => handle.Dispose();

        /// <summary>
        /// Adds the tick that the world has just simulated, with the same input or none. Throws unless that is the
        /// replay's next.
        /// </summary>
        public void Record(TickInput input) =>
            Status.Check(reprise_recorder_record(handle, input?.Handle ?? Handle.None, world.Handle));

        /// <summary>Ends the file with the state of the world, which must be at the replay's end.</summary>
        public void Finish() => Status.Check(reprise_recorder_finish(handle, world.Handle));
    }
}
