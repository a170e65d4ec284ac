using System;
using System.Collections.Generic;
using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;

namespace Reprise.Tests
{
    /// <summary>Compares the binding with the C headers, partly by writing assertions for a C++ compiler.</summary>
    static class HeaderTests
    {
        const BindingFlags Fields = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        // A shape is what a calling convention sees of a type: its size, and whether it is signed or floating.
        const string Prelude = @"#include <cstddef>
#include <type_traits>
#include <reprise/capi.h>
template <class T> struct Shape { using type = std::conditional_t<std::is_pointer_v<T>, void*, T>; };
template <class R, class... A> struct Shape<R(A...)> {
    using type = typename Shape<R>::type(typename Shape<A>::type...);
};
#define SHAPE(thing, ...) static_assert(std::is_same_v<Shape<decltype(thing)>::type, __VA_ARGS__>)
#define FIELD(type, field, offset, size) static_assert(offsetof(type, field) == offset && sizeof(type::field) == size)
";

        // The binding works these out itself, or has no need of them.
        const string NotImported = " version name_id type_size fixed_add fixed_subtract fixed_remainder fixed_floor " +
            "fixed_move_toward fixed_to_double actor_next_inform ";

        // Each public struct that crosses the border, its name in C, and the fields' names where they differ.
        static readonly string[] SharedStructs =
        {
            "Entity entity", "Vec2 vec2", "Vec3 vec3", "RandomGenerator random", "GraphInstance instance",
            "CueKey cue_key", "ViewEvent view_event", "Payload large_payload", "StateChanged state_changed",
            "PadFrame pad_frame held pressed released flags", "Executed large_actor_message actor payload",
            "Ignored large_actor_message actor payload", "Informed large_actor_message actor payload"
        };

        static readonly string[] Enums =
        {
            "ErrorKind ERROR", "BuiltInType TYPE", "TermKind TERM", "AccessKind ACCESS", "CueState CUE",
            "ViewChange VIEW", "SystemOrder ORDER", "Pad PAD", "Stance READER", "StepKind STEP", "Interrupt INTERRUPT",
            "ValueKind VALUE", "SessionPhase PHASE", "MatchEnding ENDING", "SessionEventKind SESSION"
        };

        static readonly Dictionary<Type, string> Scalars = new Dictionary<Type, string>
        {
            [typeof(void)] = "void", [typeof(int)] = "int32_t", [typeof(uint)] = "uint32_t", [typeof(Pad)] = "uint32_t",
            [typeof(long)] = "int64_t", [typeof(ulong)] = "uint64_t", [typeof(ushort)] = "uint16_t",
            [typeof(double)] = "double", [typeof(Entity)] = "reprise_entity"
        };

        static MethodInfo[] Imports => Find("Interop.Native").GetMethods(BindingFlags.Static | BindingFlags.NonPublic);

        public static void TheLibraryExportsEveryImport()
        {
            IntPtr library = OpenLibrary(Encoding.ASCII.GetBytes("libreprise_c.so\0"), 1);
            Expect.That(library != IntPtr.Zero, "the library opens");
            foreach (MethodInfo import in Imports)
                Expect.That(FindSymbol(library, Encoding.ASCII.GetBytes(import.Name + "\0")) != IntPtr.Zero,
                    import.Name);
            Expect.Contains(".", RepriseLibrary.Release);
        }

        public static void EveryFunctionOfTheHeadersIsCovered()
        {
            var declared = new List<string>();
            foreach (string header in Directory.GetFiles(Path.Combine(Program.Root, "include/reprise/capi")))
            {
                foreach (string line in File.ReadAllLines(header))
                {
                    if (line.StartsWith("REPRISE_API ", StringComparison.Ordinal))
                        declared.Add(line.Split('(')[0].Substring(line.Split('(')[0].LastIndexOf(' ') + 1));
                }
            }
            declared.RemoveAll(name => NotImported.Contains($" {name.Substring(8)} ", StringComparison.Ordinal));
            foreach (MethodInfo import in Imports)
                Expect.That(declared.Remove(import.Name), $"a header declares {import.Name}");
            Expect.Log("", declared);
        }

        public static void WriteAssumptionsForTheCompiler()
        {
            var lines = new List<string> { Prelude };
            foreach (MethodInfo import in Imports)
            {
                string[] parameters = Array.ConvertAll(import.GetParameters(), each => ShapeOf(each.ParameterType));
                lines.Add($"SHAPE({import.Name}, {ShapeOf(import.ReturnType)}({string.Join(", ", parameters)}));");
            }
            foreach (Type type in typeof(Game).Assembly.GetTypes())
            {
                if (type.Name.StartsWith("reprise_", StringComparison.Ordinal))
                    AddStruct(lines, type, new[] { type.Name, type.Name.Substring(8) });
            }
            foreach (string row in SharedStructs)
                AddStruct(lines, Find(row.Split(' ')[0]), row.Split(' '));
            foreach (string row in Enums)
                AddEnum(lines, Find(row.Split(' ')[0]), row.Split(' ')[1]);
            Expect.That(lines.Count > 500, $"{lines.Count} assumptions are all of them");
            File.WriteAllLines("assumptions.cpp", lines);
        }

        static void AddStruct(List<string> lines, Type type, string[] row)
        {
            string name = "reprise_" + row[1];
            lines.Add($"static_assert(sizeof({name}) == {Marshal.SizeOf(type)});");
            FieldInfo[] fields = type.GetFields(Fields);
            Array.Sort(fields, (a, b) => a.MetadataToken.CompareTo(b.MetadataToken));
            for (int index = 0; index < fields.Length; ++index)
            {
                Type inner = fields[index].FieldType;
                string field = row.Length > 2 ? row[2 + index] : Snake(fields[index].Name.TrimStart('<').Split('>')[0]);
                int size = inner.IsPointer
                    ? IntPtr.Size
                    : Marshal.SizeOf(inner.IsEnum ? Enum.GetUnderlyingType(inner) : inner);
                lines.Add($"FIELD({name}, {field}, {Marshal.OffsetOf(type, fields[index].Name)}, {size});");
                if (inner.IsPrimitive || inner.IsPointer)
                    lines.Add($"SHAPE({name}::{field}, {ShapeOf(inner)});");
            }
        }

        static void AddEnum(List<string> lines, Type type, string prefix)
        {
            foreach (FieldInfo value in type.GetFields(BindingFlags.Static | BindingFlags.Public))
            {
                string name = Snake(value.Name).ToUpperInvariant();
                if (value.Name != "None" || !type.IsDefined(typeof(FlagsAttribute), false))
                    lines.Add($"static_assert(REPRISE_{prefix}_{name} == {value.GetRawConstantValue()});");
            }
        }

        static string ShapeOf(Type type) =>
            !type.IsValueType || type == typeof(IntPtr) ? "void*" : Scalars[type];

        static string Snake(string name)
        {
            var text = new StringBuilder();
            foreach (char letter in name)
                text.Append(char.IsUpper(letter) && text.Length != 0 ? "_" : "").Append(char.ToLowerInvariant(letter));
            return text.ToString();
        }

        static Type Find(string name) => typeof(Game).Assembly.GetType("Reprise." + name, true);

        [DllImport("libdl.so.2", EntryPoint = "dlopen")]
        static extern IntPtr OpenLibrary(byte[] name, int flags);

        [DllImport("libdl.so.2", EntryPoint = "dlsym")]
        static extern IntPtr FindSymbol(IntPtr library, byte[] name);
    }
}
