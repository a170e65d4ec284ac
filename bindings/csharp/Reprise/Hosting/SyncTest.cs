using System;
using Reprise.Interop;
using static Reprise.Interop.Native;

namespace Reprise
{
    /// <summary>
    /// Finds state that does not roll back, such as a static field or a captured variable, by running worlds that are
    /// rewound and loaded beside one that is not.
    /// </summary>
    public sealed unsafe class SyncTest : IDisposable
    {
        private readonly Handle handle;

        /// <summary>Starts a match that rewinds by the depth, from 1 to 600, on every tick.</summary>
        public SyncTest(Game game, WorldOptions options = null, int depth = 8)
        {
            using (var scope = new Scope())
            {
                reprise_world_options desc = (options ?? new WorldOptions()).Describe(scope);
                Status.Check(
                    reprise_sync_test_create(Status.NotNull(game, nameof(game)).Handle, &desc, depth, out IntPtr test));
                handle = new Handle(test, game.Handle.Rules);
            }
            Status.Check(reprise_sync_test_world(handle, out IntPtr world));
            World = new World(Handle.Borrowed(world, handle));
        }

        /// <summary>The world that is rewound, which is borrowed.</summary>
        public World World { get; }

        /// <summary>Frees it and its worlds.</summary>
        public void Dispose() => handle.Dispose();

        /// <summary>
        /// Simulates one more tick. From the first difference on it throws <see cref="ErrorKind.Desync"/>, whose
        /// message names the tick, system, entity and field. From the first fault on it throws
        /// <see cref="ErrorKind.Fault"/>, after simulating the tick.
        /// </summary>
        public void Step(TickInput input = null) =>
            Status.Check(reprise_sync_test_step(handle, input?.Handle ?? Handle.None));

        /// <summary>
        /// Compares all state, which also finds writes that went around the journal. Call it at the end.
        /// </summary>
        public void CompareFully() => Status.Check(reprise_sync_test_compare_fully(handle));
    }
}
