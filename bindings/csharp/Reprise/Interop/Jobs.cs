using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Reprise.Interop
{
    /// <summary>The batch of jobs that one stepping thread has handed to the application's executor.</summary>
    internal sealed class Jobs
    {
        private static readonly Run Runner = RunBatch;
        private static readonly IntPtr RunnerAddress = Marshal.GetFunctionPointerForDelegate(Runner);

        [ThreadStatic]
        private static Jobs ofThread;

        private readonly Action<int> runOne;
        private IntPtr jobAddress;
        private Job job;
        private IntPtr batch;
        private int count;
        private int running;

        private Jobs()
        {
            runOne = RunOne;
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void Run(uint count, IntPtr job, IntPtr batch, IntPtr user);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void Job(IntPtr batch, uint index);

        internal static void Describe(ref reprise_executor_desc desc, Executor executor, Callbacks owner)
        {
            desc.run = RunnerAddress;
            desc.user = owner.User(new Lender { Executor = executor, Owner = owner });
        }

        [MonoPInvokeCallback(typeof(Run))]
        private static void RunBatch(uint count, IntPtr job, IntPtr batch, IntPtr user)
        {
            Lender lender = Callbacks.Target<Lender>(user);
            try
            {
                if (lender != null)
                    (ofThread ?? (ofThread = new Jobs())).Offer(lender.Executor, (int)count, job, batch);
            }
            catch (Exception exception) // The library does the jobs that were left out.
            {
                lender.Owner.Report(exception);
            }
        }

        private void Offer(Executor executor, int newCount, IntPtr newJob, IntPtr newBatch)
        {
            if (newJob != jobAddress)
                job = Marshal.GetDelegateForFunctionPointer<Job>(newJob);
            jobAddress = newJob;
            batch = newBatch;
            Volatile.Write(ref count, newCount);
            try
            {
                executor(newCount, runOne);
            }
            finally
            {
                // An executor that throws may leave jobs under way, which must not outlive the batch.
                Interlocked.Exchange(ref count, 0);
                while (Volatile.Read(ref running) != 0)
                    Thread.Yield();
            }
        }

        private void RunOne(int index)
        {
            Interlocked.Increment(ref running);
            if (index >= 0 && index < Volatile.Read(ref count))
                job(batch, (uint)index);
            Interlocked.Decrement(ref running);
        }

        private sealed class Lender
        {
            internal Executor Executor;
            internal Callbacks Owner;
        }
    }
}
