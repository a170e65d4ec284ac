// A small game to draw: each press of a button throws a ball.
using System;
using Reprise;

namespace EngineLoop
{
    struct Controls { public bool Throw; }
    struct Ball { public Vec2 Position, Velocity; }
    struct Whoosh { public int Player; }

    static class Rules
    {
        static readonly Group Balls = new Group(Term.Write<Ball>());

        public static Game Define()
        {
            var game = new Game("balls");
            game.AddSystem(new GameSystem("Throwing",
                Access.Input<Controls>(), Access.Entities, Access.Views, Access.Cues<Whoosh>()).OnRun(Throw));
            game.AddSystem(new GameSystem("Flight", Balls, Access.Entities).OnRun(Fly));
            return game;
        }

        static void Throw(Context c)
        {
            for (int player = 0; player < c.Players.Count; ++player)
            {
                if (!c.Players.Held<Controls>(player).Throw)
                    continue;
                Entity ball = c.Entities.Create(new Ball { Velocity = new Vec2(1 + player, 2) });
                c.Show<Ball>(ball, key: (ulong)player);
                c.Cue(new Whoosh { Player = player }, key: (ulong)player);
            }
        }

        static void Fly(Context c)
        {
            foreach (Table table in c.Tables(Balls))
            {
                Span<Ball> balls = table.Write<Ball>();
                for (int row = 0; row < table.Count; ++row)
                {
                    ref Ball ball = ref balls[row];
                    ball.Position += ball.Velocity;
                    ball.Velocity.Y -= Fixed.Ratio(1, 8);
                    if (ball.Position.Y < 0)
                        c.Entities.Destroy(table.Entities[row]);
                }
            }
        }
    }
}
