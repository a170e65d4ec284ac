using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Reprise.Interop;
using static Reprise.Interop.Native;

namespace Reprise
{
    /// <summary>Which members of a schedule an <see cref="Executor"/> may run at once.</summary>
    public enum SystemOrder
    {
        /// <summary>None.</summary>
        Sequence,
        /// <summary>Those whose declared access does not conflict.</summary>
        Automatic,
        /// <summary>All. No world can be made if two of them conflict.</summary>
        Parallel
    }

    /// <summary>
    /// A game's name, systems and content. Systems run in the order of adding, and an addition that throws changes
    /// nothing. Once a world, a replay, a sync test or a session has been made from it, nothing more can be added, and
    /// any number of threads may use it.
    /// </summary>
    public sealed unsafe class Game : IDisposable
    {
        private readonly Callbacks callbacks = new Callbacks();
        private readonly Dictionary<ulong, Described> types = new Dictionary<ulong, Described>();
        private readonly Dictionary<string, Access[]> accessOfKinds = new Dictionary<string, Access[]>();

        /// <summary>Saves, replays and peers of a game with another name are refused.</summary>
        public Game(string name)
        {
            RepriseLibrary.ExpectUsable();
            Status.Check(reprise_game_create(name, out IntPtr game));
            Handle = new Handle(game, callbacks);
            callbacks.FreeWith(Handle);
        }

        /// <summary>
        /// Raised with what a callback of the game has thrown, so that its stack trace can be logged. It runs within
        /// the step, on the callback's thread, and again whenever that tick is simulated again.
        /// </summary>
        public event Action<Exception> CallbackThrew
        {
            add => callbacks.Threw += value;
            remove => callbacks.Threw -= value;
        }

        internal Handle Handle { get; }

        /// <summary>Frees the game. What has been made from it goes on working.</summary>
        public void Dispose() => Handle.Dispose();

        /// <summary>Appends a system.</summary>
        public void AddSystem(GameSystem system)
        {
            using (var addition = new Addition(callbacks, types))
            {
                reprise_system_desc desc = Status.NotNull(system, nameof(system)).Describe(addition);
                addition.Finish(reprise_game_add_system(Handle, &desc));
            }
        }

        /// <summary>
        /// Makes the systems that <paramref name="addMembers"/> appends one member of the schedule around it.
        /// </summary>
        public void AddSchedule(SystemOrder order, Action addMembers)
        {
            Status.NotNull(addMembers, nameof(addMembers));
            Status.Check(reprise_game_begin_schedule(Handle, (uint)order));
            try
            {
                addMembers();
            }
            finally
            {
                Status.Check(reprise_game_end_schedule(Handle));
            }
        }

        /// <summary>
        /// Declares a component that is created but that no access names, such as one for the application alone.
        /// </summary>
        public void Declare<T>() where T : struct
        {
            using (var addition = new Addition(callbacks, types))
                addition.Finish(reprise_game_declare(Handle, addition.Type(TypeOf<T>.Described)));
        }

        /// <summary>
        /// Declares that a system, or a local such as <c>Killer.living</c>, was renamed. Old files then load whole and
        /// play the same. Declare changes in the order in which they were made.
        /// </summary>
        public void Renamed(string from, string to) => Status.Check(reprise_game_renamed(Handle, from, to));

        /// <summary>
        /// Declares that a component, a resource, a system, a local or an event was removed on purpose, so that loading
        /// may throw its data away.
        /// </summary>
        public void Dropped(string name) => Status.Check(reprise_game_dropped(Handle, name));

        /// <summary>
        /// Adds a value for <see cref="Context.Content{T}"/>. Saves, replays and peers notice when it changes.
        /// </summary>
        public void AddContent<T>(string name, T value) where T : struct
        {
            using (var addition = new Addition(callbacks, types))
            {
                uint type = addition.Type(TypeOf<T>.Described);
                addition.Finish(reprise_game_add_content(Handle, name, type, Raw.Address(ref value), TypeOf<T>.Size));
            }
        }

        /// <summary>Adds any bytes as content, such as a map, for <see cref="Context.ContentBytes"/>.</summary>
        public void AddContentBytes(string name, ReadOnlySpan<byte> bytes)
        {
            fixed (byte* first = &MemoryMarshal.GetReference(bytes))
                Status.Check(reprise_game_add_content(Handle, name, 0, first, (uint)bytes.Length));
        }

        /// <summary>
        /// Compiles the bytes of a command file into the content: JSON or MUGEN's, whatever the name.
        /// It returns a warning for each thing that was skipped.
        /// </summary>
        public IReadOnlyList<string> AddCommands(string name, ReadOnlySpan<byte> file)
        {
            fixed (byte* first = &MemoryMarshal.GetReference(file))
            {
                Status.Check(reprise_game_add_commands(Handle, name, first, (uint)file.Length, out IntPtr warnings));
                return Raw.Lines(warnings);
            }
        }

        /// <summary>
        /// Appends the system that gives each <see cref="PlayerController"/> its turn, even while its actor is frozen.
        /// <typeparamref name="T"/> is the game's type of input, and the access is that of any controller.
        /// </summary>
        public void AddPlayerControllers<T>(Steering<T> steer, params Access[] access) where T : struct
        {
            Status.NotNull(steer, nameof(steer));
            access = Status.Items(access, nameof(access));
            using (var addition = new Addition(callbacks, types))
            {
                var desc = new reprise_player_controllers_desc
                {
                    struct_size = (uint)sizeof(reprise_player_controllers_desc),
                    held = addition.Type(TypeOf<T>.Described),
                    access = addition.Access(access),
                    access_count = (uint)access.Length,
                    steer = addition.Bind(Body(steer), access)
                };
                addition.Finish(reprise_game_add_player_controllers(Handle, &desc));
            }
        }

        /// <summary>Appends the system that gives each controller of a kind its turn.</summary>
        public void AddControllers<T>(ControllerKind<T> kind) where T : struct
        {
            using (var addition = new Addition(callbacks, types))
            {
                reprise_controllers_desc desc = Status.NotNull(kind, nameof(kind)).Describe(addition);
                addition.Finish(reprise_game_add_controllers(Handle, &desc));
            }
        }

        /// <summary>Appends the system that gives each actor of a kind its turn. Controllers go before it.</summary>
        public void AddActors(ActorKind kind)
        {
            using (var addition = new Addition(callbacks, types))
            {
                reprise_actors_desc desc = Status.NotNull(kind, nameof(kind)).Describe(addition);
                addition.Finish(reprise_game_add_actors(Handle, &desc));
                accessOfKinds[kind.Name] = kind.Declared;
            }
        }

        /// <summary>Adds an instruction set, after its kind, or throws with every problem in it.</summary>
        public void AddInstructions(Instructions instructions)
        {
            accessOfKinds.TryGetValue(Status.NotNull(instructions, nameof(instructions)).KindName, out Access[] access);
            using (var addition = new Addition(callbacks, types))
            {
                reprise_instructions_desc desc = instructions.Describe(addition, access);
                addition.Finish(reprise_game_add_instructions(Handle, &desc));
            }
        }

        /// <summary>Gives the game its one library, before any graph or template.</summary>
        public void AddLibrary(GraphLibrary library)
        {
            using (var addition = new Addition(callbacks, types))
            {
                reprise_library_desc desc = Status.NotNull(library, nameof(library)).Describe(addition);
                addition.Finish(reprise_game_add_library(Handle, &desc));
            }
        }

        /// <summary>
        /// Compiles a graph's file into the content, with the graphs and templates that it refers to, or throws with
        /// every error. Add first whatever else it names: command lists, instruction sets and content.
        /// </summary>
        public void AddGraph(GraphSources sources, string name)
        {
            using (var scope = new Scope())
            {
                reprise_sources desc = Status.NotNull(sources, nameof(sources)).Describe(scope);
                Status.Check(reprise_game_add_graph(Handle, &desc, name));
            }
        }

        /// <summary>Compiles a template's file, as <see cref="AddGraph"/> does a graph's.</summary>
        public void AddTemplate(GraphSources sources, string name)
        {
            using (var scope = new Scope())
            {
                reprise_sources desc = Status.NotNull(sources, nameof(sources)).Describe(scope);
                Status.Check(reprise_game_add_template(Handle, &desc, name));
            }
        }

        /// <summary>Appends the system that gives graphs their turn, usually after the actors.</summary>
        public void AddGraphSystem() => Status.Check(reprise_game_add_graph_system(Handle));

        /// <summary>Has each world that comes from a save, a replay or a peer refused unless it passes.</summary>
        public void SetCheck(Condition check)
        {
            reprise_callback callback = callbacks.Bind(Status.NotNull(check, nameof(check)));
            Status.Check(reprise_game_set_check(Handle, &callback));
        }

        /// <summary>
        /// Lends threads to all worlds of the game. The result is always that of running the systems one by one. Work
        /// that lately took less than <paramref name="leastMicroseconds"/> stays on the stepping thread.
        /// </summary>
        public void SetExecutor(Executor executor, uint leastMicroseconds = 100)
        {
            var desc = new reprise_executor_desc
            {
                struct_size = (uint)sizeof(reprise_executor_desc),
                least_work = leastMicroseconds
            };
            Jobs.Describe(ref desc, Status.NotNull(executor, nameof(executor)), callbacks);
            Status.Check(reprise_game_set_executor(Handle, &desc));
        }

        /// <summary>The text of a <c>catalogue.json</c>, for <c>reprise check</c> and the studio.</summary>
        public string Catalogue()
        {
            Status.Check(reprise_game_catalogue(Handle, out IntPtr text));
            return Raw.Text(text);
        }

        private static Condition Body<T>(Steering<T> steer) where T : struct => context =>
        {
            steer(context, Raw.At<T>((IntPtr)context.Call->held), Raw.At<T>((IntPtr)context.Call->held_before));
            return true;
        };
    }
}
