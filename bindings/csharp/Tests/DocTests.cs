using System;
using System.Collections.Generic;
using System.IO;

namespace Reprise.Tests
{
    static class DocTests
    {
        /// <summary>
        /// A block after <c>&lt;!-- from PATH --&gt;</c> is a passage of that file, but for its indentation.
        /// </summary>
        public static void ExcerptsAreInTheirSources()
        {
            const string mark = "<!-- from ";
            foreach (string page in new[] { "docs/csharp.md", "docs/engines.md" })
            {
                string[] lines = File.ReadAllLines(Path.Combine(Program.Root, page));
                int excerpts = 0;
                for (int at = 0; at < lines.Length; ++at)
                {
                    if (!lines[at].StartsWith(mark, StringComparison.Ordinal))
                        continue;
                    string source = lines[at].Split(' ')[2];
                    var block = new ArraySegment<string>(lines, at + 2, Array.IndexOf(lines, "```", at + 2) - at - 2);
                    string whole = Flat(File.ReadAllLines(Path.Combine(Program.Root, source)));
                    Expect.That(whole.Contains(Flat(block), StringComparison.Ordinal),
                        $"{page}:{at + 1} is in {source}");
                    ++excerpts;
                }
                Expect.That(excerpts > 0, $"{page} has excerpts");
            }
        }

        static string Flat(IEnumerable<string> lines) =>
            string.Join("\n", new List<string>(lines).ConvertAll(line => line.Trim()));
    }
}
