using System;
using System.Collections.Generic;
using System.Globalization;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Reprise.Interop;
using static Reprise.Interop.Native;

namespace Reprise
{
    /// <summary>
    /// Turns C# types into the library's by reflection. Offsets follow the rules of sequential layout, since
    /// <c>Marshal.OffsetOf</c> describes a marshalled copy, in which a bool takes four bytes.
    /// </summary>
    internal static unsafe class Describer
    {
        private const BindingFlags Members = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        internal static RepriseException Refusal(Type type, string reason) =>
            new RepriseException(ErrorKind.Argument, $"{type.Name} {reason}");

        internal static Described Describe(Type type)
        {
            Described builtIn = BuiltInTypes.Find(type);
            if (builtIn != null)
                return builtIn;
            if (!type.IsValueType || type.IsPrimitive || type == typeof(decimal) ||
                Nullable.GetUnderlyingType(type) != null)
                throw Refusal(type,
                    "cannot be kept in a world: use numbers, bools, enums, fixed arrays and structs of them");
            if (type.IsEnum)
                return DescribeEnum(type);
            Type generic = type.IsGenericType ? type.GetGenericTypeDefinition() : null;
            if (generic != typeof(Added<>) && generic != typeof(Removed<>))
                return DescribeStruct(type);
            uint component = Describe(type.GetGenericArguments()[0]).Number;
            uint message;
            Status.Check(generic == typeof(Added<>)
                ? reprise_type_added(component, out message)
                : reprise_type_removed(component, out message));
            return new Described(type, message, (uint)sizeof(Entity), sizeof(uint));
        }

        private static Described DescribeEnum(Type type)
        {
            Described integer = Describe(Enum.GetUnderlyingType(type));
            // Online input may hold no value without a name, which a set of flags may well be.
            if (type.IsDefined(typeof(FlagsAttribute), false))
                return integer;
            using (var scope = new Scope())
            {
                void* values = scope.Array(FieldsOf(type, BindingFlags.Static | BindingFlags.Public, out uint count),
                    field => new reprise_enumerator { name = scope.Text(NameOf(field)), value = ValueOf(field) });
                Status.Check(reprise_type_enum(NameOf(type), integer.Number, (reprise_enumerator*)values, count,
                    out uint number));
                return new Described(type, WithDropped(type, number), integer.Size, integer.Alignment);
            }
        }

        private static Described DescribeStruct(Type type)
        {
            StructLayoutAttribute layout = type.StructLayoutAttribute;
            FieldInfo[] fields = FieldsOf(type, Members, out uint count);
            if (!type.IsLayoutSequential || (count != 0 && layout != null && layout.Pack != 0 && layout.Pack < 8))
                throw Refusal(type, "needs the default layout: sequential, and not packed");
            if (InlineLength(type) is int length)
                return DescribeArray(type, DescribeField(fields[0]), length);

            uint size = 0;
            uint alignment = 1;
            using (var scope = new Scope())
            {
                void* described = scope.Array(fields, field =>
                {
                    Described part = DescribeField(field);
                    uint offset = RoundUp(size, part.Alignment);
                    size = offset + part.Footprint;
                    alignment = Math.Max(alignment, part.Alignment);
                    return new reprise_field { name = scope.Text(NameOf(field)), type = part.Number, offset = offset };
                });
                size = RoundUp(size, alignment);
                if (layout != null && layout.Size > Math.Max(size, 1))
                    throw Refusal(type, $"takes {layout.Size} bytes, but its fields take {size}");
                var desc = new reprise_struct_desc
                {
                    struct_size = (uint)sizeof(reprise_struct_desc),
                    size = size,
                    name = scope.Text(NameOf(type)),
                    fields = (reprise_field*)described,
                    field_count = count
                };
                Status.Check(reprise_type_struct(&desc, out uint number));
                return new Described(type, WithDropped(type, number), size, alignment);
            }
        }

        private static uint WithDropped(Type type, uint number)
        {
            foreach (DroppedAttribute dropped in type.GetCustomAttributes<DroppedAttribute>())
                Status.Check(reprise_type_dropped(number, dropped.Name, out number));
            return number;
        }

        private static Described DescribeField(FieldInfo field)
        {
            try
            {
                RangedAttribute range = field.GetCustomAttribute<RangedAttribute>();
                if (range != null)
                {
                    if (field.FieldType != typeof(int))
                        throw Refusal(field.FieldType, "cannot be Ranged: only an int can");
                    Status.Check(reprise_type_ranged(range.Least, range.Most, out uint number));
                    return new Described(typeof(int), number, sizeof(int), sizeof(int));
                }
                FixedBufferAttribute buffer = field.GetCustomAttribute<FixedBufferAttribute>();
                return buffer != null
                    ? DescribeArray(field.FieldType, Describe(buffer.ElementType), buffer.Length)
                    : Describe(field.FieldType);
            }
            catch (RepriseException refusal)
            {
                throw new RepriseException(refusal.Kind,
                    $"{field.DeclaringType.Name}.{NameOf(field)}: {refusal.Message}");
            }
        }

        private static Described DescribeArray(Type type, Described element, int length)
        {
            Status.Check(reprise_type_array(element.Number, (uint)length, out uint number));
            return new Described(type, number, element.Footprint * (uint)length, element.Alignment);
        }

        /// <summary>The attribute is found by its name, since only .NET 8 and later have it.</summary>
        private static int? InlineLength(Type type)
        {
            foreach (object attribute in type.GetCustomAttributes(false))
            {
                if (attribute.GetType().FullName == "System.Runtime.CompilerServices.InlineArrayAttribute")
                    return (int)attribute.GetType().GetProperty("Length").GetValue(attribute);
            }
            return null;
        }

        /// <summary>In the order of their declaration, which reflection does not promise.</summary>
        private static FieldInfo[] FieldsOf(Type type, BindingFlags which, out uint count)
        {
            FieldInfo[] fields = type.GetFields(which);
            Array.Sort(fields, (a, b) => a.MetadataToken.CompareTo(b.MetadataToken));
            count = (uint)fields.Length;
            return fields;
        }

        private static long ValueOf(FieldInfo enumerator)
        {
            object value = enumerator.GetRawConstantValue();
            return value is ulong bits ? unchecked((long)bits) : Convert.ToInt64(value, CultureInfo.InvariantCulture);
        }

        /// <summary>
        /// The field behind a property, <c>&lt;Health&gt;k__BackingField</c>, has the property's name.
        /// </summary>
        private static string NameOf(FieldInfo field) =>
            field.GetCustomAttribute<SavedAsAttribute>()?.Name ?? field.Name.TrimStart('<').Split('>')[0];

        private static string NameOf(Type type)
        {
            string name = type.GetCustomAttribute<SavedAsAttribute>()?.Name ?? type.Name.Split('`')[0];
            var arguments = new List<string>();
            foreach (Type argument in type.GetGenericArguments())
                arguments.Add(argument.IsValueType ? Describe(argument).Name : NameOf(argument));
            return arguments.Count == 0 ? name : $"{name}<{string.Join(",", arguments)}>";
        }

        private static uint RoundUp(uint offset, uint alignment) => (offset + alignment - 1) / alignment * alignment;
    }
}
