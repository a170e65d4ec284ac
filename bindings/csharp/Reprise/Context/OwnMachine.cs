using System;
using Reprise.Interop;
using static Reprise.Interop.Native;

namespace Reprise
{
    /// <summary>
    /// The machine whose state is running. Changes happen in order once the callback has returned, and an unknown state
    /// is a fault.
    /// </summary>
    public readonly unsafe ref struct OwnMachine
    {
        private readonly IntPtr context;

        internal OwnMachine(IntPtr context)
        {
            this.context = context;
        }

        /// <summary>Ticks of the entity's clock since this state was entered, without those spent suspended.</summary>
        public int Elapsed
        {
            get
            {
                Status.Check(reprise_machine_elapsed(context, out int ticks));
                return ticks;
            }
        }

        /// <summary>During a change: the innermost state before it. Empty if there is none.</summary>
        public string From
        {
            get
            {
                Status.Check(reprise_machine_change(context, out IntPtr before, out _));
                return Names.Intern(before);
            }
        }

        /// <summary>During a change: the innermost state after it. Empty if there is none.</summary>
        public string To
        {
            get
            {
                Status.Check(reprise_machine_change(context, out _, out IntPtr after));
                return Names.Intern(after);
            }
        }

        /// <summary>Tells the controller and the world.</summary>
        public void Inform<T>(T inform) where T : struct =>
            Status.Check(reprise_actor_inform(context, TypeOf<T>.Number, Raw.Address(ref inform), TypeOf<T>.Size));

        /// <summary>Goes to a state.</summary>
        public void Transit(string state) => Status.Check(reprise_machine_transit(context, state));

        /// <summary>Suspends the current states for another.</summary>
        public void Push(string state) => Status.Check(reprise_machine_push(context, state));

        /// <summary>Resumes the states that were suspended last.</summary>
        public void Pop() => Status.Check(reprise_machine_pop(context));

        /// <summary>Follows other instructions of the same kind.</summary>
        public void Use(ContentId instructions) => Status.Check(reprise_machine_use(context, instructions.Value));

        /// <summary>Makes this state time out in so many ticks, or never if that is 0 or less.</summary>
        public void SetTimeout(int ticks) => Status.Check(reprise_machine_set_timeout(context, ticks));
    }
}
