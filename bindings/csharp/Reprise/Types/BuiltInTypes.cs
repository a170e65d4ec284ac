using System;

namespace Reprise
{
    internal enum BuiltInType : uint
    {
        Bool = 1, Int8, Int16, Int32, Int64, Uint8, Uint16, Uint32, Uint64, Float, Double,
        Fixed, Vec2, Vec3, Entity, Ref, Random, Pad, Instance, Player,
        Reader = 32, Actor, Machine, View,
        Created = 48, Destroyed, StateChanged, Executed, Ignored, Informed, Timeout, Logged
    }

    /// <summary>The C# types that stand for types of the library's own.</summary>
    internal static class BuiltInTypes
    {
        private static readonly Described[] All =
        {
            Row(typeof(bool), BuiltInType.Bool, 1, 1),
            Row(typeof(sbyte), BuiltInType.Int8, 1, 1),
            Row(typeof(short), BuiltInType.Int16, 2, 2),
            Row(typeof(int), BuiltInType.Int32, 4, 4),
            Row(typeof(long), BuiltInType.Int64, 8, 8),
            Row(typeof(byte), BuiltInType.Uint8, 1, 1),
            Row(typeof(ushort), BuiltInType.Uint16, 2, 2),
            Row(typeof(char), BuiltInType.Uint16, 2, 2),
            Row(typeof(uint), BuiltInType.Uint32, 4, 4),
            Row(typeof(ulong), BuiltInType.Uint64, 8, 8),
            Row(typeof(float), BuiltInType.Float, 4, 4),
            Row(typeof(double), BuiltInType.Double, 8, 8),
            Row(typeof(Fixed), BuiltInType.Fixed, 8, 8),
            Row(typeof(Vec2), BuiltInType.Vec2, 16, 8),
            Row(typeof(Vec3), BuiltInType.Vec3, 24, 8),
            Row(typeof(Entity), BuiltInType.Entity, 8, 4),
            Row(typeof(ContentId), BuiltInType.Ref, 8, 8),
            Row(typeof(NameId), BuiltInType.Uint64, 8, 8),
            Row(typeof(RandomGenerator), BuiltInType.Random, 16, 8),
            Row(typeof(Pad), BuiltInType.Pad, 4, 4),
            Row(typeof(GraphInstance), BuiltInType.Instance, 12, 4),
            Row(typeof(PlayerController), BuiltInType.Player, 4, 4),
            Row(typeof(Reader), BuiltInType.Reader, 0, 1),
            Row(typeof(Actor), BuiltInType.Actor, 0, 1),
            Row(typeof(Machine), BuiltInType.Machine, 8, 8),
            Row(typeof(View), BuiltInType.View, 0, 1),
            Row(typeof(Created), BuiltInType.Created, 8, 4),
            Row(typeof(Destroyed), BuiltInType.Destroyed, 8, 4),
            Row(typeof(StateChanged), BuiltInType.StateChanged, 24, 8),
            Row(typeof(Executed), BuiltInType.Executed, 152, 8),
            Row(typeof(Ignored), BuiltInType.Ignored, 152, 8),
            Row(typeof(Informed), BuiltInType.Informed, 152, 8),
            Row(typeof(TimedOut), BuiltInType.Timeout, 0, 1)
        };

        internal static Described Find(Type type) => Array.Find(All, row => row.Type == type);

        private static Described Row(Type type, BuiltInType number, uint size, uint alignment) =>
            new Described(type, (uint)number, size, alignment);
    }
}
