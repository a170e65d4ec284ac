using System;
using Reprise.Interop;
using static Reprise.Interop.Native;

namespace Reprise
{
    /// <summary>
    /// Who drives whom. It needs <see cref="Access.Possession"/>, and is only for callbacks. Changes take effect just
    /// before the first controller's or actor's turn of a tick.
    /// </summary>
    public readonly ref struct Possession
    {
        private readonly IntPtr context;

        internal Possession(IntPtr context)
        {
            this.context = context;
        }

        /// <summary>Makes the controller drive the actor in place of the present driver.</summary>
        public void Attach(Entity controller, Entity actor) =>
            Status.Check(reprise_possession_attach(context, controller, actor));

        /// <summary>
        /// Makes the controller drive the actor until it is detached, when the present driver resumes.
        /// </summary>
        public void Push(Entity controller, Entity actor) =>
            Status.Check(reprise_possession_push(context, controller, actor));

        /// <summary>Takes the controller off its actor's stack.</summary>
        public void Detach(Entity controller) => Status.Check(reprise_possession_detach(context, controller));

        /// <summary>Puts each of two controllers where the other is.</summary>
        public void Swap(Entity first, Entity second) => Status.Check(reprise_possession_swap(context, first, second));

        /// <summary>Who drives the actor, or the null entity.</summary>
        public Entity ControllerOf(Entity actor)
        {
            Status.Check(reprise_possession_controller_of(context, actor, out Entity controller));
            return controller;
        }

        /// <summary>Whom the controller drives, or the null entity.</summary>
        public Entity ActorOf(Entity controller)
        {
            Status.Check(reprise_possession_actor_of(context, controller, out Entity actor));
            return actor;
        }
    }
}
