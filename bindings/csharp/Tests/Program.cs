// Runs each public static method of each class whose name ends in Tests. The tests use only the core library, so
// that the same program runs without packages and without a JIT.
using System;
using System.Reflection;

namespace Reprise.Tests
{
    static class Program
    {
        /// <summary>The top of the repository.</summary>
        public static string Root { get; private set; }

        static int Main(string[] arguments)
        {
            if (arguments.Length != 1)
            {
                Console.Error.WriteLine("usage: Tests REPOSITORY");
                return 2;
            }
            Root = arguments[0];
            int passed = 0, failed = 0;
            foreach (Type suite in typeof(Program).Assembly.GetTypes())
            {
                if (!suite.Name.EndsWith("Tests", StringComparison.Ordinal))
                    continue;
                foreach (MethodInfo test in suite.GetMethods(BindingFlags.Public | BindingFlags.Static))
                {
                    try
                    {
                        test.Invoke(null, null);
                        ++passed;
                    }
                    catch (TargetInvocationException failure)
                    {
                        Console.WriteLine($"FAILED {suite.Name}.{test.Name}: {failure.InnerException}");
                        ++failed;
                    }
                }
            }
            Console.WriteLine($"{passed} tests passed, {failed} failed");
            return failed == 0 && passed != 0 ? 0 : 1;
        }
    }
}
